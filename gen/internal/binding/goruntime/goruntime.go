// Package goruntime reads the hand-written runtime out of package templates:
// its files, the names that they declare, and the generated names that they use.
package goruntime

import (
	"go/parser"
	"go/token"
	"io/fs"
	"strings"
	"sync"

	"github.com/clbind/clbind/internal/textfile"
	"github.com/clbind/clbind/templates"
)

// standIn declares, for the runtime's own build, the generated names that it uses.
const standIn = "standin.go"

// Runtime is the hand-written part of every generated package. Methods and fields are
// named as in "Device.HasExtension".
type Runtime struct {
	Files    map[string][]byte
	Declares map[string]bool
	Needs    []string // exported names only
}

// Load returns the runtime. It is read once.
var Load = sync.OnceValues(func() (*Runtime, error) {
	files := templates.Files()
	entries, err := fs.ReadDir(files, ".")
	if err != nil {
		return nil, err
	}
	r := &Runtime{Files: map[string][]byte{}, Declares: map[string]bool{}}
	for _, entry := range entries {
		name := entry.Name()
		if strings.HasSuffix(name, "_test.go") {
			continue
		}
		source, err := fs.ReadFile(files, name)
		if err == nil {
			err = r.add(name, textfile.Decode(source))
		}
		if err != nil {
			return nil, err
		}
	}
	return r, nil
})

func (r *Runtime) add(name string, source []byte) error {
	file, err := parser.ParseFile(token.NewFileSet(), name, source, parser.SkipObjectResolution)
	if err != nil {
		return err
	}
	for _, d := range Declarations(file) {
		if name != standIn {
			r.Declares[d.Name] = true
		} else if token.IsExported(d.Name) && !strings.Contains(d.Name, ".") {
			r.Needs = append(r.Needs, d.Name)
		}
	}
	if name != standIn {
		r.Files[name] = source
	}
	return nil
}
