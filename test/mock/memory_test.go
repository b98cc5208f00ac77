package mock_test

import (
	"bytes"
	"runtime"
	"testing"
	"time"
	"weak"

	"github.com/clbind/clbind/generated/cl"
)

const hostSize = 4096

// lend gives a function host memory that is full of ones, and keeps only a weak pointer to it.
func lend(use func(host []byte)) weak.Pointer[[hostSize]byte] {
	host := (*[hostSize]byte)(bytes.Repeat([]byte{1}, hostSize))
	use(host[:])
	return weak.Make(host)
}

func wantAlive[T any](t *testing.T, p weak.Pointer[T]) {
	t.Helper()
	collect()
	if p.Value() == nil {
		t.Fatal("the collector freed what the driver still uses")
	}
}

// wantFreed is patient, as letting go may be the work of another goroutine.
func wantFreed[T any](t *testing.T, p weak.Pointer[T]) {
	t.Helper()
	for range 1000 {
		if runtime.GC(); p.Value() == nil {
			return
		}
		time.Sleep(5 * time.Millisecond)
	}
	t.Fatal("the package still holds what the driver is done with")
}

func TestMemoryThatTheDriverDoesNotKeep(t *testing.T) {
	d := newDriver(t)
	buffer := d.buffer()
	wantFreed(t, lend(func(host []byte) { succeed(t, cl.EnqueueWriteBuffer(d.queue, buffer, true, 0, host, nil, nil)) }))
	wantFreed(t, lend(func(host []byte) { must(cl.CreateBuffer(d.context, cl.MEM_COPY_HOST_PTR, hostSize, host)) }))
	d.wantVariable("events", 0)

	d.fail("clEnqueueWriteBuffer", cl.OUT_OF_RESOURCES)
	wantFreed(t, lend(func(host []byte) {
		wantError(t, cl.EnqueueWriteBuffer(d.queue, buffer, false, 0, host, nil, nil), cl.OUT_OF_RESOURCES)
	}))
	d.fail("clCreateBuffer", cl.OUT_OF_RESOURCES)
	wantFreed(t, lend(func(host []byte) {
		wantError(t, errorOf(cl.CreateBuffer(d.context, cl.MEM_USE_HOST_PTR, hostSize, host)), cl.OUT_OF_RESOURCES)
	}))
}

func (d driver) bufferOnHost() (buffer cl.Mem, host weak.Pointer[[hostSize]byte]) {
	host = lend(func(host []byte) { buffer = must(cl.CreateBuffer(d.context, cl.MEM_USE_HOST_PTR, hostSize, host)) })
	return buffer, host
}

func TestUseHostPtr(t *testing.T) {
	d := newDriver(t)
	d.enable("thread")
	buffer, host := d.bufferOnHost()
	succeed(t, buffer.Retain())
	succeed(t, buffer.Release())
	wantAlive(t, host)
	gives(t, []byte{1, 1, 1})(cl.EnqueueMapBuffer(d.queue, buffer, true, cl.MAP_READ, hostSize-3, 3, nil, nil))
	succeed(t, buffer.Release())
	wantFreed(t, host)

	// With no word of its end, the memory has to stay for good.
	d.fail("clSetMemObjectDestructorCallback", cl.OUT_OF_HOST_MEMORY)
	_, host = d.bufferOnHost()
	wantAlive(t, host)
}

func TestLibraryWithoutCallbacks(t *testing.T) {
	inChild(t, func() {
		d := newDriver(t, "WITHOUT_CALLBACKS")
		_, host := d.bufferOnHost()
		testTransfers(t, d)
		wantAlive(t, host)
	})
}

func TestMappedImageSpansItsRegion(t *testing.T) {
	d := newDriver(t)
	reply(d, cl.IMAGE_ELEMENT_SIZE, cl.Bytes([]uint{4}))
	pixels, rowPitch, _, err := cl.EnqueueMapImage(d.queue, d.buffer(), true, cl.MAP_READ, cl.Extents{}, cl.Dim(5, 3), nil, nil)
	gives(t, [2]int{2*64 + 5*4, 64})([2]int{len(pixels), int(rowPitch)}, err)
}
