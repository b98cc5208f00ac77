package emit

import (
	"slices"
	"strings"

	"github.com/dave/jennifer/jen"

	"github.com/clbind/clbind/gen/internal/bind"
)

// finish runs the call, and returns its results.
func (b body) finish() {
	results := b.fn.Results()
	if len(results) == 1 && results[0].Role == bind.OutList {
		counter := "uint"
		if results[0].Size == 4 {
			counter = "uint32"
		}
		b.Add(returning(call("fetchList["+results[0].Elem+", "+counter+"]", jen.Id("c"))))
		return
	}
	afterwards := b.afterSuccess()
	if b.fn.Return == bind.ReturnsStatus && len(results) == 0 && len(afterwards) == 0 && !b.fn.BuildLog {
		b.Add(returning(onCall("status")))
		return
	}
	var onFailure, onSuccess []jen.Code
	for _, r := range results {
		onSuccess = append(onSuccess, resultValue(r))
		if r.Elem == "Error" { // these say which entry failed
			onFailure = append(onFailure, resultValue(r))
		} else {
			onFailure = append(onFailure, zeroValue(r))
		}
	}
	failed, fail := jen.Err().Op("!=").Nil(), returning(append(onFailure, b.failure())...)
	switch b.fn.Return {
	case bind.ReturnsStatus:
		b.If(jen.Err().Op(":=").Id("c.status();").Add(failed)).Block(fail)
	case bind.ReturnsNothing:
		b.If(jen.Id("_, err").Op(":=").Id("c.run();").Add(failed)).Block(fail)
	default:
		b.Id("ret, err").Op(":=").Add(b.runForResult())
		b.If(failed).Block(fail)
	}
	for _, statement := range afterwards {
		b.Add(statement)
	}
	b.Add(returning(append(onSuccess, jen.Nil())...))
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
	named := func(goType string) *jen.Statement {
		return jen.Id(b.fn.Args[slices.IndexFunc(b.fn.Args, func(a bind.Arg) bool { return a.Type == goType })].Name)
	}
	switch {
	case !b.fn.BuildLog:
		return jen.Err()
	case b.fn.Result.Type == "Program":
		return call("withLinkLogs", jen.Err(), resultValue(b.fn.Result), named("[]Device"))
	default:
		return call("withBuildLogs", jen.Err(), named("Program"), named("[]Device"))
	}
}

// afterSuccess hands over what outlives the call: optional results, and what the driver keeps.
func (b body) afterSuccess() []jen.Code {
	var statements []jen.Code
	for _, a := range b.fn.Args {
		switch {
		case a.Role == bind.Optional:
			if b.fn.Blocking != "" && a.Elem == "Event" {
				keep := onCall("keepUntilComplete", resultValue(a), jen.Id(a.Name).Op("==").Nil())
				statements = append(statements, jen.If(jen.Id("!"+b.fn.Blocking)).Block(keep))
			}
			store := jen.Id("*" + a.Name).Op("=").Add(resultValue(a))
			statements = append(statements, jen.If(jen.Id(a.Name).Op("!=").Nil()).Block(store))
		case a.Kept:
			statements = append(statements, onCall("keepUntilDestroyed", resultValue(b.fn.Result)))
		case a.Role == bind.HostMemory:
			keep := onCall("keepUntilDestroyed", resultValue(b.fn.Result))
			statements = append(statements, jen.If(call(a.Flags+".Has", jen.Id("MEM_USE_HOST_PTR"))).Block(keep))
		case a.Role == bind.Callback && b.keepsCallback():
			statements = append(statements, call("forgetWithContext", jen.Id("callbackID"), resultValue(b.fn.Result)))
		}
	}
	return statements
}

func resultValue(r bind.Arg) *jen.Statement {
	raw := jen.Id("*" + r.Name + "C")
	if r.Name == "ret" {
		raw = jen.Id("ret")
	}
	switch {
	case r.Role == bind.OutSizes:
		return call("Dim", jen.Id(r.Name+"C..."))
	case r.Role == bind.OutEach && r.IsExtensionHandle:
		return call("adopted["+r.Elem+"]", jen.Id("c"), inC(r.Name))
	case r.Role == bind.OutEach:
		return call("cloned", inC(r.Name))
	case r.IsExtensionHandle && r.Role == bind.Optional:
		return composite(r.Type[1:], raw, jen.Id("c.platform"))
	case r.IsExtensionHandle:
		return composite(r.Type, raw, jen.Id("c.platform"))
	case r.Bound != nil:
		return call("mapped", raw, boundCall(r.Bound))
	case r.Name != "ret" || r.Type == "uintptr":
		return raw
	case r.Type == unsafePointer:
		return call("foreign", raw)
	case r.Type == "bool":
		return call("uint32", raw).Op("!=").Lit(0)
	default:
		return call(r.Type, raw)
	}
}

func zeroValue(r bind.Arg) *jen.Statement {
	switch {
	case r.Type == unsafePointer || r.Type[0] == '*' || strings.HasPrefix(r.Type, "[]"):
		return jen.Nil()
	case r.Type == "bool":
		return jen.False()
	case r.IsExtensionHandle || r.IsComposite || r.Role == bind.OutSizes:
		return composite(r.Type)
	default:
		return jen.Lit(0)
	}
}
