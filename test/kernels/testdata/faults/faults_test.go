package gpu

import (
	"os"
	"os/exec"
	"syscall"
	"testing"

	"github.com/clbind/clbind/generated/cl"
)

func TestSound(t *testing.T) { store(t, 0) }

func TestPastTheEnd(t *testing.T) { store(t, 4) }

func TestRace(t *testing.T) {
	program, queue, values := setUp(t)
	check(program.Race(queue, cl.Launch{Global: cl.Dim(2)}, values))
	check(cl.Finish(queue))
}

// The child's output is dropped, and a later context opens Oclgrind's log anew.
func TestChild(t *testing.T) {
	check(exec.Command(os.Args[0], "-test.run=TestPastTheEnd").Run())
	store(t, 0)
}

func TestCrash(t *testing.T) {
	store(t, 4)
	check(syscall.Kill(os.Getpid(), syscall.SIGKILL))
}

func TestOtherLibrary(t *testing.T) { _ = cl.Load(os.Getenv("LIBRARY")) }

func TestOtherDevice(t *testing.T) {
	t.Setenv("CLBIND_DEVICE", "pthread")
	if _, err := cl.DefaultDevice(); err != nil {
		t.Skip(err)
	}
}

func store(t *testing.T, at int32) {
	program, queue, values := setUp(t)
	check(program.Store(queue, cl.Launch{Global: cl.Dim(4)}, values, at))
	check(cl.Finish(queue))
}

func setUp(t *testing.T) (*Faults, cl.CommandQueue, *cl.Buffer[int32]) {
	t.Chdir(t.TempDir())
	device := must(cl.DefaultDevice())
	context := must(cl.CreateContext(nil, []cl.Device{device}, nil))
	program := must(BuildFaults(context, cl.BuildConfig{CacheDir: os.Getenv("CACHE")}))
	return program, must(cl.CreateCommandQueue(context, device, 0)), must(cl.NewBuffer[int32](context, cl.MEM_READ_WRITE, 4))
}

func check(err error) {
	if err != nil {
		panic(err)
	}
}

func must[T any](value T, err error) T {
	check(err)
	return value
}
