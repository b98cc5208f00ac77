// Package mockdriver builds the mock OpenCL driver, and builds and runs Go
// programs against it for any target that the tests cover.
package mockdriver

import (
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/clbind/clbind/internal/testenv"
)

// Target is one way to build Go code.
type Target struct {
	OS, Arch string
	Cgo      bool
	Tag      string
}

// Host returns the target of this machine.
func Host(cgo bool) Target { return Target{OS: runtime.GOOS, Arch: runtime.GOARCH, Cgo: cgo} }

// String returns a name that suits a subtest.
func (t Target) String() string {
	name := t.OS + "-" + t.Arch + "-nocgo"
	if t.Cgo {
		name = t.OS + "-" + t.Arch + "-cgo"
	}
	return strings.TrimSuffix(name+"-"+t.Tag, "-")
}

// IsHost reports whether the target needs no cross compiler.
func (t Target) IsHost() bool { return t.OS == runtime.GOOS && t.Arch == runtime.GOARCH }

// crossTools are the GNU triple and the emulator of each foreign target that can run.
var crossTools = map[string]struct{ triple, emulator string }{
	"linux/386":     {"i686-linux-gnu", "qemu-i386"},
	"linux/arm":     {"arm-linux-gnueabihf", "qemu-arm"},
	"linux/arm64":   {"aarch64-linux-gnu", "qemu-aarch64"},
	"linux/riscv64": {"riscv64-linux-gnu", "qemu-riscv64"},
	"linux/amd64":   {"x86_64-linux-gnu", "qemu-x86_64"},
	"windows/amd64": {"x86_64-w64-mingw32", "wine"},
}

// Runnable returns the targets whose programs the tests run, with and without cgo.
func Runnable() []Target {
	var targets []Target
	for _, t := range []Target{
		{OS: "linux", Arch: "amd64"}, {OS: "linux", Arch: "386"}, {OS: "linux", Arch: "arm64"},
		{OS: "linux", Arch: "arm"}, {OS: "linux", Arch: "riscv64"}, {OS: "windows", Arch: "amd64"},
	} {
		targets = append(targets, t, Target{OS: t.OS, Arch: t.Arch, Cgo: true})
	}
	return targets
}

// SkipIfQuick leaves the test of a foreign target to `make test-all`.
func (t Target) SkipIfQuick(tb testing.TB) {
	tb.Helper()
	if !t.IsHost() {
		testenv.Exhaustive(tb)
	}
}

// CC returns the target's C compiler.
func (t Target) CC(tb testing.TB) string {
	tb.Helper()
	if t.IsHost() {
		return testenv.Tool(tb, "gcc")
	}
	return testenv.Tool(tb, crossTools[t.OS+"/"+t.Arch].triple+"-gcc")
}

// Go returns a go subcommand for the target, to run in dir.
func (t Target) Go(tb testing.TB, dir, subcommand string, args ...string) *exec.Cmd {
	tb.Helper()
	flags := []string{subcommand, "-tags=" + t.Tag, "-gcflags=std=" + t.libraryFlags()}
	if t.OS == "freebsd" && !t.Cgo {
		flags = append(flags, "-gcflags=github.com/ebitengine/purego/internal/fakecgo=-std") // as docs/targets.md says
	}
	cmd := exec.Command("go", append(flags, args...)...)
	cmd.Dir = dir
	// The compiler is faster when it collects garbage less often.
	cmd.Env = append(os.Environ(), "GOGC=400", "GOOS="+t.OS, "GOARCH="+t.Arch, "GOWORK=off", "CGO_ENABLED=0")
	if t.Cgo {
		cmd.Env = append(cmd.Env, "CGO_ENABLED=1")
		// Left alone, the host's compiler shares the build cache with other builds.
		if cc := t.CC(tb); !t.IsHost() {
			cmd.Env = append(cmd.Env, "CC="+cc)
		}
	}
	return cmd
}

// libraryFlags are the compiler's flags for the standard library, which takes most of a build's time.
func (t Target) libraryFlags() string {
	if t.IsHost() {
		return "" // as in every other build, so the cache has it
	}
	if _, runs := crossTools[t.OS+"/"+t.Arch]; runs {
		return "-dwarf=false"
	}
	return "-dwarf=false -N -l" // code that never runs need not be optimized
}

// dynamicLinkers are Debian's, where Go's own linker names another.
var dynamicLinkers = map[string]string{"arm": "/lib/ld-linux-armhf.so.3", "riscv64": "/lib/ld-linux-riscv64-lp64d.so.1"}

// Program builds the main package in dir and returns the executable.
func (t Target) Program(tb testing.TB, dir string, flags ...string) string {
	tb.Helper()
	program := filepath.Join(tb.TempDir(), "program.exe")
	ldflags := "-ldflags=-w"
	if linker, ok := dynamicLinkers[t.Arch]; ok && !t.Cgo {
		ldflags += " -I " + linker
	}
	testenv.Run(tb, t.Go(tb, dir, "build", append([]string{"-o", program, ldflags}, flags...)...))
	return program
}

// Run runs a program of the target with the given OpenCL library, and returns what it printed.
func (t Target) Run(tb testing.TB, program, library string) string {
	tb.Helper()
	return t.RunIn(tb, tb.TempDir(), program, library)
}

// RunIn is Run with a chosen working directory.
func (t Target) RunIn(tb testing.TB, dir, program, library string) string {
	tb.Helper()
	cmd := t.command(tb, program)
	cmd.Dir = dir
	cmd.Env = append(cmd.Environ(), "CLBIND_LIBRARY="+library)
	return strings.ReplaceAll(testenv.Run(tb, cmd).Stdout, "\r\n", "\n")
}

func (t Target) command(tb testing.TB, program string) *exec.Cmd {
	tb.Helper()
	if t.IsHost() {
		return exec.Command(program)
	}
	if t.OS == "windows" {
		return t.wineCommand(tb, program)
	}
	tools := crossTools[t.OS+"/"+t.Arch]
	root := testenv.Path(tb, "the C library for "+tools.triple, "/usr/"+tools.triple)
	libraries := filepath.Join(root, "lib")
	if linker := filepath.Join(libraries, "ld-linux.so.2"); t.Arch == "386" && exec.Command(linker, "--version").Run() == nil {
		return exec.Command(linker, "--library-path", libraries, program)
	}
	return exec.Command(testenv.Tool(tb, tools.emulator), "-L", root, "-E", "LD_LIBRARY_PATH="+libraries, program)
}
