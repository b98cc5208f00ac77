package parse

import (
	"errors"
	"slices"
	"sort"
	"strings"

	"github.com/clbind/clbind/gen/internal/c/ccrun"
	"github.com/clbind/clbind/gen/internal/headers/outline"
	"github.com/clbind/clbind/gen/internal/model"
)

// unit is preprocessed C that cc has parsed and checked.
type unit struct {
	declarations []*outline.Declaration
	starts       []int // the first line of each in the text that cc saw, and then the line after the last
	*ccrun.Result
}

// architectures are cc's names for the targets.
var architectures = map[model.Target]string{model.Target64: "amd64", model.Target386: "386", model.TargetARM: "arm"}

// translate has cc check the declarations and evaluate the expressions in their
// scope. A declaration that cc fails on is withdrawn if it may still be valid C.
func translate(target model.Target, declarations []*outline.Declaration, expressions []string) (*unit, error) {
	const mostWithdrawn = 200
	declarations = slices.Clone(declarations) // other targets read them too
	for withdrawn := 0; ; withdrawn++ {
		u := &unit{declarations: declarations}
		err := u.run(architectures[target], expressions)
		if err == nil {
			return u, nil
		}
		c := u.explain(architectures[target], err)
		excuse := c.excuse()
		if excuse == "" || withdrawn == mostWithdrawn || errors.Is(err, ccrun.ErrPatience) {
			return nil, c.error()
		}
		declarations[slices.Index(declarations, c.declaration)] = c.declaration.Withdrawn(excuse)
	}
}

func (u *unit) run(arch string, expressions []string) (err error) {
	var b strings.Builder
	u.starts = []int{ccrun.FirstLine}
	for i, d := range u.declarations {
		u.starts = append(u.starts, u.starts[i]+strings.Count(d.Text, "\n")+1)
		b.WriteString(d.Text)
		b.WriteByte('\n')
	}
	u.Result, err = ccrun.Translate(arch, b.String(), expressions)
	return err
}

// at returns the declaration that a line of the unit is part of, and that
// line's place in the headers.
func (u *unit) at(line int) (*outline.Declaration, model.Pos) {
	line = min(max(line, ccrun.FirstLine), u.starts[len(u.declarations)]-1)
	i := sort.SearchInts(u.starts, line+1) - 1
	d := u.declarations[i]
	pos := d.Pos
	pos.Line += line - u.starts[i]
	return d, pos
}
