// Package adoption_test takes the project as its users do: from modules outside
// the checkout, through the manual's commands, and through the workflows' scripts.
package adoption_test

import (
	"archive/zip"
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/clbind/clbind/internal/testenv"
	"github.com/clbind/clbind/internal/testuser"
)

const module = "github.com/clbind/clbind"

// checkout is where a test works in a clone of the project, below its shell's folder.
const checkout = "a clone"

var (
	fillCache sync.Once
	workDir   string
)

func TestMain(m *testing.M) {
	var err error
	if workDir, err = os.MkdirTemp("", "clbind-adoption"); err != nil {
		panic(err)
	}
	defer os.RemoveAll(workDir)
	m.Run()
}

// reusedDir returns an empty folder that has the same path in every test, so the
// tests must take turns. The build cache knows a package by its path, and `go tool`
// ignores -trimpath: in a new folder each test would compile the generator again.
func reusedDir(sh testuser.Shell, name string) string {
	dir := filepath.Join(workDir, name)
	sh.Check(os.Mkdir(dir, 0o777))
	sh.T.Cleanup(func() { sh.Check(os.RemoveAll(dir)) })
	return dir
}

// newShell returns a shell whose go command gets modules from this machine's
// cache alone, and whose loader offers PoCL. Its tests build the project anew,
// so they are left to `make test-all`.
func newShell(t *testing.T) testuser.Shell {
	testenv.Exhaustive(t)
	sh := testuser.NewShell(t)
	sh.Dir = reusedDir(sh, "user")
	// This also downloads all that a user's `go mod tidy` will ask for.
	fillCache.Do(func() { sh.In(testenv.Root()).Run("go", "mod", "tidy", "-diff") })
	return sh.With(testenv.PoCL.Env(t), "GOPROXY="+localProxy(sh), "GOSUMDB=off",
		"GOFLAGS=-modcacherw -buildvcs=false -vet=off", "GOGC=400") // GOGC speeds up the builds of make and bash
}

func localProxy(sh testuser.Shell) string {
	return "file://" + filepath.Join(strings.TrimSpace(sh.Run("go", "env", "GOMODCACHE").Stdout), "cache", "download")
}

// clone makes the shell's folder a repository with this checkout's files.
func clone(sh testuser.Shell) testuser.Shell {
	sh.WriteTree(".", sh.Repository())
	sh.Commit()
	return sh
}

// outside gives a shell a module cache and a GOBIN of its own.
func outside(sh testuser.Shell) testuser.Shell {
	bin := sh.T.TempDir()
	return sh.With("GOMODCACHE="+reusedDir(sh, "modules"), "GOBIN="+bin, "PATH="+bin+string(os.PathListSeparator)+os.Getenv("PATH"))
}

// viaGit has git, and the go command through it, find the module in a local repository.
func viaGit(sh testuser.Shell) testuser.Shell {
	// With a fixed date the tests get one version of the module, and so share what is built from it.
	const date = "2025-01-01T00:00:00Z"
	repository := clone(sh.In(sh.T.TempDir()).With("GIT_AUTHOR_DATE="+date, "GIT_COMMITTER_DATE="+date))
	return outside(sh).With("GONOPROXY="+module, "GIT_ALLOW_PROTOCOL=file", "GIT_CONFIG_COUNT=1",
		"GIT_CONFIG_KEY_0=url.file://"+repository.Dir+".insteadOf", "GIT_CONFIG_VALUE_0=https://"+module)
}

// viaZip has the go command find the module as a zip in a proxy's folder.
func viaZip(sh testuser.Shell) testuser.Shell {
	const version = "v0.1.0"
	var packed bytes.Buffer
	archive, files := zip.NewWriter(&packed), sh.Repository()
	for name, content := range files {
		w, err := archive.Create(module + "@" + version + "/" + name)
		sh.Check(err)
		_, err = w.Write([]byte(content))
		sh.Check(err)
	}
	sh.Check(archive.Close())
	proxy := sh.T.TempDir()
	sh.WriteTree(filepath.Join(proxy, module, "@v"), testuser.Tree{
		"list": version + "\n", version + ".info": `{"Version":"` + version + `"}`, version + ".mod": files["go.mod"], version + ".zip": packed.String(),
	})
	return outside(sh).With("GOPROXY=file://" + proxy + "," + localProxy(sh))
}

func deviceProgram(importPath string) string {
	return `package main

import (
	"fmt"

	"` + importPath + `"
)

func main() {
	platforms, _ := cl.Platforms()
	devices, _ := platforms[0].Devices(cl.DEVICE_TYPE_CPU)
	fmt.Println(devices[0].Name())
}
`
}

// clinfoSays returns clinfo's value for a query of the first device.
func clinfoSays(sh testuser.Shell, query string) string {
	sh.T.Helper()
	_, rest, found := strings.Cut(sh.Run(testenv.Tool(sh.T, "clinfo"), "--raw").Stdout, " "+query+" ")
	if !found {
		sh.T.Fatalf("clinfo does not print %s", query)
	}
	value, _, _ := strings.Cut(rest, "\n")
	return strings.TrimSpace(value)
}

func TestThreeWays(t *testing.T) {
	for name, publish := range map[string]func(testuser.Shell) testuser.Shell{"git": viaGit, "zip": viaZip} {
		t.Run(name, func(t *testing.T) {
			sh := newShell(t)
			sh = publish(sh).WithFullMirror(sh.FutureHeaders(false))
			runPage(sh, pageWith(sh, ownCopySample))
			device := clinfoSays(sh, "CL_DEVICE_NAME") + " <nil>"

			imported := sh.In("imported").With("GOPROXY=off", "GOMODCACHE="+t.TempDir())
			imported.Write("main.go", deviceProgram(module+"/generated/cl"))
			imported.Run("go", "run", ".").Prints(device)
			imported.With("CGO_ENABLED=0").Run("go", "run", ".").Prints(device)
			testuser.Contains(t, "the vendored package", imported.Tree("vendor/"+module+"/generated/cl").Text(), "END OF TERMS AND CONDITIONS", "is the work of The Khronos Group")
			for _, dependency := range []string{"modernc.org", "jennifer", "pflag", "clbind/gen\n"} {
				if strings.Contains(imported.Read("go.mod")+imported.Read("vendor/modules.txt"), dependency) {
					t.Errorf("importing the package brings %s", dependency)
				}
			}

			own := sh.In("own")
			own.Write("cmd/main.go", deviceProgram("example.com/own/internal/cl"))
			own.Run("go", "run", "./cmd").Prints(device)
			own.Try("go", "tool", "clbind", "diff", "HEAD", "spec/opencl.api", "--fail-on", "any").Exits(1).Prints("cl_ext_future")
			own.Run("go", "mod", "vendor") // the tool must work from a vendor folder too
			own.With("GOPROXY=off").Run("go", "tool", "clbind", "generate", "--check")

			installed := sh.In("installed")
			installed.WriteTree("cl", sh.Tree("cl"))
			installed.Write("main.go", deviceProgram("example.com/installed/cl"))
			installed.Run("go", "mod", "init", "example.com/installed")
			installed.Run("go", "mod", "tidy")
			installed.Run("go", "run", ".").Prints(device)
		})
	}
}
