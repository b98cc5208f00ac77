package cl

import (
	"fmt"
	"reflect"
	"slices"
	"structs"
	"sync"
)

// layoutRule says who must read a Go value's bytes as Go does. Each rule asks more than the one before.
type layoutRule int

const (
	// onHost is for the driver's own C, which aligns a vector to its whole size. Go aligns
	// it only to the size of an element.
	onHost layoutRule = iota
	// onDevice is for a kernel, which also aligns a number to its size. On 32-bit targets
	// Go aligns nothing to more than 4 bytes.
	onDevice
	// onEveryTarget is onDevice for all targets at once, whichever one the program is built for.
	onEveryTarget
)

// layoutProblem is a way to break a layoutRule.
type layoutProblem int

const (
	notPlain           layoutProblem = iota // it is or holds a Go pointer, or it has no C counterpart
	wordSized                               // its size depends on the target
	lacksPaddingBefore                      // the field starts too early
	lacksFinalPadding                       // the struct ends too early
)

// layoutFault is the first place at which a type breaks a layoutRule.
type layoutFault struct {
	problem layoutProblem
	field   string  // a path such as ".Inner.Count"; empty for the type itself
	padding uintptr // the number of bytes to add
	// namedCopy, if it is set, needs the padding only if it was meant as a vector.
	namedCopy reflect.Type
}

// describe words the fault of type t, with its remedy.
func (f *layoutFault) describe(t reflect.Type) string {
	subject := t.String()
	if f.field != "" {
		subject = "the field " + f.field[1:] + " of " + subject
	}
	remedy := fmt.Sprintf("add _ [%d]byte", f.padding)
	if t := f.namedCopy; t != nil {
		remedy += fmt.Sprintf(", or use a plain [%d]%v if %v is not meant as a vector", t.Len(), t.Elem(), t)
	}
	switch f.problem {
	case lacksPaddingBefore:
		return fmt.Sprintf("%s needs %d bytes of padding before it to be where OpenCL has it; %s", subject, f.padding, remedy)
	case lacksFinalPadding:
		return fmt.Sprintf("%s needs %d bytes of padding after its last field to have OpenCL's size; %s", subject, f.padding, remedy)
	case wordSized:
		return "the size of " + subject + " depends on the machine; use a sized type such as int32"
	default:
		return subject + " is not a number, a handle, a vector, or a struct of them"
	}
}

// isPlain reports whether a value of type t can be given to the driver as its bytes. It may
// hold numbers and addresses that C can use, but no Go pointer, string, slice or map.
func isPlain(t reflect.Type) bool { return checkLayout(t, onHost) == nil }

// structFaults remembers checkLayout for structs, as walking one is slow.
var structFaults [onEveryTarget + 1]sync.Map

// checkLayout returns nil if t is plain and keeps the rule. The caller must not change the fault.
func checkLayout(t reflect.Type, rule layoutRule) *layoutFault {
	switch kind := t.Kind(); {
	case kind == reflect.Array && t.Len() > 0:
		return checkLayout(t.Elem(), rule)
	case kind == reflect.Struct:
		fault, known := structFaults[rule].Load(t)
		if !known {
			fault = checkFields(t, rule)
			structFaults[rule].Store(t, fault)
		}
		return fault.(*layoutFault)
	case (kind < reflect.Bool || kind > reflect.Complex128) && kind != reflect.UnsafePointer:
		return &layoutFault{problem: notPlain}
	case rule == onEveryTarget && (kind == reflect.Int || kind == reflect.Uint || kind == reflect.Uintptr || kind == reflect.UnsafePointer):
		return &layoutFault{problem: wordSized}
	default:
		return nil
	}
}

func checkFields(t reflect.Type, rule layoutRule) *layoutFault {
	if isLargerThanInC := t == reflect.TypeFor[Extents]() || isExtensionHandle(t); isLargerThanInC || t.Size() == 0 {
		return &layoutFault{problem: notPlain}
	}
	var end uintptr // of the fields so far
	for i := range t.NumField() {
		field := t.Field(i)
		if field.Type.Size() == 0 && rule != onEveryTarget {
			continue
		}
		if fault := checkField(field, end, rule.forField(t, field)); fault != nil {
			return &layoutFault{fault.problem, "." + field.Name + fault.field, fault.padding, fault.namedCopy}
		}
		end = field.Offset + field.Type.Size()
	}
	if rule == onEveryTarget && t.Field(t.NumField()-1).Type.Size() == 0 {
		end++ // Go puts a byte after an empty last field
	}
	if align := rule.align(t); rule.place(t.Size(), end, t)%align != 0 {
		return &layoutFault{problem: lacksFinalPadding, padding: alignUp(end, align) - end, namedCopy: rule.namedCopyIn(t)}
	}
	return nil
}

