package bind

import (
	"cmp"
	"slices"
	"strings"

	"github.com/clbind/clbind/gen/internal/gocode"
	"github.com/clbind/clbind/gen/internal/headers/tables"
	"github.com/clbind/clbind/gen/internal/model"
)

// OwnerVariable is the receiver of an owner's methods.
const OwnerVariable = "o"

// bindOwner binds an info function as the type that answers its queries. It
// reports false if the function's leading parameters fit no rule.
func (b *binder) bindOwner(f *model.Function, facts tables.Facts, queries []model.Query, main map[string]model.Query) bool {
	at := f.QueryParam()
	infoType, inputs := f.Params[at].Type, f.Params[at+1:len(f.Params)-3]
	hasInput := len(inputs) == 2 && inputs[0].Type.Is("size_t", 0) && inputs[1].Type.Is("void", 1)
	s := b.newSignature(f, facts, f.Params[:at])
	s.isOwner = true
	s.bindParams()
	isField := func(a Arg) bool {
		return a.Role == Number || a.Role == Pointer || a.Role == Properties || a.Role == Text
	}
	if width, _ := b.width(infoType); s.misfit != "" || width != Bits32 || len(inputs) > 0 && !hasInput ||
		slices.ContainsFunc(s.Args, func(a Arg) bool { return !isField(a) }) {
		return false
	}
	s.bindLookup()

	name, ok := facts.Get(tables.WholeFunction, tables.Owner)
	if !ok {
		name = strings.Replace(strings.TrimPrefix(b.functionName(f.Name), "Get"), "Info", "", 1)
	}
	if name == b.functionName(f.Name) {
		name += "Owner"
	}
	prefix, _ := facts.Get(tables.WholeFunction, tables.Prefix)
	prefix = cmp.Or(prefix, name)
	name, isHandle := s.ownerName(name, hasInput)
	owner := Owner{Decl: b.decl(name, "answers the queries of", f.Decl)}
	s.shapeOwner(&owner, isHandle, hasInput)
	s.add(Arg{Role: QueryName})
	if hasInput {
		s.add(Arg{Role: QueryInput})
	}
	// Without a context, a failed query reaches no callback.
	s.Symbol.Quiet = !slices.ContainsFunc(f.Params, func(p model.Param) bool {
		return b.kind(p.Type) == model.Handle && !p.Type.Is("cl_platform_id", 0) && !p.Type.Is("cl_device_id", 0)
	})
	s.Symbol.QueryNames = b.namesVars[b.typeName(b.types.Root(infoType.Base))]

	for _, q := range queries {
		owner.Queries = append(owner.Queries, b.bindQuery(q, name, prefix, main[q.Name].Function == f.Name))
	}
	slices.SortStableFunc(owner.Queries, func(x, y Query) int { return compareValues(x.Value, y.Value) })
	if b.runtime.Declares[name+".Supports"] {
		s.Symbol.QueryOrigins = laterOrigins(owner.Queries)
	}
	owner.Request = s.Function

	owner.Getter = b.decl(b.functionName(f.Name), "calls", f.Decl, "It returns the reply's bytes. [GetInfo] and the owner's methods give typed replies.")
	// A program that calls the getter also builds the owner, so its fields count too.
	surface := gocode.FuncOf([]gocode.Type{gocode.Name(name), gocode.RecordOf(owner.Underlying.Fields...)})
	b.export(gocode.Export{Name: owner.Getter.Name, Type: surface}, f.Decl)
	b.Package.Owners = append(b.Package.Owners, owner)
	return true
}

// laterOrigins lists the origins of the queries that not every driver knows. Several
// queries can share a value, and then any of their origins brings it.
func laterOrigins(queries []Query) (origins []Named) {
	listed := map[Named]bool{}
	for _, q := range queries {
		if q.Origin == "1.0" {
			listed[Named{q.Value, "1.0"}] = true
		}
	}
	for _, q := range queries {
		if row := (Named{q.Value, string(q.Origin)}); !listed[row] && !listed[Named{q.Value, "1.0"}] {
			listed[row], origins = true, append(origins, row)
		}
	}
	return origins
}

// ownerName settles the name that an info function gives its owner. Where that
// is a name of the function's handle, old or new, the handle is the owner. If the function
// takes more than the handle, or the handle is an owner already, the name gets a suffix.
func (s *signature) ownerName(name string, hasInput bool) (_ string, isHandle bool) {
	if len(s.params) == 0 || s.kind(s.params[0].Type) != model.Handle {
		return name, false
	}
	cName := s.types.Resolve(s.params[0].Type).Base
	switch handle := s.typeName(cName); {
	case name != handle && !slices.Contains(s.typeAliases[cName], name):
		return name, false
	case s.takesOnlyHandle(hasInput) && !slices.ContainsFunc(s.Package.Owners, func(o Owner) bool { return o.Name == handle }):
		return handle, true
	default:
		return name + "Owner", false
	}
}

func (s *signature) takesOnlyHandle(hasInput bool) bool {
	return len(s.Args) == 1 && !hasInput && s.Args[0].Role == Number && s.kind(s.params[0].Type) == model.Handle
}

