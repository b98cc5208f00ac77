package bind

import (
	"strings"

	"github.com/clbind/clbind/gen/internal/gocode"
	"github.com/clbind/clbind/gen/internal/headers/tables"
)

func isCount(p param) bool {
	return isCounter(p.Type) && (strings.HasPrefix(p.Name, "num_") || p.Name == "count")
}

// lists binds a count and the lists that share it, or one list and then its count.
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
	width, _ := s.width(p.Type)
	return Arg{Role: Count, Of: of.Name, Width: width}
}

// deriveLengths takes "lengths" out of the caller's hands where it measures strings or blobs.
func deriveLengths(group []Arg, params []param) {
	for i, p := range params {
		for _, measured := range group {
			if i > 0 && p.Name == "lengths" && (measured.Role == Texts || measured.Role == Blobs) {
				group[i] = Arg{Role: Lengths, Of: measured.Name, Elem: measured.Elem}
			}
		}
	}
}

// list returns the slice that a pointer would be, if it had a count.
func (s *signature) list(p param) (Arg, bool) {
	arg, elem := Arg{Role: List, Name: p.variable}, p.Type.Elem()
	switch {
	case p.Type.Is("char", 2):
		arg.Role, arg.Elem = Texts, gocode.String
	case p.Type.Is("unsigned char", 2):
		arg.Role, arg.Elem = Blobs, gocode.Bytes
	case p.Type.Is("void", 2):
		arg.Role, arg.Elem, arg.Lent = Pointers, gocode.UnsafePointer, s.has(p, tables.Lent)
	case p.Type.Pointers != 1 || elem.Base == "char" || !s.hasSize(elem) || s.isProperties(p):
		return Arg{}, false
	case s.isExtensionHandle(elem):
		arg.Elem, arg.IsExtensionHandle = s.valueType(elem), true
	default:
		arg.Elem = s.memoryType(elem)
	}
	arg.Type = gocode.SliceOf(arg.Elem)
	return arg, true
}
