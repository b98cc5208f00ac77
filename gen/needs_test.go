package gen

import (
	"errors"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/clbind/clbind/gen/internal/binding/subset"
	"github.com/clbind/clbind/gen/internal/model"
	"github.com/clbind/clbind/gen/internal/needs"
	"github.com/clbind/clbind/internal/testenv"
)

var allVersions = []string{"1.0", "1.1", "1.2", "2.0", "2.1", "2.2", "3.0"}

func orStop[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// bindingImporter has only the binding. The checker lets every use of any other package pass.
type bindingImporter struct{ cl *types.Package }

func (i bindingImporter) Import(path string) (*types.Package, error) {
	if path == defaultBinding {
		return i.cl, nil
	}
	return types.NewPackage(path, filepath.Base(strings.TrimSuffix(path, "/v2"))), errors.New("it is left out")
}

// typeCheck reads a file from the disk if it has no content.
func typeCheck(files map[string][]byte, cl *types.Package) (_ *types.Package, first error) {
	positions := token.NewFileSet()
	var parsed []*ast.File
	for name, content := range files {
		var source any
		if content != nil {
			source = content
		}
		if strings.HasSuffix(name, ".go") && !strings.HasSuffix(name, "_test.go") {
			parsed = append(parsed, orStop(parser.ParseFile(positions, name, source, parser.SkipObjectResolution)))
		}
	}
	config := types.Config{Importer: bindingImporter{cl}, IgnoreFuncBodies: cl == nil, Error: func(err error) {
		if first == nil && !strings.Contains(err.Error(), "it is left out") {
			first = err
		}
	}}
	pkg, _ := config.Check("p", positions, parsed, nil)
	return pkg, first
}

func TestNeedsIsTheLowestVersionThatBuilds(t *testing.T) {
	testenv.Exhaustive(t)
	t.Parallel()
	subsets := map[string]*types.Package{}
	for _, version := range allVersions {
		p := orStop(newPipeline(Options{OpenCL: version, Package: "cl"}))
		_, files, err := p.render(p.builtIn.embedded.api, p.user)
		subsets[version], _ = typeCheck(orStop(files, err), nil)
	}
	// Every subset has Buffer.Part, which calls a function of OpenCL 1.1, and a type alone reaches no driver.
	exceptions := map[string][2]string{"exceptions": {"1.1", "2.0"}}
	seen := map[string]bool{}
	for _, dir := range slices.Concat(orStop(filepath.Glob("../examples/*")), orStop(filepath.Glob("./testdata/needs/*"))) {
		files := map[string][]byte{}
		for _, name := range orStop(filepath.Glob(dir + "/*.go")) {
			files[name] = nil
		}
		var err error
		lowest := slices.IndexFunc(allVersions, func(version string) bool {
			_, err = typeCheck(files, subsets[version])
			return err == nil
		})
		if lowest < 0 {
			t.Fatalf("%s builds with no version: %v", dir, err)
		}
		got := [2]string{orStop(Needs(t.Context(), NeedsOptions{Packages: []string{"./" + dir}})).OpenCL, allVersions[lowest]}
		if want, isException := exceptions[filepath.Base(dir)]; isException && got != want || !isException && got[0] != got[1] {
			t.Errorf("%s needs %s, and builds from %s on", dir, got[0], got[1])
		}
		seen[got[0]] = true
	}
	if len(seen) != len(allVersions) {
		t.Errorf("the modules cover only %v", seen)
	}
}

func TestEachNameNeedsTheLowestVersionThatHasIt(t *testing.T) {
	// Without the table of extensions, which knows of versions that the headers do not ask for.
	namesAt := func(version string) needs.Names {
		p := orStop(newPipeline(Options{OpenCL: version}))
		pkg := orStop(p.packageOf(p.builtIn.embedded.api, p.user, subset.Select))
		return needs.NamesOf(p.builtIn.embedded.api, pkg.binding, nil)
	}
	all := namesAt("")
	for _, version := range allVersions {
		inSubset := namesAt(version)
		for name, need := range all {
			own, has := inSubset[name]
			if has { // without its function, a query's constant is a plain one
				need = own
			}
			isEnough := slices.ContainsFunc(need.Requirement, func(way model.Way) bool { return string(way.Version()) <= version })
			if has != isEnough && name != "Buffer.Part" {
				t.Errorf("%s needs %s, but whether OpenCL %s has it is %v", name, need.Requirement, version, has)
			}
		}
	}
}

// The runtime's own calls are hidden from the search, so each one after OpenCL 1.0 must be accounted for.
func TestLaterCallsOfTheRuntimeCountOrHaveAFallback(t *testing.T) {
	accounted := []string{
		"clEnqueueMarkerWithWaitList", "clEnqueueFillBuffer", "clCreateImage", // an older call does the job
		"clSetEventCallback", "clSetContextDestructorCallback", "clSetMemObjectDestructorCallback", // a failure is harmless
		"clCreateUserEvent", "clSetUserEventStatus", // only for staging, which gives way to the plain transfer
		orStop(readCopy(Options{})).names["Buffer.Part"].CName,
	}
	own := orStop(loadBuiltIn())
	functions := model.Index(own.embedded.api.Functions)
	calls := regexp.MustCompile(`function\{name: "(\w+)"`).FindAllSubmatch(own.Runtime.Files["own.go"], -1)
	for _, call := range calls {
		if f := functions[string(call[1])]; f.Origin != "1.0" && !slices.Contains(accounted, f.Name) {
			t.Errorf("the runtime calls %s, from %s; give it a fallback, or add its API to runtimeCalls", f.Name, f.Origin)
		}
	}
	if len(calls) < 20 {
		t.Errorf("found only %d calls", len(calls))
	}
}
