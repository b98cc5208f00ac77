package model

import (
	"strconv"
	"strings"
)

// CType is a use of a type: an array (Len) of pointers (Pointers) to a named
// type (Base), or a pointer to a function (Func). Array parameters are pointers.
type CType struct {
	Const    bool   // the base type is const; recorded only behind a pointer
	Base     string // "void", a key of Primitives, or a Type's name
	Pointers int
	Len      int // 0 for no array, or AnyLen
	Func     *Signature
}

// AnyLen is CType.Len for T[].
const AnyLen = -1

// Signature is what a function takes and returns.
type Signature struct {
	Result CType
	Params []Param
}

// Equal reports whether two signatures are spelled alike.
func (s Signature) Equal(other Signature) bool { return s.String() == other.String() }

// Param is a parameter. Its name is empty where the header gives none.
type Param struct {
	Name string
	Type CType
}

// IsZero reports whether t is no type at all.
func (t CType) IsZero() bool { return t.Base == "" && t.Func == nil }

// IsNamed reports whether t is its Base and nothing more.
func (t CType) IsNamed() bool { return t.Base != "" && t.Pointers == 0 && t.Len == 0 }

// Is reports whether t is base behind the given number of pointers, const or not.
func (t CType) Is(base string, pointers int) bool {
	return t.Base == base && t.Pointers == pointers && t.Len == 0
}

// Elem returns the element of an array, or else what a pointer points to.
func (t CType) Elem() CType {
	if t.Len != 0 {
		t.Len = 0
	} else if t.Pointers > 0 {
		t.Pointers--
	}
	t.Const = t.Const && t.Pointers > 0
	return t
}

// Bases lists the named types in t, those in a function pointer's signature included.
func (t CType) Bases() []string {
	switch {
	case t.Func != nil:
		return t.Func.Bases()
	case t.Base != "":
		return []string{t.Base}
	}
	return nil
}

// Bases lists the named types that the signature mentions.
func (s Signature) Bases() []string {
	bases := s.Result.Bases()
	for _, p := range s.Params {
		bases = append(bases, p.Type.Bases()...)
	}
	return bases
}

// String gives the spelling that ParseCType reads: "const char*[]", "void(*)(int x)".
func (t CType) String() string {
	if t.Func != nil {
		return t.Func.Result.String() + "(*)" + t.Func.paramList()
	}
	s := t.Base + strings.Repeat("*", t.Pointers)
	if t.Const {
		s = "const " + s
	}
	switch {
	case t.Len == AnyLen:
		s += "[]"
	case t.Len > 0:
		s += "[" + strconv.Itoa(t.Len) + "]"
	}
	return s
}

// String gives the spelling that ParseSignature reads: "cl_int(cl_mem memobj)".
func (s Signature) String() string { return s.Result.String() + s.paramList() }

func (s Signature) paramList() string {
	params := make([]string, len(s.Params))
	for i, p := range s.Params {
		params[i] = p.String()
	}
	return "(" + strings.Join(params, ", ") + ")"
}

// String gives the type and then the name.
func (p Param) String() string { return strings.TrimSpace(p.Type.String() + " " + p.Name) }
