// Command topbit passes 32-bit arguments whose top bit is set, and prints the errors.
package main

import (
	"fmt"

	"github.com/clbind/clbind/generated/cl"
)

func main() {
	fmt.Println(cl.SetUserEventStatus(1, -5))
	// The first number takes another path than the later ones.
	for range 2 {
		fmt.Println(cl.GetInfo(cl.Device(1), cl.Param[cl.Device, uint32](0x80000001)))
	}
}
