package emit

import (
	"maps"
	"slices"

	"github.com/dave/jennifer/jen"

	"github.com/clbind/clbind/gen/internal/gocode"
	"github.com/clbind/clbind/gen/internal/gocode/render"
	"github.com/clbind/clbind/gen/internal/kernel"
	"github.com/clbind/clbind/gen/internal/kernel/bind"
)

func (w writer) program(p bind.Program) {
	render.Doc(w.File, p.Doc...)
	w.Type().Id(p.Name).Add(w.cl("Launcher"))
	w.constants(p.Constants)
	w.build(p)
	w.methods(gocode.Name(p.Name), p.Methods)
	if p.Tuning != nil {
		w.paramsMethod(gocode.Name(p.Name), p.Tuning).Block(jen.Return(w.builtParams(p.Tuning)))
	}
	if p.Params != nil {
		w.paramsStruct(p.Params)
	}
	if p.Generic != nil {
		w.generic(p.Generic)
	}
	render.Doc(w.File, p.SourceConstant+
		" is what a driver builds: the source with its includes, and then checks of all that is bound.")
	w.Const().Id(p.SourceConstant).Op("=").Add(longString(p.Source))
}

// methods writes those that every program has.
func (w writer) methods(p gocode.Type, kernels []bind.Method) {
	for i, m := range kernels {
		w.launch(p, i, m)
	}
	w.method(p, "Release", "Release gives up the program. Any later use is an error, and a second Release does nothing.").
		Params().Error().Block(w.returnFromLauncher("Release"))
	w.method(p, "Program", "Program returns the program's handle. It is borrowed, so do not release it.").
		Params().Add(w.cl("Program")).Block(w.returnFromLauncher("Program"))
	w.method(p, "NewKernel", "NewKernel creates a kernel by its name in the source, for you to set up, launch and release.").
		Params(jen.Id("name").String()).Params(w.cl("Kernel"), jen.Error()).
		Block(w.returnFromLauncher("NewKernel", jen.Id("name")))
}

func (w writer) method(p gocode.Type, name string, doc ...string) *jen.Statement {
	render.Doc(w.File, doc...)
	return render.Method(w.File, "p", gocode.PointerTo(p), name)
}

// asPointerTo converts a variable.
func asPointerTo(t jen.Code, variable string) *jen.Statement {
	return jen.Parens(jen.Op("*").Add(t)).Call(jen.Id(variable))
}

// returnFromLauncher converts the receiver and does not read it, so that a nil program gives an error and no panic.
func (w writer) returnFromLauncher(method string, args ...jen.Code) jen.Code {
	return jen.Return(asPointerTo(w.cl("Launcher"), "p").Dot(method).Call(args...))
}

func (w writer) launch(p gocode.Type, index int, m bind.Method) {
	params := []jen.Code{jen.Id("queue").Add(w.cl("CommandQueue")), jen.Id("launch").Add(w.cl("Launch"))}
	args := []jen.Code{jen.Lit(index), jen.Id("queue"), jen.Id("launch")}
	for _, param := range m.Params {
		value := jen.Id(param.Name)
		if param.C.Passing == kernel.ByValue {
			value = jen.Op("&").Add(value)
		}
		params = append(params, jen.Id(param.Name).Add(render.Type(param.Type)))
		args = append(args, w.cl(param.Wrapper).Call(value))
	}
	w.method(p, m.Name, m.Doc...).Params(params...).Error().Block(w.returnFromLauncher("Launch", args...))
}

func field(name string, value jen.Code) jen.Code { return jen.Id(name).Op(":").Add(value) }

// signature writes the KernelSignature of a method.
func (w writer) signature(m bind.Method) jen.Code {
	var names, images []jen.Code
	for _, param := range m.Params {
		names = append(names, jen.Lit(param.C.Name))
		if param.C.Passing == kernel.AsImage {
			images = append(images, jen.Lit(param.C.Name).Op(":").Add(imageParam(param.C.Image)))
		}
	}
	fields := []jen.Code{field("Name", jen.Lit(m.Kernel)), field("Params", jen.Index().String().Values(names...))}
	if images != nil {
		fields = append(fields, field("Images", jen.Map(jen.String()).Add(w.cl("ImageParam"), render.Rows(images))))
	}
	return jen.Values(fields...)
}

func imageParam(image kernel.Image) jen.Code {
	fields := []jen.Code{field("Dims", jen.Lit(image.Dims))}
	flags := map[string]bool{
		"Array": image.Array, "Buffer": image.Buffer, "Depth": image.Depth, "Read": image.Read, "Write": image.Write,
	}
	for _, name := range slices.Sorted(maps.Keys(flags)) {
		if flags[name] {
			fields = append(fields, field(name, jen.True()))
		}
	}
	return jen.Values(fields...)
}

func (w writer) build(p bind.Program) {
	var signatures []jen.Code
	for _, m := range p.Methods {
		signatures = append(signatures, w.signature(m))
	}
	source := []jen.Code{
		field("Name", jen.Lit(p.SourceName)),
		field("Text", jen.Id(p.SourceConstant)),
		field("Standard", jen.Lit(p.Standard)),
		field("HasMarkerKernels", jen.True()),
		field("Kernels", jen.Index().Add(w.cl("KernelSignature"), render.Rows(signatures))),
	}
	context, config, result := jen.Id("context"), jen.Id("config"), gocode.Name(p.Name)
	function := w.buildFunction(p.BuildDoc, jen.Id(p.Build), "", result)
	if t := p.Tuning; t != nil {
		function.Block(jen.Return(jen.Id(t.Build).Call(context, jen.Id(t.Defaults).Call(), config)))
		function = w.buildFunction(t.BuildDoc, jen.Id(t.Build), t.Params, result)
		source = append(source, field("Macros", w.macroValues(t)))
	}
	function.Block(
		jen.List(jen.Id("launcher"), jen.Err()).Op(":=").
			Add(w.cl("NewLauncher")).Call(context, w.cl("ProgramSource").Add(render.Rows(source)), config),
		jen.Return(asPointerTo(jen.Id(p.Name), "launcher"), jen.Err()),
	)
}

// buildFunction starts a function that builds a program. It takes parameters if the name of their struct is given.
func (w writer) buildFunction(doc []string, name jen.Code, paramsStruct string, program gocode.Type) *jen.Statement {
	params := jen.Null()
	if paramsStruct != "" {
		params.Id("params").Id(paramsStruct)
	}
	render.Doc(w.File, doc...)
	return w.Func().Add(name).Params(jen.Id("context").Add(w.cl("Context")), params, jen.Id("config").Add(w.cl("BuildConfig"))).
		Params(render.Type(gocode.PointerTo(program)), jen.Error())
}
