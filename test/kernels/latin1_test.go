package kernels_test

import (
	"go/parser"
	"go/token"
	"testing"

	"github.com/clbind/clbind/internal/testuser"
)

func TestBytesThatAreNotUTF8(t *testing.T) {
	sh := newShell(t, testuser.Tree{
		"a.cl": "#include \"a.h\"\n// Gr\xf6\xdfe\nkernel void k(T t /* \xff */) { printf(\"\xe9\xa0\xff\xc3\"); }\n",
		"a.h":  "// \xa9\ntypedef struct { char c[sizeof(\"\xe9\")]; /* \xe9 */ } T;\n",
	})
	kernels(sh, "a.cl").Exits(0)
	testuser.Contains(t, "the package", sh.Tree(".").Text(), `printf(\"\xe9\xa0\xff\xc3\")`, "C [2]int8")
	for _, file := range []string{"a_cl.go", "kernels_types.go"} {
		_, err := parser.ParseFile(token.NewFileSet(), sh.Path(file), nil, parser.ParseComments)
		sh.Check(err)
	}
}
