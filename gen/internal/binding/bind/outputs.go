package bind

import (
	"regexp"
	"slices"
	"strings"

	"github.com/clbind/clbind/gen/internal/gocode"
	"github.com/clbind/clbind/gen/internal/headers/tables"
	"github.com/clbind/clbind/gen/internal/model"
)

// isWritable reports whether p points to room that C could fill.
func (s *signature) isWritable(p param) bool {
	return p.Type.Pointers > 0 && (!p.Type.Const || p.Type.Pointers > 1) && s.hasSize(p.Type.Elem())
}

// output is the result that C writes through p.
func (s *signature) output(p param) Arg {
	elem := p.Type.Elem()
	arg := Arg{Role: Out, Name: p.variable, Type: s.memoryType(elem), Elem: s.memoryType(elem), IsExtensionHandle: s.isExtensionHandle(elem)}
	if arg.IsExtensionHandle {
		arg.Type = s.valueType(elem)
	}
	return arg
}

// result binds a pointer to one value that the function sets.
func (s *signature) result(rest []param) int {
	p, at := rest[0], len(s.params)-len(rest)
	elem := p.Type.Elem()
	isStated := s.has(p, tables.Output) || s.has(p, tables.Optional)
	if !s.isWritable(p) || s.has(p, tables.Input) || elem.Base == "char" && !isStated {
		return 0
	}
	isEvent := p.Name == "event" && elem.Is("cl_event", 0)
	switch {
	case isStated || isEvent && (at == 0 || !isCount(s.params[at-1])):
	case !isEvent && s.isBesideCounter(rest), s.mayBeList(p) && !s.isOwner:
		return 0
	}
	arg := s.output(p)
	arg.IsComposite = s.kind(elem) == model.Struct || s.kind(elem) == model.Vector || s.types.Resolve(elem).Len != 0
	if isEvent || s.has(p, tables.Optional) {
		arg.Role, arg.Type = Optional, gocode.PointerTo(arg.Type)
	}
	s.add(arg)
	return 1
}

// isBesideCounter picks out the outputs that stand beside a count.
func (s *signature) isBesideCounter(rest []param) bool {
	at := len(s.params) - len(rest)
	return at > 0 && isCounter(s.params[at-1].Type) || len(rest) > 1 && isCounter(rest[1].Type) && (len(rest) == 2 || !rest[2].Type.Const) // or else it counts that list
}

// mayBeList reports whether anything hints that C writes several values through
// p: its name, a type of one byte, or any parameter that could give their number.
func (s *signature) mayBeList(p param) bool {
	number, _ := s.types.Primitive(p.Type.Elem())
	return namesMany(p) || number.Size == 1 || slices.ContainsFunc(s.params, func(other param) bool {
		return other.variable != p.variable && (s.mayCount(other) || s.isBareInteger(other.Type.Elem()) && (isCounter(other.Type.Elem()) || namesCount(other)))
	})
}

// mayCount reports whether p is a number that could count something. A typedef
// such as cl_mem_flags has a meaning of its own, unless the name says otherwise.
func (s *signature) mayCount(p param) bool {
	number, isNumber := s.types.Primitive(p.Type)
	return s.isBareInteger(p.Type) || isNumber && !number.Float && namesCount(p)
}

func (s *signature) isBareInteger(t model.CType) bool {
	number, isNumber := s.types.Primitive(t)
	return isNumber && !number.Float && (s.types[t.Base] == nil || s.isTransparent(s.types[t.Base]))
}

// These match a parameter's Go name, in which a capital starts each later word.
var (
	countWord = regexp.MustCompile(`(^(n|num|number|count|size|len|length)|Num|Number|Count|Size|Len|Length)([^a-z]|$)`)
	listWord  = regexp.MustCompile(`(^(list|array|table)|List|Array|Table)([^a-z]|$)`)
	plural    = regexp.MustCompile(`[^su]s(Ret|Out)?$`)
)

func namesCount(p param) bool { return countWord.MatchString(p.variable) }

// namesMany reports whether p is named like a list. One cl_mem_flags is called flags too.
func namesMany(p param) bool {
	return listWord.MatchString(p.variable) || plural.MatchString(p.variable) && !strings.Contains(p.Type.Base+"_", "s_")
}

// each binds an output that a row declares to be a list. countEach finds its length.
func (s *signature) each(rest []param) int {
	list, ok := s.outputList(rest[0])
	if !ok {
		return 0
	}
	s.add(list)
	return 1
}

func (s *signature) outputList(p param) (Arg, bool) {
	if !s.has(p, tables.Each) || !s.isWritable(p) {
		return Arg{}, false
	}
	arg := s.output(p)
	if s.has(p, tables.Statuses) && p.Type.Is("cl_int", 1) {
		arg.Type, arg.Elem, arg.IsStatuses = codeType, codeType, true // they say which entry failed
	}
	arg.Role, arg.Type = OutEach, gocode.SliceOf(arg.Type)
	return arg, true
}

// countEach gives each output list its length, and returns those that have none.
func (s *signature) countEach() (uncounted []param) {
	for i, a := range s.Args {
		if a.Role == OutEach && a.Of == "" {
			length, ok := s.lengthOf(a.Name)
			if s.Args[i].Of, s.Args[i].IsCounted = length.Name, length.Role == Number; !ok {
				uncounted = append(uncounted, s.paramOf(a))
			}
		}
	}
	return uncounted
}

// lengthOf finds the argument that an output list takes its length from: the
// nearest list or count before it, or else after it, or else the nearest bare number.
func (s *signature) lengthOf(variable string) (Arg, bool) {
	at := slices.IndexFunc(s.Args, func(a Arg) bool { return a.Name == variable })
	candidates := slices.Clone(s.Args[:max(at, 0)])
	slices.Reverse(candidates)
	candidates = append(candidates, s.Args[at+1:]...)
	isNumber := func(a Arg) bool { return a.Role == Number && s.mayCount(s.paramOf(a)) }
	i := slices.IndexFunc(candidates, func(a Arg) bool {
		return a.Role.IsList() && a.Of == "" || isNumber(a) && namesCount(s.paramOf(a))
	})
	if i < 0 {
		i = slices.IndexFunc(candidates, isNumber)
	}
	if i < 0 {
		return Arg{}, false
	}
	return candidates[i], true
}

// paramOf returns the parameter that an argument is named after.
func (s *signature) paramOf(a Arg) param {
	return s.params[slices.IndexFunc(s.params, func(p param) bool { return p.variable == a.Name })]
}
