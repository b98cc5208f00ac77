package model

import "cmp"

// Target is a class of machines that lay structs out alike.
type Target struct {
	WordSize int
	Align64  int // alignment of a 64-bit number inside a struct
}

// The targets that the generated package tells apart.
var (
	Target64  = Target{WordSize: 8, Align64: 8}
	Target386 = Target{WordSize: 4, Align64: 4}
	TargetARM = Target{WordSize: 4, Align64: 8}
)

// Targets lists every target.
var Targets = [...]Target{Target64, Target386, TargetARM}

// Layout is where C puts a type in memory.
type Layout struct {
	Size, Align int
	Offsets     []int // of a struct's fields
}

// Layouts computes layouts for one target. The types must pass Validate.
type Layouts struct {
	types  Types
	target Target
	named  map[string]Layout // nested structs would otherwise take exponential time
}

// NewLayouts returns the layouts of types on target.
func NewLayouts(types Types, target Target) *Layouts {
	return &Layouts{types: types, target: target, named: map[string]Layout{}}
}

// LayoutsOf returns the layouts of types on each of Targets.
func LayoutsOf(types Types) (all [len(Targets)]*Layouts) {
	for i, target := range Targets {
		all[i] = NewLayouts(types, target)
	}
	return all
}

// maxSize bounds a type's size, and so keeps the arithmetic from overflowing.
const maxSize = 1 << 24

// Of returns the layout of t. Types without one, such as void, have size 0.
func (l *Layouts) Of(t CType) Layout {
	switch {
	case t.Len != 0:
		elem := l.Of(t.Elem())
		size := min(int64(elem.Size)*int64(max(t.Len, 0)), maxSize)
		return Layout{Size: int(size), Align: elem.Align}
	case !t.IsNamed():
		return l.scalar(0)
	}
	if p, ok := Primitives[t.Base]; ok {
		return l.scalar(p.Size)
	}
	layout, ok := l.named[t.Base]
	if !ok {
		layout = l.ofNamed(l.types[t.Base])
		l.named[t.Base] = layout
	}
	return layout
}

func (l *Layouts) scalar(size int) Layout {
	size = cmp.Or(size, l.target.WordSize)
	return Layout{Size: size, Align: min(size, l.target.Align64)}
}

func (l *Layouts) ofNamed(t *Type) Layout {
	if t == nil || t.Kind == Opaque {
		return Layout{Align: 1}
	}
	switch t.Kind {
	case Handle:
		return l.scalar(0)
	case Vector:
		size := l.Of(t.Underlying).Size
		return Layout{Size: size, Align: max(size, 1)}
	case Struct:
		return l.ofStruct(t.Fields)
	default:
		layout := l.Of(t.Underlying)
		if t.Aligned {
			layout.Align = max(layout.Align, Target64.Align64)
		}
		return layout
	}
}

func (l *Layouts) ofStruct(fields []Field) Layout {
	layout := Layout{Align: 1}
	for _, slot := range Slots(fields) {
		size, align := 0, 1
		for _, f := range slot {
			member := l.Of(f.Type)
			size, align = max(size, member.Size), max(align, member.Align)
		}
		offset := AlignUp(layout.Size, align)
		for range slot {
			layout.Offsets = append(layout.Offsets, offset)
		}
		if len(slot) > 1 {
			size = AlignUp(size, align)
		}
		layout.Size, layout.Align = min(offset+size, maxSize), max(layout.Align, align)
	}
	layout.Size = AlignUp(layout.Size, layout.Align)
	return layout
}

// Slots groups fields by offset: a union's members share a slot.
func Slots(fields []Field) [][]Field {
	var slots [][]Field
	for i, f := range fields {
		if f.Overlaps && i > 0 {
			slots[len(slots)-1] = append(slots[len(slots)-1], f)
		} else {
			slots = append(slots, []Field{f})
		}
	}
	return slots
}

// AlignUp rounds n up to a multiple of align.
func AlignUp(n, align int) int { return (n + align - 1) / align * align }