// shapeOwner makes the owner a handle, a view of one or a struct, and has the
// arguments read from it.
func (s *signature) shapeOwner(owner *Owner, isHandle, hasInput bool) {
	if s.takesOnlyHandle(hasInput) {
		handle := &s.Args[0]
		handle.Name, handle.IsView = OwnerVariable, !isHandle
		// The runtime declares this view itself, to give it a method in every package.
		isInRuntime := s.c.Name == "clGetEventProfilingInfo" && owner.Name == "Profiling"
		if handle.IsView && !isInRuntime {
			owner.Underlying = handle.Type
			s.claim(owner.Name, s.c.Decl)
		}
		s.Through = *handle
		return
	}
	s.claim(owner.Name, s.c.Decl)
	var fields []gocode.Field
	isTaken := func(name string) bool {
		return hasInput && (name == "Input" || name == "Rank") || slices.ContainsFunc(fields, func(f gocode.Field) bool { return f.Name == name })
	}
	for i, arg := range s.Args {
		// A handle goes by its type: the headers' names for it vary.
		name := gocode.UpperFirst(arg.Name)
		if slices.ContainsFunc(s.Package.Handles, func(h Handle) bool { return h.Name == arg.Type.Name }) && !isTaken(arg.Type.Name) {
			name = arg.Type.Name
		}
		for isTaken(name) {
			name += "Arg"
		}
		fields = append(fields, gocode.Field{Name: name, Type: arg.Type})
		if s.Args[i].Name, s.Args[i].Field = OwnerVariable, name; arg.Name == s.Through.Name && s.Through.Field == "" {
			s.Through = s.Args[i]
		}
	}
	if hasInput {
		fields = append(fields, gocode.Field{Name: "Input", Type: extentsType}, gocode.Field{Name: "Rank", Type: gocode.Int})
		owner.Doc = slices.Insert(owner.Doc, 1,
			"Input is what a query takes besides: a local work size, or Dim(n) for a number of sub-groups.",
			"Rank is how many dimensions a work size in a reply has; 0 means 3.")
	}
	owner.Underlying = gocode.RecordOf(fields...)
	for _, field := range fields {
		s.claim(owner.Name+"."+field.Name, s.c.Decl)
	}
}

func (b *binder) bindQuery(q model.Query, owner, prefix string, isMain bool) Query {
	c := b.constants[q.Name]
	bound := Query{
		CName: q.Name, Constant: b.constantName(q.Name), IsTyped: isMain, Value: c.Value, CType: q.Type,
		Decl: Decl{Origin: c.Origin}, Owner: gocode.Name(owner), Deprecated: b.deprecation(c.Decl) != "",
	}
	bound.Type, bound.Shape = b.replyType(q.Type)
	if q.Untyped() {
		return bound
	}
	notes := []string{"Its C type is " + cmp.Or(q.Type.String(), "not fixed, so it gives raw bytes") + "."}
	if elem := (model.CType{Base: q.Type.Base, Pointers: q.Type.Pointers}); b.kind(elem) == model.Handle && !elem.Is("cl_platform_id", 0) {
		notes[0] += " What it returns is borrowed: retain it to keep it, and only then release it."
	}
	if !q.Input.IsZero() {
		notes[0] += " It needs Input, as " + q.Input.String() + "."
	}
	if notes = append(b.unitNotes(q.Name), notes...); isMain {
		notes = append(notes, "Its constant, for [GetInfo], is ["+bound.Constant+"].")
	}
	bound.Decl = b.decl(b.methodName(q.Name, prefix), "asks for", c.Decl, notes...)
	b.claim(owner+"."+bound.Name, c.Decl)
	return bound
}

// replyType gives the Go type of a reply, and the runtime's name for its shape.
func (b *binder) replyType(t model.CType) (gocode.Type, Shape) {
	elem := t.Elem()
	switch {
	case t.IsZero():
		return gocode.Bytes, "ShapeRaw"
	case t.Len == 0 && b.kind(t) == model.Struct:
		return b.valueType(t), "ShapeStruct"
	case t.Len == 0 && (b.kind(t) == model.Vector || b.types.Resolve(t).Len != 0):
		return b.valueType(t), "ShapeArray"
	case t.Len == 0:
		return b.valueType(t), "ShapeScalar"
	case elem.Is("char", 0):
		return gocode.String, "ShapeString"
	case t.Len == 3 && elem.Is("size_t", 0):
		return extentsType, "ShapeExtents"
	case t.Len > 0:
		return b.memoryType(t), "ShapeArray"
	case elem.Is("char", 1):
		return gocode.SliceOf(gocode.String), "ShapeSlice"
	case elem.Is("unsigned char", 1):
		return gocode.SliceOf(gocode.Bytes), "ShapeSlice"
	case elem.Is("cl_bool", 0):
		return gocode.SliceOf(gocode.Name("Bool")), "ShapeSlice"
	default:
		return gocode.SliceOf(b.valueType(elem)), "ShapeSlice"
	}
}
