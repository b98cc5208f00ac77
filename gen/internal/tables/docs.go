package tables

import (
	"sync"

	"github.com/clbind/clbind/gen/internal/model"
	"github.com/clbind/clbind/spec"
)

// Docs are the tables that only the generated documentation uses.
type Docs struct {
	Places map[string]Place  // by C name or extension
	Units  map[string]string // of a query's reply, by C name
}

// Place is where Khronos publishes a name: one of the constants below, or a path in the registry.
type Place string

// The places whose address follows from the name.
const (
	OwnPage Place = "page"   // a reference page
	Anchor  Place = "anchor" // in the API specification
)

// LoadDocs reads them from spec/, once.
var LoadDocs = sync.OnceValues(func() (*Docs, error) {
	places, err := readPairs[Place]("links.tsv", "name", "place")
	if err != nil {
		return nil, err
	}
	units, err := readPairs[string]("units.tsv", "query", "unit")
	return &Docs{Places: places, Units: units}, err
})

// readPairs reads a table in spec/ that has two columns with these titles.
func readPairs[V ~string](file, key, value string) (map[string]V, error) {
	rows, err := format[[2]string]{
		columns: [][]string{{key}, {value}},
		example: key + " " + value,
		row:     func(cells []string, _ model.Pos) ([2]string, string, error) { return [2]string(cells), cells[0], nil },
	}.parse("spec/"+file, spec.Read(file))
	pairs := make(map[string]V, len(rows))
	for _, row := range rows {
		pairs[row[0]] = V(row[1])
	}
	return pairs, err
}
