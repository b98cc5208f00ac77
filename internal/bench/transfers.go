//go:build linux

package main

import (
	"bytes"
	"fmt"
	"log"
	"math/rand/v2"
	"strings"

	"github.com/clbind/clbind/generated/cl"
)

const largestTransfer = 512 << 20

// transferTable times Write, Read and BufferOf beside the driver's own calls, and beside pinned memory.
// The driver's calls are made from Go, whose overhead is nothing at these sizes. The last row makes them from C.
func transferTable() {
	device := must(cl.DefaultDevice())
	context := must(cl.CreateContext(nil, []cl.Device{device}, nil))
	queue := newQueue(context, device)
	size := int(min(largestTransfer, must(device.MaxMemAllocSize())))
	buffer, in, out := must(cl.NewBuffer[byte](context, 0, size)), make([]byte, size), make([]byte, size)
	must(rand.NewChaCha8([32]byte{}).Read(in))
	holder := must(cl.CreateBuffer(context, cl.MEM_ALLOC_HOST_PTR, uint(size), nil))
	pinned := must(cl.EnqueueMapBuffer(queue, holder, true, cl.MAP_READ|cl.MAP_WRITE, 0, uint(size), nil, nil))
	write := func(host []byte) { check(cl.EnqueueWriteBuffer(queue, buffer.Mem(), true, 0, host, nil, nil)) }
	read := func(host []byte) { check(cl.EnqueueReadBuffer(queue, buffer.Mem(), true, 0, host, nil, nil)) }
	// A driver may put off the copy into a new buffer until its first use.
	use := func(made *cl.Buffer[byte]) { check(made.Read(queue, make([]byte, 1))); check(made.Release()) }
	create := func(host []byte) {
		mem := must(cl.CreateBuffer(context, cl.MEM_COPY_HOST_PTR, uint(len(host)), host))
		use(must(cl.BufferFromMem[byte](mem)))
		check(mem.Release())
	}
	name := must(device.Name())
	header("GB/s on "+name, "`Write`", "`Read`", "`BufferOf`", "pinned write and read")
	for _, n := range []int{size >> 9, size >> 6, size >> 5, size >> 3, size} {
		r := rates(n,
			func() { check(buffer.Write(queue, in[:n])) }, func() { write(in[:n]) },
			func() { check(buffer.Read(queue, out[:n])) }, func() { read(out[:n]) },
			func() { use(must(cl.BufferOf(context, 0, in[:n]))) }, func() { create(in[:n]) })
		if !bytes.Equal(in[:n], out[:n]) {
			log.Fatal("a transfer gave a wrong byte")
		}
		limits := rates(n, func() { write(pinned[:n]) }, func() { read(pinned[:n]) })
		against := func(i int) string { return fmt.Sprintf("%.1f against %.1f, %.2f×", r[i], r[i+1], r[i]/r[i+1]) }
		row(fmt.Sprint(n>>20, " MiB"), against(0), against(2), against(4), fmt.Sprintf("%.1f and %.1f", limits[0], limits[1]))
	}
	inC, _, _ := execute(nil, built("work-c", nil, append(buildWorkInC, "-l:libOpenCL.so.1")...), name, fmt.Sprint(size))
	row(append([]string{fmt.Sprint(size>>20, " MiB from C")}, strings.Fields(inC)...)...)
}

// rates gives the median GB/s of each work on n bytes. They take turns, in an order that changes,
// as each leaves the caches warm for the next.
func rates(n int, works ...func()) []float64 {
	random, turns := rand.New(rand.NewPCG(1, 1)), make([][]float64, min(201, 7*largestTransfer/n))
	for _, work := range works {
		work()
	}
	for i := range turns {
		turns[i] = make([]float64, len(works))
		for _, at := range random.Perm(len(works)) {
			turns[i][at] = 1 / nanosOf(n, works[at])
		}
	}
	return medians(turns)
}
