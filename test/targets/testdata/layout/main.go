// Command layout prints what the package makes of structs that hold 8-byte numbers.
package main

import (
	"fmt"

	"github.com/clbind/clbind/generated/cl"
)

type (
	early struct {
		A int32
		B int64
	}
	short struct {
		B float64
		A int32
	}
	nested struct {
		Tag  int8
		List [2]padded
	}
	padded struct {
		A int32
		_ [4]byte
		B int64
	}
)

func panicOf(f func()) (cause any) {
	defer func() { cause = recover() }()
	f()
	return nil
}

func main() {
	fmt.Println(cl.SetKernelArg(1, 0, early{}))
	fmt.Println(cl.SetKernelArg(1, 0, short{}))
	fmt.Println(cl.SetKernelArg(1, 0, nested{}))
	fmt.Println(cl.EnqueueFillBuffer(1, 1, early{}, 0, 16, nil, nil))
	fmt.Println(panicOf(func() { cl.Bytes(make([]early, 1)) }))
	fmt.Println(panicOf(func() { cl.Bytes(make([]short, 2)) }))

	// These are right on every target.
	fmt.Println(cl.SetKernelArg(1, 0, padded{}), cl.SetKernelExecInfo(1, 0, early{}))
	fmt.Println(panicOf(func() {
		cl.Bytes(make([]short, 1))
		cl.Bytes(make([]cl.QueueFamilyPropertiesINTEL, 2))
	}))
}
