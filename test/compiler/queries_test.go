package compiler_test

import (
	"encoding/json"
	"go/ast"
	"go/constant"
	"go/types"
	"regexp"
	"runtime"
	"slices"
	"testing"

	"github.com/clbind/clbind/generated/cl"
	"github.com/clbind/clbind/internal/testenv"
)

// row is a row of a package's run-time table.
type row struct {
	Name, CType string
	Value       uint64
	Shape       cl.Shape
	Owner, Type string
}

func TestQueries(t *testing.T) {
	t.Parallel()
	// The counts below are facts of this release, whichever is pinned.
	module := t.TempDir()
	p := readGo(t, runtime.GOARCH, generateBeta(t, testenv.Headers(t, "2025.06.13"), module))
	var rows []row
	check(t, json.Unmarshal([]byte(runProgram(t, module, "table")), &rows))

	t.Run("counts", func(t *testing.T) {
		owners, queries, typed := map[string]bool{}, map[string]bool{}, 0
		for _, r := range rows {
			owners[r.Owner], queries[r.Owner+" "+r.Name] = true, true
			if r.CType != "" && r.Shape != cl.ShapeRaw {
				typed++
			}
		}
		if len(rows) != 409 || len(queries) != 409 || typed != 408 || len(owners) != 28 {
			t.Errorf("%d rows for %d queries, %d typed, of %d owners; want 409, 409, 408 and 28", len(rows), len(queries), typed, len(owners))
		}
	})
	t.Run("methods", func(t *testing.T) { checkMethods(t, p, rows) })
	t.Run("constants", func(t *testing.T) { checkParams(t, p, rows) })
	t.Run("opencl.hpp", func(t *testing.T) {
		testenv.Exhaustive(t)
		checkAgainstHPP(t, p, rows)
	})
}

// typeNamed returns the type that the table prints as name.
func (p goPackage) typeNamed(t *testing.T, name string) types.Type {
	t.Helper()
	// In the table's file, its imports are in scope.
	evaluated, err := types.Eval(p.fset, p.Package, p.Scope().Lookup("queryTable").Pos(), name)
	check(t, err)
	return evaluated.Type
}

var asksFor = regexp.MustCompile(`asks for (CL_\w+)`)

func checkMethods(t *testing.T, p goPackage, rows []row) {
	type query struct{ owner, name string }
	methods, bodies := map[query]*ast.FuncDecl{}, map[query]*ast.BlockStmt{}
	for _, f := range p.functions() {
		if m := asksFor.FindStringSubmatch(f.Doc.Text()); m != nil && f.Recv != nil {
			owner := types.ExprString(f.Recv.List[0].Type)
			methods[query{owner, m[1]}], bodies[query{owner, f.Name.Name}] = f, f.Body
		}
	}
	for _, r := range rows {
		method := methods[query{r.Owner, r.Name}]
		if method == nil {
			t.Errorf("%s has no method for %s", r.Owner, r.Name)
			continue
		}
		delete(methods, query{r.Owner, r.Name})
		if result := p.info.TypeOf(method.Type.Results.List[0].Type); !types.Identical(result, p.typeNamed(t, r.Type)) {
			t.Errorf("%s.%s returns %v, and the table says %s", r.Owner, method.Name, result, r.Type)
		}
		body := method.Body
		for node := range ast.Preorder(method.Body) { // a deprecated method calls its successor
			if called, ok := node.(*ast.SelectorExpr); ok && bodies[query{r.Owner, called.Sel.Name}] != nil {
				body = bodies[query{r.Owner, called.Sel.Name}]
			}
		}
		if passed := p.integersIn(body); !slices.Equal(passed, []uint64{r.Value}) {
			t.Errorf("%s.%s passes %#x, and the table says %#x", r.Owner, method.Name, passed, r.Value)
		}
	}
	for q := range methods {
		t.Errorf("the table lacks %s of %s", q.name, q.owner)
	}
}

// integersIn returns the values of the outermost constant expressions.
func (p goPackage) integersIn(node ast.Node) (values []uint64) {
	ast.Inspect(node, func(node ast.Node) bool {
		expression, _ := node.(ast.Expr)
		value := p.info.Types[expression].Value
		if value != nil {
			number, _ := constant.Uint64Val(value)
			values = append(values, number)
		}
		return value == nil
	})
	return values
}

func checkParams(t *testing.T, p goPackage, rows []row) {
	owned := map[string]bool{}
	for _, r := range rows {
		c, ok := p.Scope().Lookup(constantName(r.Name)).(*types.Const)
		if !ok || !isParam(c.Type()) {
			t.Errorf("%s has no Param constant", r.Name)
			continue
		}
		if number, _ := constant.Uint64Val(c.Val()); number != r.Value {
			t.Errorf("%s is %#x, and the table says %#x", c.Name(), number, r.Value)
		}
		// A name that serves two functions is typed for one of them.
		if arguments := c.Type().(*types.Named).TypeArgs(); types.Identical(arguments.At(0), p.typeNamed(t, r.Owner)) {
			owned[c.Name()] = true
			if !types.Identical(arguments.At(1), p.typeNamed(t, r.Type)) {
				t.Errorf("%s is a %v, and the table says %s", c.Name(), c.Type(), r.Type)
			}
		}
	}
	for _, object := range p.exported() {
		if c, ok := object.(*types.Const); ok && isParam(c.Type()) && !owned[c.Name()] {
			t.Errorf("%s is a %v, and the table has no row for that owner", c.Name(), c.Type())
		}
	}
	t.Logf("compared %d constants", len(owned))
}

func isParam(t types.Type) bool {
	named, ok := t.(*types.Named)
	return ok && named.Obj().Name() == "Param"
}
