package compiler_test

import (
	"go/ast"
	"go/types"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/clbind/clbind/internal/testenv"
)

// documented is an exported declaration with its doc comment.
type documented struct {
	name, doc string
	goOnly    bool // C has no counterpart to name
}

// goOnlyTypes are the constraint on handles and the types of char arrays.
var goOnlyTypes = regexp.MustCompile(`^(Handle|Chars\d+)$`)

func (p goPackage) declarations() []documented {
	var all []documented
	for _, f := range p.functions() {
		goOnly := false
		if f.Recv != nil {
			receiver := p.info.TypeOf(f.Recv.List[0].Type)
			if pointer, ok := receiver.(*types.Pointer); ok {
				receiver = pointer.Elem()
			}
			goOnly = f.Name.Name == "String" || f.Name.Name == "Has" || hasCLayout(receiver)
		}
		all = append(all, documented{f.Name.Name, f.Doc.Text(), goOnly})
	}
	for _, file := range p.files {
		for _, decl := range file.Decls {
			group, ok := decl.(*ast.GenDecl)
			if !ok || !p.fromHeaders(group.Pos()) {
				continue
			}
			for _, spec := range group.Specs {
				switch spec := spec.(type) {
				case *ast.TypeSpec:
					all = append(all, documented{spec.Name.Name, spec.Doc.Text() + group.Doc.Text(), goOnlyTypes.MatchString(spec.Name.Name)})
				case *ast.ValueSpec:
					all = append(all, documented{spec.Names[0].Name, spec.Doc.Text() + group.Doc.Text(), false})
				}
			}
		}
	}
	return slices.DeleteFunc(all, func(d documented) bool { return !ast.IsExported(d.name) })
}

var docSubject = regexp.MustCompile(`^\w+ .*?(\w+), (?:from (?:OpenCL )?([\w.]+)|which the OpenCL headers do not declare)\.\n`)

func TestDocsGiveNameAndOrigin(t *testing.T) {
	t.Parallel()
	facts := manifestFacts(t)
	p := readGo(t, runtime.GOARCH, testenv.Root("generated", "cl"))
	declarations := p.declarations()
	for _, d := range declarations {
		if !strings.HasPrefix(d.doc, d.name+" ") {
			t.Errorf("the doc of %s does not start with its name: %q", d.name, d.doc)
		}
		if d.goOnly {
			continue
		}
		m := docSubject.FindStringSubmatch(d.doc)
		if m == nil {
			t.Errorf("the doc of %s lacks a C name or an origin: %q", d.name, d.doc)
			continue
		}
		cName, origin := m[1], m[2]
		if origin == "" {
			origin = "external"
		}
		if !slices.Contains(facts[cName], "origin="+origin) {
			t.Errorf("the doc of %s says that %s is from %s, and the manifest has %q", d.name, cName, origin, facts[cName])
		}
		if _, ok := p.Scope().Lookup(d.name).(*types.Const); ok && constantName(cName) != d.name {
			t.Errorf("the doc of %s names %s", d.name, cName)
		}
	}
	if t.Logf("read %d docs", len(declarations)); len(declarations) < 1000 {
		t.Error("found too few declarations")
	}
}
