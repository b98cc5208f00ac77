package main

import (
	"fmt"
	"reflect"
	"unsafe"

	"example.com/user/cl"
)

// notation returns the bytes that C has for a value, in hex, so widths are compared too.
func notation(v reflect.Value) string {
	switch kind := v.Kind(); {
	case kind == reflect.Bool:
		if v.Bool() {
			return "01000000"
		}
		return "00000000"
	case kind == reflect.String:
		return fmt.Sprintf("%x", v.String())
	case kind == reflect.Slice && v.Len() == 0, (kind == reflect.Pointer || kind == reflect.Func) && v.IsNil():
		return "null"
	case kind == reflect.Pointer:
		return notation(v.Elem())
	case kind == reflect.Slice:
		text := ""
		for i := range v.Len() {
			text += notation(v.Index(i))
			if kind := v.Index(i).Kind(); kind == reflect.String || kind == reflect.Slice {
				text += ","
			}
		}
		return text
	case v.Type() == reflect.TypeFor[cl.Extents]():
		return notation(reflect.ValueOf(v.Interface().(cl.Extents).Data()))
	case isExtensionHandle(v):
		if v.Field(1).Uint() != platform {
			return "a handle without its platform"
		}
		return notation(v.Field(0))
	default:
		copied := reflect.New(v.Type())
		copied.Elem().Set(v)
		return fmt.Sprintf("%x", unsafe.Slice((*byte)(copied.UnsafePointer()), v.Type().Size()))
	}
}

func isExtensionHandle(v reflect.Value) bool {
	return v.Kind() == reflect.Struct && v.NumField() == 2 && v.Type().Field(0).Name == "Pointer"
}
