package cl

import (
	"bytes"
	"errors"
	"math/rand/v2"
	"runtime"
	"slices"
	"sync"
	"testing"
	"time"
)

func must[T any](value T, err error) T {
	check(err)
	return value
}

func check(err error) {
	if err != nil {
		panic(err)
	}
}

const testChunk = 4096

type rig struct {
	device  Device
	context Context
	queue   CommandQueue
}

// newRig makes the default device stage every transfer of two small chunks or more.
func newRig(t *testing.T) rig {
	r := rig{device: must(DefaultDevice())}
	t.Log(must(r.device.Name()))
	r.context = must(CreateContext(nil, []Device{r.device}, nil))
	r.queue = r.newQueue(0)
	platform := must(r.device.Platform())
	traits := traitsOf(platform)
	traits.gainsByStaging = true
	traitsByPlatform.Store(platform, traits)
	limits := &stagingLimits
	limits.smallest, limits.chunk, limits.payoff, limits.fewestCores, limits.idleTime = 2*testChunk, testChunk, 0, 1, time.Hour
	t.Cleanup(closeAreas)
	return r
}

func (r rig) newQueue(properties CommandQueueProperties) CommandQueue {
	return must(NewQueue(r.context, r.device, properties))
}

func areas() []*stagingArea {
	staging.Lock()
	defer staging.Unlock()
	return slices.Clone(staging.areas)
}

func closeAreas() {
	for _, area := range areas() {
		area.endIfIdle()
	}
}

func hasStaged() bool {
	return slices.ContainsFunc(areas(), func(area *stagingArea) bool { return area.queue != 0 })
}

func randomBytes(seed byte, n int) []byte {
	data := make([]byte, n)
	rand.NewChaCha8([32]byte{seed}).Read(data)
	return data
}

// plainly returns a buffer's content by the driver's own call.
func (r rig) plainly(buffer *Buffer[byte]) []byte {
	data := make([]byte, buffer.Len())
	check(EnqueueReadBuffer(r.queue, buffer.Mem(), true, 0, data, nil, nil))
	return data
}

func TestStagedBytesArrive(t *testing.T) {
	r := newRig(t)
	var group sync.WaitGroup
	for i := range byte(32) {
		queue := r.queue
		if i%2 == 1 {
			queue = r.newQueue(CommandQueueProperties(i / 2 % 2 * _CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE))
		}
		group.Go(func() {
			random := rand.New(rand.NewPCG(uint64(i), 0))
			want := randomBytes(i, 30*testChunk+random.IntN(testChunk))
			buffer := must(BufferOf(r.context, 0, want))
			defer buffer.Release()
			for round := range byte(4) {
				start, data := random.IntN(10*testChunk), randomBytes(i+32*(round+1), 1+random.IntN(20*testChunk))
				check(buffer.WriteAt(queue, start, data))
				copy(want[start:], data)
				start = random.IntN(10 * testChunk)
				check(buffer.ReadAt(queue, start, data))
				if !bytes.Equal(data, want[start:start+len(data)]) || !bytes.Equal(r.plainly(buffer), want) {
					t.Errorf("goroutine %d has a wrong byte in round %d", i, round)
				}
			}
		})
	}
	if group.Wait(); !hasStaged() {
		t.Error("nothing was staged")
	}
}

func TestStagedTransfersKeepTheirPlaceInTheQueue(t *testing.T) {
	r := newRig(t)
	const size = 40 * testChunk
	buffer, got, gate := must(NewBuffer[byte](r.context, 0, size)), make([]byte, size), must(CreateUserEvent(r.context))
	check(EnqueueFillBuffer(r.queue, buffer.Mem(), byte(7), 0, size, []Event{gate}, nil))
	time.AfterFunc(30*time.Millisecond, func() { check(SetUserEventStatus(gate, 0)) })
	if check(buffer.Read(r.queue, got)); bytes.Count(got, []byte{7}) != size || !hasStaged() {
		t.Error("the read has overtaken the fill, or was not staged")
	}

	// While the area is busy, the read waits for it, and so must a command that comes after the read.
	area, result := areas()[0], make(chan error)
	area.mu.Lock()
	clear(got)
	go func() { result <- buffer.Read(r.queue, got) }()
	for !isWaitingForArea() {
		time.Sleep(time.Millisecond)
	}
	check(errors.Join(EnqueueFillBuffer(r.queue, buffer.Mem(), byte(8), 0, size, nil, nil), Flush(r.queue)))
	time.Sleep(30 * time.Millisecond) // a fill that is not held up gets time to run
	area.mu.Unlock()
	if check(<-result); bytes.Count(got, []byte{7}) != size || bytes.Count(r.plainly(buffer), []byte{8}) != size {
		t.Error("the fill has overtaken the read")
	}
}

func isWaitingForArea() bool {
	stacks := make([]byte, 1<<20)
	return bytes.Contains(stacks[:runtime.Stack(stacks, true)], []byte("(*stagingArea).run"))
}

