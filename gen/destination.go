package gen

import (
	"bytes"
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"os"
	"path/filepath"
	"strings"

	"github.com/clbind/clbind/gen/internal/binding/emit"
	"github.com/clbind/clbind/gen/internal/model"
	"github.com/clbind/clbind/internal/goenv"
	"github.com/clbind/clbind/internal/textfile"
)

// ignoredPackage is the name whose files the go command leaves out of every build.
const ignoredPackage = "documentation"

// destination is a package's folder, with the Go files that a run will put there.
type destination struct {
	folder, packageName string
	marker              string // of the files that the run owns
	files               map[string][]byte
	remedy              string // for a name that the user's own file declares too
}

func (o Options) checkDestination(files map[string][]byte) (notices []model.Finding, _ error) {
	hasOwnFiles, err := destination{o.Out, o.Package, emit.Marker, files, "rename yours, or move it to another package"}.check()
	if o.Package == "main" && !hasOwnFiles {
		notices = append(notices, model.Finding{Kind: model.Notice, Message: "package main cannot be imported, and builds only " +
			"once you add a main function to " + o.Out + "; for a library, choose another --package"})
	}
	return notices, err
}

// check refuses a folder in which the package would not build beside the user's own files.
func (to destination) check() (hasOwnFiles bool, err error) {
	var own, ownTests []*ast.File // the latter are in the external test package
	positions := token.NewFileSet()
	entries, _ := os.ReadDir(to.folder) // writing reports a folder that cannot be used
	for _, entry := range entries {
		path := filepath.Join(to.folder, entry.Name())
		file := to.parseOwnFile(positions, path)
		if file == nil {
			continue
		}
		switch name := file.Name.Name; {
		case name == "" || name == ignoredPackage:
		case name == to.packageName && to.files[entry.Name()] != nil: // writing reports that it is in the way
		case name == to.packageName:
			own = append(own, file)
		case name == to.packageName+"_test" && strings.HasSuffix(path, "_test.go"):
			ownTests = append(ownTests, file)
		default:
			if strings.HasSuffix(path, "_test.go") {
				name = strings.TrimSuffix(name, "_test")
			}
			return true, fmt.Errorf("%s: belongs to package %s, so package %s cannot be in the same folder; give --package %[2]s, or choose another --out", path, name, to.packageName)
		}
	}
	return len(own) > 0, errors.Join(to.checkClashes(positions, own), to.checkClashes(positions, ownTests))
}

// parseOwnFile parses a file that the go command would build and that this
// run will not replace. For any other file it returns nil.
func (to destination) parseOwnFile(positions *token.FileSet, path string) *ast.File {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() || filepath.Ext(path) != ".go" {
		return nil
	}
	content, err := textfile.Read(path)
	if err != nil || bytes.HasPrefix(content, []byte(to.marker+"\n")) {
		return nil
	}
	target := goenv.Context()
	if isBuilt, _ := target.MatchFile(filepath.Split(path)); !isBuilt {
		return nil
	}
	file, _ := parser.ParseFile(positions, path, content, parser.SkipObjectResolution) // the compiler reports syntax errors
	return file
}
