// Package tables reads the facts that the headers do not give: the tables in
// spec/, a user's --tables folder, and a user's --types file.
package tables

import (
	"sync"

	"github.com/clbind/clbind/gen/internal/manifest"
	"github.com/clbind/clbind/gen/internal/model"
	"github.com/clbind/clbind/spec"
)

// The files that a user's folder may hold, as spec/ does.
const (
	QueriesFile   = "query-types.tsv"
	FamiliesFile  = "families.tsv"
	FunctionsFile = "functions.tsv"
	NamesFile     = "names.tsv"
)

// Source says where a row comes from.
type Source struct {
	Pos model.Pos
	// BuiltIn marks a row of spec/, and a user's copy of one. Such rows serve
	// every release, so it is no fault if one fits nothing in a set of headers.
	BuiltIn bool
}

func (s *Source) source() *Source { return s }

// Corrections are the tables that complete a model.
type Corrections struct {
	Queries    []QueryRow
	Families   Families
	Aliases    map[string]string // typedef to the typedef whose Go type it shares
	Undeclared []model.Type      // types that queries use and headers lack
}

// LoadCorrections reads them from spec/, once.
var LoadCorrections = sync.OnceValues(func() (*Corrections, error) {
	queries, err := readBuiltIn(QueriesFile, ParseQueryTypes)
	if err != nil {
		return nil, err
	}
	families, err := readBuiltIn(FamiliesFile, familiesFormat.parse)
	if err != nil {
		return nil, err
	}
	aliases, err := aliasesFormat.parse("spec/aliases.tsv", spec.Read("aliases.tsv"))
	if err != nil {
		return nil, err
	}
	undeclared, err := manifest.ParseFragment("spec/undeclared.api", spec.Read("undeclared.api"))
	if err != nil {
		return nil, err
	}
	c := &Corrections{Queries: queries, Families: NewFamilies(families), Undeclared: undeclared.Types, Aliases: map[string]string{}}
	for _, alias := range aliases {
		c.Aliases[alias[0]] = alias[1]
	}
	return c, nil
})

var aliasesFormat = format[[2]string]{
	columns: [][]string{{"typedef"}, {"target"}},
	example: "cl_version_khr cl_version",
	row:     func(cells []string, _ model.Pos) ([2]string, string, error) { return [2]string(cells), cells[0], nil },
}

// LoadPinned reads the constants of the embedded manifest, once.
var LoadPinned = sync.OnceValues(func() (map[string]*model.Constant, error) {
	api, err := manifest.Parse("(embedded) opencl.api", spec.Read("opencl.api"))
	if err != nil {
		return nil, err
	}
	return model.Index(api.Constants), nil
})

// sourced is a pointer to a row that embeds Source.
type sourced[R any] interface {
	*R
	source() *Source
}

type parser[R any] func(file string, data []byte) ([]R, error)

func readBuiltIn[R any, P sourced[R]](name string, parse parser[R]) ([]R, error) {
	rows, err := parse("spec/"+name, spec.Read(name))
	for i := range rows {
		P(&rows[i]).source().BuiltIn = true
	}
	return rows, err
}
