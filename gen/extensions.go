package gen

import (
	"errors"
	"fmt"
	"io"
	"path/filepath"

	"github.com/clbind/clbind/gen/internal/headers/tables"
	"github.com/clbind/clbind/internal/textfile"
)

// WriteExtensions prints a table of what extensions depend on, and of which were promoted or made obsolete.
// The folder docs is a checkout of KhronosGroup/OpenCL-Docs.
func WriteExtensions(w io.Writer, docs string) error {
	const remedy = "give --docs with a checkout of KhronosGroup/OpenCL-Docs"
	if docs == "" {
		return errors.New("no specification to read: " + remedy)
	}
	path := filepath.Join(docs, "xml", "cl.xml")
	data, err := textfile.Read(path)
	if err != nil {
		return fmt.Errorf("%w; %s", err, remedy)
	}
	extensions, err := tables.ExtensionsOfRegistry(data)
	if err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	_, err = w.Write(extensions.Format())
	return err
}
