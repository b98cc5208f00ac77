package gen

import (
	"bytes"
	"fmt"
	"go/ast"
	"go/build"
	"go/parser"
	"go/token"
	"os"
	"path/filepath"
	"strings"

	"github.com/clbind/clbind/gen/internal/emit"
	"github.com/clbind/clbind/gen/internal/model"
	"github.com/clbind/clbind/internal/textfile"
)

// ignoredPackage is the name whose files the go command leaves out of every build.
const ignoredPackage = "documentation"

// checkDestination refuses a folder in which the package would not build beside the user's own files.
func (r *run) checkDestination() error {
	var own []*ast.File
	positions := token.NewFileSet()
	entries, _ := os.ReadDir(r.Out) // writing reports a folder that cannot be used
	for _, entry := range entries {
		path := filepath.Join(r.Out, entry.Name())
		file := parseOwnFile(positions, path)
		if file == nil {
			continue
		}
		switch name := file.Name.Name; {
		case name == "" || name == ignoredPackage:
		case name == r.Package && r.files[entry.Name()] != nil: // writing reports that it is in the way
		case name == r.Package:
			own = append(own, file)
		case name != r.Package+"_test" || !strings.HasSuffix(path, "_test.go"):
			if strings.HasSuffix(path, "_test.go") {
				name = strings.TrimSuffix(name, "_test")
			}
			return fmt.Errorf("%s: belongs to package %s, so package %s cannot be in the same folder; give --package %[2]s, or choose another --out", path, name, r.Package)
		}
	}
	if r.Package == "main" && len(own) == 0 {
		message := fmt.Sprintf("package main cannot be imported, and builds only once you add a main function to %s; for a library, choose another --package", r.Out)
		r.findings = append(r.findings, model.Finding{Kind: model.Notice, Message: message})
	}
	return checkClashes(positions, own, r.files)
}

// parseOwnFile parses a file that the go command would build and that this
// run will not replace. For any other file it returns nil.
func parseOwnFile(positions *token.FileSet, path string) *ast.File {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() || filepath.Ext(path) != ".go" {
		return nil
	}
	content, err := textfile.Read(path)
	if err != nil || bytes.HasPrefix(content, []byte(emit.Marker+"\n")) {
		return nil
	}
	if isBuilt, _ := build.Default.MatchFile(filepath.Split(path)); !isBuilt {
		return nil
	}
	file, _ := parser.ParseFile(positions, path, content, parser.SkipObjectResolution) // the compiler reports syntax errors
	return file
}
