package tables

import "sync"

// The tables of Docs, which a user's folder cannot change.
const linksFile, unitsFile = "links.tsv", "units.tsv"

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
	places, err := readPairs[Place](linksFile, "name", "place")
	if err != nil {
		return nil, err
	}
	units, err := readPairs[string](unitsFile, "query", "unit")
	return &Docs{Places: places, Units: units}, err
})

type pairRow struct {
	key, value string
	Source
}

// readPairs reads a table in spec/ that has two columns with these titles.
func readPairs[V ~string](file, key, value string) (map[string]V, error) {
	rows, err := format[pairRow, *pairRow]{
		file:     file,
		columns:  []column{titled(key), titled(value)},
		unheaded: []int{0, 1},
		needs:    "two cells: " + key + " and " + value,
		row: func(cells []string) (pairRow, string, error) {
			return pairRow{key: cells[0], value: cells[1]}, cells[0], nil
		},
	}.readBuiltIn()
	pairs := make(map[string]V, len(rows))
	for _, row := range rows {
		pairs[row.key] = V(row.value)
	}
	return pairs, err
}
