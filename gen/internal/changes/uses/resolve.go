package uses

import (
	"go/ast"
	"go/types"
	"path/filepath"
	"slices"

	"golang.org/x/tools/go/ast/inspector"
)

func (f *finder) readFile(r resolver, file *ast.File) {
	for _, spec := range file.Imports {
		if name := r.PkgNameOf(spec); name != nil && name.Name() == "." && r.isBinding(name.Imported()) {
			r.seesBareNames = true
		}
	}
	for at := range inspector.New([]*ast.File{file}).Root().Preorder((*ast.Ident)(nil)) {
		id := at.Node().(*ast.Ident) //nolint:forcetypeassert // Preorder gives no other kind
		for _, owner := range f.owners[id.Name] {
			switch r.resolve(at, id, owner) {
			case yes:
				place := placeOf(f.positions, id, owner)
				if f.Uses = append(f.Uses, place); r.Uses[id] != nil {
					f.Bindings[place] = filepath.Dir(f.positions.File(r.Uses[id].Pos()).Name())
				}
			case unknown:
				f.Doubts = append(f.Doubts, placeOf(f.positions, id, owner))
			case no:
			}
		}
	}
}

// resolver tells what the identifiers of one file stand for.
type resolver struct {
	*types.Info
	bindings      []*types.Package
	seesBareNames bool // the file has a dot import of a binding, or is in its package
	isStrict      bool // the code is written for the bindings as they are
}

type verdict int

const (
	no verdict = iota
	yes
	unknown
)

func certainly(is bool) verdict {
	if is {
		return yes
	}
	return no
}

// resolve says whether an identifier stands for the binding's name with that owner.
// A name that is gone has no object, so what stands before it must tell.
func (r resolver) resolve(at inspector.Cursor, id *ast.Ident, owner string) verdict {
	if object := r.Uses[id]; object != nil {
		if method, ok := object.(*types.Func); ok {
			object = method.Origin() // of a generic type, such as Buffer
		}
		return certainly(r.isBinding(object.Pkg()) && object == lookUp(object.Pkg(), owner, id.Name))
	}
	switch parent := at.Parent().Node().(type) {
	case *ast.SelectorExpr:
		if parent.Sel == id {
			return r.resolveAfter(parent.X, owner)
		}
	case *ast.KeyValueExpr:
		if literal, ok := at.Parent().Parent().Node().(*ast.CompositeLit); ok && parent.Key == id {
			if t := r.TypeOf(literal); !isKnown(t) || structOf(t) != nil {
				return r.hadMember(t, owner)
			}
		}
	}
	object, isDeclared := r.Defs[id]
	if method, ok := object.(*types.Func); ok && r.mayStandFor(method, owner) {
		return unknown
	}
	// An embedded field both declares a name and uses one.
	if field, ok := object.(*types.Var); ok && field.Embedded() {
		isDeclared = false
	}
	return certainly(owner == topLevel && r.seesBareNames && !isDeclared)
}

// resolveAfter says whether an unknown name that follows x and a dot would have come from owner.
func (r resolver) resolveAfter(x ast.Expr, owner string) verdict {
	if qualifier, ok := x.(*ast.Ident); ok {
		name, isPackage := r.Uses[qualifier].(*types.PkgName)
		switch {
		case isPackage && (name.Imported().Complete() || name.Imported().Path() == "C"):
			return certainly(owner == topLevel && r.isBinding(name.Imported()))
		case owner == topLevel && (isPackage || r.Uses[qualifier] == nil):
			return unknown // a missing package may be a binding
		case isPackage:
			return no
		}
	}
	return r.hadMember(r.TypeOf(x), owner)
}

// hadMember says whether a field or a method that t lacks would have come from owner.
func (r resolver) hadMember(t types.Type, owner string) verdict {
	switch {
	case owner == topLevel:
		return no
	case !isKnown(t):
		return unknown
	}
	for queue, i := []types.Type{pointee(t)}, 0; i < len(queue); i++ {
		if named, ok := queue[i].(*types.Named); ok && types.Identical(named, r.ownerIn(named.Obj().Pkg(), owner)) {
			return yes
		}
		fields := structOf(queue[i])
		if fields == nil {
			continue
		}
		for field := range fields.Fields() {
			// A type that is defined as the owner has the very same fields.
			if fields == structOf(r.ownerIn(field.Pkg(), owner)) {
				return yes
			}
			if inner := pointee(field.Type()); field.Embedded() && !slices.Contains(queue, inner) {
				queue = append(queue, inner)
			}
		}
	}
	return no
}

// mayStandFor reports whether a method is an interface's, and could be the owner's. An update may have
// removed the owner's method or changed its types, so only a strict search compares those, unless they are generic.
func (r resolver) mayStandFor(method *types.Func, owner string) bool {
	wanted := method.Signature()
	if owner == topLevel || wanted.Recv() == nil || !types.IsInterface(wanted.Recv().Type()) {
		return false
	}
	return slices.ContainsFunc(r.bindings, func(binding *types.Package) bool {
		member := lookUp(binding, owner, method.Name())
		has, isMethod := member.(*types.Func)
		switch {
		case !isMethod:
			return member == nil && !r.isStrict
		case r.isStrict && !isGeneric(r.ownerIn(binding, owner)) && !isGeneric(wanted.Recv().Type()):
			return types.Identical(has.Signature(), wanted)
		default:
			return has.Signature().Params().Len() == wanted.Params().Len() &&
				has.Signature().Results().Len() == wanted.Results().Len()
		}
	})
}

func isGeneric(t types.Type) bool {
	named, ok := t.(*types.Named)
	return ok && named.TypeParams().Len() > 0
}

func (r resolver) isBinding(pkg *types.Package) bool { return slices.Contains(r.bindings, pkg) }

// ownerIn returns a binding's type of that name, or else the invalid type.
func (r resolver) ownerIn(pkg *types.Package, owner string) types.Type {
	if r.isBinding(pkg) {
		if object := pkg.Scope().Lookup(owner); object != nil {
			return object.Type()
		}
	}
	return types.Typ[types.Invalid]
}

// lookUp finds a name in a package. The owner may have become an alias of another type.
func lookUp(pkg *types.Package, owner, name string) types.Object {
	if owner == topLevel {
		return pkg.Scope().Lookup(name)
	}
	object := pkg.Scope().Lookup(owner)
	if object != nil {
		object, _, _ = types.LookupFieldOrMethod(object.Type(), true, pkg, name)
	}
	return object
}

func isKnown(t types.Type) bool {
	return t != nil && pointee(t).Underlying() != types.Typ[types.Invalid]
}

// pointee returns what t points to, or else t, with no alias.
func pointee(t types.Type) types.Type {
	if pointer, ok := t.Underlying().(*types.Pointer); ok {
		t = pointer.Elem()
	}
	return types.Unalias(t)
}

func structOf(t types.Type) *types.Struct {
	fields, _ := pointee(t).Underlying().(*types.Struct)
	return fields
}
