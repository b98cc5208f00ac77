package bind

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/clbind/clbind/gen/internal/gocode"
	"github.com/clbind/clbind/gen/internal/headers/tables"
	"github.com/clbind/clbind/gen/internal/model"
)

// rule binds the parameters at the front of rest, and returns how many it took.
type rule func(s *signature, rest []param) int

// rules are tried in order, so the specific come before the general.
var rules = []rule{
	(*signature).nativeKernel,
	(*signature).callback,
	(*signature).errcode,
	(*signature).listResult,
	(*signature).hostBytes,
	(*signature).anyValue,
	(*signature).workSizes,
	(*signature).box,
	(*signature).properties,
	(*signature).lists,
	(*signature).each,
	(*signature).result,
	(*signature).input,
}

// errcode binds cl_int* errcode_ret.
func (s *signature) errcode(rest []param) int {
	if !rest[0].Type.Is("cl_int", 1) || !strings.HasPrefix(rest[0].Name, "errcode") || s.HasRole(Errcode) ||
		namesMany(rest[0]) && !s.isOwner {
		return 0
	}
	s.add(Arg{Role: Errcode, Elem: codeType})
	return 1
}

// listResult binds (num_entries, T* entries, num_entries_ret) at the end.
func (s *signature) listResult(rest []param) int {
	if len(rest) != 3 || !isCounter(rest[0].Type) || !rest[2].Type.Is(rest[0].Type.Base, 1) || rest[2].Type.Const || s.HasRole(Out, Optional, OutEach) {
		return 0
	}
	entries := rest[1].Type
	if entries.Pointers != 1 || entries.Const || s.isExtensionHandle(entries.Elem()) || entries.Base != "void" && !s.hasSize(entries.Elem()) ||
		entries.Base == "void" && !rest[0].Type.Is("size_t", 0) && !s.isOwner || // it may count larger things than bytes
		s.has(rest[1], tables.Each) || s.has(rest[1], tables.Output) {
		return 0
	}
	elem := gocode.Byte
	if entries.Base != "void" {
		elem = s.memoryType(entries.Elem())
	}
	width, _ := s.width(rest[0].Type)
	s.add(Arg{Role: OutList, Name: rest[1].variable, Type: gocode.SliceOf(elem), Elem: elem, Width: width})
	return 3
}

func isCounter(t model.CType) bool { return t.Is("cl_uint", 0) || t.Is("size_t", 0) }

// sizedPair finds a void* and its size_t at the front of rest, in either order.
func sizedPair(rest []param, isSizeOf func(size, data param) bool) (data param, sizeFirst, ok bool) {
	for i := 0; i < 2 && len(rest) >= 2; i++ {
		if size, data := rest[i], rest[1-i]; size.Type.Is("size_t", 0) && data.Type.Is("void", 1) && isSizeOf(size, data) {
			return data, i == 0, true
		}
	}
	return param{}, false, false
}

func (s *signature) addPair(size, data Arg, sizeFirst bool) int {
	if sizeFirst {
		s.add(size, data)
	} else {
		s.add(data, size)
	}
	return 2
}

// hostBytes binds memory that is passed without a copy.
func (s *signature) hostBytes(rest []param) int {
	if data, sizeFirst, ok := sizedPair(rest, func(size, data param) bool {
		return s.has(data, tables.Bytes) && (size.Name == "size" || size.Name == "length")
	}); ok {
		return s.addPair(Arg{Role: Count, Of: data.variable}, Arg{Role: Bytes, Name: data.variable, Type: gocode.Bytes}, sizeFirst)
	}
	switch p := rest[0]; {
	case !p.Type.Is("void", 1):
		return 0
	case p.Name == "host_ptr":
		s.add(Arg{Role: HostMemory, Name: p.variable, Type: gocode.Bytes})
	case s.has(p, tables.Bytes):
		s.add(Arg{Role: Bytes, Name: p.variable, Type: gocode.Bytes})
	default:
		return 0
	}
	return 1
}

