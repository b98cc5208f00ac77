//go:build !linux && !darwin

package cl

// guardSignals has nothing to do where Go has no POSIX handlers to lose.
func guardSignals() (restore func()) { return func() {} }
