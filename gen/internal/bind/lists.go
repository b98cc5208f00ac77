package bind

import (
	"strings"

	"github.com/clbind/clbind/gen/internal/model"
	"github.com/clbind/clbind/gen/internal/tables"
)

func isCount(p param) bool {
	return isCounter(p.Type) && (strings.HasPrefix(p.Name, "num_") || p.Name == "count")
}

// lists: a count and the lists that share it, or one list and then its count.
func (s *signature) lists(rest []param) int {
	if len(rest) < 2 {
		return 0
	}
	if list, ok := s.list(rest[0]); ok && rest[0].Type.Const && isCount(rest[1]) && (len(rest) == 2 || rest[2].Type.Pointers == 0) {
		s.add(list, s.count(rest[1], list))
		return 2
	}
	first, ok := s.list(rest[1])
	if !isCount(rest[0]) || !ok || !rest[1].Type.Const && !s.has(rest[1], tables.Input) { // C may write to it
		return 0
	}
	group, n := []Arg{first}, 2
	for ; n < len(rest); n++ {
		next, ok := s.outputList(rest[n])
		if !ok {
			if next, ok = s.list(rest[n]); !ok || !rest[n].Type.Const {
				break
			}
		}
		next.Of, next.MayBeEmpty = first.Name, s.has(rest[n], tables.Optional)
		group = append(group, next)
	}
	deriveLengths(group, rest[1:n])
	s.add(s.count(rest[0], first))
	s.add(group...)
	return n
}

func (s *signature) count(p param, of Arg) Arg {
	size, _ := s.wordSize(p.Type)
	return Arg{Role: Count, Of: of.Name, Size: size}
}

// deriveLengths takes "lengths" out of the caller's hands where it measures strings or blobs.
func deriveLengths(group []Arg, params []param) {
	for i, p := range params {
		for _, measured := range group {
			if i > 0 && p.Name == "lengths" && (measured.Role == Texts || measured.Role == Blobs) {
				group[i] = Arg{Role: Lengths, Of: measured.Name}
			}
		}
	}
}

// list returns the slice that a pointer would be, if it had a count.
func (s *signature) list(p param) (Arg, bool) {
	arg, elem := Arg{Role: List, Name: p.variable}, p.Type.Elem()
	switch {
	case p.Type.Is("char", 2):
		arg.Role, arg.Elem = Texts, "string"
	case p.Type.Is("unsigned char", 2):
		arg.Role, arg.Elem = Blobs, "[]byte"
	case p.Type.Is("void", 2):
		arg.Role, arg.Elem = Pointers, unsafePointer
	case p.Type.Pointers != 1 || elem.Base == "char" || !s.hasSize(elem) || s.isProperties(p):
		return Arg{}, false
	case s.isExtensionHandle(elem):
		arg.Elem, arg.IsExtensionHandle = s.valueType(elem), true
	default:
		arg.Elem = s.memoryType(elem)
	}
	arg.Type = "[]" + arg.Elem
	return arg, true
}

// callback: a function pointer and its user_data.
func (s *signature) callback(rest []param) int {
	fn := rest[0].Type.Func
	if fn == nil || len(rest) < 2 || !rest[1].Type.Is("void", 1) || !fn.Result.Is("void", 0) || s.hasRole(Callback) {
		return 0
	}
	arity := len(fn.Params) - 1
	if arity < 1 || arity > maxCallbackArgs || !fn.Params[arity].Type.Is("void", 1) {
		return 0
	}
	inner := s.newSignature(s.c, nil, fn.Params[:arity])
	for i := 0; i < arity; i++ {
		arg, next := inner.callbackArg(i)
		if arg.Role == 0 {
			return 0
		}
		inner.add(arg)
		i += next
	}
	s.add(Arg{Role: Callback, Name: rest[0].variable, Size: arity, Callback: inner.Args})
	return 2
}

// callbackArg binds argument i of a callback, and says how many more it took.
// An Arg's Size is then the index of the first.
func (s *signature) callbackArg(i int) (arg Arg, more int) {
	p, next := s.params[i], param{}
	if i+1 < len(s.params) {
		next = s.params[i+1]
	}
	switch size, isWord := s.wordSize(p.Type); {
	case p.Type.Is("char", 1):
		return Arg{Role: Text, Name: p.variable, Type: "string", Size: i}, 0
	case p.Type.Is("void", 1) && next.Type.Is("size_t", 0):
		return Arg{Role: Bytes, Name: p.variable, Type: "[]byte", Size: i}, 1
	case p.Type.Is("cl_uint", 0) && next.Type.Is("void", 2):
		return Arg{Role: Pointers, Name: next.variable, Type: "[]" + unsafePointer, Size: i}, 1
	case isWord && size != 8 && p.Type.IsNamed() && !s.isExtensionHandle(p.Type):
		return Arg{Role: Number, Name: p.variable, Type: s.memoryType(p.Type), Size: i}, 0
	default:
		return Arg{}, 0
	}
}

// nativeKernel: (user_func, args, cb_args, num_mem_objects, mem_list, args_mem_loc).
func (s *signature) nativeKernel(rest []param) int {
	const taken, memList = 6, 4
	if !s.has(rest[0], tables.NativeKernel) || len(rest) < taken || s.kind(rest[memList].Type.Elem()) != model.Handle {
		return 0
	}
	s.add(Arg{Role: NativeKernel, Name: rest[0].variable, Type: "func(memory []" + unsafePointer + ")", Of: rest[memList].variable},
		Arg{Role: NativeMemory, Name: rest[memList].variable, Type: "[]Mem"})
	s.notes = append(s.notes, "The function gets the address of each memory object, and takes anything else from its closure.")
	return taken
}