// checkField checks a field that follows others, which take up the bytes before end.
func checkField(field reflect.StructField, end uintptr, rule layoutRule) *layoutFault {
	if !field.IsExported() && field.Type.Kind() == reflect.UnsafePointer { // it may be a Go pointer, as in atomic.Pointer
		return &layoutFault{problem: notPlain}
	}
	if fault := checkLayout(field.Type, rule); fault != nil && field.Type.Size() > 0 {
		return fault
	}
	if align := rule.align(field.Type); rule.place(field.Offset, end, field.Type)%align != 0 {
		return &layoutFault{problem: lacksPaddingBefore, padding: alignUp(end, align) - end, namedCopy: rule.namedCopyIn(field.Type)}
	}
	return nil
}

// place returns where Go starts or ends a t that follows the byte offset end. Here, that is
// at actual. The target that leaves the least padding is a 32-bit one.
func (rule layoutRule) place(actual, end uintptr, t reflect.Type) uintptr {
	if rule == onEveryTarget {
		return alignUp(end, min(uintptr(t.Align()), 4))
	}
	return actual
}

// forField returns the rule for a field of the struct t. A kernel reads neither padding nor
// the package's own structs, which are laid out for the driver.
func (rule layoutRule) forField(t reflect.Type, field reflect.StructField) layoutRule {
	if rule == onDevice && (field.Name == "_" || isOwn(t) && t.Field(0).Type == reflect.TypeFor[structs.HostLayout]()) {
		return onHost
	}
	return rule
}

// align returns the alignment that the rule asks of t, beyond what Go gives it anyway.
func (rule layoutRule) align(t reflect.Type) uintptr {
	switch kind := t.Kind(); {
	case kind == reflect.Struct:
		align := uintptr(1)
		for i := range t.NumField() {
			align = max(align, rule.forField(t, t.Field(i)).align(t.Field(i).Type))
		}
		return align
	case isVector(t):
		return t.Size()
	case kind == reflect.Array:
		return rule.align(t.Elem())
	case rule != onHost && (kind == reflect.Int64 || kind == reflect.Uint64 || kind == reflect.Float64 || kind == reflect.Complex128):
		return 8
	default:
		return 1
	}
}

// isVector reports whether t is a vector, or may be a named copy of one: reflection
// cannot tell `type Position Float4` from `type Position [4]float32`.
func isVector(t reflect.Type) bool {
	if t.Kind() != reflect.Array || t.Name() == "" || !slices.Contains([]int{2, 4, 8, 16}, t.Len()) {
		return false
	}
	switch element := t.Elem(); element.Kind() {
	case reflect.Int8, reflect.Int16, reflect.Int32, reflect.Int64, reflect.Float32, reflect.Float64,
		reflect.Uint8, reflect.Uint16, reflect.Uint32, reflect.Uint64:
		isText := isOwn(t) && t.Implements(reflect.TypeFor[fmt.Stringer]())
		return !isText && (element.PkgPath() == "" || element == reflect.TypeFor[Half]())
	default:
		return false
	}
}

// namedCopyIn returns the named copy of a vector that gives t its alignment, or nil if it has that anyway.
func (rule layoutRule) namedCopyIn(t reflect.Type) (named reflect.Type) {
	switch {
	case isVector(t) && !isOwn(t):
		return t
	case t.Kind() == reflect.Array:
		return rule.namedCopyIn(t.Elem())
	case t.Kind() == reflect.Struct:
		for i := range t.NumField() {
			if field := t.Field(i).Type; rule.align(field) == rule.align(t) {
				if named = rule.namedCopyIn(field); named == nil {
					return nil
				}
			}
		}
	}
	return named
}

func isOwn(t reflect.Type) bool { return t.PkgPath() == reflect.TypeFor[Half]().PkgPath() }

func alignUp(n, align uintptr) uintptr { return (n + align - 1) / align * align }
