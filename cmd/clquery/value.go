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
	// Each bitfield's Has method takes its own type, so no interface can test for it.
	_, isBitfield := v.Type().MethodByName("Has")
	switch kind, fields := v.Kind(), exportedFields(v); {
	case len(fields) > 0:
		return fields
	case kind == reflect.Uintptr:
		return fmt.Sprintf("%#x", v.Uint())
	case kind == reflect.UnsafePointer:
		return fmt.Sprintf("%#x", v.Pointer())
	case isBitfield && v.IsZero():
		return flagNames{}
	case isBitfield && isStringer:
		return flagNames(strings.Split(stringer.String(), "|"))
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

// exportedFields gives nothing for a value that is no struct.
func exportedFields(v reflect.Value) (fields record) {
	if v.Kind() != reflect.Struct {
		return nil
	}
	for i := range v.NumField() {
		if f := v.Type().Field(i); f.IsExported() {
			fields = append(fields, field{f.Name, simplify(v.Field(i))})
		}
	}
	return fields
}
