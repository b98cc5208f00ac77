package kernels_test

import (
	"maps"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/clbind/clbind/gen"
	"github.com/clbind/clbind/internal/testenv"
	"github.com/clbind/clbind/internal/testuser"
)

const (
	goMod   = "module example.com/user\n"
	shared  = "#include \"point.h\"\n" + move
	leftOut = "kernel void odd(size_t n) {}\n"
)

// withLines returns a Go file that runs clbind kernels with each of the lists of arguments.
func withLines(pkg string, lines ...string) string {
	return "package " + pkg + "\n\n//go:generate clbind kernels " + strings.Join(lines, "\n//go:generate clbind kernels ") + "\n"
}

// withOwnCache keeps the receipts that lines leave for each other out of the user's cache.
func withOwnCache(sh testuser.Shell) testuser.Shell {
	goCache := strings.TrimSpace(sh.Run("go", "env", "GOCACHE").Stdout)
	return sh.With("GOCACHE="+goCache, "XDG_CACHE_HOME="+sh.T.TempDir())
}

func generated(sh testuser.Shell) testuser.Tree {
	files := sh.Tree(".")
	maps.DeleteFunc(files, func(_, content string) bool { return !strings.HasPrefix(content, "// Code generated") })
	return files
}

func TestLinesShareAPackageInAnyOrder(t *testing.T) {
	lines := []string{"a.cl -D N=1", "b.cl -D N=2", "c.cl --variant One:T=int", "c.cl --variant Two:T=float"}
	sh := withOwnCache(newShell(t, testuser.Tree{
		"go.mod": goMod, "gpu.go": withLines("gpu", lines...), "point.h": point,
		"a.cl": shared + leftOut, "b.cl": shared, "c.cl": "typedef struct { T x; } cell;\nkernel void fill(cell c) {}\n",
	}))
	first := sh.Run("go", "generate")
	if strings.Count(first.Stderr, "the kernel odd is left out") != 1 || strings.Count(first.Stdout, "package gpu") != 1 {
		t.Errorf("the package was not generated once: %v", first)
	}
	want := generated(sh)
	testuser.Contains(t, "the package", want.Text(), "AN = 1", "BN = 2", "type Point ", "type COneCell ", "type CTwoCell ")

	slices.Reverse(lines)
	sh.Write("gpu.go", withLines("gpu", lines...))
	kernels(sh, "--check").Exits(0)
	for name := range want {
		sh.Check(os.Remove(sh.Path(name)))
	}
	_, err := gen.Kernels(gen.KernelOptions{Out: sh.Dir, Files: []string{sh.Path("b.cl")}, Define: []string{"N=2"},
		More: []gen.KernelOptions{
			{Files: []string{sh.Path("c.cl")}, Variants: []gen.KernelVariant{
				{Name: "Two", Define: []string{"T=float"}}, {Name: "One", Define: []string{"T=int"}}}},
			{Files: []string{sh.Path("a.cl")}, Define: []string{"N=1"}},
		}})
	if err != nil || !maps.Equal(generated(sh), want) {
		t.Errorf("gen.Kernels wrote other files than the lines: %v", err)
	}
}

