package cli_test

import (
	"strings"
	"testing"

	"github.com/clbind/clbind/internal/testenv"
)

func TestHelp(t *testing.T) {
	sh := newShell(t)
	sh.Try(clbind).Exits(2).Says("The commands are")
	sh.Run(clbind, "--help").Prints("generate", "diff", "update", "Examples:")
	for _, command := range []string{"generate", "diff", "update", "headers"} {
		help := sh.Run(clbind, command, "--help").Prints("usage: clbind "+command, "Examples:", "--manifest FILE").Stdout
		sh.Run(clbind, "help", command).Prints(help)
	}
	sh.Run(clbind, "version").Prints("clbind ", " go1.")
}

func TestMistakesGetSuggestions(t *testing.T) {
	sh := newShell(t)
	for line, message := range map[string]string{
		"genrate":                   "did you mean generate?",
		"help updat":                "did you mean update?",
		"generate --hedaers x":      "did you mean --headers?",
		"generate -check":           "did you mean --check?",
		"generate --out":            "needs an argument",
		"generate spec/CL":          "usage: clbind generate [flags]",
		"diff a":                    "usage: clbind diff OLD NEW",
		"diff a b --format markdwn": "did you mean markdown?",
		"diff a b --fail-on all":    "one of none, breaking, any",
		"headers":                   "give --headers",
	} {
		if out := sh.Try(clbind, strings.Fields(line)...).Exits(2).Says(message).Stdout; out != "" {
			t.Errorf("%s printed %q as a result", line, out)
		}
	}
	sh.Holds(".", nil)
}

func TestColourOnlyOnATerminal(t *testing.T) {
	sh := newShell(t).With("TERM=xterm", "NO_COLOR=")
	diff := strings.Join([]string{clbind, "diff", testenv.Headers(t, "2024.10.24"), testenv.Headers(t, "2025.06.13")}, "' '")
	onTerminal := []string{"-qec", "'" + diff + "'", "/dev/null"}
	script := testenv.Tool(t, "script")
	sh.Run(script, onTerminal...).Prints("\x1b[")
	if strings.Contains(sh.With("NO_COLOR=1").Run(script, onTerminal...).Prints("to-beta").Stdout, "\x1b") {
		t.Error("there is colour under NO_COLOR")
	}
}

func TestSeveralDirectives(t *testing.T) {
	sh := newShell(t)
	sh.Write("go.mod", "module example.com/user\n")
	for _, dir := range []string{"a", "b", "vendor/c"} {
		sh.Write(dir+"/generate.go", "//go:generate go run example.com/cmd/clbind@v1.0.0 generate --manifest m.api --extensions 'cl_nv_*' --package nv\n")
	}
	sh.Try(clbind, "generate").Exits(2).Says("both a/generate.go:1 and b/generate.go:1")
	sh.In("a").Run(clbind, "generate").Prints("nv: ")
	sh.Run(clbind, "update", testenv.Headers(t, "2025.06.13"), "--manifest", "./b/m.api").Says("b/nv: ")
	sh.In("b").Run(clbind, "generate", "--check")
}

func TestDirectiveIsReadAsGoGenerateWould(t *testing.T) {
	sh := newShell(t)
	sh.Write("go.mod", "module example.com/user\n")
	sh.Write("docs/index.md", "")
	sh.Write("opencl/generate.go", "package opencl\n\n//go:generate "+clbind+" generate --manifest m.api --out . --package $GOPACKAGE --opencl 1.2\n")
	sh.Run("go", "generate", "./...")
	want := sh.Tree(".")
	sh.In("docs").Run(clbind, "generate", "--check").Says("../opencl/generate.go:3")
	sh.Run(clbind, "update", testenv.PinnedHeaders(t), "--manifest", sh.Path("opencl/m.api"), "--out", "opencl/")
	sh.Holds(".", want)
}
