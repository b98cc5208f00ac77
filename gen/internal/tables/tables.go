// Package tables reads the facts that the headers do not give: the tables in
// spec/, and a user's --types file.
package tables

import (
	"fmt"
	"path"
	"strings"
	"sync"

	"github.com/clbind/clbind/gen/internal/manifest"
	"github.com/clbind/clbind/gen/internal/model"
	"github.com/clbind/clbind/internal/text"
	"github.com/clbind/clbind/spec"
)

// Corrections are the tables that complete a model.
type Corrections struct {
	Queries    []QueryRow
	Families   Families
	Aliases    map[string]string // typedef to the typedef whose Go type it shares
	Undeclared []model.Type      // types that queries use and headers lack
}

// Families are the rows of spec/families.tsv.
type Families struct {
	exact    map[string]string
	patterns []row
}

// Of returns the family that a row gives a constant, which is "" for "-".
func (f Families) Of(name string) (family string, ok bool) {
	family, ok = f.exact[name]
	for i := 0; !ok && i < len(f.patterns); i++ {
		family, ok = f.patterns[i].cells[1], matches(f.patterns[i].cells[0], name)
	}
	if !ok || family == "-" {
		return "", ok
	}
	return family, true
}

// LoadCorrections reads them from spec/, once.
var LoadCorrections = sync.OnceValues(func() (*Corrections, error) {
	queries, err := ParseQueryTypes("spec/query-types.tsv", spec.Read("query-types.tsv"))
	if err != nil {
		return nil, err
	}
	undeclared, err := manifest.ParseFragment("spec/undeclared.api", spec.Read("undeclared.api"))
	if err != nil {
		return nil, err
	}
	c := &Corrections{Queries: queries, Undeclared: undeclared.Types, Aliases: map[string]string{}}
	c.Families.exact = map[string]string{}
	err = eachRow("families.tsv", 2, func(r row) error {
		if strings.ContainsAny(r.cells[0], "*?[") {
			c.Families.patterns = append(c.Families.patterns, r)
		} else {
			c.Families.exact[r.cells[0]] = r.cells[1]
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	return c, eachRow("aliases.tsv", 2, func(r row) error {
		c.Aliases[r.cells[0]] = r.cells[1]
		return nil
	})
})

type row struct {
	cells []string
	pos   model.Pos
}

// eachRow reads one of the simple tables: cells between blanks, and # comments.
func eachRow(name string, columns int, use func(row) error) error {
	pos := model.Pos{File: "spec/" + name}
	for line := range strings.Lines(string(text.Decode(spec.Read(name)))) {
		pos.Line++
		line, _, _ = strings.Cut(line, "#")
		cells := strings.Fields(line)
		if len(cells) == 0 {
			continue
		}
		err := fmt.Errorf("the row has %d cells, not %d", len(cells), columns)
		if len(cells) == columns {
			if _, err = path.Match(cells[0], ""); err == nil {
				err = use(row{cells, pos})
			}
		}
		if err != nil {
			return pos.Errorf("%w", err)
		}
	}
	return nil
}

// matches is path.Match for a pattern that eachRow has checked. Most patterns
// fail on their literal head or tail, which is much quicker to see.
func matches(pattern, name string) bool {
	head := strings.IndexAny(pattern, "*?[")
	if head < 0 {
		return pattern == name
	}
	if !strings.HasPrefix(name, pattern[:head]) || !strings.HasSuffix(name, pattern[strings.LastIndexAny(pattern, "*?]")+1:]) {
		return false
	}
	ok, _ := path.Match(pattern, name)
	return ok
}
