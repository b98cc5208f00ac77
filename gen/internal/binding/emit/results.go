package emit

import (
	"github.com/dave/jennifer/jen"

	"github.com/clbind/clbind/gen/internal/binding/bind"
	"github.com/clbind/clbind/gen/internal/gocode"
	"github.com/clbind/clbind/gen/internal/gocode/render"
)

// finish runs the call, and returns its results.
func (b body) finish() {
	results := b.fn.Results()
	if len(results) == 1 && results[0].Role == bind.OutList {
		counter := gocode.Uint
		if results[0].Width == bind.Bits32 {
			counter = gocode.Uint32
		}
		b.Return(generic("fetchList", results[0].Elem, counter).Call(jen.Id("c")))
		return
	}
	afterwards := b.afterSuccess()
	if b.fn.Return == bind.ReturnsStatus && len(results) == 0 && len(afterwards) == 0 && b.fn.BuildLog == nil {
		b.Return(onCall("status"))
		return
	}
	var onFailure, onSuccess []jen.Code
	for _, r := range results {
		onSuccess, onFailure = append(onSuccess, resultValue(r)), append(onFailure, failedValue(r))
	}
	failed, fail := jen.Err().Op("!=").Nil(), jen.Return(append(onFailure, b.failure())...)
	switch b.fn.Return {
	case bind.ReturnsStatus:
		b.If(jen.Err().Op(":=").Add(onCall("status")), failed).Block(fail)
	case bind.ReturnsNothing:
		b.If(jen.List(jen.Id("_"), jen.Err()).Op(":=").Add(onCall("run")), failed).Block(fail)
	default:
		b.List(jen.Id("ret"), jen.Err()).Op(":=").Add(b.runForResult())
		b.If(failed).Block(fail)
	}
	for _, statement := range afterwards {
		b.Add(statement)
	}
	b.Return(append(onSuccess, jen.Nil())...)
}

func (b body) runForResult() *jen.Statement {
	switch b.fn.Return {
	case bind.ReturnsCreated:
		return onCall("create", jen.Id("errcode"))
	case bind.ReturnsMemory:
		return onCall("allocate")
	case bind.ReturnsAddress:
		return onCall("lookUp")
	default:
		return onCall("run")
	}
}

func (b body) failure() *jen.Statement {
	switch log := b.fn.BuildLog; {
	case log == nil:
		return jen.Err()
	case log.Program == "":
		return call("withLinkLogs", jen.Err(), resultValue(b.fn.Result), jen.Id(log.Devices))
	default:
		return call("withBuildLogs", jen.Err(), jen.Id(log.Program), jen.Id(log.Devices))
	}
}

// afterSuccess hands over what outlives the call: optional results, and what the driver keeps.
func (b body) afterSuccess() (statements []jen.Code) {
	for _, a := range b.fn.Args {
		switch {
		case a.Role == bind.Optional:
			statements = append(statements, jen.If(jen.Id(a.Name).Op("!=").Nil()).Block(jen.Op("*").Id(a.Name).Op("=").Add(resultValue(a))))
		case a.Kept:
			statements = append(statements, onCall("keepUntilDestroyed", resultValue(b.fn.Result)))
		case a.Role == bind.HostMemory:
			keep := onCall("keepUntilDestroyed", resultValue(b.fn.Result))
			statements = append(statements, jen.If(memFlags(a).Dot("Has").Call(jen.Id("MEM_USE_HOST_PTR"))).Block(keep))
		case a.Role == bind.Callback && a.Callback.LivesWithResult:
			statements = append(statements, call("forgetWithContext", jen.Id("callbackID"), resultValue(b.fn.Result)))
		}
	}
	return statements
}

func resultValue(r bind.Arg) *jen.Statement {
	raw := jen.Op("*").Add(inC(r.Name))
	if r.Role == bind.Returned {
		raw = jen.Id("ret")
	}
	switch {
	case r.Role == bind.OutSizes:
		return call("Dim", inC(r.Name).Op("..."))
	case r.Role == bind.OutEach && r.IsExtensionHandle:
		return generic("adopted", *r.Type.Elem).Call(jen.Id("c"), inC(r.Name))
	case r.IsStatuses:
		return call("settledStatuses", inC(r.Name), jen.Nil())
	case r.Role == bind.OutEach:
		return call("cloned", inC(r.Name))
	case r.IsExtensionHandle && r.Role == bind.Optional:
		return render.Type(*r.Type.Elem).Values(raw, jen.Id("c").Dot("platform"))
	case r.IsExtensionHandle:
		return render.Type(r.Type).Values(raw, jen.Id("c").Dot("platform"))
	case r.SizeFormula != nil:
		return call("mapped", raw, formulaCall(r.SizeFormula))
	case r.Role != bind.Returned:
		return raw
	case r.Type.Equal(gocode.UnsafePointer):
		return call("foreign", raw)
	case r.Type.Equal(gocode.Bool):
		return jen.Uint32().Call(raw).Op("!=").Lit(0)
	default:
		return convertFrom(gocode.Uintptr, r.Type, raw)
	}
}

// failedValue is a result beside an error.
func failedValue(r bind.Arg) *jen.Statement {
	switch {
	case r.IsStatuses:
		return call("settledStatuses", inC(r.Name), jen.Err())
	case r.Type.IsPointer() || r.Type.Kind == gocode.Slice:
		return jen.Nil()
	case r.Type.Equal(gocode.Bool):
		return jen.False()
	case r.IsExtensionHandle || r.IsComposite:
		return render.Type(r.Type).Values()
	default:
		return jen.Lit(0)
	}
}
