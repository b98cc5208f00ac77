package kernels_test

import (
	"errors"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/clbind/clbind/internal/testuser"
)

const (
	point = "typedef struct { float x, y; } point;\n"
	move  = "kernel void move(global point *p) {}\n"
	plain = "kernel void run(int n) {}\n"
)

func wantFiles(sh testuser.Shell, names ...string) {
	sh.T.Helper()
	if got := slices.Sorted(maps.Keys(sh.Tree("."))); !slices.Equal(got, names) {
		sh.T.Errorf("the folder has %v, want %v", got, names)
	}
}

// refuses checks that a run fails with an exit code and changes nothing.
func refuses(sh testuser.Shell, code int, args ...string) testuser.Outcome {
	sh.T.Helper()
	before := sh.Tree(".")
	outcome := kernels(sh, args...).Exits(code)
	sh.Holds(".", before)
	return outcome
}

func TestARunOwnsItsFiles(t *testing.T) {
	sh := newShell(t, testuser.Tree{"a.cl": `#include "point.h"` + "\n" + move, "point.h": point, "b.cl": plain, "own_cl.go": "package gpu\n", "._a.cl": "\x00\x05"})
	kernels(sh, "*.cl").Exits(0).Prints("package gpu: 2 kernels and 1 type from 2 files; 3 files changed\n")
	kernels(sh, "*.cl", "--check").Exits(0).Prints("up to date")

	sh.Replace("point.h", "x, y", "x, y, z")
	refuses(sh, 1, "*.cl", "--check").Prints("a_cl.go: would be updated", "kernels_types.go: would be updated", "2 files stale")

	sh.Check(os.Remove(sh.Path("a.cl")))
	refuses(sh, 2, "a.cl", "b.cl").Says("a.cl: no such file")
	refuses(sh, 1, "*.cl", "--check").Prints("a_cl.go: would be removed")
	kernels(sh, "'*.cl'").Exits(0).Prints("a_cl.go: removed")
	wantFiles(sh, "._a.cl", "b.cl", "b_cl.go", "own_cl.go", "point.h")

	sh.Write("own.cl", plain)
	refuses(sh, 2, "*.cl").Says("own_cl.go: not overwritten")
}

func TestOutputDependsOnlyOnTheFiles(t *testing.T) {
	sh := newShell(t, testuser.Tree{
		"go.mod": "module example.com/user\n", "include/point.h": point,
		"p/cl/a.cl": "#include <point.h>\n" + move, "p/cl/b.cl": "#include <point.h>\n" + move,
		"p/p.go": "package shapes\n\n//go:generate clbind kernels cl/*.cl -I ../include -D N=2\n",
	})
	sh.Run("go", "generate", "./...")
	if generated := sh.Tree("p").Text(); strings.Contains(generated, sh.Dir) || !strings.Contains(generated, "AN = 2") {
		t.Errorf("the output names this machine's folder, or lacks the macro:\n%s", generated)
	}
	kernels(sh, "p/cl/b.cl", sh.Path("p/cl/a.cl"), "./p/cl/b.cl", "-I", sh.Path("include"), "-DN=2", "--out", "p", "--check").Exits(0)
	kernels(sh.In("include"), "--check", "--strict").Exits(0).Prints("package shapes: 2 kernels")

	sh.Replace("p/cl/a.cl", "move", "shift")
	refuses(sh, 1, "--check").Prints("p/a_cl.go: would be updated")
	kernels(sh).Exits(0).Prints("1 file changed")

	sh.Write("p/q.go", "package shapes\n\n//go:generate clbind kernels cl/a.cl -I ../include\n")
	refuses(sh, 2).Says("p/q.go:3: the program a.cl is written by p/p.go:3 too")
	sh.Try("go", "generate", "./...").Exits(1).Says("q.go:3: the program a.cl is written by p.go:3 too")
}

func TestCheckCoversTheWholeModule(t *testing.T) {
	const line = "\n\n//go:generate clbind kernels *.cl\n"
	sh := newShell(t, testuser.Tree{
		"go.mod": "module example.com/user\n", "a.cl": plain, "a.go": "package gpu" + line,
		"p/b.cl": point + move, "p/p.go": "package p" + line, "p/own_cl.go": "package p\n",
	})
	kernels(sh).Exits(0).Prints("package gpu: ", "package p: ")
	sh.Write("p/b_cl.go", strings.ReplaceAll(sh.Read("p/b_cl.go"), "\n", "\r\n")) // as git may check it out
	kernels(sh, "--check").Exits(0)
	sh.Replace("p/b.cl", "move", "shift")
	refuses(sh, 1, "--check").Prints("p/b_cl.go: would be updated")

	sh.Check(errors.Join(os.Remove(sh.Path("p/b.cl")), os.Remove(sh.Path("p/p.go"))))
	got := refuses(sh, 1, "--check").Says("p/b_cl.go: no //go:generate line gives this file", "p/kernels_types.go: no //go:generate line")
	if strings.Contains(got.Stderr, "own_cl.go") {
		t.Errorf("the user's own file is reported: %v", got)
	}
	refuses(sh, 0).Says("p/b_cl.go: no //go:generate line")
	sh.Write("a.go", "package gpu\n") // that was the last line
	refuses(sh, 1, "--check").Says("a_cl.go: no //go:generate line", "p/b_cl.go: no //go:generate line")
}

