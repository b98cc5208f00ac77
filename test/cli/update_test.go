package cli_test

import (
	"archive/tar"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/clbind/clbind/internal/testenv"
	"github.com/clbind/clbind/internal/testuser"
)

// withModule returns a shell in a module that pins a release, and has its headers.
func withModule(t *testing.T, release string) testuser.Shell {
	sh := newShell(t)
	sh.Write("go.mod", "module example.com/user\n")
	sh.Write("gpu/generate.go", "package gpu\n\n//go:generate clbind generate --headers ../CL --manifest \"../api spec/m.api\" --out cl\n")
	sh.Run(clbind, "update", testenv.Headers(t, release))
	return sh
}

func TestUpdateEqualsCopyingTheHeaders(t *testing.T) {
	sh := withModule(t, "2024.10.24")
	sh.Write("CL/cl_acme.h", "#define cl_acme_turbo 1\n")
	sh.Run(clbind, "generate")
	start, newer := sh.Tree("."), sh.Tree(testenv.Headers(t, "2025.06.13"))
	sh.WriteTree("CL", newer)
	sh.Run(clbind, "generate")
	want := sh.Tree(".")
	testuser.Contains(t, "the pin", want["api spec/m.pin"], "release 2025.06.13", "file cl_acme.h ")

	elsewhere := testuser.NewShell(t)
	elsewhere.Write("release.tar.gz", sh.Archive(newer))
	sh = sh.WithMirror(map[string]string{"2025.06.13": sh.Archive(newer), "2024.10.24": ""})
	for _, source := range []string{"2025.06.13", "v2025.06.13", "latest", elsewhere.Path("release.tar.gz"), testenv.Headers(t, "2025.06.13")} {
		user := sh.In(t.TempDir())
		user.WriteTree(".", start)
		user.Try(clbind, "update", source, "--check").Exits(1)
		user.Holds(".", start)
		user.Run(clbind, "update", source).Prints("from 2024.10.24 to 2025.06.13", "to-beta").Says("gpu/cl: ")
		user.Holds(".", want)
		user.Run(clbind, "update", source).Says("up to date")
	}
}

func TestUpdateSaysWhatIsLeftToDo(t *testing.T) {
	sh := withModule(t, "2025.06.13")
	sh = sh.WithFullMirror(sh.FutureHeaders(true))
	before := sh.Tree(".")
	sh.Try(clbind, "update", "latest", "--strict").Exits(1)
	sh.Holds(".", before)
	sh.Run(clbind, "update", "latest").Prints("to "+testuser.FutureRelease, "CL_DEVICE_FUTURE_EXT").
		Says("downloaded", "left to do", "CL/cl_ext.h:", `"clGetDeviceInfo CL_DEVICE_FUTURE_EXT TYPE"`)
	sh.Run(clbind, "generate", "--check").Prints("release " + testuser.FutureRelease)
}

func TestEarlierHeadersNeverUndoAnUpdate(t *testing.T) {
	sh := withModule(t, "2024.10.24")
	sh = sh.WithFullMirror(sh.FutureHeaders(false))
	old := sh.Tree("CL")
	sh.Run(clbind, "update", "2025.06.13")
	updated := sh.Tree(".")

	sh.WriteTree("CL", old) // as in a clone that has pulled the update
	pulled := sh.Tree(".")
	sh.Try(clbind, "generate").Exits(2).Says("(2024.10.24) are from before an update", "make generate", "clbind headers")
	sh.Holds(".", pulled)
	sh.Run(clbind, "headers").Prints("now has release 2025.06.13")
	sh.Run(clbind, "generate")
	sh.Holds(".", updated)

	sh.WriteTree("CL", sh.FutureHeaders(false))
	sh.Run(clbind, "headers").Prints("already has unreleased headers")
	sh.Run(clbind, "update", "2024.10.24")
	sh.Run(clbind, "generate", "--check").Prints("release 2024.10.24")
}

