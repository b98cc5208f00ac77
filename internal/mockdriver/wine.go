package mockdriver

import (
	"os"
	"os/exec"
	"path/filepath"
	"sync"
	"testing"

	"github.com/clbind/clbind/internal/testenv"
)

// wine is one prefix for all the tests of a process, as making one is slow.
var wine struct {
	sync.Mutex
	prefix, server string
}

func (t Target) wineCommand(tb testing.TB, program string) *exec.Cmd {
	tb.Helper()
	wine.Lock()
	defer wine.Unlock()
	if wine.prefix == "" {
		wine.server = testenv.Tool(tb, "wineserver")
		prefix, err := os.MkdirTemp("", "clbind-wine")
		if err != nil {
			tb.Fatal(err)
		}
		wine.prefix = prefix
	}
	// Go's runtime needs this DLL, which older versions of wine lack.
	dll := filepath.Join(wine.prefix, "drive_c", "windows", "system32", "bcryptprimitives.dll")
	if _, err := os.Stat(dll); err != nil {
		testenv.Run(tb, underWine(tb, "wineboot", "--init"))
		t.Library(tb, dll, source(tb, "wine/bcryptprimitives.c"), "-ladvapi32")
	}
	return underWine(tb, program)
}

// underWine passes the output through files, because wine leaves servers behind that would hold a pipe open.
func underWine(tb testing.TB, args ...string) *exec.Cmd {
	tb.Helper()
	const script = `"$0" "$@" >stdout 2>stderr; code=$?; cat stdout; cat stderr >&2; exit $code`
	cmd := exec.Command("sh", append([]string{"-c", script, testenv.Tool(tb, "wine")}, args...)...)
	cmd.Dir, cmd.Env = tb.TempDir(), wineEnv()
	return cmd
}

func wineEnv() []string {
	return append(os.Environ(), "WINEPREFIX="+wine.prefix, "WINEDEBUG=-all", "WINEDLLOVERRIDES=mscoree,mshtml,winemenubuilder.exe=", "DISPLAY=")
}

// StopWine ends the wine server of this process's tests, if they started one,
// and removes its prefix. TestMain calls it.
func StopWine() {
	if wine.prefix == "" {
		return
	}
	for _, flag := range []string{"--kill", "--wait"} {
		cmd := exec.Command(wine.server, flag)
		cmd.Env = wineEnv()
		_ = cmd.Run() // it may have ended by itself
	}
	_ = os.RemoveAll(wine.prefix)
}
