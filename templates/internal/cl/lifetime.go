package cl

import "sync/atomic"

// sharedLifetime lets one goroutine release an object while others use it. Nobody waits:
// whoever is the last to be done with a released object destroys it.
type sharedLifetime struct {
	state       atomic.Int32
	ifForgotten *tether
}

// The state is a sum of these.
const lifetimeEnded, lifetimeUser = 1, 2

// enter begins a use, unless the object has been released.
func (l *sharedLifetime) enter() bool {
	for state := l.state.Load(); state&lifetimeEnded == 0; state = l.state.Load() {
		if l.state.CompareAndSwap(state, state+lifetimeUser) {
			return true
		}
	}
	return false
}

// share begins a use for someone who has one already, so it works after a release too.
func (l *sharedLifetime) share() { l.state.Add(lifetimeUser) }

// leave ends a use.
func (l *sharedLifetime) leave() (mustDestroy bool) {
	return l.state.Add(-lifetimeUser) == lifetimeEnded
}

// end marks the object as released.
func (l *sharedLifetime) end() (mustDestroy bool) {
	l.leaveToProgram()
	return l.state.Or(lifetimeEnded) == 0
}

func (l *sharedLifetime) hasEnded() bool { return l.state.Load()&lifetimeEnded != 0 }
