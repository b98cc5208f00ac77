package cl

import (
	"errors"
	"fmt"
	"runtime"
	"strings"
	"sync"
	"unsafe"
)

// scratchSize holds the arguments and results of an ordinary call.
const scratchSize = 1536

// call is one call of a C function. Generated code adds the arguments in order,
// runs it, reads the results and ends it. After an error the remaining steps do
// nothing, so only running it needs a check.
//
// Calls are pooled. All memory that C reads or writes is either in scratch or pinned,
// because a callback may move the goroutine's stack while the driver holds an address.
type call struct {
	scratch [scratchSize / 8]uint64 // first, to be 8-aligned on 32-bit targets too
	used    uintptr
	guess   [guessedSize]byte // for a string reply; kept zeroed, as a driver may count bytes that it does not write
	args    arguments

	fn       *function
	address  uintptr
	platform Platform // of an extension's function
	err      error

	pins       *runtime.Pinner
	pinned     []unsafe.Pointer // the caller's memory that C is given
	hostSlices []*hostSliceCore // those that the call uses
	lending    lending
	succeeded  bool
	callbackID uintptr // registered, and not yet taken over by the driver

	isQuery   bool
	query     uint32
	replySize uintptr // if set, the buffer size to use for a list, instead of asking the driver
}

var calls = sync.Pool{New: func() any { return new(call) }}

func newCall(fn *function, address uintptr, err error) *call {
	c := calls.Get().(*call)
	c.fn, c.address, c.err = fn, address, err
	return c
}

// end releases what the call holds. Its results in scratch become invalid.
func (c *call) end() {
	if c.lending.ledger != nil {
		c.endLending()
	}
	if c.fn != nil && (c.fn.waits || c.lending.ledger != nil && !c.lending.lends) {
		tendSerialLedgers()
	}
	if len(c.pinned) > 0 {
		if c.pins != nil {
			c.pins.Unpin()
		}
		clear(c.pinned)
		c.hostSlices = leaveHostSlices(c.hostSlices)
	}
	c.pinned, c.lending, c.succeeded = c.pinned[:0], lending{}, false
	if c.callbackID != 0 {
		forgetCallback(c.callbackID)
	}
	c.used, c.args.count, c.args.halfFree = 0, 0, false
	c.platform, c.err, c.callbackID, c.isQuery, c.replySize = 0, nil, 0, false, 0
	calls.Put(c)
}

// reject fails the call before it reaches the driver. The code is the one that the
// driver would return if it could detect the mistake.
func (c *call) reject(code Error, format string, args ...any) {
	if c.err == nil {
		c.err = fmt.Errorf("%s: %w", fmt.Sprintf(format, args...), code)
	}
}

// reserve returns uninitialised memory that C may use until the call ends.
func (c *call) reserve(size uintptr) unsafe.Pointer {
	words := size/8 + 1
	if words > uintptr(len(c.scratch))-c.used {
		memory := unsafe.Pointer(&make([]uint64, words)[0])
		c.pin(memory)
		return memory
	}
	c.used += words
	return unsafe.Pointer(&c.scratch[c.used-words])
}

// zeroed returns n zero values that C may use until the call ends.
func zeroed[T any](c *call, n int) []T {
	var zero T
	size := uintptr(n) * unsafe.Sizeof(zero)
	memory := c.reserve(size)
	clear(bytesAt(memory, size)) // cleared as bytes, so that the collector never takes the old content for pointers
	return unsafe.Slice((*T)(memory), n)
}

func bytesAt(p unsafe.Pointer, size uintptr) []byte { return unsafe.Slice((*byte)(p), size) }

// pin keeps memory in place until the call ends, and returns its address.
func (c *call) pin(p unsafe.Pointer) uintptr {
	if p == nil {
		return 0
	}
	if c.pins == nil {
		c.pins = new(runtime.Pinner)
	}
	c.pins.Pin(p)
	return c.hold(p)
}

// hold keeps memory alive until the call ends, and returns its address. The memory is then on the heap or C's own.
func (c *call) hold(p unsafe.Pointer) uintptr {
	c.pinned = append(c.pinned, p)
	switch host := hostSliceAt(p); {
	case host == nil:
	case host.life.enter():
		c.hostSlices = append(c.hostSlices, host)
	default:
		c.reject(INVALID_VALUE, "the host slice has been released")
	}
	return uintptr(p)
}

// run calls the function and returns what it left in the result register.
func (c *call) run() (uintptr, error) {
	if c.err == nil && c.platform == 0 && c.fn.absentFromDriverOf(c.args.words[0]) {
		c.err = lacks("the driver")
	}
	switch {
	case c.err != nil:
		return 0, c.failure(c.err)
	case c.fn.lists || c.fn.startsCompiler:
		return c.runGuarded(), nil
	case c.fn.finishes:
		c.waitsOn(CommandQueue(c.args.words[0]), func(CommandQueue) bool { return true })
		return c.finish(), nil
	case c.fn == &ownFinish:
		return c.finish(), nil
	case c.fn.releasesQueue:
		endLedgerSoon(CommandQueue(c.args.words[0]))
	case c.fn.name == "clCreateUserEvent":
		return c.createUserEvent(), nil
	case c.fn.name == "clSetUserEventStatus":
		return c.setUserEventStatus(), nil
	case c.fn.name == "clRetainEvent":
		return c.retainEvent(), nil
	case c.fn.name == "clReleaseEvent":
		return c.releaseEvent(), nil
	case strings.HasPrefix(c.fn.name, "clEnqueue"):
		return c.enqueueCounted(), nil
	}
	return invoke(c.address, &c.args), nil
}

func (c *call) runGuarded() uintptr {
	if c.fn.lists && c.callbackID == 0 { // not with a callback, which might list too and so deadlock
		listing.Lock()
		defer listing.Unlock()
	}
	c.prepareForPrintf()
	defer guardSignals()()
	return invoke(c.address, &c.args)
}

// status runs a function that returns a status.
func (c *call) status() error {
	result, err := c.run()
	if err != nil {
		return err
	}
	return c.conclude(Error(int32(result)))
}

// create runs a function that returns an object and has errcode_ret.
func (c *call) create(errcode *Error) (uintptr, error) {
	result, err := c.run()
	if err != nil {
		return 0, err
	}
	return result, c.conclude(*errcode)
}

// allocate runs a function that returns memory, or NULL and no error code if it fails.
func (c *call) allocate() (uintptr, error) {
	return c.runNonNull(func() error { return errors.New("the driver returned NULL") })
}

// lookUp runs a function that returns the address of another function, or NULL if there is none.
func (c *call) lookUp() (uintptr, error) {
	return c.runNonNull(func() error { return fmt.Errorf("no such function: %w", errors.ErrUnsupported) })
}

func (c *call) runNonNull(cause func() error) (uintptr, error) {
	result, err := c.run()
	if err == nil && result == 0 {
		err = c.failure(cause())
	}
	return result, err
}

func (c *call) conclude(code Error) error {
	if code != 0 {
		return c.failure(code)
	}
	if c.lending.blocks {
		if err := c.awaitCommand(); err != nil {
			return err
		}
	}
	c.callbackID, c.succeeded = 0, true
	return nil
}
