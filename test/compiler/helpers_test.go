// Package compiler_test holds the generated package against C and C++ compilers
// and the Go type checker. It shares no code with the generator's stages.
package compiler_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/clbind/clbind/gen"
	"github.com/clbind/clbind/internal/testenv"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func readFile(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	check(t, err)
	return string(data)
}

// filter returns what a program prints when it reads the input.
func filter(t *testing.T, input, program string, args ...string) string {
	t.Helper()
	cmd := exec.Command(program, args...)
	cmd.Stdin = strings.NewReader(input)
	return testenv.Run(t, cmd).Stdout
}

// compile runs a compiler on source, and returns the path of what it made.
func compile(t *testing.T, compiler, language, source string, flags ...string) string {
	t.Helper()
	product := filepath.Join(t.TempDir(), "product")
	args := append([]string{"-w", "-x", language, "-", "-o", product}, flags...)
	filter(t, source, compiler, args...)
	return product
}

// includeFlag lets <CL/cl.h> find the headers in the given folder.
func includeFlag(headers string) string { return "-I" + filepath.Dir(headers) }

// generateBeta generates package cl in a module's folder, and returns the package's.
func generateBeta(t *testing.T, headers, module string) string {
	t.Helper()
	out := filepath.Join(module, "cl")
	result, err := gen.Generate(gen.Options{Headers: headers, Out: out, Beta: true})
	check(t, err)
	for _, finding := range result.Findings {
		t.Log(finding)
	}
	return out
}

// runProgram runs a program of testdata beside the package that a module holds.
func runProgram(t *testing.T, module, program string) string {
	t.Helper()
	check(t, os.WriteFile(filepath.Join(module, "go.mod"), []byte("module scratch\n\ngo 1.25\n"), 0o644))
	check(t, os.WriteFile(filepath.Join(module, "main.go"), []byte(readFile(t, filepath.Join("testdata", program, "main.go"))), 0o644))
	// With no back end the package needs no other module.
	cmd := exec.Command("go", "run", "-tags=clbind_static", ".")
	cmd.Dir, cmd.Env = module, append(os.Environ(), "CGO_ENABLED=0", "GOWORK=off")
	return testenv.Run(t, cmd).Stdout
}

// manifestFacts returns the words that follow each C name in the committed manifest.
func manifestFacts(t *testing.T) map[string][]string {
	t.Helper()
	facts := map[string][]string{}
	for line := range strings.Lines(readFile(t, testenv.Root("spec", "opencl.api"))) {
		if words := strings.Fields(line); len(words) > 2 && words[0] != "field" && words[0] != "query" {
			facts[words[1]] = append(facts[words[1]], words[2:]...)
		}
	}
	return facts
}
