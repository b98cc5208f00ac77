package parse

import (
	"embed"
	"errors"
	"fmt"
	"math/big"
	"slices"
	"sort"
	"strconv"
	"strings"
	"time"

	"modernc.org/cc/v4"

	"github.com/clbind/clbind/gen/internal/model"
	"github.com/clbind/clbind/gen/internal/parse/outline"
)

const (
	unitName = "unit"
	// prelude is the one declaration that cc cannot do without.
	prelude = "int __predefined_declarator;\n"
	// After a `*` and an error, cc skips to the next name or parenthesis, and
	// loops forever if the text ends first. So declarations end in this one, and
	// each expression is put in parentheses.
	sentinel = "static int " + outline.Reserved + "(int, int);\n"

	// The outline's limits are meant to keep cc far from both of these.
	expansionLimit = 20_000_000
	patience       = 20 * time.Second
)

// unit is preprocessed C that cc has parsed and checked.
type unit struct {
	declarations []outline.Declaration
	starts       []int // the line of each in the text that cc saw
	ast          *cc.AST
	values       []model.Value // of the expressions; empty for one that has none
	singles      []bool        // their type is float
}

// architectures are cc's names for the targets.
var architectures = map[model.Target]string{model.Target64: "amd64", model.Target386: "386", model.TargetARM: "arm"}

// translate has cc check the declarations and evaluate the expressions in their
// scope. A declaration that cc fails on is withdrawn if it may still be valid C.
func translate(target model.Target, declarations []outline.Declaration, expressions []string) (*unit, error) {
	const mostWithdrawn = 200
	declarations = slices.Clone(declarations) // other targets read them too
	for withdrawn := 0; ; withdrawn++ {
		u := &unit{declarations: declarations}
		err := u.guard(architectures[target], expressions)
		if err == nil {
			return u, nil
		}
		c := u.explain(architectures[target], err)
		excuse := c.excuse()
		if excuse == "" || withdrawn == mostWithdrawn || errors.Is(err, errPatience) {
			return nil, c.error()
		}
		c.declaration.Withdraw(excuse)
	}
}

var errPatience = fmt.Errorf("no result after %s", patience)

// guard runs cc, and turns a panic or a hang into an error.
func (u *unit) guard(arch string, expressions []string) error {
	source := u.source(expressions)
	done := make(chan error, 1)
	go func() {
		defer func() {
			if r := recover(); r != nil {
				done <- fmt.Errorf("panic: %v", r)
			}
		}()
		done <- u.run(arch, source, len(expressions))
	}()
	select {
	case err := <-done:
		return err
	case <-time.After(patience):
		return errPatience
	}
}

func (u *unit) source(expressions []string) string {
	var b strings.Builder
	b.WriteString(prelude)
	line := 2
	for _, d := range u.declarations {
		u.starts = append(u.starts, line)
		line += strings.Count(d.Text, "\n") + 1
		b.WriteString(d.Text)
		b.WriteByte('\n')
	}
	b.WriteString(sentinel)
	for i, expression := range expressions {
		fmt.Fprintf(&b, "#define %s%d (%s)\n", outline.Reserved, i, expression)
	}
	return b.String()
}

func (u *unit) run(arch, source string, expressions int) error {
	abi, err := cc.NewABI("linux", arch)
	if err != nil {
		return err
	}
	u.ast, err = cc.Translate(&cc.Config{
		FS: embed.FS{}, FSOnly: true, // an empty one, which keeps cc from the file system
		ABI: abi, ABILayout: true, Header: true,
		DefaultSizeT: cc.ULong, DefaultPtrdiffT: cc.Long, DefaultWcharT: cc.Int,
		EvalAllMacros: expressions > 0, ExpansionLimit: expansionLimit,
	}, []cc.Source{{Name: unitName, Value: source}})
	if err != nil {
		return err
	}
	u.values, u.singles = make([]model.Value, expressions), make([]bool, expressions)
	for i := range expressions {
		if m := u.ast.Macros[outline.Reserved+strconv.Itoa(i)]; m != nil {
			u.values[i] = value(m.Value(), m.Type())
			u.singles[i] = u.values[i] != "" && m.Type().Kind() == cc.Float
		}
	}
	return nil
}

func value(v cc.Value, t cc.Type) model.Value {
	switch v := v.(type) {
	case cc.Int64Value:
		return model.Int(int64(v))
	case cc.UInt64Value:
		if t.Kind() != cc.Ptr {
			return model.Uint(uint64(v))
		}
	case cc.Float64Value:
		if t.Kind() == cc.Float {
			return model.Float(float64(float32(v)))
		}
		return model.Float(float64(v))
	case *cc.LongDoubleValue:
		f, _ := (*big.Float)(v).Float64()
		return model.Float(f)
	case cc.StringValue:
		return model.String(strings.TrimSuffix(string(v), "\x00"))
	}
	return ""
}

// at returns the declaration that a line of the unit is part of, and that
// line's place in the headers.
func (u *unit) at(line int) (*outline.Declaration, model.Pos) {
	i := max(sort.SearchInts(u.starts, line+1)-1, 0)
	d := &u.declarations[i]
	pos := d.Pos
	pos.Line += min(max(line-u.starts[i], 0), strings.Count(d.Text, "\n"))
	return d, pos
}
