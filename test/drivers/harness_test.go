//go:build linux

package drivers

import (
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/clbind/clbind/internal/testenv"
)

// backend is a way for the generated package to call C.
type backend string

const (
	withCgo    backend = "cgo"
	withPurego backend = "purego"
)

var backends = []backend{withCgo, withPurego}

// env returns the environment entry that makes the go command build this back end.
func (b backend) env() string {
	if b == withCgo {
		return "CGO_ENABLED=1"
	}
	return "CGO_ENABLED=0"
}

var (
	everyDriver  = []testenv.Driver{testenv.PoCL, testenv.Oclgrind, testenv.Intel}
	poclAndIntel = []testenv.Driver{testenv.PoCL, testenv.Intel}
	onlyPoCL     = []testenv.Driver{testenv.PoCL}
	onlyOclgrind = []testenv.Driver{testenv.Oclgrind}
	onlyIntel    = []testenv.Driver{testenv.Intel}

	// launchDrivers are all that can run a kernel, and threadSafeDrivers those that many goroutines may call.
	launchDrivers     = append([]testenv.Driver{testenv.Oclgrind}, threadSafeDrivers...)
	threadSafeDrivers = []testenv.Driver{testenv.PoCL, testenv.PoCL7, testenv.Intel, testenv.Rusticl}
)

const (
	driverVariable = "CLBIND_TEST_DRIVER"
	workVariable   = "CLBIND_TEST_WORK"
)

var (
	// driver is the one that this process tests. It is empty in the parent.
	driver = testenv.Driver(os.Getenv(driverVariable))
	// workDir holds what the parent builds for its children.
	workDir = os.Getenv(workVariable)
)

func TestMain(m *testing.M) {
	if driver == "" {
		var err error
		if workDir, err = os.MkdirTemp("", "clbind-drivers"); err != nil {
			log.Fatal(err)
		}
		defer os.RemoveAll(workDir)
	}
	m.Run()
}

// inChild reports whether this process is the one to do the test's work. In the
// parent it starts a child for each driver and back end, and returns false.
func inChild(t *testing.T, drivers []testenv.Driver) bool {
	t.Helper()
	return inChildren(t, drivers, 1)
}

// inChildren is inChild for a fault that shows only in some runs. The quick suite makes one.
func inChildren(t *testing.T, drivers []testenv.Driver, runs int) bool {
	t.Helper()
	if driver != "" {
		return true
	}
	if !testenv.All() {
		runs = 1
	}
	test := t.Name()
	forEach(t, drivers, func(t *testing.T, d testenv.Driver, b backend) {
		var failures int
		var shown testenv.Outcome
		for range runs {
			child := exec.CommandContext(t.Context(), testBinary(t, b), "-test.run=^"+test+"$", "-test.v", "-test.timeout=3m")
			child.Env = driverEnv(t, d)
			outcome := testenv.Try(t, child)
			if outcome.Code == 0 && strings.Contains(outcome.Stdout, "--- SKIP: "+test+" ") {
				t.Skip(outcome)
			}
			if outcome.Code != 0 || !strings.Contains(outcome.Stdout, "--- PASS: "+test+" ") {
				failures++
				shown = outcome
			} else if failures == 0 {
				shown = outcome
			}
		}
		t.Log(shown)
		if failures > 0 {
			t.Errorf("%d of %d runs failed", failures, runs)
		}
	})
	return false
}

func forEach(t *testing.T, drivers []testenv.Driver, test func(*testing.T, testenv.Driver, backend)) {
	t.Parallel()
	for _, d := range drivers {
		for _, b := range backends {
			t.Run(string(d)+"/"+string(b), func(t *testing.T) {
				t.Parallel()
				d.Env(t) // skips before anything is built
				if b != ownBackend {
					testenv.Exhaustive(t)
				}
				test(t, d, b)
			})
		}
	}
}

func driverEnv(t *testing.T, d testenv.Driver) []string {
	return append(append(os.Environ(), d.Environ(t)...),
		driverVariable+"="+string(d), workVariable+"="+workDir, "CLBIND_LIBRARY=",
		"POCL_CACHE_DIR="+filepath.Join(workDir, "pocl"),
		"POCL_MEMORY_LIMIT=1", // or PoCL's sizes follow the machine's memory
	)
}

// testBinary returns these tests, built for a back end.
func testBinary(t *testing.T, b backend) string {
	t.Helper()
	if b == ownBackend {
		return must(os.Executable())
	}
	return buildGo(t, b, "drivers", ".", "test", "-c", "-vet=off")
}

// buildGo builds a package for a back end, whatever GOFLAGS says.
func buildGo(t *testing.T, b backend, name, pkg string, command ...string) string {
	t.Helper()
	if b == withCgo {
		testenv.Tool(t, "cc")
	}
	return buildOnce(t, name+"-"+string(b), func(path string) *exec.Cmd {
		build := exec.Command("go", append(command, "-buildvcs=false", "-tags=", "-race=false", "-o", path, pkg)...)
		build.Env = append(os.Environ(), b.env())
		return build
	})
}

var building sync.Mutex

// buildOnce returns the path of a file in workDir, and makes it on first use.
func buildOnce(t *testing.T, name string, command func(path string) *exec.Cmd) string {
	t.Helper()
	path := filepath.Join(workDir, name)
	if driver != "" {
		return path
	}
	building.Lock()
	defer building.Unlock()
	if _, err := os.Stat(path); err != nil {
		testenv.Run(t, command(path))
	}
	return path
}

// compileC builds testdata/NAME.c against the pinned headers and the loader.
// The source may include "generated.h", which holds the given text.
func compileC(t *testing.T, name, generated string, flags ...string) string {
	t.Helper()
	cc, include := testenv.Tool(t, "cc"), filepath.Dir(testenv.PinnedHeaders(t))
	source := filepath.Join("testdata", name+".c")
	must(os.Stat(source)) // tells the test cache of the file
	testenv.PoCL.Env(t)   // where there is a driver, there is a loader
	return buildOnce(t, name, func(path string) *exec.Cmd {
		dir := must(os.MkdirTemp(workDir, name))
		check(t, os.WriteFile(filepath.Join(dir, "generated.h"), []byte(generated), 0o644))
		return exec.Command(cc, append(flags, "-DCL_TARGET_OPENCL_VERSION="+targetVersion(), "-I", include, "-I", dir,
			"-o", path, source, "-l:libOpenCL.so.1")...)
	})
}
