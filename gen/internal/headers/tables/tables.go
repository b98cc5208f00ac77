// Package tables reads the facts that the headers do not give: the tables in
// spec/, a user's --tables folder, and a user's --types file.
package tables

import (
	"cmp"

	"github.com/clbind/clbind/gen/internal/model"
	"github.com/clbind/clbind/gen/internal/model/manifest"
	"github.com/clbind/clbind/spec"
)

// Source says where a row comes from.
type Source struct {
	Pos model.Pos
	// BuiltIn marks a row of spec/, and a user's copy of one. Such rows serve
	// every release, so it is no fault if one fits nothing in a set of headers.
	BuiltIn bool
}

func (s *Source) source() *Source { return s }

// sourced is a pointer to a row that embeds Source.
type sourced[R any] interface {
	*R
	source() *Source
}

func withoutSource[R any, P sourced[R]](row R) R {
	*P(&row).source() = Source{}
	return row
}

// Corrections are the tables that complete a model.
type Corrections struct {
	Queries    []QueryRow
	Families   Families
	Aliases    map[string]string // typedef to the typedef whose Go type it shares
	Undeclared []model.Type      // types that queries use and headers lack
}

// LoadCorrections reads them from spec/.
func LoadCorrections() (*Corrections, error) {
	queries, queriesErr := queriesFormat.readBuiltIn()
	families, familiesErr := familiesFormat.readBuiltIn()
	aliases, aliasesErr := aliasesFormat.readBuiltIn()
	undeclared, err := manifest.ParseFragment("spec/undeclared.api", spec.Read("undeclared.api"))
	if err := cmp.Or(queriesErr, familiesErr, aliasesErr, err); err != nil {
		return nil, err
	}
	c := &Corrections{Queries: queries, Families: families, Undeclared: undeclared.Types, Aliases: map[string]string{}}
	for _, alias := range aliases {
		c.Aliases[alias.typedef] = alias.target
	}
	return c, nil
}

type aliasRow struct {
	typedef, target string
	Source
}

var aliasesFormat = format[aliasRow, *aliasRow]{
	file:     "aliases.tsv",
	columns:  []column{titled("typedef"), titled("target")},
	unheaded: []int{0, 1},
	needs:    "two typedefs, as in: cl_version_khr cl_version",
	row: func(cells []string) (aliasRow, string, error) {
		return aliasRow{typedef: cells[0], target: cells[1]}, cells[0], nil
	},
}

func (f format[R, P]) readBuiltIn() ([]R, error) {
	rows, err := f.parse("spec/"+f.file, spec.Read(f.file))
	for i := range rows {
		P(&rows[i]).source().BuiltIn = true
	}
	return rows, err
}
