package model

import (
	"strconv"
	"strings"
)

// anonymousMark joins a record's name and a number to name an anonymous struct in it.
const anonymousMark = "__anonymous_struct_"

// NewAnonymous returns the made-up type of the nth anonymous struct in outer,
// and the field that holds it. The type is External, because it is no name of
// the API, and comes and goes with its user.
func NewAnonymous(outer Decl, n int, fields []Field) (Type, Field) {
	suffix := anonymousMark + strconv.Itoa(n)
	d := Decl{Name: outer.Name + suffix, Pos: outer.Pos, Origin: External}
	return Type{Decl: d, Kind: Struct, Fields: fields}, Field{Name: strings.TrimLeft(suffix, "_"), Type: CType{Base: d.Name}}
}

// Outer returns the name of the record that an anonymous struct is part of.
// For any other type it returns the name itself and false.
func Outer(name string) (outer string, isAnonymous bool) {
	outer, _, isAnonymous = strings.Cut(name, anonymousMark)
	return outer, isAnonymous
}

// anonymous returns the anonymous struct that f holds, or nil.
func (ts Types) anonymous(f Field) *Type {
	if _, isAnonymous := Outer(f.Type.Base); isAnonymous && f.Type.IsNamed() {
		return ts[f.Type.Base]
	}
	return nil
}

// Member is what C reaches by one name on a record: a field of the record
// itself, or of an anonymous struct in it.
type Member struct {
	Name    string
	Type    CType
	InUnion bool // it is in one of several alternatives
	IsLater bool // it is in an alternative other than the first
}

// Members lists the members that a record with these fields has.
func (ts Types) Members(fields []Field) []Member {
	var members []Member
	for _, slot := range Slots(fields) {
		for i, f := range slot {
			inner := []Member{{Name: f.Name, Type: f.Type}}
			if anonymous := ts.anonymous(f); anonymous != nil {
				inner = ts.Members(anonymous.Fields)
			}
			for _, m := range inner {
				m.InUnion, m.IsLater = m.InUnion || len(slot) > 1, m.IsLater || i > 0
				members = append(members, m)
			}
		}
	}
	return members
}

// OfMembers returns the layout of a record with these fields, with an offset
// for each of its Members.
func (l *Layouts) OfMembers(fields []Field) Layout {
	layout := l.ofStruct(fields)
	starts := layout.Offsets
	layout.Offsets = nil
	for i, f := range fields {
		inner := []int{0}
		if anonymous := l.types.anonymous(f); anonymous != nil {
			inner = l.OfMembers(anonymous.Fields).Offsets
		}
		for _, offset := range inner {
			layout.Offsets = append(layout.Offsets, starts[i]+offset)
		}
	}
	return layout
}
