package compiler_test

import (
	"debug/dwarf"
	"go/ast"
	"go/constant"
	"go/types"
	"slices"
	"testing"
)

var (
	// leftOutRecords have no layout in Go: the loader's table, and one of stddef.h.
	leftOutRecords = []string{"cl_icd_dispatch", "max_align_t"}
	// standInRecords come from testdata. A package has them only if its release needs them.
	standInRecords = []string{"VAImageFormat", "cl_device_topology_amd"}
)

type layoutCounts struct{ records, vectors, members, integers int }

type layoutComparison struct {
	layoutCounts
	t       *testing.T
	pkg     goPackage
	reached map[string]bool // folded names of the Go types that a C type has met
}

func compareLayouts(t *testing.T, c cAPI, p goPackage, retired []string) layoutCounts {
	t.Helper()
	goTypes := map[string]types.Type{}
	for _, object := range p.exported() {
		if _, ok := object.(*types.TypeName); ok {
			goTypes[folded(object.Name())] = object.Type()
		}
	}
	l := layoutComparison{t: t, pkg: p, reached: map[string]bool{}}
	for name, cType := range c.typedefs {
		goType, inGo := goTypes[folded(name)]
		record, isRecord := cType.(*dwarf.StructType)
		switch {
		case !isRecord:
			if inGo && cCategory(cType) != "" {
				l.integers++
				l.compare(name, cType, goType)
			}
		case record.Incomplete || slices.Contains(leftOutRecords, name):
		case inGo:
			if l.compare(name, cType, goType); isVector(record) {
				l.vectors++
			} else {
				l.records++
			}
		case !slices.Contains(standInRecords, name):
			t.Errorf("%s is missing in Go", name)
		}
	}
	for _, name := range retired {
		l.reached[folded(name)] = true
	}
	for name, goType := range goTypes {
		if hasCLayout(goType) && !l.reached[name] {
			t.Errorf("type %v is missing in C", goType)
		}
	}
	return l.layoutCounts
}

// hasCLayout reports whether t claims to be a C record or a vector.
func hasCLayout(t types.Type) bool {
	switch t := t.Underlying().(type) {
	case *types.Struct:
		return t.NumFields() > 0 && t.Field(0).Type().String() == "structs.HostLayout"
	case *types.Array:
		return true
	default:
		return false
	}
}

// isVector reports whether r is a union of an array s and views of it.
func isVector(r *dwarf.StructType) bool { return r.Kind == "union" && r.Field[0].Name == "s" }

func (l *layoutComparison) compare(path string, c dwarf.Type, goType types.Type) {
	if named, ok := goType.(interface{ Obj() *types.TypeName }); ok {
		l.reached[folded(named.Obj().Name())] = true
	}
	c = underlying(c)
	if size := l.pkg.sizes.Sizeof(goType); size != c.Size() {
		l.t.Errorf("%s has %d bytes in Go and %d in C", path, size, c.Size())
	}
	switch c := c.(type) {
	case *dwarf.StructType:
		if isVector(c) {
			l.compare(path, c.Field[0].Type, goType)
		} else if fields, ok := goType.Underlying().(*types.Struct); ok {
			l.compareMembers(path, c, goType, fields)
		} else {
			l.t.Errorf("%s is a %s in C and %v in Go", path, c.Kind, goType)
		}
	case *dwarf.ArrayType:
		if array, ok := goType.Underlying().(*types.Array); ok {
			l.compare(path+"[]", c.Type, array.Elem())
		} else {
			l.t.Errorf("%s is an array in C and %v in Go", path, goType)
		}
	default:
		if want := cCategory(c); want != "" && want != goCategory(goType) {
			l.t.Errorf("%s is %s in C and %v in Go", path, want, goType.Underlying())
		}
	}
}

func (l *layoutComparison) compareMembers(path string, c *dwarf.StructType, goType types.Type, s *types.Struct) {
	fields := slices.Collect(s.Fields())
	offsets, rest := l.pkg.sizes.Offsetsof(fields), map[string]int{}
	for i, field := range fields {
		if field.Exported() {
			rest[folded(field.Name())] = i
		}
	}
	for _, member := range flatMembers(c, 0) {
		l.members++
		name, where := folded(member.Name), path+"."+member.Name
		if i, ok := rest[name]; ok {
			if offsets[i] != member.ByteOffset {
				l.t.Errorf("%s is at %d in Go and %d in C", where, offsets[i], member.ByteOffset)
			}
			l.compare(where, member.Type, fields[i].Type())
			delete(rest, name)
		} else if get, set := method(goType, name), method(goType, "set"+name); get != nil && set != nil {
			if from, to := l.offsetIn(get), l.offsetIn(set); from != member.ByteOffset || to != member.ByteOffset {
				l.t.Errorf("%s is read at %d and set at %d in Go, and is at %d in C", where, from, to, member.ByteOffset)
			}
			l.compare(where, member.Type, get.Signature().Results().At(0).Type())
		} else {
			l.t.Errorf("%s, at %d, is missing in Go", where, member.ByteOffset)
		}
	}
	for _, i := range rest {
		l.t.Errorf("%s.%s is missing in C", path, fields[i].Name())
	}
}

// flatMembers lists a record's members, with those of its anonymous ones in their place.
func flatMembers(r *dwarf.StructType, base int64) []dwarf.StructField {
	var members []dwarf.StructField
	for _, field := range r.Field {
		member := *field
		member.ByteOffset += base
		if inner, ok := member.Type.(*dwarf.StructType); ok && member.Name == "" {
			members = append(members, flatMembers(inner, member.ByteOffset)...)
		} else {
			members = append(members, member)
		}
	}
	return members
}

// method finds a method by its folded name.
func method(t types.Type, name string) *types.Func {
	for method := range types.NewMethodSet(types.NewPointer(t)).Methods() {
		if folded(method.Obj().Name()) == name {
			return method.Obj().(*types.Func)
		}
	}
	return nil
}

// offsetIn returns the constant that an accessor adds to its receiver's address, or -1.
func (l *layoutComparison) offsetIn(accessor *types.Func) int64 {
	functions := l.pkg.functions()
	declared := functions[slices.IndexFunc(functions, func(f *ast.FuncDecl) bool { return f.Name.Pos() == accessor.Pos() })]
	for node := range ast.Preorder(declared.Body) {
		if call, ok := node.(*ast.CallExpr); ok && types.ExprString(call.Fun) == "unsafe.Add" {
			offset, _ := constant.Int64Val(l.pkg.info.Types[call.Args[1]].Value)
			return offset
		}
	}
	return -1
}

// cCategory is empty where Go is free to choose: for pointers, enums and plain char.
func cCategory(t dwarf.Type) string {
	if t.Common().Name == "char" {
		return ""
	}
	switch t.(type) {
	case *dwarf.IntType, *dwarf.CharType:
		return "signed"
	case *dwarf.UintType, *dwarf.UcharType:
		return "unsigned"
	case *dwarf.FloatType:
		return "floating"
	default:
		return ""
	}
}

func goCategory(t types.Type) string {
	switch basic, ok := t.Underlying().(*types.Basic); {
	case !ok || basic.Info()&types.IsNumeric == 0:
		return ""
	case basic.Info()&types.IsFloat != 0:
		return "floating"
	case basic.Info()&types.IsUnsigned != 0:
		return "unsigned"
	default:
		return "signed"
	}
}
