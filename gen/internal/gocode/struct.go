package gocode

import (
	"slices"

	"github.com/clbind/clbind/gen/internal/model"
)

// PerTarget holds a number of bytes for each of model.Targets.
type PerTarget = [len(model.Targets)]int

// Member is a member of a C struct or union, with the place that C gives it.
type Member struct {
	Field
	Offset, End PerTarget
	Align       PerTarget // what Go gives its type
	Storage     Storage
	// KeepsPadding says that a union may have data in the bytes after it.
	KeepsPadding bool
}

// Storage says how a Go struct holds a member.
type Storage int

// The ways to hold a member. Only a field is reached without methods.
const (
	AsField   Storage = iota
	AsBytes           // it has bytes of its own, in which the collector sees no pointer
	Overlaid          // it lies in the bytes of other members
	Unaligned         // it has bytes of its own, which may start anywhere; its size is the same on every target
)

// Struct is a Go struct that has a C type's layout on every target.
type Struct struct {
	Name      string
	Doc       []string
	Size      PerTarget
	Fields    []PlacedField
	Accessors []Accessor
}

// PlacedField is a field with the padding that Go needs after it.
type PlacedField struct {
	Field
	Offset, Padding PerTarget
	// PaddingName is "_" unless the padding holds data. Go copies and compares only what has a name.
	PaddingName string
}

// Accessor is a member that a pair of methods reads and sets.
type Accessor struct {
	Field
	Offset PerTarget
	Shares string // the field that starts where it does on every target, if there is one
}

// LayOut fills in the fields and the accessors of s, whose Size is set.
func (s *Struct) LayOut(members []Member) {
	var stored []Member
	for _, m := range members {
		if m.Storage != AsField {
			accessor := Accessor{Field: m.Field, Offset: m.Offset}
			if i := slices.IndexFunc(stored, func(f Member) bool { return f.Storage == AsField && f.Offset == m.Offset }); i >= 0 {
				accessor.Shares = stored[i].Name
			}
			s.Accessors = append(s.Accessors, accessor)
		}
		field := PlacedField{Field: m.Field, Offset: m.Offset, PaddingName: "_"}
		switch m.Storage {
		case Overlaid:
			continue
		case AsBytes: // the empty array keeps the alignment, and the padding keeps the bytes
			field.Field, field.PaddingName, m.End = Field{"_", ArrayOf(0, m.Type)}, "bytesOf"+m.Name, m.Offset
		case Unaligned:
			field.Field = Field{"bytesOf" + m.Name, ArrayOf(m.End[0]-m.Offset[0], Byte)}
		}
		if m.KeepsPadding && m.Storage != AsBytes {
			field.PaddingName = "restOf" + m.Name
		}
		s.Fields, stored = append(s.Fields, field), append(stored, m)
	}
	for target := range model.Targets {
		s.pad(stored, target)
	}
}

// pad adds padding wherever Go would put the next field, or end the struct, before C does.
func (s *Struct) pad(stored []Member, target int) {
	next, nextAlign := s.Size[target], 1
	for _, m := range stored {
		nextAlign = max(nextAlign, m.Align[target])
	}
	for i, m := range slices.Backward(stored) {
		if model.AlignUp(m.End[target], nextAlign) != next || s.Fields[i].PaddingName != "_" {
			s.Fields[i].Padding[target] = next - m.End[target]
		}
		next, nextAlign = m.Offset[target], m.Align[target]
	}
}

// PaddingVaries reports whether the struct needs a declaration for each target.
func (s *Struct) PaddingVaries() bool {
	return slices.ContainsFunc(s.Fields, func(f PlacedField) bool { return slices.Min(f.Padding[:]) != slices.Max(f.Padding[:]) })
}