// Each change is made after the first line has run alone, and has left a receipt for the last.
func TestALaterLineIsNeverStale(t *testing.T) {
	sh := withOwnCache(newShell(t, testuser.Tree{
		"go.mod": goMod, "one.go": withLines("gpu", "a.cl", "gone.cl"), "two.go": withLines("gpu", "b*.cl -I include"),
		"a.cl": plain, "gone.cl": plain, "b.cl": shared, "include/point.h": point,
	}))
	for _, change := range []func(){
		func() { sh.Replace("include/point.h", "x, y", "y, x") },
		func() { sh.Write("point.h", point) }, // it hides the other
		func() { sh.Replace("b.cl", "move", "push") },
		func() { sh.Write("b2.cl", plain) },
		func() { sh.Replace("two.go", "-I", "-D N=1 -I") },
		func() { sh.Write("one.go", withLines("gpu", "a.cl")) },
		func() { sh.Replace("b_cl.go", "Push", "Pull") },
		func() { sh.Check(os.Remove(sh.Path("kernels_types.go"))) },
	} {
		sh.Run("go", "generate", "one.go")
		change()
		sh.Run("go", "generate", "two.go").Prints(" changed")
		kernels(sh, "--check").Exits(0)
	}
	sh.Replace("a.cl", "run", "walk")
	sh.Run("go", "generate", "-run", "include").Prints("1 file changed")

	sh.Replace("a.cl", "walk", "run")
	kernels(sh, "b.cl").Exits(0).Says("using the flags of two.go:3").Prints("from 3 files; 1 file changed")
	kernels(sh, "b.cl", "-D", "N=2").Exits(0)
	testuser.Contains(t, "the file", sh.Read("b_cl.go"), "BN = 2")
	kernels(sh, "gone.cl").Exits(0).Prints("from 4 files")
	refuses(sh, 1, "--check").Prints("gone_cl.go: would be removed")
}

func TestLinesOfSeveralFoldersAndTargets(t *testing.T) {
	sh := withOwnCache(newShell(t, testuser.Tree{
		"go.mod": goMod, "a/a.cl": point + move, "b/b.cl": point + move, "b/c.cl": plain,
		"a/a.go": withLines("a", "a.cl --out ../both"), "b/b.go": "//go:build !extra\n\n" + withLines("b", "b.cl -DN=1 --out ../both"),
		"b/extra.go": "//go:build extra\n\n" + withLines("b", "b.cl -DN=2 --out ../both", "c.cl --out ../both"),
	}))
	sh.Run("go", "generate", "./b").Prints("package both: 3 kernels and 1 type")
	sh.Run("go", "generate", "./...").Prints("up to date")
	testuser.Contains(t, "the file", sh.Read("both/b_cl.go"), "BN = 1")
	sh.Run("go", "generate", "-tags", "extra", "./b")
	testuser.Contains(t, "the file", sh.Read("both/b_cl.go"), "BN = 2")

	sh.Replace("a/a.go", "--out", "--package one --out")
	sh.Replace("b/b.go", "--out", "--package two --out")
	refuses(sh, 2).Says("b/b.go:5: one folder cannot hold both package two and package one")
}

func TestStrictHoldsForItsOwnLine(t *testing.T) {
	sh := newShell(t, testuser.Tree{"go.mod": goMod, "gpu.go": withLines("gpu", "a.cl", "b.cl --strict"), "a.cl": leftOut, "b.cl": plain})
	refuses(sh, 1, "--strict").Says("--strict: 1 finding")
	kernels(sh).Exits(0).Says("a.cl:1: the kernel odd is left out")
	sh.Write("b.cl", leftOut)
	refuses(sh, 1).Says("--strict: 1 finding")
}

func TestOneRunReportsEveryFault(t *testing.T) {
	const broken = "#include \"absent.h\"\n"
	sh := newShell(t, testuser.Tree{
		"go.mod": goMod, "a.cl": broken, "b.cl": broken, "c.cl": broken, "d.cl": plain, "e.cl": plain,
		"gpu.go":    withLines("gpu", "a.cl b.cl e.cl", "c.cl", "d.cl", "d.cl -D N=1") + "var D, BuildE int\n",
		"fine/f.go": withLines("fine", "../d.cl"), "other/o.go": withLines("other", "o.cl"), "other/o.cl": broken,
	})
	refuses(sh, 2).Says("a.cl:1: ", "b.cl:1: ", "c.cl:1: ", "other/o.cl:1: ",
		"gpu.go:6: the program d.cl is written by gpu.go:5 too", "declares D too", "declares BuildE too")
}

