package emit

import (
	"go/constant"

	"github.com/dave/jennifer/jen"

	"github.com/clbind/clbind/gen/internal/gocode"
	"github.com/clbind/clbind/gen/internal/gocode/render"
	"github.com/clbind/clbind/gen/internal/kernel/bind"
)

func (w writer) paramsStruct(params *bind.ParamsStruct) {
	var fields []jen.Code
	for _, f := range params.Fields {
		fields = append(fields, jen.Id(f.Name).Add(render.Type(f.Type)).Comment(f.Macro))
	}
	render.Doc(w.File, params.Doc...)
	w.Type().Id(params.Name).Struct(fields...)
	for _, defaults := range params.Defaults {
		var values []jen.Code
		for _, v := range defaults.Values {
			values = append(values, field(v.Field, render.Literal(v.Default)))
		}
		render.Doc(w.File, defaults.Doc...)
		w.Func().Id(defaults.Name).Params().Id(params.Name).Block(jen.Return(jen.Id(params.Name).Add(render.Rows(values))))
	}
}

// holderOf names the field of a MacroValue that holds the value.
func holderOf(v bind.Tunable) string {
	if v.C.Value.Kind() == constant.Float {
		return "Float"
	}
	return "Int"
}

// macroValues passes the variable params to the runtime.
func (w writer) macroValues(t *bind.Tuning) jen.Code {
	var rows []jen.Code
	for _, v := range t.Values {
		rows = append(rows, jen.Values(field("Name", jen.Lit(v.C.Name)), field("Type", jen.Lit(v.C.Type)),
			field(holderOf(v), jen.Id("params").Dot(v.Field))))
	}
	return jen.Index().Add(w.cl("MacroValue"), render.Rows(rows))
}

// builtParams gets them back.
func (w writer) builtParams(t *bind.Tuning) jen.Code {
	var values []jen.Code
	for i, v := range t.Values {
		macro := asPointerTo(w.cl("Launcher"), "p").Dot("Macro").Call(jen.Lit(i))
		values = append(values, field(v.Field, macro.Dot(holderOf(v))))
	}
	return jen.Id(t.Params).Add(render.Rows(values))
}

func (w writer) paramsMethod(p gocode.Type, t *bind.Tuning) *jen.Statement {
	return w.method(p, bind.ParamsMethod, bind.ParamsMethod+" returns the values that the program was built with.").
		Params().Id(t.Params)
}
