//go:build linux

package drivers

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/clbind/clbind/generated/cl"
	"github.com/clbind/clbind/internal/testenv"
)

const (
	routeVariable = "CLBIND_TEST_PRINTF"
	// The text has no newline, so that a line buffer would lose it too.
	printing = `kernel void k(void) { SAY("the answer is %d.", 42); }`
)

// Each route by which printf reaches a driver gets a process, whose stdout is a pipe.
func TestPrintfReachesAPipe(t *testing.T) {
	if driver != "" {
		printBy(t, os.Getenv(routeVariable))
		return
	}
	forEach(t, []testenv.Driver{testenv.Oclgrind, testenv.Intel}, func(t *testing.T, d testenv.Driver, b backend) {
		routes := []string{"source", "binary"}
		if d == testenv.Oclgrind { // which starts much faster
			routes = append(routes, "header", "options", "unseen")
		}
		dir := t.TempDir()
		for _, route := range routes {
			child := exec.CommandContext(t.Context(), testBinary(t, b), "-test.run=^TestPrintfReachesAPipe$")
			child.Dir, child.Env = dir, append(driverEnv(t, d), routeVariable+"="+route)
			// The loss of the unseen text proves that other programs keep C's buffer.
			equal(t, route+": the text shows", strings.Contains(testenv.Run(t, child).Stdout, "the answer is 42."), route != "unseen")
		}
	})
}

func printBy(t *testing.T, route string) {
	r := newRig(t)
	var program cl.Program
	switch route {
	case "source":
		program = r.build("#define SAY printf\n"+printing, "")
		check(t, os.WriteFile("binary", must(program.Binaries())[0], 0o644))
	case "binary":
		var err error
		program, _, err = cl.CreateProgramWithBinary(r.context, []cl.Device{r.device}, [][]byte{must(os.ReadFile("binary"))})
		check(t, err)
		check(t, cl.BuildProgram(owned(t, program), nil, "", nil))
	case "header":
		check(t, os.WriteFile("say.h", []byte("#define SAY printf\n"), 0o644))
		program = r.build("# include \""+must(filepath.Abs("say.h"))+"\"\n"+printing, "")
	case "options":
		program = r.build(printing, "-DSAY=printf")
	case "unseen":
		program = r.build("// No file is included.\n#define SAY prin##tf\n"+printing, "")
	}
	// A blocking read ends the command, so nothing depends on Finish.
	check(t, cl.EnqueueNDRangeKernel(r.queue, r.kernel(program), none, cl.Dim(1), none, nil, nil))
	download[int32](r, upload(r, []int32{0}))
}
