//go:build linux

package drivers

import (
	"os"
	"os/signal"
	"runtime"
	"sync"
	"sync/atomic"
	"syscall"
	"testing"

	"github.com/clbind/clbind/generated/cl"
)

// The LLVM inside a driver replaces the signal handlers that Go relies on.

func TestNilDereferencesStayRecoverable(t *testing.T) {
	if !inChildren(t, onlyPoCL, 60) {
		return
	}
	const goroutines, rounds = 8, 200
	newRig(t).build(doubling, "")

	var recovered atomic.Int64
	var group sync.WaitGroup
	start := make(chan struct{})
	for range goroutines {
		group.Go(func() {
			<-start
			for range rounds {
				if panicsOnLoad(nil) {
					recovered.Add(1)
				}
			}
		})
	}
	close(start)
	group.Wait()
	equal(t, "recovered panics", recovered.Load(), goroutines*rounds)
}

//go:noinline
func panicsOnLoad(p *int) (panicked bool) {
	defer func() { _, panicked = recover().(runtime.Error) }()
	return *p != 0
}

func TestInterruptsStillArrive(t *testing.T) {
	if !inChild(t, everyDriver) {
		return
	}
	interrupts := make(chan os.Signal, 1)
	signal.Notify(interrupts, os.Interrupt)
	r := newRig(t)
	r.wantDoubling(r.build(doubling, "-DUNCACHED="+string(ownBackend)))
	for range 2 {
		check(t, syscall.Kill(os.Getpid(), syscall.SIGINT))
		eventually(t, "SIGINT arrives", func() bool { return len(interrupts) == 1 })
		<-interrupts
	}
}

func TestKernelMayDivideByZero(t *testing.T) {
	if !inChild(t, onlyPoCL) {
		return
	}
	r := newRig(t)
	kernel := r.kernel(r.build(`kernel void k(global int *v) { v[0] /= v[1]; v[2] = 1; }`, ""))
	values := upload(r, []int32{7, 0, 0})
	check(t, cl.SetKernelArg(kernel, 0, values))
	r.launch(kernel, cl.Dim(1), none)
	equal(t, "the store after the division", download[int32](r, values)[2], 1)
}
