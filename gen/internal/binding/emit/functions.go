package emit

import (
	"slices"

	"github.com/dave/jennifer/jen"

	"github.com/clbind/clbind/gen/internal/binding/bind"
	"github.com/clbind/clbind/gen/internal/gocode/render"
)

func functionFiles(pkg *bind.Package) []render.File {
	own := slices.DeleteFunc(slices.Clone(pkg.Functions), func(fn bind.Function) bool { return fn.Inline != "" })
	return byOrigin("functions", own, each(writeFunction))
}

func writeFunction(f *jen.File, fn bind.Function) {
	document(f, fn.Decl)
	head := f.Func().Id(fn.Name)
	if fn.HasRole(bind.Value) {
		head.Types(render.Type(bind.ValueType).Any())
	}
	head.Params(parameters(fn.Parameters())...).Params(resultList(fn.Results())...)
	if fn.Inline != "" {
		head.Block(jen.Return(jen.Id(fn.Inline).CallFunc(func(g *jen.Group) {
			for _, a := range fn.Parameters() {
				g.Id(a.Name)
			}
		})))
	} else {
		head.BlockFunc(func(g *jen.Group) {
			b := body{g, fn}
			b.begin()
			g.Defer().Add(onCall("end"))
			b.passArguments()
			b.finish()
		})
	}
	writeSymbol(f, fn.Symbol)
}

func writeSymbol(f *jen.File, s bind.Symbol) {
	f.Line()
	f.Var().Id(s.Variable).Op("=").Id("function").ValuesFunc(func(g *jen.Group) {
		field := func(isSet bool, key string, value jen.Code) {
			if isSet {
				g.Id(key).Op(":").Add(value)
			}
		}
		field(true, "name", jen.Lit(s.Name))
		field(s.Slot != 0, "slot", jen.Lit(s.Slot))
		field(s.StartsCompiler, "startsCompiler", jen.True())
		field(s.Lists, "lists", jen.True())
		field(s.Finishes, "finishes", jen.True())
		field(s.ReadsBack, "readsBack", jen.True())
		field(s.ReleasesQueue, "releasesQueue", jen.True())
		field(s.Waits, "waits", jen.True())
		field(s.Quiet, "quiet", jen.True())
		field(s.QueryNames != "", "queries", jen.Id(s.QueryNames))
		field(len(s.QueryOrigins) > 0, "origins", namedList(s.QueryOrigins))
	})
}

func parameters(args []bind.Arg) (params []jen.Code) {
	for _, a := range args {
		if a.Callback != nil {
			params = append(params, jen.Id(a.Name).Func().Params(parameters(a.Callback.Params)...))
		} else {
			params = append(params, jen.Id(a.Name).Add(render.Type(a.Type)))
		}
	}
	return params
}

// resultList names the results where their types alone would not tell them apart.
func resultList(results []bind.Arg) []jen.Code {
	switch len(results) {
	case 0:
		return []jen.Code{jen.Error()}
	case 1:
		return []jen.Code{render.Type(results[0].Type), jen.Error()}
	default:
		return append(parameters(results), jen.Id("_").Error())
	}
}

// body writes the statements of one function.
type body struct {
	*jen.Group
	fn bind.Function
}

// onCall is c.method(args...), on the runtime's call.
func onCall(method string, args ...jen.Code) *jen.Statement {
	return jen.Id("c").Dot(method).Call(args...)
}

// inC names the local that holds C's side of a variable.
func inC(name string) *jen.Statement { return jen.Id(name + "C") }

// valueOf is the expression that gives an argument.
func valueOf(a bind.Arg) *jen.Statement {
	switch {
	case a.Field != "":
		return jen.Id(a.Name).Dot(a.Field)
	case a.IsView:
		return convert(a.Type, jen.Id(a.Name))
	default:
		return jen.Id(a.Name)
	}
}

// begin starts the call. If the driver lacks the function, it tries the names that the function had before.
func (b body) begin() {
	b.Id("c").Op(":=").Add(b.lookUp(b.fn.Symbol))
	for _, symbol := range b.fn.Formerly {
		c, other := jen.Id("c"), jen.Id("otherCall")
		b.If(jen.Qual("errors", "Is").Call(jen.Id("c").Dot("err"), jen.Qual("errors", "ErrUnsupported"))).Block(
			jen.Add(other).Op(":=").Add(b.lookUp(symbol)),
			jen.If(jen.Add(other).Dot("err").Op("==").Nil()).Block(jen.List(c, other).Op("=").List(other, c)),
			jen.Add(other).Dot("end").Call(),
		)
	}
}

func (b body) lookUp(symbol bind.Symbol) *jen.Statement {
	function := jen.Id(symbol.Variable)
	switch through := b.fn.Through; {
	case b.fn.Lookup == bind.InLibrary:
		return function.Dot("begin").Call()
	case b.fn.Lookup == bind.Globally:
		return function.Dot("beginGlobal").Call()
	case through.IsExtensionHandle:
		return function.Dot("beginOn").Call(valueOf(through).Dot("Platform"), jen.Nil())
	case through.Role == bind.List:
		return function.Dot("beginOn").Call(call("platformOfFirst", valueOf(through)))
	default:
		return function.Dot("beginOn").Call(valueOf(through).Dot("platform").Call())
	}
}

func formulaCall(formula *bind.SizeFormula) *jen.Statement {
	return jen.Id(formula.Function).CallFunc(func(g *jen.Group) {
		for _, a := range formula.Args {
			switch {
			case a.Field != "":
				g.Add(call("orZero", jen.Id(a.Name))).Dot(a.Field)
			case a.IsResult:
				g.Op("*").Add(inC(a.Name))
			default:
				g.Id(a.Name)
			}
		}
	})
}
