package adoption_test

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/clbind/clbind/internal/testenv"
	"github.com/clbind/clbind/internal/testuser"
)

// A fence's first line says what the test does with it:
//
//	sh            runs it
//	go            adds it to one main function, and runs that
//	LANG file=F   writes it to F
//	text output   finds each line in what the page printed
//	text in=F     finds each line in the repository's file F
var fence = regexp.MustCompile("(?ms)^```(\\w*) ?([^\n]*)\n(.*?)^```$")

// prelude dry-runs the commands that would start the tests again, or run for minutes.
const prelude = `set -euo pipefail
make() { case $1 in test | test-all | tools | lint | fuzz | bench) set -- -n "$@" ;; esac; command make "$@"; }
go() { case $* in test*./...) set -- test -n "${@:2}" ;; esac; command go "$@"; }
.ci/run() { bash -n .ci/run; }
`

const fragmentsProgram = `package main

import (
	"errors"
	"fmt"

	"` + module + `/generated/cl"
)

func check(err error) {
	if err != nil {
		panic(err)
	}
}

func must[T any](value T, err error) T {
	check(err)
	return value
}

func main() {
%s}
`

// ownCopySample is on the page whose samples start outside a checkout. TestThreeWays runs that page.
const ownCopySample = "```go file=own/generate.go\n"

// pages returns the Markdown files at the top of the repository and in docs.
func pages(sh testuser.Shell) []string {
	sh.T.Helper()
	root := os.DirFS(testenv.Root())
	top, err := fs.Glob(root, "*.md")
	sh.Check(err)
	manual, err := fs.Glob(root, "docs/*.md")
	sh.Check(err)
	return append(top, manual...)
}

// pageWith returns the one page that has a text.
func pageWith(sh testuser.Shell, text string) string {
	sh.T.Helper()
	found := slices.DeleteFunc(pages(sh), func(page string) bool { return !strings.Contains(sh.Read(testenv.Root(page)), text) })
	if len(found) != 1 {
		sh.T.Fatalf("want one page with %q, got %v", text, found)
	}
	return found[0]
}

// runPage runs a page's samples in order, as one script.
func runPage(sh testuser.Shell, page string) testuser.Outcome {
	sh.T.Helper()
	script, fragments := prelude, ""
	var printed []string
	write := func(file, content string) {
		script += fmt.Sprintf("mkdir -p \"$(dirname %s)\"\ncat >%[1]s <<'END OF SAMPLE'\n%sEND OF SAMPLE\n", file, content)
	}
	for _, block := range fence.FindAllStringSubmatch(sh.Read(testenv.Root(page)), -1) {
		language, sample := block[1], block[3]
		switch verb, file, _ := strings.Cut(block[2], "="); {
		case verb == "file":
			write(file, sample)
		case verb == "in":
			testuser.Contains(sh.T, file, sh.Read(testenv.Root(file)), strings.SplitAfter(sample, "\n")...)
		case verb == "output":
			printed = append(printed, strings.Split(sample, "\n")...)
		case language == "sh":
			script += sample
		case language == "go":
			fragments += sample
		case language != "text":
			sh.T.Errorf("%s has a sample of the unknown kind %q", page, language)
		}
	}
	if fragments != "" {
		write("sample/main.go", fmt.Sprintf(fragmentsProgram, fragments))
		script += "go run ./sample\n"
	}
	return sh.Run("bash", "-c", script).Prints(printed...)
}

func TestREADME(t *testing.T) {
	sh := newShell(t)
	sh = viaGit(sh).WithFullMirror(sh.FutureHeaders(false))
	runPage(sh, "README.md").Prints(
		clinfoSays(sh, "CL_DEVICE_NAME")+" has "+clinfoSays(sh, "CL_DEVICE_MAX_COMPUTE_UNITS")+" compute units\n",
		clinfoSays(sh, "CL_DEVICE_EXTENSIONS"), "spec/CL now has release", "; up to date", "go test")
	if status := sh.In("clbind").Run("git", "status", "--porcelain").Stdout; status != "" {
		t.Errorf("make generate changed a fresh clone:\n%s", status)
	}
}

// TestPages runs the samples of every other page in a checkout.
func TestPages(t *testing.T) {
	reader := testuser.NewShell(t)
	testedApart := []string{"README.md", pageWith(reader, ownCopySample)}
	for _, page := range pages(reader) {
		if slices.Contains(testedApart, page) || !fence.MatchString(reader.Read(testenv.Root(page))) {
			continue
		}
		t.Run(filepath.Base(page), func(t *testing.T) {
			sh := clone(newShell(t).In(checkout))
			sh = sh.WithFullMirror(sh.FutureHeaders(false))
			sh.WriteTree("spec/CL", sh.Tree(testenv.PinnedHeaders(t)))
			sh.Check(os.Symlink(testenv.Root(".tools"), sh.Path(".tools")))
			runPage(sh, page)
		})
	}
}

// anchors returns the names that GitHub gives to a page's headings.
func anchors(page string) (names []string) {
	punctuation := regexp.MustCompile(`[^\w -]`)
	for _, heading := range regexp.MustCompile(`(?m)^#+ (.*)`).FindAllStringSubmatch(fence.ReplaceAllString(page, ""), -1) {
		names = append(names, strings.ReplaceAll(punctuation.ReplaceAllString(strings.ToLower(heading[1]), ""), " ", "-"))
	}
	return names
}

func TestLinksLeadSomewhere(t *testing.T) {
	sh := testuser.NewShell(t)
	link := regexp.MustCompile(`\]\(([\w./-]*)(?:#([\w-]+))?\)`)
	code := regexp.MustCompile("`[^`\n]*`")
	for _, page := range pages(sh) {
		page = testenv.Root(page)
		for _, match := range link.FindAllStringSubmatch(code.ReplaceAllString(fence.ReplaceAllString(sh.Read(page), ""), ""), -1) {
			target := page
			if match[1] != "" {
				target = filepath.Join(filepath.Dir(page), match[1])
			}
			if _, err := os.Stat(target); err != nil {
				t.Errorf("%s: %v", page, err)
			} else if match[2] != "" && !slices.Contains(anchors(sh.Read(target)), match[2]) {
				t.Errorf("%s: %s has no heading for #%s", page, target, match[2])
			}
		}
	}
}

func TestPackageDocOpensWithAnExampleThatRuns(t *testing.T) {
	sh := newShell(t)
	example := regexp.MustCompile(`(?m)(^//\t.*\n)+`).FindString(sh.Read(testenv.Root("generated", "cl", "runtime_doc.go")))
	sh.Write("main.go", "package main\n\nimport (\"fmt\"; \"log\"; \""+module+"/generated/cl\")\n\nfunc main() {\n"+strings.ReplaceAll(example, "//\t", "")+"}\n")
	sh.In(testenv.Root()).Run("go", "run", sh.Path("main.go")).Prints(clinfoSays(sh, "CL_DEVICE_NAME"))
}