func TestLostVendorHeaderIsExplained(t *testing.T) {
	sh := withModule(t, "2025.06.13")
	sh.Write("CL/cl_acme.h", "#define cl_acme_turbo 1\n")
	sh.Run(clbind, "generate")
	sh.Check(os.Remove(sh.Path("CL/cl_acme.h")))
	sh.Try(clbind, "generate").Exits(2).Says("the vendor headers here", "clbind update CL")
	sh.Run(clbind, "update", "CL").Prints("cl_acme_turbo")
	sh.Run(clbind, "generate", "--check")
}

func TestFailedUpdateChangesNothing(t *testing.T) {
	sh := withModule(t, "2024.10.24")
	good := sh.Tree(testenv.Headers(t, "2025.06.13"))
	edited := func(old, replacement string) string {
		headers := sh.Tree(testenv.Headers(t, "2025.06.13"))
		headers["cl.h"] = strings.Replace(headers["cl.h"], old, replacement, 1)
		return sh.Archive(headers)
	}
	before := sh.Tree(".")
	for _, test := range []struct{ release, archive, message string }{
		{"2025.06.13", edited("0x102B", "0x102C"), "checksum"},
		{"2025.06.13", sh.Archive(good)[:20000], "cut off"},
		{"2025.06.13", sh.Archive(good, &tar.Header{Name: "x/../../evil.h"}), ".."},
		{"2025.06.13", sh.Archive(good, &tar.Header{Name: "OpenCL-Headers/CL/l.h", Typeflag: tar.TypeSymlink, Linkname: "cl.h"}), "link"},
		{"2025.06.13", "<!DOCTYPE html><html>Sign in</html>", "archive"},
		{testuser.FutureRelease, edited("cl_platform_id;", "cl_platform_id"), "cl.h:"},
	} {
		sh.WithMirror(map[string]string{test.release: test.archive}).Try(clbind, "update", test.release).Exits(2).Says(test.message)
		sh.Holds(".", before)
	}
	sh.Try(clbind, "update", "2031.01.01").Exits(2).Says("2031.01.01")
	sh.Try(clbind, "update", "lastest").Exits(2).Says("no such file or folder")
	sh.Write("gpu/cl/runtime_half.go", "package cl // mine\n")
	before = sh.Tree(".")
	sh.Try(clbind, "update", testenv.Headers(t, "2025.06.13")).Exits(2).Says("runtime_half.go")
	sh.Holds(".", before)
	sh.In(t.TempDir()).Try(clbind, "update", "2025.06.13").Exits(2).Says("needs a manifest")
}

// uses returns, for each export of a package, a statement that names it, and which of them are deprecated.
func uses(t *testing.T, files testuser.Tree) (statements []string, deprecated map[string]bool) {
	deprecated = map[string]bool{}
	for name, source := range files {
		if !strings.HasPrefix(name, "api_") {
			continue
		}
		file, err := parser.ParseFile(token.NewFileSet(), name, source, parser.ParseComments)
		if err != nil {
			t.Fatal(err)
		}
		add := func(format string, id *ast.Ident, doc *ast.CommentGroup) {
			if id.IsExported() && id.Name != "Handle" {
				statements = append(statements, fmt.Sprintf(format, id))
				deprecated[id.Name] = strings.Contains(doc.Text(), "\nDeprecated: ")
			}
		}
		ast.Inspect(file, func(node ast.Node) bool {
			switch n := node.(type) {
			case *ast.GenDecl:
				if n.Tok == token.CONST {
					add("const _ = cl.%s", n.Specs[0].(*ast.ValueSpec).Names[0], n.Doc)
				}
				if n.Tok == token.TYPE {
					add("var _ cl.%s", n.Specs[0].(*ast.TypeSpec).Name, n.Doc)
				}
			case *ast.FuncDecl:
				if n.Type.TypeParams != nil {
					add("var _ = cl.%s[int32]", n.Name, n.Doc)
				} else if n.Recv == nil {
					add("var _ = cl.%s", n.Name, n.Doc)
				} else if receiver, ok := n.Recv.List[0].Type.(*ast.Ident); ok {
					add("var _ = cl."+receiver.Name+".%s", n.Name, n.Doc)
				}
			}
			return true
		})
	}
	return statements, deprecated
}

