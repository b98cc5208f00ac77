package emit_test

import (
	"go/ast"
	"go/constant"
	"go/parser"
	"go/token"
	"go/types"
	"regexp"
	"strings"
	"testing"

	"github.com/clbind/clbind/gen/internal/gocode"
	"github.com/clbind/clbind/gen/internal/kernel"
	"github.com/clbind/clbind/gen/internal/kernel/bind"
	"github.com/clbind/clbind/gen/internal/kernel/emit"
)

var actingLine = regexp.MustCompile(`(?m)^//(go:|line | ?\+build| Deprecated:| Code generated ).*`)

func TestFileNameStaysOnOneLine(t *testing.T) {
	pkg, err := bind.Bind([]*kernel.Program{{Path: "a\nvar b.cl"}}, gocode.Speller{}, "")
	if err != nil {
		t.Fatal(err)
	}
	files, err := emit.Files(pkg, "gpu")
	if err != nil {
		t.Fatal(err)
	}
	// The name is in two comments, and in the string that the program's errors start with.
	source := string(files["a_var_b_cl.go"])
	if strings.Count(source, ` a\nvar b.cl`) != 2 || !strings.Contains(source, `"a\\nvar b.cl"`) {
		t.Errorf("got\n%s", source)
	}
}

// The reader cleans most of these bytes out of a file, but the output must not depend on that.
func TestAnyTextIsKeptAndDoesNothing(t *testing.T) {
	for _, text := range []string{
		"", "a\n\tb", "`a`\n\nb\n``", "a\r\nb\rc", "\x00", "\uFEFFa\n", "\xff\xc3", "*/ x /*", "a\n//go:generate false\n", "//go:build ignore", "\u2003+build ignore",
		"\n//line a.go:1\n", "\n" + emit.Marker + "\n", "Deprecated: no.", " \tDeprecated: no.", strings.Repeat("`\na\n", 60000),
	} {
		program := &kernel.Program{Path: "a.cl", Source: text, Kernels: []kernel.Kernel{{Name: "run", Comment: []string{text}}}}
		pkg, err := bind.Bind([]*kernel.Program{program}, gocode.Speller{}, "")
		if err != nil {
			t.Fatal(err)
		}
		files, err := emit.Files(pkg, "gpu")
		if err != nil {
			t.Fatal(err)
		}
		if acting := actingLine.FindAll(files["a_cl.go"], -1); len(acting) != 1 {
			t.Errorf("want only the marker to act, got %q", acting)
		}
		positions := token.NewFileSet()
		file, err := parser.ParseFile(positions, "", files["a_cl.go"], 0)
		if err != nil {
			t.Fatal(err)
		}
		checked, _ := (&types.Config{Error: func(error) {}}).Check("gpu", positions, []*ast.File{file}, nil) // the binding is absent
		if got := constant.StringVal(checked.Scope().Lookup(pkg.Programs[0].SourceConstant).(*types.Const).Val()); got != text {
			t.Errorf("the source became %.200q", got)
		}
	}
}
