package emit

import (
	"strconv"

	"github.com/dave/jennifer/jen"

	"github.com/clbind/clbind/gen/internal/bind"
)

// passArguments writes the checks, and then one step for each argument in C's order.
func (b body) passArguments() {
	for _, a := range b.fn.Args {
		b.prepare(a)
	}
	for _, a := range b.fn.Args {
		if step := b.pass(a); step != nil {
			b.Add(step)
		}
	}
}

func (b body) prepare(a bind.Arg) {
	name := jen.Id(a.Name)
	switch a.Role {
	case bind.Value:
		b.Add(inC(a.Name)).Op(":=").Add(call("copyValue", jen.Id("c"), name, jen.Id(a.Use)))
	case bind.List, bind.Pointers, bind.Texts, bind.Blobs:
		if a.Of != "" {
			b.Add(onCall("sameLength", jen.Lit(a.Name), jen.Len(name), jen.Len(jen.Id(a.Of)), jen.Lit(a.MayBeEmpty)))
		}
	case bind.Bytes:
		if a.Bound != nil {
			b.Add(onCall("need", name, boundCall(a.Bound)))
		}
	case bind.HostMemory:
		b.Add(onCall("needHost", name, jen.Id(a.Of), jen.Id(a.Flags), boundCall(a.Bound)))
	}
}

// passers are the call's methods that take a parameter as it is.
var passers = map[bind.Role]string{
	bind.Bool: "bool", bind.Text: "text", bind.Pointers: "pointers", bind.Texts: "texts", bind.Blobs: "blobs",
	bind.Bytes: "bytes", bind.HostMemory: "bytes", bind.Origin: "origin", bind.Region: "region",
}

// pass returns the statement for an argument, or nil for one that another step covers.
func (b body) pass(a bind.Arg) *jen.Statement {
	c, name, of := jen.Id("c"), jen.Id(a.Name), jen.Id(a.Of)
	if passer, ok := passers[a.Role]; ok {
		return onCall(passer, name)
	}
	switch a.Role {
	case bind.Number:
		return passNumber(a)
	case bind.Pointer:
		if a.Type[0] == '*' {
			name = call(unsafePointer, name)
		}
		return onCall("pointer", name)
	case bind.Properties:
		return call("passProperties["+a.Elem+"]", c, name)
	case bind.List:
		if a.IsExtensionHandle {
			return call("passHandles", c, name)
		}
		return call("passList", c, name)
	case bind.Count:
		if a.Size == 4 {
			return onCall("count", jen.Len(of))
		}
		return onCall("word", call("uintptr", jen.Len(of)))
	case bind.Lengths:
		return call("passLengths", c, of)
	case bind.Value:
		return onCall("word", jen.Id(a.Name+"C.address"))
	case bind.ValueSize:
		return onCall("word", jen.Id(a.Of+"C.size"))
	case bind.Rank:
		return onCall("count", jen.Id(a.Of+".rank"))
	case bind.Sizes:
		if a.Of == "" {
			return onCall("optionalSizes", jen.Lit(a.Name), name, jen.Lit(a.Size))
		}
		return onCall("optionalSizes", jen.Lit(a.Name), name, jen.Id(a.Of+".rank"))
	case bind.Callback:
		return b.passCallback(a)
	case bind.NativeKernel:
		return onCall("nativeKernel", name, of)
	case bind.QueryName:
		return onCall("name", jen.Id("param"))
	case bind.QueryInput:
		return onCall("input", jen.Id(bind.OwnerVariable+".Input"), jen.Id(bind.OwnerVariable+".Rank"))
	default:
		return b.passRoom(a)
	}
}

func passNumber(a bind.Arg) *jen.Statement {
	if a.IsExtensionHandle {
		return onCall("word", jen.Id(a.Name+".Pointer"))
	}
	method, wanted := "word", "uintptr"
	if a.Size != 0 {
		method = "uint" + strconv.Itoa(8*a.Size)
		wanted = method
	}
	if a.Type == wanted {
		return onCall(method, jen.Id(a.Name))
	}
	return onCall(method, call(wanted, jen.Id(a.Name)))
}

// passRoom passes the room for what C writes.
func (b body) passRoom(a bind.Arg) *jen.Statement {
	room := func(function, elem string, args ...jen.Code) *jen.Statement {
		if a.IsExtensionHandle {
			elem = "uintptr"
		}
		return inC(a.Name).Op(":=").Add(call(function+"["+elem+"]", append([]jen.Code{jen.Id("c")}, args...)...))
	}
	switch a.Role {
	case bind.Errcode:
		return jen.Id("errcode").Op(":=").Add(call("passResult[Error]", jen.Id("c")))
	case bind.Out:
		return room("passResult", a.Elem)
	case bind.OutSizes:
		return room("passResults", "uint", jen.Id(a.Of+".rank"))
	case bind.OutEach:
		if a.IsCounted {
			return room("passResults", a.Elem, call("max", call("int", jen.Id(a.Of)), jen.Lit(0)))
		}
		return room("passResults", a.Elem, jen.Len(jen.Id(a.Of)))
	case bind.Optional:
		wanted := jen.Id(a.Name).Op("!=").Nil()
		if b.fn.Blocking != "" && a.Elem == "Event" {
			wanted.Op("||").Id("!" + b.fn.Blocking)
		}
		return room("passOptional", a.Elem, wanted)
	default:
		return nil
	}
}

// keepsCallback reports whether the function makes a context, which calls back for as long as it lives.
func (b body) keepsCallback() bool { return b.fn.Result.Type == "Context" }

func (b body) passCallback(a bind.Arg) *jen.Statement {
	word := func(i int) *jen.Statement { return jen.Id("args[" + strconv.Itoa(i) + "]") }
	var values []jen.Code
	for _, arg := range a.Callback {
		switch at := arg.Size; arg.Role {
		case bind.Text:
			values = append(values, call("goString", word(at)))
		case bind.Bytes:
			values = append(values, call("foreignList[byte]", word(at), word(at+1)))
		case bind.Pointers:
			values = append(values, call("foreignList[unsafe.Pointer]", word(at+1), call("uintptr", call("uint32", word(at)))))
		default:
			values = append(values, call(arg.Type, word(at)))
		}
	}
	args := []jen.Code{
		jen.Id(a.Name).Op("!=").Nil(), jen.Lit(a.Size),
		call("func", jen.Id("args").Id("callbackArgs")).Block(call(a.Name, values...)),
	}
	if b.keepsCallback() {
		return jen.Id("callbackID").Op(":=").Add(onCall("contextCallback", args...))
	}
	return onCall("callback", args...)
}
