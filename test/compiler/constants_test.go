package compiler_test

import (
	"go/ast"
	"go/constant"
	"go/types"
	"math"
	"strconv"
	"strings"
	"testing"
)

// value is a constant in a form that is equal only for the same kind and value.
type value string

func textValue(s string) value   { return value(strconv.Quote(s)) }
func floatValue(f float64) value { return value("float " + strconv.FormatFloat(f, 'x', -1, 64)) }

// nonFinite are the expressions for the floats that no Go constant can hold.
var nonFinite = map[string]float64{"math.NaN()": math.NaN(), "math.Inf(+1)": math.Inf(1), "math.Inf(-1)": math.Inf(-1)}

func goConstants(p goPackage) map[string]value {
	values := map[string]value{}
	for _, object := range p.exported() {
		// Of the runtime's constants, those spelled as in C are C's.
		c, ok := object.(*types.Const)
		if !ok || !p.fromHeaders(c.Pos()) && c.Name() != strings.ToUpper(c.Name()) {
			continue
		}
		switch kind := c.Type().Underlying().(*types.Basic).Info(); {
		case kind&types.IsString != 0:
			values[c.Name()] = textValue(constant.StringVal(c.Val()))
		case kind&types.IsFloat != 0:
			f, _ := constant.Float64Val(c.Val())
			values[c.Name()] = floatValue(f)
		default:
			values[c.Name()] = value(c.Val().ExactString())
		}
	}
	for _, f := range p.functions() {
		if result, ok := f.Body.List[0].(*ast.ReturnStmt); ok && len(result.Results) == 1 {
			expression := result.Results[0]
			if call, ok := expression.(*ast.CallExpr); ok && p.info.Types[call.Fun].IsType() {
				expression = call.Args[0]
			}
			if number, ok := nonFinite[types.ExprString(expression)]; ok {
				values[f.Name.Name] = floatValue(number)
			}
		}
	}
	return values
}

// compareConstants returns how many constants both sides have.
func compareConstants(t *testing.T, c cAPI, p goPackage, retired []string) (compared int) {
	t.Helper()
	rest := goConstants(p)
	for name, want := range c.constants {
		got, ok := rest[constantName(name)]
		if !ok {
			t.Errorf("%s (%s) is missing in Go", name, want)
			continue
		}
		if got != want {
			t.Errorf("%s is %s in Go and %s in C", name, got, want)
		}
		delete(rest, constantName(name))
		compared++
	}
	for _, name := range retired {
		delete(rest, constantName(name))
	}
	for name := range rest {
		// The runtime has the rounding modes even where a release has no cl_half.h.
		if p.fromHeaders(p.Scope().Lookup(name).Pos()) || c.typedefs["cl_half_rounding_mode"] != nil {
			t.Errorf("constant %s is missing in C", name)
		}
	}
	return compared
}
