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
	cmd := exec.Command(testenv.Tool(tb, "wine"), program)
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
	cmd.Env = wineEnv()
	// Go's runtime needs this DLL, which older versions of wine lack.
	dll := filepath.Join(wine.prefix, "drive_c", "windows", "system32", "bcryptprimitives.dll")
	if _, err := os.Stat(dll); err != nil {
		boot := exec.Command(cmd.Path, "wineboot", "--init")
		boot.Env = cmd.Env
		Output(tb, boot)
		t.Library(tb, dll, source(tb, "bcryptprimitives.c"), "-ladvapi32")
	}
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
