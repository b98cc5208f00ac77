package kernels_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/clbind/clbind/internal/testenv"
	"github.com/clbind/clbind/internal/testuser"
)

func TestKernelsUnderOclgrind(t *testing.T) {
	pocl, cache := testenv.PoCL.Env(t), t.TempDir()
	testenv.Oclgrind.Env(t)
	sh := newModule(t, testdata(t, "faults")).With(pocl, "CACHE="+cache, "CLBIND_DEVICE=pthread", "CLBIND_LIBRARY=/absent.so")
	sh.Write("go.mod", strings.Replace(sh.Read(testenv.Root("go.mod")), "module "+module, "module example.com/user", 1)+
		fmt.Sprintf("\nrequire %s v0.0.0\n\nreplace %[1]s => %q\n", module, testenv.Root()))
	sh.Write("plain/plain_test.go", "package plain\n\nimport \"testing\"\n\nfunc TestSound(*testing.T) {}\n")
	kernels(sh, "faults.cl").Exits(0)
	sh.Check(os.RemoveAll(sh.Path("inc")))
	sh.Write("faults.cl", "")

	const pastTheEnd = "inc/put.h:7:13: values[at] = 7; // in the include"
	goTest := func(name string) testuser.Outcome {
		return sh.Try("go", "test", "-vet=off", "-exec", "go tool clbind oclgrind", "-run", name, "./...")
	}
	goTest("TestSound").Exits(0).Prints("ok  \texample.com/user\t", "ok  \texample.com/user/plain\t")
	goTest("TestPastTheEnd").Exits(1).Prints("Invalid write", pastTheEnd, "4 reports (repeats left out: 3)")

	sh.Run("go", "test", "-vet=off", "-c", "-o", "tests")
	run := func(sh testuser.Shell, name string) testuser.Outcome {
		return sh.Try(clbind, "oclgrind", sh.Path("tests"), "-test.run", name)
	}
	run(sh, "TestRace").Exits(1).Says("data race", "faults.cl:8:12: values[0] = get_global_id(0); // in the main file")
	run(sh, "TestChild").Exits(1).Prints("PASS").Says(pastTheEnd)
	run(sh, "TestCrash").Exits(137).Says(pastTheEnd, "killed")
	run(sh, "TestOtherDevice").Exits(2).Says("could not check", "CLBIND_DEVICE")
	run(sh.With("LIBRARY=/absent.so"), "TestOtherLibrary").Exits(2).Says("could not check", "/absent.so")
	loaders, _ := filepath.Glob("/usr/lib/*/libOpenCL.so.1")
	run(sh.With("LIBRARY="+testenv.Path(t, "the loader", loaders...)), "TestOtherLibrary").Exits(2).Says("without Oclgrind")
	sh.Holds(cache, nil)
}

func TestOclgrindPassesThingsThrough(t *testing.T) {
	sh := newShell(t, nil)
	sh.Try(clbind, "oclgrind").Exits(2).Says("usage: clbind oclgrind PROGRAM")
	sh.With("PATH=").Try(clbind, "oclgrind", clbind).Exits(2).Says("oclgrind is not on PATH")
	testenv.Oclgrind.Env(t)
	sh = sh.With("TMPDIR=" + sh.Dir)
	sh.Try(clbind, "oclgrind", "./absent").Exits(2).Says("./absent")
	sh.Try(clbind, "oclgrind", "sh", "-c", `echo "$@"; exit 7`, "sh", "--help", "-v").Exits(7).Prints("--help -v\n")
	// The script signals clbind, which must pass that on and wait.
	sh.Try(clbind, "oclgrind", "sh", "-c", `trap 'exit 9' TERM; kill $PPID; while :; do sleep 0.1; done`).Exits(9)
	if left, _ := os.ReadDir(sh.Dir); len(left) > 0 {
		t.Errorf("%v is left behind", left)
	}
}