func TestStagedTransfersGiveThePlainErrors(t *testing.T) {
	r := newRig(t)
	data, other := randomBytes(1, 9*testChunk), must(CreateContext(nil, []Device{r.device}, nil))
	hidden, foreign := must(BufferOf(r.context, MEM_HOST_NO_ACCESS, data)), must(BufferOf(other, 0, data))
	errorsOf := func() (texts []string) {
		for _, err := range []error{
			hidden.Write(r.queue, data), hidden.Read(r.queue, data), foreign.Write(r.queue, data), foreign.Read(0, data),
		} {
			texts = append(texts, err.Error())
		}
		return texts
	}
	staged := errorsOf()
	stagingLimits.smallest = 1 << 30
	if plain := errorsOf(); !slices.Equal(staged, plain) {
		t.Errorf("got %q, want %q", staged, plain)
	}
}

func TestStagedMemoryIsBoundedAndGivenBack(t *testing.T) {
	r := newRig(t)
	data := randomBytes(1, 9*testChunk)
	buffer := must(NewBuffer[byte](r.context, 0, len(data)))
	holder := must(NewBuffer[byte](r.context, MEM_ALLOC_HOST_PTR, len(data)))
	check(buffer.Write(r.queue, must(EnqueueMapBuffer(r.queue, holder.Mem(), true, MAP_READ, 0, uint(len(data)), nil, nil))))
	stagingLimits.payoff = 2 * uint64(len(data))
	if check(buffer.Write(r.queue, data)); hasStaged() {
		t.Error("mapped memory, or less than pays, was staged")
	}
	if check(buffer.Write(r.queue, data)); !hasStaged() {
		t.Error("the transfer that pays was not staged")
	}
	for range 2 * stagingLimits.maxAreas {
		check(must(BufferOf(must(CreateContext(nil, []Device{r.device}, nil)), 0, data)).Release())
	}
	if len(areas()) != stagingLimits.maxAreas {
		t.Errorf("there are %d areas", len(areas()))
	}
	closeAreas()
	stagingLimits.idleTime = time.Millisecond
	check(must(BufferOf(r.context, 0, data)).Release())
	for len(areas()) > 0 { // the test's time limit ends a hang
		time.Sleep(time.Millisecond)
	}
}

// askFaults calls a function of faults.c.
func askFaults(name string, argument int) int {
	c := (&function{name: name}).beginWith(uintptr(argument))
	defer c.end()
	return int(int32(must(c.run())))
}

func TestCommandBetweenTheMarkersComesFirst(t *testing.T) {
	r := newRig(t)
	const size = 40 * testChunk
	buffer, got, result := must(BufferOf(r.context, 0, make([]byte, size))), make([]byte, size), make(chan error)
	askFaults("pauseGate", 1)
	go func() { result <- buffer.Read(r.queue, got) }()
	for askFaults("isPaused", 0) == 0 {
		time.Sleep(time.Millisecond)
	}
	held := must(CreateUserEvent(r.context))
	check(buffer.EnqueueFill(r.queue, 0, size, 7, Order{Wait: []Event{held}}))
	askFaults("pauseGate", 0)
	time.Sleep(30 * time.Millisecond) // a read that does not wait for the fill gets time to run
	check(errors.Join(SetUserEventStatus(held, 0), <-result, Finish(r.queue)))
	if bytes.Count(got, []byte{7}) != size {
		t.Error("the read has run beside the fill")
	}
}

func TestEachStepMayFail(t *testing.T) {
	r := newRig(t)
	const size = 5*testChunk + 1
	buffer := must(NewBuffer[byte](r.context, 0, size))
	alive := askFaults("countAlive", 0)
	for name, transfer := range map[string]func(data []byte, arm func()) (got func() []byte, _ error){
		"Write": func(data []byte, arm func()) (func() []byte, error) {
			arm()
			return func() []byte { return r.plainly(buffer) }, buffer.Write(r.queue, data)
		},
		"Read": func(data []byte, arm func()) (func() []byte, error) {
			got := make([]byte, size)
			check(EnqueueWriteBuffer(r.queue, buffer.Mem(), true, 0, data, nil, nil))
			arm()
			return func() []byte { return got }, buffer.Read(r.queue, got)
		},
		"BufferOf": func(data []byte, arm func()) (func() []byte, error) {
			arm()
			made, err := BufferOf(r.context, 0, data)
			return func() []byte { defer made.Release(); return r.plainly(made) }, err
		},
	} {
		step := 0
		for hasFailed := true; hasFailed; {
			step++
			data := randomBytes(byte(step), size)
			got, err := transfer(data, func() { askFaults("failCall", step) })
			closeAreas()
			if hasFailed = askFaults("failCall", 0) == 1; err != nil || !bytes.Equal(got(), data) {
				t.Errorf("%s, with call %d failing: the bytes are wrong, or the error is %v", name, step, err)
			}
			check(Finish(r.queue))
			for start := time.Now(); askFaults("countAlive", 0) != alive; time.Sleep(time.Millisecond) {
				if time.Since(start) > time.Minute { // some objects are left to the reaper
					t.Fatalf("%s, with call %d failing: %d objects have leaked", name, step, askFaults("countAlive", 0)-alive)
				}
			}
		}
		if step < 12 {
			t.Errorf("%s has only %d steps", name, step)
		}
	}
}
