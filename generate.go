// Package clbind is the root of a generator of Go bindings for OpenCL. It has no
// API of its own.
//
// The binding is package [github.com/clbind/clbind/generated/cl]. The
// command [github.com/clbind/clbind/cmd/clbind] generates it from the
// Khronos headers and reports what a header update changes, through package
// [github.com/clbind/clbind/gen].
package clbind

//go:generate go tool clbind generate --headers spec/CL --allow-missing-headers --manifest spec/opencl.api --out generated/cl
//go:generate go run ./internal/copyexamples generated/cl/example_test.go
