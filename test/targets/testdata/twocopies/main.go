// Command twocopies uses two generated packages with one name. Each numbers its
// callbacks from 1, so a callback that reached the wrong copy would run the other's.
package main

import (
	"fmt"

	first "example.com/user/first/cl"
	second "example.com/user/second/cl"
)

func main() {
	must(first.GetExtensionFunctionAddress("mock set thread 1"))

	devices1 := must(must(first.Platforms())[0].Devices(first.DEVICE_TYPE_ALL))
	context1 := must(first.CreateContext(nil, devices1, func(text string, _ []byte) { fmt.Println("first:", text) }))
	queue1 := must(first.CreateCommandQueue(context1, devices1[0], 0))

	devices2 := must(must(second.Platforms())[0].Devices(second.DEVICE_TYPE_ALL))
	context2 := must(second.CreateContext(nil, devices2, func(text string, _ []byte) { fmt.Println("second:", text) }))
	queue2 := must(second.CreateCommandQueue(context2, devices2[0], 0))

	must(0, first.Flush(queue1))
	must(0, second.Flush(queue2))
	must(0, first.Flush(queue1))

	// The second copy has no extensions, so it has no name for this code.
	must(first.GetExtensionFunctionAddress("mock set clGetPlatformIDs.status -1001"))
	fmt.Println(second.Platforms())
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
