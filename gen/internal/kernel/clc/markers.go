package clc

import "github.com/clbind/clbind/gen/internal/c/csyntax"

// An empty kernel tells the runtime that the device took a branch, since a kernel is
// what even a program from a binary shows. The runtime's ProgramSource has these names too.
const (
	absencePrefix = csyntax.Reserved + "_lacks_"
	fileKernel    = csyntax.Reserved + "_reads_files"
)

// fileMarker is defined before each #include that is left to the driver.
const fileMarker = csyntax.Reserved + "_includes"

// markAbsent writes what stands in the place of a kernel that a condition has left out. The
// first declaration conflicts with any kernel of the name, but not with a built-in function.
func (c *checker) markAbsent(name string) {
	c.printf("char %s(void);\n__kernel void %s%[1]s(void) {}", name, absencePrefix)
}

// markFiles lets the cache know whether the driver has read a file.
func (c *checker) markFiles(conditional map[string]bool) {
	if conditional[fileMarker] {
		c.printf("#ifdef %s\n__kernel void %s(void) {}\n#endif", fileMarker, fileKernel)
	}
}
