package needs_test

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/clbind/clbind/internal/testenv"
	"github.com/clbind/clbind/internal/testuser"
)

var elsewhere = flag.String("elsewhere", "", "keep clquery and probe in this absolute `folder`, for another machine, "+
	"and judge the device.json and probe.txt in it once they have printed those")

// exceptions are the probes on which a driver does not do what it says of itself. All but the last
// work although the driver denies having what they need, so a module cannot count on them.
var exceptions = map[testenv.Driver][]string{
	testenv.Rusticl: {"a queue on the device", "OpenCL C 2.0"},
	testenv.Clover: {
		"a marker", "a queue with properties", "a queue on the device", "a buffer with properties",
		"half in memory", // its compiler crashes on vload_half
	},
}

func TestDeviceAgreesWithDrivers(t *testing.T) {
	sh := newModule(t, testuser.NewShell(t).Tree(testenv.Root("test", "needs", "testdata", "probe")))
	programs := t.TempDir()
	if *elsewhere != "" {
		programs = *elsewhere
	}
	clquery, probe := filepath.Join(programs, "clquery"), filepath.Join(programs, "probe")
	sh.Run(clbind, "kernels")
	sh.Run("go", "build", "-o", probe)
	sh.In(testenv.Root()).Run("go", "build", "-o", clquery, "./cmd/clquery")
	if *elsewhere != "" {
		outcomes, err := os.ReadFile(filepath.Join(programs, "probe.txt"))
		if err != nil {
			t.Skipf("now run `./clquery --json >device.json; ./probe >probe.txt` in a copy of %s, and bring both files back", programs)
		}
		checkAgreement(sh, filepath.Join(programs, "device.json"), string(outcomes), nil)
		return
	}
	for _, driver := range []testenv.Driver{testenv.PoCL, testenv.Intel, testenv.Rusticl, testenv.Clover} {
		t.Run(string(driver), func(t *testing.T) {
			sh := sh.With(driver.Environ(t)...).With("POCL_CACHE_DIR=" + t.TempDir())
			sh.T = t
			sh.Write("device.json", sh.Run(clquery, "--json").Stdout)
			checkAgreement(sh, "device.json", sh.Run(probe).Stdout, exceptions[driver])
		})
	}
}

// checkAgreement checks that a probe fails if, and only if, needs says that the device lacks something at its place.
func checkAgreement(sh testuser.Shell, deviceFile, outcomes string, exceptions []string) {
	name, outcomes, _ := strings.Cut(outcomes, "\n")
	lacking := map[string]string{}
	for _, device := range parse(sh, sh.Try(clbind, "needs", "--device", deviceFile, "--format", "json").Exits(1)).Devices {
		for _, u := range device.Lacks {
			if device.Name == name {
				lacking[u.File], lacking[u.Name], lacking[fmt.Sprint(u.File, ":", u.Line)] = u.Origin, u.Origin, u.Origin
			}
		}
	}
	if !strings.Contains(outcomes, "a buffer\tok\n") {
		sh.T.Fatalf("not even a buffer works on %s:\n%s", name, outcomes)
	}
	for line := range strings.Lines(outcomes) {
		cells := strings.SplitN(strings.TrimSpace(line), "\t", 3)
		lacks, title, outcome := lacking[cells[0]], cells[1], cells[2]
		message := fmt.Sprintf("%s: needs says that the device lacks %q, and the probe gives: %s", title, lacks, outcome)
		if agrees := (lacks == "") == (outcome == "ok"); agrees == slices.Contains(exceptions, title) {
			sh.T.Error(message)
		} else {
			sh.T.Log(message)
		}
	}
}
