package cli_test

import (
	"os"
	"strings"
	"testing"

	"github.com/clbind/clbind/internal/testenv"
	"github.com/clbind/clbind/internal/testuser"
)

// withManifestOnly returns a shell in a module that keeps no headers, and whose manifest has a release.
func withManifestOnly(t *testing.T, release, flags string) testuser.Shell {
	sh := newShell(t)
	sh.Write("go.mod", "module example.com/user\n")
	sh.Write("generate.go", "package user\n\n//go:generate clbind generate --manifest m.api --fresh --out cl "+flags+"\n")
	sh.Run(clbind, "update", testenv.Headers(t, release))
	return sh
}

func TestFlagsByHandKeepTheRestOfTheLine(t *testing.T) {
	sh := withManifestOnly(t, "2024.10.24", "--opencl 1.2 --extensions none")
	sh.Write("other/generate.go", "package other\n\n//go:generate clbind generate --manifest ../m.api --out all\n")
	sh.Check(os.Symlink("cl", sh.Path("link")))
	want := sh.Tree("cl")
	for _, run := range []struct{ dir, flags string }{
		{".", "--out cl"}, {".", "--out ./cl/"}, {".", "--out link"}, {".", "--manifest m.api"}, {".", "--opencl 1.2"},
		{".", "--package cl"}, {"other", "--out ../cl"}, {"cl", "--out ."}, {t.TempDir(), "--out " + sh.Path("cl")},
	} {
		sh.In(run.dir).Run(clbind, strings.Fields("generate "+run.flags)...).Prints("release 2024.10.24; up to date")
	}
	sh.Run(clbind, "generate", "--out", "scratch", "--opencl", "1.0").Prints("release " + sh.PinnedRelease())
	sh.Run(clbind, "generate", "--package", "tiny", "--opencl", "1.0").Prints("tiny: ")
	sh.Holds("cl", want)

	sh.WithFullMirror(sh.FutureHeaders(false)).Run(clbind, "headers", "--headers", "CL").Prints("now has release 2024.10.24")
}

func TestKernelsNamedByHandKeepTheFlagsOfTheirLine(t *testing.T) {
	sh := newShell(t)
	sh.WriteTree(".", testuser.Tree{
		"go.mod": "module example.com/user\n", "gpu/include/real.h": "typedef REAL real;\n",
		"gpu/a.cl":        "#include <real.h>\nkernel void run(real x) {}\n",
		"gpu/generate.go": "package gpu\n\n//go:generate clbind kernels a.cl -I include -D REAL=float\n",
	})
	sh.Run(clbind, "kernels")
	sh.Run(clbind, "kernels", "gpu/a.cl", "--out", "gpu").Prints("up to date")
	sh.In("gpu").Run(clbind, "kernels", "a.cl").Prints("up to date")
	sh.In("gpu").Try(clbind, "kernels", "a.cl", "-D", "REAL=int", "--check").Exits(1)
}

func TestASharedManifestIsReadWithTheLinesMacros(t *testing.T) {
	sh := withHeaders(t)
	sh.Write("CL/cl_acme.h", "#ifdef ACME\n#define CL_TURBO_ACME 1\n#endif\n")
	sh.Write("generate.go", "package p\n\n//go:generate clbind generate --headers CL -D ACME --manifest m.api --opencl 1.0\n")
	sh.Run(clbind, "generate")
	sh.Run(clbind, "generate", "--headers", "CL", "--manifest", "m.api", "--out", "core", "--extensions", "none")
	sh.Run(clbind, "generate", "--check")
}

func TestPinMustBelongToItsManifest(t *testing.T) {
	sh := withManifestOnly(t, "2024.10.24", "--opencl 1.0 --extensions none")
	oldPin, newer := sh.Read("m.pin"), testenv.Headers(t, "2025.06.13")
	sh.Run(clbind, "update", newer)
	want := sh.Tree(".")
	renamed := func(release string) string {
		return strings.Replace(want["m.pin"], "release 2025.06.13", "release "+release, 1)
	}
	for _, pin := range []string{
		oldPin, renamed("2026.05.29"), renamed("2031.01.01"), want["m.pin"] + "file cl_acme.h " + strings.Repeat("0", 64) + "\n",
	} {
		sh.Write("m.pin", pin)
		sh.Try(clbind, "generate", "--check").Exits(2).Says("m.pin: the pin names", "clbind update")
		sh.Try(clbind, "generate", "--check", "--headers", newer).Exits(1).Prints("m.pin: would be updated")
		sh.Run(clbind, "generate", "--headers", newer)
		sh.Run(clbind, "generate", "--check").Prints("release 2025.06.13")
	}

	// Without the manifest's record of its headers, the pin must at least agree with itself.
	sh.Replace("m.api", "# headers ", "# ")
	sh.Write("m.pin", oldPin)
	sh.Replace("m.pin", "release 2024.10.24", "release 2025.06.13")
	sh.Try(clbind, "generate", "--check").Exits(2).Says("has the checksums of other headers")
}

