package clc

import (
	"fmt"

	"github.com/clbind/clbind/gen/internal/c/csyntax"
)

// A marker is a macro that the embedder defines in a branch, so that a check can tell whether the device took it.
// fileMarker stands before each #include that is left to the driver.
const fileMarker = csyntax.Reserved + "_includes"

func kernelMarker(name string) string  { return csyntax.Reserved + "_has_" + name }
func orderMarker(kernel string) string { return csyntax.Reserved + "_reordered_" + kernel }
func placeMarker(p place) string {
	return fmt.Sprintf("%s_at_%d_%d", csyntax.Reserved, p.route, p.line)
}

// tunablePrefix starts the name of the macro in which the runtime puts a tunable's value.
const tunablePrefix = csyntax.Reserved + "_param_"

// An empty kernel passes such a fact on to the runtime, since even a program from a binary shows its kernels.
// The runtime's ProgramSource has these names too.
const (
	absencePrefix = csyntax.Reserved + "_lacks_"
	fileKernel    = csyntax.Reserved + "_reads_files"
)
