package main

import (
	"fmt"
	"reflect"
	"strings"
	"unsafe"

	"example.com/user/cl"
)

// platform is the one that the driver gives for every handle.
const platform = 0x7070

// next returns a number that differs from the others of the call in both halves,
// and has the top bit of each set.
func (c *call) next() uint64 {
	c.made++
	return 0xC1908880_C2A09880 + c.made*0x00010101_00010101
}

// pass makes up an argument, and prints what C should see of it.
func (c *call) pass(v reflect.Value, s slot) {
	omitted := c.round == empty && !s.required
	switch {
	case s.fields != nil:
		for i, field := range s.fields {
			c.pass(v.Field(i), field)
		}
		return
	case s.name == "":
		if v.Type() == reflect.TypeFor[cl.Platform]() {
			v.SetUint(platform)
		}
		return
	case v.Kind() == reflect.Func && !omitted:
		v.Set(reflect.MakeFunc(v.Type(), func(args []reflect.Value) []reflect.Value {
			text := ""
			for _, arg := range args {
				text += notation(arg)
			}
			c.print(s.name, text)
			return nil
		}))
		return
	case s.output:
		if !omitted {
			v.Set(reflect.New(v.Type().Elem()))
		}
		c.onSuccess = append(c.onSuccess, func() { c.print(s.name, notation(v)) })
		return
	}
	switch p := v.Addr().Interface().(type) {
	case *[]byte:
		c.passHostMemory(p, s, omitted)
	case *[]cl.Property:
		c.passProperties(p, s, omitted)
	default:
		c.fill(v, s, omitted)
		c.print(s.name, notation(v))
	}
}

func (c *call) passHostMemory(p *[]byte, s slot, omitted bool) {
	shown := s.length
	if s.length == 0 {
		s.length, shown = 1024, 16
	}
	c.fill(reflect.ValueOf(p).Elem(), s, omitted)
	c.print(s.name+".address", notation(reflect.ValueOf(unsafe.Pointer(unsafe.SliceData(*p)))))
	c.print(s.name, notation(reflect.ValueOf((*p)[:min(shown, len(*p))])))
}

func (c *call) passProperties(p *[]cl.Property, s slot, omitted bool) {
	if omitted {
		c.print(s.name, "null")
		return
	}
	flat := []uint64{c.next(), c.next(), c.next(), c.next(), 0}
	if s.wordSized {
		words := []uint{uint(flat[0]), uint(flat[1]), uint(flat[2]), uint(flat[3]), 0}
		*p = []cl.Property{cl.Prop(words[0], words[1]), cl.Prop(words[2], words[3])}
		c.print(s.name, notation(reflect.ValueOf(words)))
		return
	}
	*p = []cl.Property{cl.Prop(flat[0], flat[1]), cl.Prop(flat[2], flat[3])}
	c.print(s.name, notation(reflect.ValueOf(flat)))
}

func (c *call) fill(v reflect.Value, s slot, omitted bool) {
	switch kind := v.Kind(); {
	case v.CanUint() && s.small:
		v.SetUint(c.next()%16 + 1)
	case v.Type() == reflect.TypeFor[cl.MemFlags]():
		// With these, the host memory would have to be as huge as the other arguments say.
		v.SetUint(c.next() &^ uint64(cl.MEM_USE_HOST_PTR|cl.MEM_COPY_HOST_PTR))
	case v.CanUint():
		v.SetUint(c.next())
	case v.CanInt():
		v.SetInt(int64(c.next()))
	case kind == reflect.UnsafePointer:
		*(*uintptr)(v.Addr().UnsafePointer()) = uintptr(c.next())
	case kind == reflect.Bool:
		v.SetBool(c.round == empty)
	case isExtensionHandle(v):
		v.Field(0).SetUint(c.next())
		v.Field(1).SetUint(platform)
	case kind == reflect.Array:
		c.fillEach(v, slot{})
	case omitted:
	case kind == reflect.String:
		v.SetString(fmt.Sprintf("é %x", c.next()) + strings.Repeat("+", int(c.made)))
	case v.Type() == reflect.TypeFor[cl.Extents]():
		sizes := make([]uint, s.length)
		c.fillEach(reflect.ValueOf(sizes), s)
		v.Set(reflect.ValueOf(cl.Dim(sizes...)))
	case kind == reflect.Slice:
		v.Set(reflect.MakeSlice(v.Type(), s.length, s.length))
		c.fillEach(v, s)
	case kind == reflect.Pointer:
		v.Set(reflect.New(v.Type().Elem()))
		c.fill(v.Elem(), s, false)
	case kind == reflect.Struct:
		for i := range v.NumField() {
			if v.Field(i).CanSet() {
				c.fill(v.Field(i), s, false)
			}
		}
	default:
		panic(fmt.Sprintf("%s: no way to make up a %v", c.name, v.Type()))
	}
}

func (c *call) fillEach(list reflect.Value, s slot) {
	for i := range list.Len() {
		c.fill(list.Index(i), slot{length: 3 + i, small: s.small}, false)
	}
}
