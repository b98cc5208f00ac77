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

// unpromised lists the probes that work on a driver although it says that it lacks what they need.
// A module cannot count on those, so needs is right to refuse them.
var unpromised = map[testenv.Driver][]string{}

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
			checkAgreement(sh, "device.json", sh.Run(probe).Stdout, unpromised[driver])
		})
	}
}

// checkAgreement checks that a probe fails if, and only if, needs says that the device lacks something at its place.
func checkAgreement(sh testuser.Shell, deviceFile, outcomes string, unpromised []string) {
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
		if wantsToWork := lacks == "" || slices.Contains(unpromised, title); wantsToWork != (outcome == "ok") {
			sh.T.Error(message)
		} else {
			sh.T.Log(message)
		}
	}
}
