package cl

import (
	"errors"
	"testing"
)

// replace sets a variable until the test ends.
func replace[T any](t *testing.T, variable *T, value T) {
	old := *variable
	*variable = value
	t.Cleanup(func() { *variable = old })
}

func panics(f func()) (panicked bool) {
	defer func() { panicked = recover() != nil }()
	f()
	return false
}

// testCall returns a call to add arguments to, which is never run.
func testCall(t *testing.T) *call {
	c := newCall(&function{name: "clTest"}, 0, nil)
	t.Cleanup(c.end)
	return c
}

// lastList returns the list that a call's last argument points to.
func lastList[T any](c *call, length int) []T {
	return foreignList[T](c.args.words[c.args.count-1], uintptr(length))
}

func wantCode(t *testing.T, err error, code Error) {
	t.Helper()
	if !errors.Is(err, code) {
		t.Errorf("got %v, want %v", err, code)
	}
}