func TestTagsAndTestFiles(t *testing.T) {
	const union = "typedef union { int i; float f; } %;\nkernel void use_%(% u) {}\n"
	own := func(name string) string { return shared + strings.ReplaceAll(union, "%", name) }
	sh := withOwnCache(newModule(t, testuser.Tree{
		"point.h": point, "a.cl": own("ua"), "b.cl": own("ub"), "c.cl": own("uc"), "d.cl": own("ud"),
		"gpu.go":      withLines("gpu", "a.cl --tags one", `b.cl --tags "two&&!one"`),
		"in_test.go":  withLines("gpu", "c.cl") + "var _, _, _ = BuildC, Point{}, Uc.F\n",
		"out_test.go": withLines("gpu_test", "c.cl d.cl") + "var _, _, _ = BuildC, BuildD, Point{}\n",
	}))
	sh.Run("go", "generate")
	testuser.Contains(t, "the file", sh.Read("b_cl.go"), "\n//go:build two && !one\n")
	for _, tags := range []string{"", "one", "two"} {
		sh.Run("go", "vet", "-tags", tags)
	}
	if built := sh.Run("go", "list", "-f", "{{.GoFiles}}").Stdout; built != "[gpu.go]\n" {
		t.Errorf("without tags and tests, the package has %s", built)
	}

	sh.Replace("out_test.go", "var _,", "var Ud,")
	refuses(sh, 2).Says("out_test.go:4: the generated file kernels_types_external_test.go declares Ud too")
	sh.Check(os.Remove(sh.Path("out_test.go")))
	kernels(sh).Exits(0).Prints("d_cl_external_test.go: removed")
	sh.Check(os.Remove(sh.Path("in_test.go")))
	sh.Write("gpu.go", "package gpu\n")
	refuses(sh, 1, "--check").Says("c_cl_test.go: no //go:generate line", "kernels_types_test.go: no //go:generate line")
}

func TestVariantsAcrossLines(t *testing.T) {
	const flags = "cells.cl --param GROUP --variant "
	sh := withOwnCache(newModule(t, testuser.Tree{
		"cells.cl": `#define GROUP 1
typedef struct { T value; } cell;
kernel __attribute__((reqd_work_group_size(GROUP, 1, 1))) void twice(global cell *cells) {
	cells[get_global_id(0)].value *= GROUP;
}
`,
		"main.go": withLines("main", flags+"Short:T=short", flags+"Long:T=long --tags wide", flags+"Float:T=float") + `
import "` + module + `/generated/cl"

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func twice[T CellsFloatCell | CellsShortCell](cell T) T {
	device, cells := must(cl.DefaultDevice()), []T{cell, cell}
	context := must(cl.CreateContext(nil, []cl.Device{device}, nil))
	queue, buffer := must(cl.CreateCommandQueue(context, device, 0)), must(cl.BufferOf(context, cl.MEM_READ_WRITE, cells))
	program := must(BuildCellsWith[T](context, CellsParams{Group: 2}, cl.BuildConfig{}))
	must(0, program.Twice(queue, cl.Launch{Global: cl.Dim(2)}, buffer))
	must(0, buffer.Read(queue, cells))
	return cells[1]
}

func main() { println(twice(CellsFloatCell{Value: 1.5}).String(), twice(CellsShortCell{Value: 21}).String()) }
`,
	}))
	sh.Run("go", "generate")
	testuser.Contains(t, "the tagged variant", sh.Read("cells_long_cl.go"), "type CellsLongParams ")
	sh.Run("go", "vet", "-tags", "wide")
	sh.With(testenv.PoCL.Environ(t)...).Run("go", "run", ".").Says("{Value:3} {Value:42}")
}

// The folder holds an example as commit 7b23ddc had it, with the launchers that it generated. It checks its own result.
func TestReleasedLaunchersStillRun(t *testing.T) {
	sh := newModule(t, testdata(t, "released"))
	sh.With(testenv.PoCL.Environ(t)...).Run("go", "run", ".").Prints(" filtered 150×100 pixels")
}
