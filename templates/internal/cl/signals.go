//go:build linux || darwin || freebsd

package cl

import (
	"sync"
	"syscall"
	"time"
)

// signalAction is a sigaction of the system. Only its first word, the handler, is read.
type signalAction [8]uintptr

// The handlers that mean "default" and "ignore" are 0 and 1.
func (a *signalAction) isFunction() bool { return a[0] > 1 }

// signalGuard holds the handlers from before the oldest guarded call in progress.
var signalGuard struct {
	sync.Mutex
	calls  int
	saved  [32]signalAction
	patrol *time.Timer // runs while there are calls
}

// patrolInterval is how long a driver's handlers may stay in place during a call.
const patrolInterval = time.Millisecond

// guardSignals puts back the signal handlers that a driver replaces, until the
// function that it returns is called. The LLVM inside PoCL and others takes over
// most of them, after which a nil dereference or SIGINT kills a Go program.
func guardSignals() (end func()) {
	signalGuard.Lock()
	defer signalGuard.Unlock()
	if signalGuard.calls++; signalGuard.calls == 1 {
		for signal := 1; signal < len(signalGuard.saved); signal++ {
			sigaction(signal, nil, &signalGuard.saved[signal])
		}
		signalGuard.patrol = time.AfterFunc(patrolInterval, patrolSignals)
	}
	return endSignalGuard
}

// patrolSignals does not wait for the call to return, because a build can take seconds.
func patrolSignals() {
	signalGuard.Lock()
	defer signalGuard.Unlock()
	if signalGuard.calls > 0 {
		restoreSignals()
		signalGuard.patrol.Reset(patrolInterval)
	}
}

func endSignalGuard() {
	signalGuard.Lock()
	defer signalGuard.Unlock()
	if signalGuard.calls--; signalGuard.calls == 0 {
		signalGuard.patrol.Stop()
	}
	restoreSignals()
}

// restoreSignals needs signalGuard to be locked.
func restoreSignals() {
	goHandler := signalGuard.saved[syscall.SIGURG][0]
	current := new(signalAction)
	for signal := 1; signal < len(signalGuard.saved); signal++ {
		// CPU drivers need SIGFPE to survive a kernel that divides by zero. Go checks before it divides.
		if signal == int(syscall.SIGFPE) {
			continue
		}
		*current = signalAction{}
		sigaction(signal, nil, current)
		// Any change that signal.Notify or signal.Ignore made in the meantime is kept.
		if saved := &signalGuard.saved[signal]; current.isFunction() && current[0] != saved[0] && current[0] != goHandler {
			sigaction(signal, saved, nil)
		}
	}
}
