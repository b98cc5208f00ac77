//go:build linux

package drivers

import (
	"os/exec"
	"strings"
	"testing"

	"github.com/clbind/clbind/internal/testenv"
)

// The sort, the product and the filter check their own results. Oclgrind reports on stderr what
// only a GPU would get wrong: a race, a missed barrier or an access out of bounds.
func TestKernelExamples(t *testing.T) {
	forEach(t, everyDriver, func(t *testing.T, d testenv.Driver, b backend) {
		for _, example := range []struct{ name, flags, want string }{
			{"vectorsum", "", " gives [11 22 33 44]\n"},
			{"radixsort", "-n 300", "302 cl_long keys run from "},
			{"matrixproduct", "-n 9", "float32 is fastest with tile "},
			{"imagefilter", "-width 43", " filtered 43×28 pixels "},
		} {
			run := exec.CommandContext(t.Context(), buildGo(t, b, example.name, "../../examples/"+example.name, "build"), strings.Fields(example.flags)...)
			run.Dir, run.Env = t.TempDir(), append(driverEnv(t, d), "OCLGRIND_DATA_RACES=1")
			if got := testenv.Run(t, run).Prints(example.want); got.Stderr != "" {
				t.Errorf("%s: got %v", example.name, got)
			}
		}
	})
}
