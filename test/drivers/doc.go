// Package drivers tests the generated package on real OpenCL drivers, through
// both back ends, and compares its answers with those of C and of clinfo.
//
// The loader picks its drivers once in a process, so each test runs again in a
// child process for each driver and back end.
package drivers
