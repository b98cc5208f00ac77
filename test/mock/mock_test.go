// Package mock_test runs the generated package against a driver that bends the
// specification on request. The driver's source says what each variable does.
package mock_test

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"regexp"
	"runtime"
	"strings"
	"testing"

	"github.com/clbind/clbind/generated/cl"
	"github.com/clbind/clbind/internal/mockdriver"
	"github.com/clbind/clbind/internal/testenv"
)

const (
	// librariesVariable lets child processes share the compiled drivers.
	librariesVariable = "CLBIND_TEST_MOCKS"
	childVariable     = "CLBIND_TEST_CHILD"
)

// raceEnabled says that allocations cannot be counted: pools drop entries at random.
var raceEnabled bool

func TestMain(m *testing.M) {
	if os.Getenv(librariesVariable) == "" {
		dir, err := os.MkdirTemp("", "clbind-mock")
		if err != nil {
			panic(err)
		}
		defer os.RemoveAll(dir)
		os.Setenv(librariesVariable, dir)
	}
	m.Run()
}

// library returns the path of a variant of the mock driver.
func library(t *testing.T, macros ...string) string {
	t.Helper()
	path := filepath.Join(os.Getenv(librariesVariable), "libmock"+strings.Join(macros, "-")+".so")
	if _, err := os.Stat(path); err != nil {
		mockdriver.Host(true).Driver(t, path, macros...)
	}
	return path
}

// inChild runs the test's body in a new process, which has loaded no library yet.
func inChild(t *testing.T, body func(), env ...string) {
	t.Helper()
	if os.Getenv(childVariable) == t.Name() {
		body()
		return
	}
	library(t) // so that a missing compiler skips the test here
	pattern := "^" + strings.ReplaceAll(regexp.QuoteMeta(t.Name()), "/", "$/^") + "$"
	cmd := exec.Command(os.Args[0], "-test.v", "-test.timeout=2m", "-test.run="+pattern)
	cmd.Env = append(os.Environ(), childVariable+"="+t.Name(), "CLBIND_LIBRARY=", "GORACE=atexit_sleep_ms=0")
	cmd.Env = append(cmd.Env, env...)
	if output := testenv.Run(t, cmd).Stdout; !strings.Contains(output, "--- PASS: "+t.Name()+" ") {
		t.Fatalf("the child did not run the test:\n%s", output)
	}
}

// driver is the loaded mock, with objects on its first platform.
type driver struct {
	t        *testing.T
	platform cl.Platform
	device   cl.Device
	context  cl.Context
	queue    cl.CommandQueue
}

// newDriver loads the mock, and starts it from no variables and no replies.
func newDriver(t *testing.T, macros ...string) driver {
	t.Helper()
	succeed(t, cl.Load(library(t, macros...)))
	d := driver{t: t}
	// The package tends a queue until its commands have ended, and those calls would count for this test.
	d.command("settle")
	d.await("queues", func(references int) bool { return references <= 0 })
	d.command("reset")
	d.platform = must(cl.Platforms())[0]
	d.device = must(d.platform.Devices(cl.DEVICE_TYPE_ALL))[0]
	d.context = must(cl.CreateContext(nil, []cl.Device{d.device}, nil))
	d.queue = must(cl.CreateCommandQueue(d.context, d.device, 0))
	d.command("reset")
	return d
}

func (d driver) command(format string, args ...any) int {
	return int(must(cl.GetExtensionFunctionAddress("mock "+fmt.Sprintf(format, args...)))) - 1
}

func (d driver) get(name string) int { return d.command("get %s", name) }

func (d driver) set(name string, value int64) { d.command("set %s %d", name, value) }

// enable sets each of the variables in a list that spaces separate.
func (d driver) enable(names string) {
	for name := range strings.FieldsSeq(names) {
		d.set(name, 1)
	}
}

func (d driver) fail(function string, code cl.Error) { d.set(function+".status", int64(code)) }

func (d driver) program() cl.Program {
	return must(cl.CreateProgramWithSource(d.context, []string{"kernel void k() {}"}))
}

func (d driver) kernel() cl.Kernel { return must(cl.CreateKernel(d.program(), "k")) }

func (d driver) buffer() cl.Mem { return must(cl.CreateBuffer(d.context, 0, 4096, nil)) }

func (d driver) wantVariable(name string, want int) {
	d.t.Helper()
	if got := d.get(name); got != want {
		d.t.Errorf("the driver's %s = %d, want %d", name, got, want)
	}
}

func reply[P cl.Integral, B string | []byte](d driver, param P, data B) {
	d.command("reply %d %x", uint32(param), data)
}

// must is for steps that only prepare a test.
func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func errorOf[T any](_ T, err error) error { return err }

func succeed(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// gives returns a check of a call's results.
func gives[T any](t *testing.T, want T) func(T, error) {
	return func(got T, err error) {
		t.Helper()
		if err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("got %.200s, %v; want %.200s", fmt.Sprintf("%#v", got), err, fmt.Sprintf("%#v", want))
		}
	}
}

// wantError checks that err matches target, unless that is nil, and says each phrase.
func wantError(t *testing.T, err, target error, phrases ...string) {
	t.Helper()
	if err == nil || target != nil && !errors.Is(err, target) {
		t.Errorf("got error %v, want one that matches %v", err, target)
		return
	}
	for _, phrase := range phrases {
		if !strings.Contains(err.Error(), phrase) {
			t.Errorf("error %q does not say %q", err, phrase)
		}
	}
}

func wantSizeError(t *testing.T, err error, query string, want cl.SizeError) {
	t.Helper()
	var got *cl.SizeError
	if !errors.As(err, &got) || *got != want {
		t.Errorf("got error %v, want %v", err, &want)
	}
	wantError(t, err, nil, query, fmt.Sprintf(" %d bytes", want.Got), fmt.Sprintf(" %d", want.Want))
}

// collect runs the collector often enough to empty pools and to run finalizers.
func collect() {
	for range 4 {
		runtime.GC()
		runtime.Gosched()
	}
}
