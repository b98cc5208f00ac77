//go:build !linux && !darwin && !freebsd

package cl

// guardSignals has nothing to do on Windows, which has no such handlers, or without a back end.
func guardSignals() (restore func()) { return func() {} }