func TestBadInputChangesNothing(t *testing.T) {
	sh := newShell(t, testuser.Tree{
		"good.cl": point + move, "broken.cl": "\n#include \"absent.h\"\n",
		"sub/good.cl": plain, "build-good.cl": plain, "goOd.cl": plain,
		"own.cl": plain, "mine.go": "package gpu\n\nfunc BuildOwn() {}\n",
	})
	kernels(sh, "good.cl").Exits(0)
	for args, message := range map[string]string{
		"":                           "usage: clbind kernels FILE.cl...",
		"good.cl broken.cl":          "broken.cl:2: ",
		"broken.cl --out new":        "broken.cl:2: ",
		"good.cl --tags a&b":         `--tags "a&b": `,
		"good.cl sub/good.cl":        "sub/good.cl: its program needs the Go name Good, and so does the program good.cl; rename one",
		"good.cl build-good.cl":      "needs the Go name BuildGood",
		"good.cl goOd.cl":            "its Go file would be good_cl.go",
		"own.cl":                     "mine.go:3: the generated file own_cl.go declares BuildOwn too",
		"*.ocl":                      "*.ocl: no file matches",
		"sub":                        "sub: ",
		"good.cl --package other":    "mine.go: belongs to package gpu",
		"good.cl --package a-b":      `"a-b" cannot be the name of a Go package`,
		"good.cl --cl-std CL9":       "CL9",
		"good.cl --binding ./cl":     `"./cl"`,
		"good.cl --binding a\"b":     "is not an import path",
		"good.cl --out mine.go/kern": "mine.go",
	} {
		refuses(sh, 2, strings.Fields(args)...).Says(message)
	}
	if _, err := os.Stat(sh.Path("new")); err == nil {
		t.Error("a failed run made its folder")
	}
}

func TestCloseNamesPassStrict(t *testing.T) {
	sh := newShell(t, testuser.Tree{"a.cl": `#define size 1
#define SIZE 2
typedef struct { float d, D; int count, _count, kept; } lens;
kernel void add_one(int n) {}
kernel void addOne(int n) {}
kernel void focus(global lens *lenses) {}
`})
	kernels(sh, "a.cl", "--strict").Exits(0).Prints("3 kernels and 1 type")
	testuser.Contains(t, "the program", sh.Read("a_cl.go"), "A_size = 1", "A_SIZE = 2", ") X_add_one(", ") X_addOne(", ") Focus(")
	testuser.Contains(t, "the types", sh.Read("kernels_types.go"), "\tX_d ", "\tX_D ", "\tX_count ", "\tX__count ", "\tKept ")
}

func TestKernelUnderAMacroIsNoticed(t *testing.T) {
	sh := newShell(t, testuser.Tree{"a.cl": plain + "#ifdef WITH_SHARPEN\nkernel void sharpen(int n) {}\n#endif\n"})
	kernels(sh, "a.cl", "--strict").Exits(0).Prints("1 kernel ").Says("a.cl:3: the kernel sharpen is not read", "give -D WITH_SHARPEN")
	kernels(sh, "a.cl", "--strict", "-D", "WITH_SHARPEN").Exits(0).Prints("2 kernels")
}

func TestDefaultPackage(t *testing.T) {
	sh := newShell(t, testuser.Tree{"a.cl": plain, "has/doc.go": "package present\n"})
	for _, c := range []struct{ variable, out, want string }{
		{"", ".", "gpu"}, {"main", ".", "main"}, {"", ".", "main"}, {"sums_test", ".", "sums"},
		{"sums", "a", "sums"}, {"main", "b", "b"}, {"sums", "has", "present"},
	} {
		kernels(sh.With("GOPACKAGE="+c.variable), "a.cl", "--out", c.out).Exits(0)
		testuser.Contains(t, "the file for "+c.variable+" in "+c.out, sh.Read(c.out+"/a_cl.go"), "\npackage "+c.want+"\n")
	}
}

func TestDefaultBinding(t *testing.T) {
	sh := newShell(t, testuser.Tree{"go.mod": "module \"example.com/user\" // a comment\n", "p/a.cl": plain})
	imports := func(path string, args ...string) {
		t.Helper()
		kernels(sh.In("p"), append(args, "a.cl")...).Exits(0)
		testuser.Contains(t, "the file", sh.Read("p/a_cl.go"), `cl "`+path+`"`)
	}
	imports(module + "/generated/cl")
	sh.Write("z/generate.go", "package z\n\n//go:generate go tool clbind generate --out ../internal/later\n")
	imports("example.com/user/internal/later")
	sh.Run(clbind, "generate", "--out", "byhand", "--opencl", "1.0", "--extensions", "none")
	refuses(sh.In("p"), 2, "a.cl").Says("example.com/user/byhand, example.com/user/internal/later", "--binding")
	imports("example.com/other/v2", "--binding", "example.com/other/v2")
	sh.Check(os.RemoveAll(sh.Path("z")))
	imports("example.com/user/byhand")
}
