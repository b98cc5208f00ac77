package emit

import (
	"github.com/dave/jennifer/jen"

	"github.com/clbind/clbind/gen/internal/binding/bind"
	"github.com/clbind/clbind/gen/internal/gocode"
)

// passArguments writes the checks, and then one step for each argument in C's order.
func (b body) passArguments() {
	for _, step := range []func(bind.Arg) *jen.Statement{prepare, pass} {
		for _, a := range b.fn.Args {
			b.Add(step(a))
		}
	}
}

func prepare(a bind.Arg) *jen.Statement {
	switch name := jen.Id(a.Name); {
	case a.Role == bind.Value:
		return inC(a.Name).Op(":=").Add(call("copyValue", jen.Id("c"), name, jen.Id(a.Use)))
	case a.Role.IsList() && a.Of != "":
		return onCall("sameLength", jen.Lit(a.Name), jen.Len(name), jen.Len(jen.Id(a.Of)), jen.Lit(a.MayBeEmpty))
	case a.Role == bind.Lengths && a.Elem.Equal(gocode.String):
		return jen.Id(a.Of).Op("=").Add(call("withoutFinalNULs", jen.Id(a.Of)))
	case a.Role == bind.Bytes && a.SizeFormula != nil:
		return onCall("need", name, formulaCall(a.SizeFormula))
	case a.Role == bind.HostMemory:
		return onCall("needHost", name, jen.Id(a.Context), memFlags(a), formulaCall(a.SizeFormula))
	default:
		return jen.Null()
	}
}

// memFlags is the expression for all the flags that say how host memory is used.
func memFlags(a bind.Arg) *jen.Statement {
	if a.Properties == "" {
		return jen.Id(a.Flags)
	}
	return call("withListedFlags", jen.Id(a.Flags), jen.Id(a.Properties))
}

// passers are the call's methods that take a parameter as it is.
var passers = map[bind.Role]string{
	bind.Bool: "bool", bind.Text: "text", bind.Pointers: "pointers", bind.Texts: "texts", bind.Blobs: "blobs",
	bind.Bytes: "bytes", bind.HostMemory: "optionalBytes", bind.Origin: "origin", bind.Region: "region",
}

// pass returns the statement for an argument. That is empty for one that another step covers.
func pass(a bind.Arg) *jen.Statement {
	c, value, of := jen.Id("c"), valueOf(a), jen.Id(a.Of)
	if a.Lent {
		return onCall("lentPointers", value)
	}
	if passer, ok := passers[a.Role]; ok {
		return onCall(passer, value)
	}
	switch a.Role {
	case bind.Number:
		if a.IsExtensionHandle {
			return onCall("word", value.Dot("Pointer"))
		}
		return passInteger(a.Width, a.Type, value)
	case bind.Pointer:
		return onCall("pointer", convertFrom(a.Type, gocode.UnsafePointer, value))
	case bind.Properties:
		return generic("passProperties", a.Elem).Call(c, value)
	case bind.List:
		if a.IsExtensionHandle {
			return call("passHandles", c, value)
		}
		return call("passList", c, value)
	case bind.Count:
		if a.Width == bind.Bits32 {
			return onCall("count", jen.Len(of))
		}
		return passInteger(a.Width, gocode.Int, jen.Len(of))
	case bind.Lengths:
		return call("passLengths", c, of)
	case bind.Value:
		return onCall("word", inC(a.Name).Dot("address"))
	case bind.ValueSize:
		return onCall("word", inC(a.Of).Dot("size"))
	case bind.Rank:
		return onCall("count", of.Dot("rank"))
	case bind.Sizes:
		return onCall("optionalSizes", jen.Lit(a.Name), value, of.Dot("rank"))
	case bind.FixedSizes:
		return onCall("optionalSizes", jen.Lit(a.Name), value, jen.Lit(a.Rank))
	case bind.Callback:
		return passCallback(a.Name, a.Callback)
	case bind.NativeKernel:
		return onCall("nativeKernel", value, of)
	case bind.QueryName:
		return onCall("name", jen.Id("param"))
	case bind.QueryInput:
		return onCall("input", jen.Id(bind.OwnerVariable).Dot("Input"), jen.Id(bind.OwnerVariable).Dot("Rank"))
	default:
		return passRoom(a)
	}
}

func passInteger(width bind.Width, t gocode.Type, value *jen.Statement) *jen.Statement {
	switch width {
	case bind.Bits32:
		return onCall("uint32", convertFrom(t, gocode.Uint32, value))
	case bind.Bits64:
		return onCall("uint64", convertFrom(t, gocode.Uint64, value))
	default:
		return onCall("word", convertFrom(t, gocode.Uintptr, value))
	}
}

// passRoom passes the room for what C writes.
func passRoom(a bind.Arg) *jen.Statement {
	room := func(function string, args ...jen.Code) *jen.Statement {
		return inC(a.Name).Op(":=").Add(generic(function, a.Elem)).Call(jen.Id("c"), jen.List(args...))
	}
	switch a.Role {
	case bind.Errcode:
		return jen.Id("errcode").Op(":=").Add(generic("passResult", a.Elem)).Call(jen.Id("c"))
	case bind.Out:
		return room("passResult")
	case bind.OutSizes:
		return room("passResults", jen.Id(a.Of).Dot("rank"))
	case bind.OutEach:
		length := jen.Len(jen.Id(a.Of))
		if a.IsCounted {
			length = jen.Max(jen.Int().Call(jen.Id(a.Of)), jen.Lit(0))
		}
		if a.IsStatuses {
			return inC(a.Name).Op(":=").Add(onCall("passStatuses", length))
		}
		return room("passResults", length)
	case bind.Optional:
		wanted := jen.Id(a.Name).Op("!=").Nil()
		if a.Command == nil {
			return room("passOptional", wanted)
		}
		queue, blocks := jen.Lit(0), jen.False()
		if a.Command.Queue != "" {
			queue = jen.Id(a.Command.Queue)
		}
		if a.Command.Blocking != "" {
			blocks = jen.Id(a.Command.Blocking)
		}
		return inC(a.Name).Op(":=").Add(onCall("passEvent", queue, wanted, blocks))
	default:
		return jen.Null()
	}
}

func passCallback(name string, callback *bind.CallbackType) *jen.Statement {
	run := jen.Id(name).CallFunc(func(g *jen.Group) {
		for i, p := range callback.Params {
			first, second := jen.Id("args").Index(jen.Lit(callback.Words[i])), jen.Id("args").Index(jen.Lit(callback.Words[i]+1))
			switch p.Role {
			case bind.Text:
				g.Add(call("goString", first))
			case bind.Bytes:
				g.Add(generic("foreignList", *p.Type.Elem)).Call(first, second)
			case bind.Pointers:
				g.Add(generic("foreignList", *p.Type.Elem)).Call(second, jen.Uintptr().Call(jen.Uint32().Call(first)))
			default:
				g.Add(convert(p.Type, first))
			}
		}
	})
	args := []jen.Code{jen.Id(name).Op("!=").Nil(), jen.Lit(callback.Arity), jen.Func().Params(jen.Id("args").Id("callbackArgs")).Block(run)}
	if callback.LivesWithResult {
		return jen.Id("callbackID").Op(":=").Add(onCall("contextCallback", args...))
	}
	return onCall("callback", args...)
}
