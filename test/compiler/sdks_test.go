package compiler_test

import (
	"debug/dwarf"
	"go/types"
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/clbind/clbind/gen"
	"github.com/clbind/clbind/internal/testenv"
	"github.com/clbind/clbind/internal/testuser"
)

func TestSDKsGiveWorkingPackages(t *testing.T) {
	t.Parallel()
	t.Run("CUDA", func(t *testing.T) { checkSDK(t, testenv.CUDAHeaders(t)) })
	for name, headers := range testenv.FurtherSDKs(t) {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			checkSDK(t, headers)
		})
	}
}

func checkSDK(t *testing.T, headers string) {
	var defines []string
	if filepath.Base(headers) == "OpenCL" { // Apple's headers are valid C only with the macro of Apple's compiler.
		defines = []string{"__APPLE__"}
	}
	sh := testuser.NewShell(t).With("CGO_ENABLED=0")
	result, err := gen.Generate(gen.Options{Headers: headers, Out: sh.Path("cl"), Define: defines})
	check(t, err)
	for _, finding := range result.Findings {
		if finding.Strict && filepath.Base(finding.File) == "cl.h" && strings.HasPrefix(finding.Name, "cl") {
			t.Errorf("a function or type of the core API is left out: %v", finding)
		}
	}

	for _, on := range targets {
		t.Run(on.arch, func(t *testing.T) {
			c, p := readC(t, on, cHeaders{dir: headers, defines: defines}), readGo(t, on.arch, result.Out)
			c.addWindows(readC(t, on, cHeaders{dir: headers, defines: defines, windows: true}))
			dropReported(t, c, p, result.Findings)
			compareAll(t, c, p, nil)
		})
	}
	t.Run("PoCL", func(t *testing.T) {
		sh.T = t
		runREADME(sh.With(testenv.PoCL.Env(t)))
	})
}

// dropReported excuses the names that the package lacks and a finding reports.
func dropReported(t *testing.T, c cAPI, p goPackage, findings []gen.Finding) {
	t.Helper()
	constants, exported := goConstants(p), p.exported()
	excused := func(name string) bool {
		i := slices.IndexFunc(findings, func(f gen.Finding) bool { return f.Strict && f.Name == name })
		if i >= 0 {
			t.Log(findings[i])
		}
		return i >= 0
	}
	maps.DeleteFunc(c.constants, func(name string, _ value) bool {
		return constants[constantName(name)] == "" && excused(name)
	})
	maps.DeleteFunc(c.typedefs, func(name string, _ dwarf.Type) bool {
		return !slices.ContainsFunc(exported, func(o types.Object) bool { return folded(o.Name()) == folded(name) }) && excused(name)
	})
}

var readmeProgram = regexp.MustCompile("(?s)```go file=main.go\n(.*?)```")

// runREADME vets the package in the folder cl, and holds the README's program against clinfo.
func runREADME(sh testuser.Shell) {
	sh.T.Helper()
	sh.MakeModule()
	sh.Write("main.go", readmeProgram.FindStringSubmatch(sh.Read(testenv.Root("README.md")))[1])
	sh.Replace("main.go", "github.com/clbind/clbind/generated/cl", "example.com/user/cl")
	sh.Run("go", "vet", "./...")

	clinfo := sh.Run(testenv.Tool(sh.T, "clinfo"), "--raw").Stdout
	reply := func(query string) string {
		m := regexp.MustCompile(` ` + query + ` +(\S.*)`).FindStringSubmatch(clinfo)
		if m == nil {
			sh.T.Fatalf("clinfo does not print %s", query)
		}
		return strings.Join(strings.Fields(m[1]), " ")
	}
	printed := strings.Join(strings.Fields(sh.Run("go", "run", ".").Stdout), " ")
	testuser.Contains(sh.T, "the program's output", printed,
		reply("CL_DEVICE_NAME")+" has "+reply("CL_DEVICE_MAX_COMPUTE_UNITS")+" compute units", reply("CL_DEVICE_EXTENSIONS"))
}
