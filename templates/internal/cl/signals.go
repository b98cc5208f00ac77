//go:build linux || darwin

package cl

import (
	"sync"
	"syscall"
)

// signalAction is a sigaction of the system. Only its first word, the handler, is read.
type signalAction [8]uintptr

// The handlers that mean "default" and "ignore" are 0 and 1.
func (a *signalAction) isFunction() bool { return a[0] > 1 }

// signalGuard holds the handlers from before the oldest guarded call in progress.
var signalGuard struct {
	sync.Mutex
	calls int
	saved [32]signalAction
}

// guardSignals returns a function that puts back the signal handlers that a
// driver has replaced since. The LLVM inside PoCL and others takes over most of
// them, after which a nil dereference or SIGINT kills a Go program.
func guardSignals() (restore func()) {
	signalGuard.Lock()
	defer signalGuard.Unlock()
	if signalGuard.calls++; signalGuard.calls == 1 {
		for signal := 1; signal < len(signalGuard.saved); signal++ {
			sigaction(signal, nil, &signalGuard.saved[signal])
		}
	}
	return restoreSignals
}

func restoreSignals() {
	signalGuard.Lock()
	defer signalGuard.Unlock()
	signalGuard.calls--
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
