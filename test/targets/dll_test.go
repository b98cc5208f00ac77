package targets_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/clbind/clbind/internal/mockdriver"
)

func TestWindowsNeverLooksInTheWorkingDirectory(t *testing.T) {
	windows := mockdriver.Target{OS: "windows", Arch: "amd64"}
	windows.SkipIfQuick(t)
	mockdriver.Watch(t, "testdata")
	work := t.TempDir()
	for _, folder := range []string{"whole", "lacking"} {
		if err := os.Mkdir(filepath.Join(work, folder), 0o755); err != nil {
			t.Fatal(err)
		}
	}
	windows.Library(t, filepath.Join(work, "dependency.dll"), "testdata/dependency.c", `-DPLACE="the working directory"`)
	dependency := windows.Library(t, filepath.Join(work, "whole", "dependency.dll"), "testdata/dependency.c", `-DPLACE="its own folder"`)
	for _, folder := range []string{"whole", "lacking", "."} {
		windows.Library(t, filepath.Join(work, folder, "driver.dll"), "testdata/dependent.c", dependency)
	}

	for _, windows.Cgo = range []bool{false, true} {
		t.Run(windows.String(), func(t *testing.T) {
			program := probe(t, windows)
			for name, want := range map[string]string{
				"Z:" + filepath.Join(work, "whole", "driver.dll"): "the dependency from its own folder",
				`whole\driver.dll`:   "the dependency from its own folder",
				`lacking\driver.dll`: "the DLLs that it needs are looked for in its own folder",
				"driver.dll":         "a bare name is looked for in the program's folder and in System32",
			} {
				if got := windows.RunIn(t, work, program, name); !strings.Contains(got, want) {
					t.Errorf("%s: got %q, want %q", name, got, want)
				}
			}
		})
	}
}
