package directive

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/clbind/clbind/internal/testuser"
)

func TestLinesAreThoseOfGoGenerate(t *testing.T) {
	// The settings are read once, so each target needs a process.
	if os.Getenv("CLBIND_TEST_TARGET") == "" {
		other := []string{"GOOS=windows", "GOARCH=386", "CGO_ENABLED=0", "GOFLAGS=-tags=extra,more"}
		stored := []string{"GOENV=" + filepath.Join(t.TempDir(), "env"), "GOOS=", "GOARCH=", "CGO_ENABLED=", "GOFLAGS="}
		testuser.NewShell(t).With(stored...).Run("go", append([]string{"env", "-w"}, other...)...)
		for _, env := range [][]string{{"GOFLAGS=", "CGO_ENABLED=1"}, other, stored} {
			testuser.NewShell(t).With(env...).With("CLBIND_TEST_TARGET=1").Run(os.Args[0], "-test.run=^"+t.Name()+"$")
		}
		return
	}
	sh := testuser.NewShell(t).With("WORD=a b")
	t.Setenv("WORD", "a b")
	const line = "package p\n\n//go:generate run $GOFILE\n"
	sh.WriteTree(".", testuser.Tree{
		"go.mod": "module example.com/user\n", "elsewhere/target.txt": line,
		"_hidden.go": line, ".hidden.go": line, "on_windows.go": line, "on_linux.go": line, "own_test.go": line,
		"ignored.go": "//go:build ignore\n\n" + line, "tagged.go": "//go:build generate\n\n" + line, "extra.go": "//go:build extra\n\n" + line,
		"cgo.go":        line + "\nimport \"C\"\n",
		"doc.go":        "package documentation\n\n//go:generate run doc\n",
		"outer_test.go": "package p_test\n\n//go:generate run $GOPACKAGE\n",
		"crlf.go":       strings.ReplaceAll(line, "\n", "\r\n"),
		"words.go": "/*\npackage wrong\n*/\npackage p\n\n//go:generaterun joined\n// go:generate run spaced\n //go:generate run indented\n//go:generate\n" +
			"//go:generate\trun  \"a\\tb \\\"c\\\"\"\t'd e' f\"g h\u00a0i\n" +
			"//go:generate run $GOOS ${GOARCH}x $GOPACKAGE $GOLINE $DOLLAR $WORD $UNSET_WORD $PWD\n" +
			"//go:generate bind before\n//go:generate -command bind go tool clbind generate $GOLINE\n//go:generate bind --out $GOOS\n",
		"zlater.go": "package p\n\n//go:generate bind elsewhere\n",
	})
	sh.Check(os.Symlink("elsewhere/target.txt", sh.Path("linked.go")))
	lines, err := callsIn(sh.Dir, false)
	sh.Check(err)
	got := ""
	for _, line := range lines {
		sh.Check(line.err)
		got += strings.Join(line.words, " ") + "\n"
	}
	if want := sh.Run("go", "generate", "-n", ".").Says("run linked.go").Stderr; got != want {
		t.Errorf("got\n%swant\n%s", got, want)
	}
}
