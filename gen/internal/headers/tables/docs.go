package tables

import (
	"cmp"
	"sync"

	"github.com/clbind/clbind/spec"
)

// Docs are the tables that the generated documentation uses. They decide nothing about the code.
type Docs struct {
	Places map[string]Place  // by C name or extension
	Units  map[string]string // of a query's reply, by C name

	Extensions Extensions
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
	places, placesErr := readPairs[Place](linksFile, "name")
	units, unitsErr := readPairs[string](unitsFile, "query")
	extensions, extensionsErr := parseExtensions(spec.Read(extensionsFile))
	return &Docs{Places: places, Units: units, Extensions: extensions}, cmp.Or(placesErr, unitsErr, extensionsErr)
})
