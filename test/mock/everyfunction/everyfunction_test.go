// Package everyfunction_test calls every function of a release, beta included,
// against a driver that is generated from the C prototypes. Both sides print what
// they see, and the two accounts must agree byte for byte.
//
// The test knows the headers from the C preprocessor and the package from its
// signatures, so it shares nothing with the generator's own rules.
package everyfunction_test

import (
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/clbind/clbind/gen"
	"github.com/clbind/clbind/internal/mockdriver"
	"github.com/clbind/clbind/internal/testenv"
)

const rounds = 3 // of the caller, for each function

func TestMain(m *testing.M) {
	defer mockdriver.StopWine()
	m.Run()
}

func TestPinnedRelease(t *testing.T) {
	headers, module := testenv.PinnedHeaders(t), mockdriver.Module(t, "testdata/caller")
	generated, err := gen.Generate(gen.Options{Headers: headers, Beta: true, Out: filepath.Join(module, "cl")})
	if err != nil {
		t.Fatal(err)
	}
	cflags := []string{
		"-I", mockdriver.Watch(t, "testdata/include"), "-I", filepath.Dir(headers),
		"-DCL_ENABLE_BETA_EXTENSIONS", "-DCL_USE_DEPRECATED_OPENCL_1_0_APIS", "-Wno-cpp",
	}
	prototypes, signatures := readPrototypes(t, headers, cflags), readSignatures(t, generated.Out)
	if len(prototypes) != len(signatures) || len(prototypes) != generated.Functions || len(prototypes) < 245 {
		t.Fatalf("the headers have %d functions and the package has %d; the generator counts %d", len(prototypes), len(signatures), generated.Functions)
	}
	t.Logf("release %s has %d functions", generated.Release, len(prototypes))

	driver, table := writeBothSides(t, prototypes, signatures)
	source := filepath.Join(t.TempDir(), "recorder.c")
	mockdriver.Write(t, source, includes(t, headers)+driver)
	mockdriver.Write(t, filepath.Join(module, "table.go"), table)
	for _, target := range mockdriver.Runnable() {
		t.Run(target.String(), func(t *testing.T) {
			target.SkipIfQuick(t)
			library := target.Library(t, filepath.Join(t.TempDir(), "recorder.dll"), append([]string{source}, cflags...)...)
			compare(t, target.Run(t, target.Program(t, module), library), len(prototypes))
		})
	}
}

// writeBothSides returns the driver's C source and the caller's table.
func writeBothSides(t *testing.T, prototypes []prototype, signatures map[string]signature) (driver, table string) {
	var definitions, addresses, rows strings.Builder
	for _, prototype := range prototypes {
		signature, ok := signatures[prototype.name]
		if !ok {
			t.Fatalf("the package lacks %s", prototype.name)
		}
		p := plan{prototype: prototype, signature: signature}
		rows.WriteString(p.row())
		definitions.WriteString(p.definition())
		if !p.exported {
			fmt.Fprintf(&addresses, "\tif (is_armed(function) && is_armed(%q)) return %s;\n", p.name, p.symbol())
		}
		for _, problem := range p.problems {
			t.Error(problem)
		}
	}
	if t.Failed() {
		t.FailNow()
	}
	driver = "#include <recorder.h>\n\n" + definitions.String() +
		"static void *address_of(const char *function) {\n" + addresses.String() + "\treturn NULL;\n}\n"
	table = "package main\n\nimport \"example.com/user/cl\"\n\nvar functions = []function{\n" + rows.String() + "}\n"
	return driver, table
}

// compare reads lines of the form "SIDE FUNCTION ROUND NAME VALUE". C repeats
// its lines where it is asked for a size first.
func compare(t *testing.T, output string, functions int) {
	accounts, blocks := map[string]map[string][]string{}, map[string]bool{}
	for line := range strings.Lines(output) {
		fields := strings.SplitN(strings.TrimSuffix(line, "\n"), " ", 5)
		if len(fields) != 5 {
			t.Fatalf("the program printed %q", line)
		}
		side, subject, value := fields[0], strings.Join(fields[1:4], " "), fields[4]
		blocks[fields[1]] = blocks[fields[1]] || strings.HasPrefix(fields[3], "blocking")
		if accounts[subject] == nil {
			accounts[subject] = map[string][]string{}
		}
		accounts[subject][side] = append(accounts[subject][side], value)
	}
	calls := 0
	for _, subject := range slices.Sorted(maps.Keys(accounts)) {
		inC, inGo := slices.Compact(accounts[subject]["C"]), accounts[subject]["Go"]
		// The package watches a native kernel and a blocking command through an event of its own.
		if call, ok := strings.CutSuffix(subject, " empty event"); ok && (call == "clEnqueueNativeKernel" || blocks[call]) {
			if slices.Contains(inC, "null") {
				t.Errorf("%s: C has no room for the event", subject)
			}
			continue
		}
		if !slices.Equal(inC, inGo) {
			t.Errorf("%s: C has %q, and Go has %q", subject, inC, inGo)
		}
		if strings.HasSuffix(subject, " status") {
			calls++
		}
	}
	if calls != rounds*functions {
		t.Errorf("%d calls were made, want %d", calls, rounds*functions)
	}
	t.Logf("compared %d values of %d calls", len(accounts), calls)
}

func glob(t *testing.T, pattern string) []string {
	t.Helper()
	paths, _ := filepath.Glob(pattern)
	if len(paths) == 0 {
		t.Fatalf("no file matches %s", pattern)
	}
	return paths
}
