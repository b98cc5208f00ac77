package cl

import (
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/clbind/clbind/internal/testenv"
)

// find returns the submatches of a pattern in a file, which must have some.
func find(t *testing.T, file, pattern string) [][]string {
	t.Helper()
	text, err := os.ReadFile(file)
	matches := regexp.MustCompile("(?m)"+pattern).FindAllStringSubmatch(string(text), -1)
	if len(matches) == 0 {
		t.Fatalf("%s has no match for %s (%v)", file, pattern, err)
	}
	return matches
}

// manifestFacts returns one number of each of the manifest's lines that has it, by C name.
func manifestFacts(t *testing.T, fact string) map[string]int64 {
	facts := map[string]int64{}
	for _, m := range find(t, testenv.Root("spec", "opencl.api"), `^\w+ (\w+) (?:.* )?`+fact+`=(\S+)`) {
		if n, err := strconv.ParseInt(m[2], 0, 64); err == nil {
			facts[m[1]] = n
		}
	}
	return facts
}

func wantFact(t *testing.T, facts map[string]int64, name, literal string) {
	t.Helper()
	got, err := strconv.ParseInt(literal, 0, 64)
	if want, known := facts[name]; err != nil || !known || got != want {
		t.Errorf("%s is %s, and the manifest has %#x (known: %v)", name, literal, want, known)
	}
}

func TestNumbersAreTheManifests(t *testing.T) {
	values := manifestFacts(t, "value")
	for _, m := range find(t, "numbers.go", `^\t_(\w+) .*= (.*)$`) {
		wantFact(t, values, m[1], m[2])
	}
}

// Each row of these tables names its constant in a comment.
func TestTablesAreInTheOrderOfTheirConstants(t *testing.T) {
	values := manifestFacts(t, "value")
	for _, table := range []struct {
		file, row     string
		first, length int
	}{
		{"bounds.go", `\d,`, _CL_R, len(channelCounts)},
		{"bounds.go", `\{size.*`, _CL_SNORM_INT8, len(channelTypes)},
		{"launchhandles.go", `\{memShape.*`, _CL_MEM_OBJECT_BUFFER, len(memTypes)},
	} {
		rows := find(t, table.file, `^\t`+table.row+` // (CL_\w+)$`)
		if len(rows) != table.length {
			t.Errorf("%s: %d rows of %d name their constant", table.file, len(rows), table.length)
		}
		for i, m := range rows {
			wantFact(t, values, m[1], strconv.Itoa(table.first+i))
		}
	}
}

func TestSlotsAreTheManifests(t *testing.T) {
	slots := manifestFacts(t, "slot")
	for _, m := range find(t, "own.go", `name: "(\w+)", slot: (\d+)`) {
		wantFact(t, slots, m[1], m[2])
	}
	for _, m := range find(t, "own.go", `^\tslotOf(\w+) += (\d+)`) {
		wantFact(t, slots, "cl"+m[1], m[2])
	}
}

func TestNumbersAndSlotsHaveOneHome(t *testing.T) {
	stray := regexp.MustCompile(`\b0x(09|1[0-3])[0-9A-F]{2}\b|\bslot: \d|\bError += -\d`)
	files, _ := filepath.Glob("*.go")
	for _, file := range files {
		if file == "numbers.go" || file == "own.go" || file == "standin.go" || strings.HasSuffix(file, "_test.go") {
			continue
		}
		for _, m := range find(t, file, `^.+$`) {
			if stray.MatchString(m[0]) && file != "backend_windows.go" { // which has flags of Windows
				t.Errorf("%s: move this to numbers.go or own.go: %s", file, m[0])
			}
		}
	}
}
