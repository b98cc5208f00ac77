package emit

import (
	"slices"

	"github.com/dave/jennifer/jen"

	"github.com/clbind/clbind/gen/internal/bind"
	"github.com/clbind/clbind/gen/internal/model"
)

func functionFiles(pkg *bind.Package) []file {
	return byOrigin("functions", pointers(pkg.Functions), func(f *bind.Function) model.Origin { return f.Origin }, func(f *jen.File, functions []*bind.Function) {
		for _, fn := range functions {
			writeFunction(f, fn)
			writeSymbol(f, fn.Symbol)
		}
	})
}

func writeSymbol(f *jen.File, s bind.Symbol) {
	fields := []jen.Code{jen.Id("name:").Lit(s.Name)}
	add := func(set bool, key string, value jen.Code) {
		if set {
			fields = append(fields, jen.Id(key+":").Add(value))
		}
	}
	add(s.Slot != 0, "slot", jen.Lit(s.Slot))
	add(s.StartsCompiler, "startsCompiler", jen.True())
	add(s.Lists, "lists", jen.True())
	add(s.Quiet, "quiet", jen.True())
	add(s.QueryNames != "", "queries", jen.Id(s.QueryNames))
	f.Line()
	f.Var().Id(s.Variable).Op("=").Add(composite("function", fields...))
}

func writeFunction(f *jen.File, fn *bind.Function) {
	document(f.Group, fn.Doc...)
	name := fn.Name
	if slices.ContainsFunc(fn.Args, func(a bind.Arg) bool { return a.Role == bind.Value }) {
		name += "[T any]"
	}
	f.Func().Add(call(name, parameters(fn.Parameters())...), resultList(fn.Results())).BlockFunc(func(g *jen.Group) {
		b := body{g, fn}
		b.begin()
		g.Defer().Add(onCall("end"))
		b.passArguments()
		b.finish()
	})
}

func parameters(args []bind.Arg) []jen.Code {
	params := make([]jen.Code, len(args))
	for i, a := range args {
		if a.Role == bind.Callback {
			params[i] = jen.Id(a.Name).Add(call("func", parameters(a.Callback)...))
		} else {
			params[i] = jen.Id(a.Name).Add(goType(a.Type))
		}
	}
	return params
}

// resultList names the results where their types alone would not tell them apart.
func resultList(results []bind.Arg) jen.Code {
	if len(results) == 0 {
		return jen.Error()
	}
	if len(results) == 1 {
		return list("(", ")", goType(results[0].Type), jen.Error())
	}
	named := slices.Clone(results)
	if named[0].Name == "ret" {
		named[0].Name = "_"
	}
	return list("(", ")", append(parameters(named), jen.Id("_").Error())...)
}

// body writes the statements of one function.
type body struct {
	*jen.Group
	fn *bind.Function
}

// onCall is c.method(args...), on the runtime's call.
func onCall(method string, args ...jen.Code) *jen.Statement { return call("c."+method, args...) }

// inC names the local that holds C's side of a variable.
func inC(name string) *jen.Statement { return jen.Id(name + "C") }

func (b body) begin() {
	symbol, through := b.fn.Symbol.Variable, b.fn.Through
	var begin *jen.Statement
	switch {
	case b.fn.Lookup == bind.InLibrary:
		begin = call(symbol + ".begin")
	case b.fn.Lookup == bind.Globally:
		begin = call(symbol + ".beginGlobal")
	case through.IsExtensionHandle:
		begin = call(symbol+".beginOn", jen.Id(through.Name+".Platform"), jen.Nil())
	case through.Role == bind.List:
		begin = call(symbol+".beginOn", call("platformOfFirst", jen.Id(through.Name)))
	default:
		begin = call(symbol+".beginOn", call(through.Name+".platform"))
	}
	b.Id("c").Op(":=").Add(begin)
}

func boundCall(bound *bind.Bound) *jen.Statement {
	args := make([]jen.Code, len(bound.Args))
	for i, a := range bound.Args {
		switch {
		case a.Field != "":
			args[i] = tight(call("orZero", jen.Id(a.Name)), jen.Id("."+a.Field))
		case a.IsResult:
			args[i] = jen.Id("*" + a.Name + "C")
		default:
			args[i] = jen.Id(a.Name)
		}
	}
	return call(bound.Function, args...)
}
