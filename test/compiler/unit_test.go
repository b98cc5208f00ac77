package compiler_test

import (
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/clbind/clbind/internal/testenv"
)

// cHeaders is a folder of headers, and the way to read it.
type cHeaders struct {
	dir     string
	defines []string
	windows bool // every header sees _WIN32, and not just Khronos's for Direct3D
}

var (
	standIns = testenv.Root("test", "compiler", "testdata", "system")

	direct3DHeader = regexp.MustCompile(`^cl_(d3d1[01]|dx9_media_sharing(_intel)?)\.h$`)
	targetVersion  = regexp.MustCompile(`CL_TARGET_OPENCL_VERSION >= (\d{3})`)
	missingHeader  = regexp.MustCompile(`fatal error: (\S+): No such file`)
	unknownType    = regexp.MustCompile(`(?m)^/.*error: unknown type name '(\w+)'`)
	failedProbe    = regexp.MustCompile(`(?m)^probe_(\w+):[\d:]+ error`)
)

// source returns C that includes every header.
func (h cHeaders) source(t *testing.T) string {
	t.Helper()
	files, err := filepath.Glob(filepath.Join(h.dir, "*.h"))
	check(t, err)
	var versions []string
	var direct3D, others, b strings.Builder
	for _, file := range files {
		name, group := filepath.Base(file), &others
		if direct3DHeader.MatchString(name) {
			group = &direct3D
		}
		fmt.Fprintf(group, "#include <CL/%s>\n", name)
		if name == "cl_version.h" {
			for _, m := range targetVersion.FindAllStringSubmatch(readFile(t, file), -1) {
				versions = append(versions, m[1])
			}
		}
	}
	if len(versions) > 0 {
		fmt.Fprintln(&b, "#define CL_TARGET_OPENCL_VERSION", slices.Max(versions))
	}
	for _, name := range h.defines {
		fmt.Fprintln(&b, "#define", name, 1)
	}
	// _WIN32 comes after cl.h, to bring no calling convention.
	b.WriteString("#define CL_USE_DEPRECATED_OPENCL_1_0_APIS\n#include <CL/cl.h>\n#define _WIN32 1\n" + direct3D.String())
	if h.windows {
		b.WriteString("#define __stdcall\n#define __declspec(x)\n")
	} else {
		b.WriteString("#undef _WIN32\n")
	}
	return b.String() + others.String()
}

// unit is a translation unit of all the headers in a folder. It makes up what
// they need from other APIs, as the compiler asks for it.
type unit struct {
	t        *testing.T
	compiler string
	dir      string
	source   string
}

// The headers are found under both spellings, and a second time for include_next.
var linkFolders = []string{"first/CL", "first/OpenCL", "next/CL"}

func newUnit(t *testing.T, on target, headers cHeaders) *unit {
	t.Helper()
	if on.arch != runtime.GOARCH {
		testenv.Exhaustive(t) // it needs a cross compiler
	}
	u := &unit{t: t, compiler: testenv.Tool(t, on.compiler), dir: t.TempDir(), source: headers.source(t)}
	for _, link := range linkFolders {
		check(t, os.MkdirAll(u.path(filepath.Dir(link)), 0o777))
		check(t, os.Symlink(headers.dir, u.path(link)))
	}
	return u
}

func (u *unit) path(name string) string { return filepath.Join(u.dir, name) }

func (u *unit) isHeader(file string) bool {
	return slices.ContainsFunc(linkFolders, func(link string) bool { return filepath.Dir(file) == u.path(link) })
}

// try returns the path of the compiler's product, or else its complaints.
func (u *unit) try(source string, flags ...string) (product, complaints string) {
	// The macro keeps the SSE headers from bringing in the types of stdlib.h.
	cmd := exec.Command(u.compiler, append(flags, "-w", "-ffreestanding", "-ftrack-macro-expansion=0", "-D_MM_MALLOC_H_INCLUDED",
		"-I"+u.path("first"), "-I"+u.path("next"), "-I"+standIns, "-I"+u.path("empty/include"), "-x", "c", "-", "-o", u.path("product"))...)
	cmd.Stdin, cmd.Env = strings.NewReader(source), append(os.Environ(), "LC_ALL=C")
	if outcome := testenv.Try(u.t, cmd); outcome.Code != 0 {
		return "", u.compiler + " failed:\n" + outcome.Stderr
	}
	return u.path("product"), ""
}

// preprocess keeps the definitions of macros. A header that this machine lacks becomes an empty file.
func (u *unit) preprocess() string {
	u.t.Helper()
	root, err := os.OpenRoot(u.dir)
	check(u.t, err)
	defer root.Close()
	for made := ""; ; {
		product, complaints := u.try(u.source, "-E", "-dD")
		if product != "" {
			return readFile(u.t, product)
		}
		m := missingHeader.FindStringSubmatch(complaints)
		if m == nil || m[1] == made {
			u.t.Fatalf("%.4000s", complaints)
		}
		made = m[1]
		check(u.t, root.MkdirAll("empty/include/"+filepath.Dir(made), 0o777))
		check(u.t, root.WriteFile("empty/include/"+made, nil, 0o666))
	}
}

// compileWithProbes returns an object file with a probe for each macro that the
// compiler accepts as a constant. A type that no header declares becomes a pointer.
func (u *unit) compileWithProbes(bodies map[string]string) string {
	u.t.Helper()
	foreign := map[string]bool{}
	for {
		var b strings.Builder
		for name := range foreign {
			fmt.Fprintf(&b, "typedef void *%s;\n", name)
		}
		b.WriteString(u.source + probeSource)
		for _, name := range slices.Sorted(maps.Keys(bodies)) {
			// The oldest release ends two macros with a semicolon.
			fmt.Fprintf(&b, "#line 1 \"probe_%s\"\nconst struct probe probe_%[1]s = PROBE((%s));\n", name, strings.TrimSuffix(bodies[name], ";"))
		}
		product, complaints := u.try(b.String(), "-c", "-g", "-fno-eliminate-unused-debug-types")
		if product != "" {
			return product
		}
		types, probes := len(foreign), len(bodies)
		for _, m := range unknownType.FindAllStringSubmatch(complaints, -1) {
			foreign[m[1]] = true
		}
		if len(foreign) > types {
			continue
		}
		for _, m := range failedProbe.FindAllStringSubmatch(complaints, -1) {
			delete(bodies, m[1])
		}
		if len(bodies) == probes {
			u.t.Fatalf("%.4000s", complaints)
		}
	}
}
