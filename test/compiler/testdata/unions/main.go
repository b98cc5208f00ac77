// Unions does through the generated accessors what twin.c does in C.
package main

import (
	"fmt"

	"scratch/cl"
)

func main() {
	var n cl.NestedAcme
	dump := func() { fmt.Printf("%x\n", cl.Bytes([]cl.NestedAcme{n})) }
	verdict := map[bool]string{true: "equal", false: "unequal"}

	n.Gear = cl.GEAR_REVERSE_ACME
	n.Value.SetWhole(0x1122334455667788)
	n.SetOffset(-2)
	dump()
	fmt.Println(n.Value.Tag, n.Index, n.Offset())

	n.Value.SetParts([3]float32{1, 2, -3})
	dump()
	fmt.Printf("%x %x\n", n.Value.Whole(), n.Value.Padded().Narrow)

	copied := n
	fmt.Println(copied.Value.Parts()[2], verdict[copied == n])
	copied.Value.SetParts([3]float32{1, 2, 4})
	fmt.Println(n.Value.Parts()[2], copied.Value.Parts()[2], verdict[copied == n])
}