// anyValue binds (size_t arg_size, const void* arg_value) and its like.
func (s *signature) anyValue(rest []param) int {
	data, sizeFirst, isPair := sizedPair(rest, func(size, data param) bool {
		return data.Type.Const && (size.Name == data.Name+"_size" || size.Name == strings.TrimSuffix(data.Name, "_value")+"_size")
	})
	if !isPair {
		data = rest[0]
	}
	if s.HasRole(Value) || !isPair && (!data.Type.Is("void", 1) || !s.has(data, tables.Value)) {
		return 0
	}
	use, _ := s.facts.Get(data.Name, tables.Value)
	value := Arg{Role: Value, Name: data.variable, Type: ValueType, Use: cmp.Or(use, "anyValue")}
	switch use {
	case "kernelArgument":
		s.notes = append(s.notes, "T is a sized number, a handle, a vector, a struct or an array of them, []byte, or [LocalMem]; it is copied.")
	case "imageColor":
		s.notes = append(s.notes, "T holds four float32, int32 or uint32, as the image's format needs, or one float32 for a depth image; it is copied.")
	default:
		s.notes = append(s.notes, "T is a sized number, a handle, a vector, or a struct or a slice of them; it is copied.")
	}
	if isPair {
		return s.addPair(Arg{Role: ValueSize, Of: data.variable}, value, sizeFirst)
	}
	s.add(value)
	return 1
}

// workSizes binds work_dim and the size_t lists after it. The global size gives the rank.
func (s *signature) workSizes(rest []param) int {
	if rest[0].Name != "work_dim" || !rest[0].Type.Is("cl_uint", 0) {
		return 0
	}
	global, n := "", 1
	for ; n < len(rest) && rest[n].Type.Is("size_t", 1); n++ {
		if rest[n].Name == "global_work_size" && rest[n].Type.Const {
			global = rest[n].variable
		}
	}
	if global == "" {
		return 0
	}
	s.add(Arg{Role: Rank, Of: global})
	for _, p := range rest[1:n] {
		arg := Arg{Role: Sizes, Name: p.variable, Type: extentsType, Of: global}
		if !p.Type.Const {
			arg.Role, arg.Elem, arg.IsComposite = OutSizes, gocode.Uint, true
		}
		s.add(arg)
	}
	return n
}

// box binds the origins and regions of rectangles and images.
func (s *signature) box(rest []param) int {
	p := rest[0]
	arg := Arg{Name: p.variable, Type: extentsType}
	switch count, isCounted := s.facts.Get(p.Name, tables.Sizes); {
	case !p.Type.Is("size_t", 1) || !p.Type.Const:
		return 0
	case isCounted:
		arg.Role = FixedSizes
		arg.Rank, _ = strconv.Atoi(count)
	case strings.HasSuffix(p.Name, "origin"):
		arg.Role = Origin
	case p.Name == "region":
		arg.Role = Region
	default:
		return 0
	}
	s.add(arg)
	return 1
}

var propertiesType = gocode.SliceOf(gocode.Name("Property"))

// properties binds a list of keys and values that ends in 0.
func (s *signature) properties(rest []param) int {
	if !s.isProperties(rest[0]) {
		return 0
	}
	elem := primitiveType(s.types.Resolve(rest[0].Type.Elem()).Base)
	s.add(Arg{Role: Properties, Name: rest[0].variable, Type: propertiesType, Elem: elem})
	return 1
}

func (s *signature) isProperties(p param) bool {
	number, isNumber := s.types.Primitive(p.Type.Elem())
	return p.Type.Pointers == 1 && isNumber && !number.Float && strings.Contains(p.Type.Base, "propert") &&
		(p.Type.Const || s.types.DerivesFrom(p.Type.Base, "cl_properties"))
}

// input binds a number, a handle, a string, or a pointer that is passed as it is.
func (s *signature) input(rest []param) int {
	p := rest[0]
	arg := Arg{Role: Number, Name: p.variable, Type: s.valueType(p.Type), Kept: s.has(p, tables.Kept), IsExtensionHandle: s.isExtensionHandle(p.Type)}
	switch {
	case p.Type.Func != nil:
		return 0
	case arg.Type.Equal(gocode.Bool):
		arg.Role = Bool
	case !arg.Type.Equal(gocode.UnsafePointer):
		arg.Width, _ = s.width(p.Type)
	case p.Type.Is("char", 1) && p.Type.Const:
		arg.Role, arg.Type = Text, gocode.String
	case p.Type.Is("void", 1) || s.has(p, tables.Input) ||
		p.Type.Pointers == 1 && s.kind(p.Type.Elem()) == model.Struct && (p.Type.Const || s.isOwner):
		arg.Role, arg.Type = Pointer, s.memoryType(p.Type)
	default:
		return 0
	}
	s.add(arg)
	return 1
}