func TestUpdatesKeepEveryExport(t *testing.T) {
	testenv.Exhaustive(t)
	chain := []string{"2023.02.06", "2024.05.08", "2024.10.24", "2025.06.13", "2026.05.29"}
	chain = slices.DeleteFunc(chain, func(release string) bool { return !slices.Contains(testenv.Releases(), release) })
	sh := withModule(t, chain[0])
	var statements []string
	for _, release := range chain[1:] {
		named, _ := uses(t, sh.Tree("gpu/cl"))
		statements = append(statements, named...)
		sh.Run(clbind, "update", testenv.Headers(t, release))
		sh.Run(clbind, "generate", "--check")
		sh.Run(clbind, "generate", "--check", "--manifest", "api spec/m.api", "--out", "gpu/cl")
	}
	_, deprecated := uses(t, sh.Tree("gpu/cl"))
	for name, want := range map[string]bool{
		"COMMAND_BUFFER_CAPABILITY_OUT_OF_ORDER_KHR": true, "CreateCommandBufferKHR": true, "MutableBaseConfigKHR": true,
		"DispatchPropertiesArrayKHR": true, "CreateBuffer": false,
	} {
		if deprecated[name] != want {
			t.Errorf("%s deprecated: %v, want %v", name, deprecated[name], want)
		}
	}
	testuser.Contains(t, "the package", sh.Tree("gpu/cl").Text(), "Use [MUTABLE_COMMAND_PROPERTIES_ARRAY_KHR] instead",
		"type CommandBufferStructureTypeKHR = CommandBufferUpdateTypeKHR")
	testuser.Contains(t, "the manifest", sh.Read("api spec/m.api"),
		"exception CL_STRUCTURE_TYPE_MUTABLE_DISPATCH_CONFIG_KHR go=STRUCTURE_TYPE_MUTABLE_DISPATCH_CONFIG_KHR old=0x1 new=0x0",
		"exception clCommandCopyBufferKHR go=CommandCopyBufferKHR")
	checkConventions(t, sh.Tree("gpu/cl"))

	sh.Run(clbind, "generate", "--manifest", "api spec/m.api", "--out", "beta", "--beta")
	if _, deprecated := uses(t, sh.Tree("beta")); deprecated["CreateCommandBufferKHR"] {
		t.Error("a beta package deprecates a beta function")
	}
	// Debian's 2023.02.06 declares this as a union, whose members then go by a recorded exception.
	if strings.Contains(sh.Read("api spec/m.api"), "exception cl_device_topology_amd ") {
		statements = slices.DeleteFunc(statements, func(s string) bool { return strings.Contains(s, "cl.DeviceTopologyAMD.") })
	}
	if len(statements) < 3000 {
		t.Fatalf("only %d exports were found", len(statements))
	}
	sh.Write("old/old.go", "package old\n\nimport \"example.com/user/gpu/cl\"\n\n"+strings.Join(statements, "\n"))
	vet(sh)
}

func TestConstantKeepsItsTypeWhenACommentChanges(t *testing.T) {
	sh := withModule(t, "2025.06.13")
	sh.Replace("CL/cl.h", "/* cl_map_flags - bitfield */", "/* cl_mem_flags */")
	sh.Replace("CL/cl.h", "/* command execution status */", "/* cl_build_status */")
	before := sh.Tree("gpu/cl")
	sh.Run(clbind, "generate")
	sh.Holds("gpu/cl", before)
	testuser.Contains(t, "the manifest", sh.Read("api spec/m.api"), "CL_MAP_READ value=0x1 family=cl_map_flags family-kept")
}
