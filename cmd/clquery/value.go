package main

import (
	"encoding/hex"
	"fmt"
	"reflect"
	"strings"
)

// simplify returns one of these types, or a bool, a string or a number.
type (
	list      []any
	flagNames []string
	record    []field
)

type field struct {
	name  string
	value any
}

// simplify turns a reply into the few forms that the printers know. It goes by
// the type's shape, so the queries of later headers need no code here.
func simplify(v reflect.Value) any {
	stringer, isStringer := v.Interface().(fmt.Stringer)
	if b, ok := v.Interface().(interface{ Bool() bool }); ok {
		return b.Bool()
	}
	switch kind := v.Kind(); {
	case kind == reflect.Struct && hasExportedFields(v.Type()):
		return recordOf(v)
	case kind == reflect.Uintptr || kind == reflect.UnsafePointer:
		return address(v)
	case isStringer && v.CanUint() && hasFlags(v.Type()):
		return namesOf(v.Uint(), stringer.String())
	case isStringer:
		return stringer.String()
	case kind != reflect.Array && kind != reflect.Slice:
		return v.Interface()
	case v.Type().Elem() == reflect.TypeFor[byte]():
		data := make([]byte, v.Len())
		reflect.Copy(reflect.ValueOf(data), v)
		return hex.EncodeToString(data)
	default:
		elements := make(list, v.Len())
		for i := range elements {
			elements[i] = simplify(v.Index(i))
		}
		return elements
	}
}

func hasExportedFields(t reflect.Type) bool {
	for i := range t.NumField() {
		if t.Field(i).IsExported() {
			return true
		}
	}
	return false
}

func recordOf(v reflect.Value) record {
	var fields record
	for i := range v.NumField() {
		if f := v.Type().Field(i); f.IsExported() {
			fields = append(fields, field{f.Name, simplify(v.Field(i))})
		}
	}
	return fields
}

func address(v reflect.Value) string {
	if v.CanUint() {
		return fmt.Sprintf("%#x", v.Uint())
	}
	return fmt.Sprintf("%#x", v.Pointer())
}

// hasFlags reports whether t is a bitfield. Each bitfield's Has method takes its own
// type, so no interface can test for it.
func hasFlags(t reflect.Type) bool {
	_, ok := t.MethodByName("Has")
	return ok
}

func namesOf(bits uint64, joined string) flagNames {
	if bits == 0 {
		return flagNames{}
	}
	return strings.Split(joined, "|")
}
