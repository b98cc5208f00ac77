package tables

import (
	"fmt"
	"slices"

	"github.com/clbind/clbind/gen/internal/model"
)

// FamilyRow is a row of families.tsv.
type FamilyRow struct {
	Constant Pattern
	Family   string // a typedef, model.ErrorFamily, or empty for an untyped constant
	Source
}

var familiesFormat = format[FamilyRow, *FamilyRow]{
	file:      "families.tsv",
	columns:   []column{titled("constant", "name", "pattern"), titled("family", "type")},
	unheaded:  []int{0, 1},
	keywords:  []string{model.ErrorFamily},
	keywordAt: 1,
	needs:     "a constant and a family, as in: CL_COMMAND_POKE_ACME cl_command_type",
	row: func(cells []string) (FamilyRow, string, error) {
		r := FamilyRow{Constant: Pattern(cells[0]), Family: cells[1]}
		err := r.Constant.check()
		if r.Family == "-" {
			r.Family = ""
		} else if err == nil && !model.IsIdentifier(r.Family) {
			err = fmt.Errorf("the family %.60q is not the name of a typedef, error, or - for none", r.Family)
		}
		return r, cells[0], err
	},
}

// Families are the rows of one table.
type Families []FamilyRow

// Of returns the row with the constant's whole name, or else the first whose pattern fits.
func (f Families) Of(name string) (FamilyRow, bool) {
	if i := slices.IndexFunc(f, func(r FamilyRow) bool { return string(r.Constant) == name }); i >= 0 {
		return f[i], true
	}
	if i := slices.IndexFunc(f, func(r FamilyRow) bool { return r.Constant.Matches(name) }); i >= 0 {
		return f[i], true
	}
	return FamilyRow{}, false
}