func TestNamesThatLeaveASubsetAreRetired(t *testing.T) {
	sh := withManifestOnly(t, "2023.02.06", "--opencl 1.2 --extensions none")
	before, _ := uses(t, sh.Tree("cl"))
	sh.Run(clbind, "update", testenv.Headers(t, "2025.06.13"))
	sh.Run(clbind, "generate", "--check")
	sh.Run(clbind, "generate", "--check", "--headers", testenv.Headers(t, "2025.06.13"))
	sh.Run(clbind, "generate", "--manifest", "m.api", "--out", "all")
	_, inSubset := uses(t, sh.Tree("cl"))
	_, inAll := uses(t, sh.Tree("all"))
	for _, name := range []string{"DEPTH", "DEPTH_STENCIL", "UNORM_INT24"} {
		if !inSubset[name] || inAll[name] {
			t.Errorf("%s is deprecated in the subset: %v, and in the whole package: %v", name, inSubset[name], inAll[name])
		}
	}
	testuser.Contains(t, "the package", sh.Tree("cl").Text(), "Deprecated: the headers have it only outside the OpenCL version")
	sh.Write("old/old.go", "package old\n\nimport \"example.com/user/cl\"\n\n"+strings.Join(before, "\n"))
	vet(sh)
}

func TestUpdateWithNoHeaderFolderKeepsAVendorsNames(t *testing.T) {
	sh := newShell(t)
	sh.WriteTree("CL", sh.Tree(testenv.Headers(t, "2024.10.24")))
	sh.Write("CL/cl_acme.h", vendorHeader)
	for _, name := range []string{"with", "without"} {
		sh.Run(clbind, "generate", "--headers", "CL", "--manifest", name+"/m.api", "--fresh", "--out", name+"/cl")
	}
	sh = sh.WithFullMirror(sh.FutureHeaders(false))
	lacks(t, sh.Run(clbind, "diff", "without/m.api", "2025.06.13").Stdout, "acme") // as it foretells the update
	sh.Run(clbind, "update", "2025.06.13", "--manifest", "with/m.api", "--out", "with/cl", "--headers", "CL")
	for _, source := range []string{"2025.06.13", testenv.Headers(t, "2025.06.13")} {
		lacks(t, sh.Run(clbind, "update", source, "--manifest", "without/m.api", "--out", "without/cl").Stdout, "ACME")
		sh.Holds("without", sh.Tree("with"))
	}
}

func TestAVendorsNameIsRetiredWithTheTypeThatItNeeds(t *testing.T) {
	sh := withManifestOnly(t, "2024.10.24", "--opencl 1.0 --extensions cl_khr_fp16")
	sh.WriteTree("sdk", sh.Tree(testenv.Headers(t, "2024.10.24")))
	sh.Write("sdk/cl.h", sh.Read("sdk/cl.h")+"typedef cl_uint cl_passing;\n")
	sh.Write("sdk/cl_acme.h", acmeStart+"cl_int clPassACME(cl_mem m, cl_passing p);\ncl_int clStayACME(cl_mem m);\n")
	sh.Run(clbind, "update", "sdk")
	lacks(t, sh.Run(clbind, "update", testenv.Headers(t, "2024.10.24")).Prints("clPassACME").Stdout, "clStayACME")
	sh.Run(clbind, "generate", "--check")
	sh.Run(clbind, "generate", "--extensions", "cl_acme_*")
	if _, deprecated := uses(t, sh.Tree("cl")); !deprecated["PassACME"] || deprecated["StayACME"] {
		t.Errorf("PassACME is deprecated: %v, and StayACME: %v", deprecated["PassACME"], deprecated["StayACME"])
	}
}
