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

func TestNotifiedSignalsStillArrive(t *testing.T) {
	if !inChild(t, everyDriver) {
		return
	}
	// SIGUSR1 goes first: LLVM swallows it, but gives up all its handlers at a SIGINT.
	signals := []os.Signal{syscall.SIGUSR1, os.Interrupt}
	arrived := make(chan os.Signal, 1)
	signal.Notify(arrived, signals...)
	r := newRig(t)
	r.wantDoubling(r.build(doubling, "-DUNCACHED="+string(ownBackend)))
	for _, sent := range signals {
		check(t, must(os.FindProcess(os.Getpid())).Signal(sent))
		eventually(t, sent.String()+" arrives", func() bool { return len(arrived) == 1 })
		equal(t, "the signal", <-arrived, sent)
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
