package tables

import "sync"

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
	places, err := readPairs[Place](linksFile, "name")
	if err != nil {
		return nil, err
	}
	units, err := readPairs[string](unitsFile, "query")
	return &Docs{Places: places, Units: units}, err
})
