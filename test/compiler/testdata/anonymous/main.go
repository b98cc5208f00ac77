// Anonymous sets members by their names, and writes the records for reader.c to check.
package main

import (
	"os"
	"unsafe"

	"scratch/cl"
)

// write takes its record by value, so that what a copy loses shows.
//
//go:noinline
func write[T any](record T) {
	os.Stdout.Write(unsafe.Slice((*byte)(unsafe.Pointer(&record)), unsafe.Sizeof(record)))
}

func expect(ok bool) {
	if !ok {
		panic("Go reads another value than it set")
	}
}

func main() {
	views := cl.TwoViewsAcme{A: 1, P: 2}
	expect(views.B() == 1 && views.Q() == 2)
	views.SetB(3)
	views.SetQ(4)
	write(views)

	var deep cl.DeepAcme
	deep.SetLow(0x0102)
	deep.SetHigh(0x0304)
	deep.SetRed(5)
	deep.SetGreen(6)
	deep.SetTail(-7)
	expect(deep.Low() == 0x0102 && deep.High() == 0x0304 && deep.Green() == 6 && deep.Tail() == -7)
	write(deep)

	write(cl.IndentedAcme{Before: 1, Inner: 2, Value: 3, Last: 4, After: 5})

	var span cl.SpanOrBitsAcme
	span.SetSpan(cl.SpanAcme{Length: 8})
	expect(span.Span().Length == 8)
	span.SetBits(9)
	write(span)

	var gapped cl.GappedOrWholeAcme
	gapped.SetWhole(0x1122334455667788)
	expect(gapped.Whole() == 0x1122334455667788 && gapped.Gapped.Wide == 0x11223344)
	write(gapped)

	write(cl.TaggedAcme{Tagged: cl.TaggedAcmeTagged{Tag: 10}})
	write(cl.LongerAcme{Single: 11, Extra: 12})
}
