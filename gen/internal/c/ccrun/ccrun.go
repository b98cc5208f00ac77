// Package ccrun runs the C parser on preprocessed text, and turns a panic or a hang of it into an error.
package ccrun

import (
	"embed"
	"fmt"
	"math/big"
	"regexp"
	"strconv"
	"strings"
	"time"

	"modernc.org/cc/v4"

	"github.com/clbind/clbind/gen/internal/c/cpp"
	"github.com/clbind/clbind/gen/internal/c/csyntax"
	"github.com/clbind/clbind/gen/internal/model"
)

// FirstLine is the number that cc gives the first line of the declarations.
const FirstLine = 2

const (
	unitName = "unit"
	// prelude is the one declaration that cc cannot do without.
	prelude = "int __predefined_declarator;\n"
	// After a `*` and an error, cc skips to the next name or parenthesis, and
	// loops forever if the text ends first. So this declaration comes last, and
	// each expression is put in parentheses.
	sentinel = "static int " + csyntax.Reserved + "(int, int);\n"

	// The limits in csyntax are meant to keep cc far from both of these.
	expansionLimit = 20_000_000
	timeLimit      = 20 * time.Second
)

// ErrPatience is the error for a run that does not end.
var ErrPatience = fmt.Errorf("no result after %s", timeLimit)

// Result is what cc made of the text.
type Result struct {
	AST     *cc.AST
	Values  []model.Value // one for each expression; empty if the expression has no value
	Singles []bool        // one for each expression: whether its type is float
}

// Translate has cc check the declarations, which end in a line break, and evaluate the expressions in their scope.
// The architecture is a GOARCH.
func Translate(arch, declarations string, expressions []string) (*Result, error) {
	var b strings.Builder
	b.WriteString(prelude)
	b.WriteString(declarations)
	b.WriteString(sentinel)
	for i, expression := range expressions {
		fmt.Fprintf(&b, "#define %s%d (%s)\n", csyntax.Reserved, i, expression)
	}
	result, done := new(Result), make(chan error, 1)
	go func() {
		defer func() {
			if r := recover(); r != nil {
				done <- fmt.Errorf("panic: %v", r)
			}
		}()
		done <- result.run(arch, b.String(), len(expressions))
	}()
	select {
	case err := <-done:
		return result, err
	case <-time.After(timeLimit):
		return nil, ErrPatience
	}
}

func (r *Result) run(arch, source string, expressions int) error {
	abi, err := cc.NewABI("linux", arch)
	if err != nil {
		return err
	}
	r.AST, err = cc.Translate(&cc.Config{
		FS: embed.FS{}, FSOnly: true, // an empty one, which keeps cc from the file system
		ABI: abi, ABILayout: true, Header: true,
		DefaultSizeT: cc.ULong, DefaultPtrdiffT: cc.Long, DefaultWcharT: cc.Int,
		EvalAllMacros: expressions > 0, ExpansionLimit: expansionLimit,
	}, []cc.Source{{Name: unitName, Value: source}})
	if err != nil {
		return err
	}
	r.Values, r.Singles = make([]model.Value, expressions), make([]bool, expressions)
	for i := range expressions {
		if m := r.AST.Macros[csyntax.Reserved+strconv.Itoa(i)]; m != nil {
			r.Values[i] = Value(m.Value(), m.Type())
			r.Singles[i] = r.Values[i] != "" && m.Type().Kind() == cc.Float
		}
	}
	return nil
}

// Value returns a constant that cc has computed, or "" if it is none.
func Value(v cc.Value, t cc.Type) model.Value {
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

// Complaint returns the first cause in an error of Translate, fit for a message, and its line or else 0.
func Complaint(err error) (line int, cause string) {
	cause, _, _ = strings.Cut(err.Error(), "\n")
	if place := regexp.MustCompile(`^` + unitName + `:(\d+):\d+:? ?`).FindStringSubmatch(cause); place != nil {
		line, _ = strconv.Atoi(place[1])
		cause = cause[len(place[0]):]
	}
	// What follows is about cc's own source, or the text that it was given.
	cause = regexp.MustCompile(`( \(\w+\.go:|, previous declaration|,? ?(at )?`+unitName+`:\d).*`).ReplaceAllString(cause, "")
	if strings.Contains(cause, "TODO") || strings.HasPrefix(cause, "panic") {
		cause = "the parser cannot check it"
	}
	return line, cpp.Excerpt(cause)
}
