// Package tables reads the facts that the headers do not give: the tables in
// spec/, a user's --tables folder, and a user's --types file.
package tables

import (
	"bytes"
	"cmp"
	"encoding/csv"
	"errors"
	"fmt"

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
	aliases, aliasesErr := readPairs[string](aliasesFile, "typedef")
	undeclared, err := manifest.ParseFragment("spec/undeclared.api", spec.Read("undeclared.api"))
	if err := cmp.Or(queriesErr, familiesErr, aliasesErr, err); err != nil {
		return nil, err
	}
	return &Corrections{Queries: queries, Families: families, Aliases: aliases, Undeclared: undeclared.Types}, nil
}

// The tables of two columns, which a user's folder cannot change.
const aliasesFile, linksFile, unitsFile = "aliases.tsv", "links.tsv", "units.tsv"

// readPairs reads such a table from spec/. The title of its first column marks the header row.
func readPairs[V ~string](file, title string) (map[string]V, error) {
	reader := csv.NewReader(bytes.NewReader(spec.Read(file)))
	reader.Comma, reader.Comment, reader.FieldsPerRecord = '\t', '#', 2
	rows, err := reader.ReadAll()
	pairs := map[string]V{}
	for _, row := range rows {
		pairs[row[0]] = V(row[1])
	}
	if err != nil || len(pairs) != len(rows) {
		return nil, fmt.Errorf("spec/%s: %w", file, cmp.Or(err, errors.New("a name has two rows")))
	}
	delete(pairs, title)
	return pairs, nil
}

func (f format[R, P]) readBuiltIn() ([]R, error) {
	rows, err := f.parse("spec/"+f.file, spec.Read(f.file))
	for i := range rows {
		P(&rows[i]).source().BuiltIn = true
	}
	return rows, err
}
