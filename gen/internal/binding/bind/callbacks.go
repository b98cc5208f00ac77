package bind

import (
	"github.com/clbind/clbind/gen/internal/gocode"
	"github.com/clbind/clbind/gen/internal/headers/tables"
	"github.com/clbind/clbind/gen/internal/model"
)

// maxCallbackArgs is how many arguments the runtime takes from a callback, before its user_data.
const maxCallbackArgs = 3

// callback binds a function pointer and its user_data.
func (s *signature) callback(rest []param) int {
	fn := rest[0].Type.Func
	if fn == nil || len(rest) < 2 || !rest[1].Type.Is("void", 1) || !fn.Result.Is("void", 0) || s.HasRole(Callback) {
		return 0
	}
	arity := len(fn.Params) - 1
	if arity < 1 || arity > maxCallbackArgs || !fn.Params[arity].Type.Is("void", 1) {
		return 0
	}
	callback := &CallbackType{Arity: arity, LivesWithResult: s.valueType(s.c.Result).Equal(contextType)}
	for params := s.newSignature(s.c, nil, fn.Params[:arity]).params; len(params) > 0; {
		arg, taken := s.callbackParam(params)
		if taken == 0 {
			return 0
		}
		callback.Params, callback.Words = append(callback.Params, arg), append(callback.Words, arity-len(params))
		params = params[taken:]
	}
	s.add(Arg{Role: Callback, Name: rest[0].variable, Type: gocode.FuncOf(typesOf(callback.Params)), Callback: callback})
	return 2
}

// callbackParam binds the parameters at the front of a callback's, and says how many it took.
func (s *signature) callbackParam(rest []param) (arg Arg, taken int) {
	p, next := rest[0], param{}
	if len(rest) > 1 {
		next = rest[1]
	}
	switch width, isWord := s.width(p.Type); {
	case p.Type.Is("char", 1):
		return Arg{Role: Text, Name: p.variable, Type: gocode.String}, 1
	case p.Type.Is("void", 1) && next.Type.Is("size_t", 0):
		return Arg{Role: Bytes, Name: p.variable, Type: gocode.Bytes}, 2
	case p.Type.Is("cl_uint", 0) && next.Type.Is("void", 2):
		return Arg{Role: Pointers, Name: next.variable, Type: pointersType}, 2
	case isWord && width != Bits64 && p.Type.IsNamed() && !s.isExtensionHandle(p.Type):
		return Arg{Role: Number, Name: p.variable, Type: s.memoryType(p.Type)}, 1
	default:
		return Arg{}, 0
	}
}

// nativeKernel binds (user_func, args, cb_args, num_mem_objects, mem_list, args_mem_loc).
func (s *signature) nativeKernel(rest []param) int {
	const taken, memList = 6, 4
	if !s.has(rest[0], tables.NativeKernel) || len(rest) < taken || s.kind(rest[memList].Type.Elem()) != model.Handle {
		return 0
	}
	kernel := &CallbackType{Params: []Arg{{Role: Pointers, Name: "memory", Type: pointersType}}}
	s.add(Arg{Role: NativeKernel, Name: rest[0].variable, Type: gocode.FuncOf(typesOf(kernel.Params)), Callback: kernel, Of: rest[memList].variable},
		Arg{Role: NativeMemory, Name: rest[memList].variable, Type: gocode.SliceOf(memType)})
	s.notes = append(s.notes, "The function gets the address of each memory object, and takes anything else from its closure.")
	return taken
}
