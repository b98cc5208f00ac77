package cli_test

import (
	"encoding/binary"
	"fmt"
	"regexp"
	"runtime"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/clbind/clbind/internal/testuser"
)

func inUTF16(order binary.AppendByteOrder) func(string) string {
	return func(s string) string {
		var data []byte
		for _, unit := range utf16.Encode([]rune("\ufeff" + strings.ReplaceAll(s, "\n", "\r\n"))) {
			data = order.AppendUint16(data, unit)
		}
		return string(data)
	}
}

func TestFilesAsPeopleHaveThem(t *testing.T) {
	sh := withHeaders(t)
	sh.Write("types.tsv", "# from the vendor's guide\nclGetDeviceInfo\tCL_DEVICE_PCI_BUS_ID_NV\t0x4008\tcl_uint\n")
	sh.Run(clbind, "generate", "--headers", "CL", "--manifest", "m.api", "--types", "types.tsv")
	clean := sh.Tree(".")
	for name, save := range map[string]func(string) string{
		"CRLF":            func(s string) string { return strings.ReplaceAll(s, "\n", "\r\n") },
		"BOM":             func(s string) string { return "\ufeff" + s },
		"no last newline": func(s string) string { return strings.TrimSuffix(s, "\n") },
		"Latin-1":         strings.NewReplacer("Copyright (c)", "Copyright \xa9", "guide", "gu\xeda").Replace,
		"UTF-16LE":        inUTF16(binary.LittleEndian),
		"UTF-16BE":        inUTF16(binary.BigEndian),
	} {
		user := sh.In(t.TempDir())
		for file, content := range clean {
			if !strings.HasPrefix(file, "cl/") {
				user.Write(file, save(content))
			}
		}
		t.Log(name)
		user.Run(clbind, "generate", "--manifest", "m.api", "--types", "types.tsv", "--out", "a")
		user.Run(clbind, "generate", "--headers", "CL", "--manifest", "m.api", "--types", "types.tsv", "--out", "b")
		user.Holds("a", sh.Tree("cl"))
		user.Holds("b", sh.Tree("cl"))
	}
}

func TestCheckPassesInAnAutocrlfCheckout(t *testing.T) {
	sh := withHeaders(t)
	generate := []string{"generate", "--headers", "CL", "--manifest", "m.api"}
	sh.Run(clbind, generate...)
	sh.Commit()
	clone := sh.In(t.TempDir())
	clone.Run("git", "clone", "-q", "-c", "core.autocrlf=true", sh.Dir, ".")
	testuser.Contains(t, "the checkout", clone.Read("cl/runtime_doc.go"), "\r\n")
	clone.Run("chmod", "-R", "a-w", "CL", "cl")
	defer clone.Run("chmod", "-R", "u+w", ".")
	clone.Run(clbind, append(generate, "--check")...)
	clone.Run(clbind, generate...).Prints("up to date")
}

// capped runs clbind with at most 512 MiB of data and 2 seconds of processor time.
// Unlike a limit on elapsed time, these hold on a busy machine too.
func capped(sh testuser.Shell, args ...string) testuser.Outcome {
	sh.T.Helper()
	if runtime.GOOS != "linux" {
		sh.T.Skip("the caps need Linux")
	}
	return sh.Try("sh", append([]string{"-c", `ulimit -d 524288 && ulimit -t 2 && exec timeout 120 "$@"`, "sh", clbind}, args...)...)
}

func TestBrokenInput(t *testing.T) {
	sh := withHeaders(t)
	generate := []string{"generate", "--headers", "CL", "--manifest", "m.api", "--types", "types.txt"}
	sh.Write("types.txt", "")
	sh.Run(clbind, generate...).Says("types.txt:1: the types file has no rows")
	clean := sh.Tree(".")
	explosion := "#define CL_A0 1\n"
	for i := 1; i < 60; i++ {
		explosion += fmt.Sprintf("#define CL_A%d (CL_A%d + CL_A%[2]d)\n", i, i-1)
	}
	conflict := "<<<<<<< HEAD\n=======\n>>>>>>> other\n"
	manifest := clean["m.api"]
	for _, test := range []struct{ file, content, message string }{
		{"CL/cl.h", clean["CL/cl.h"][:40000], "cut off"},
		{"CL/cl.h", "/* a comment that ends after a star *", "comment"},
		{"CL/cl_ext.h", conflict + clean["CL/cl_ext.h"], "conflict"},
		{"CL/cl.h", "<!DOCTYPE html>\n<html><body>cl.h</body></html>\n", "HTML"},
		{"CL/cl.h", "", "empty"},
		{"CL/x.h", "#include <CL/gone.h>\n", "gone.h"},
		{"CL/x.h", "#include \"x.h\"\n", "x.h"},
		{"CL/x.h", explosion, "CL_A"},
		{"CL/x.h", "#define CL_DEEP " + strings.Repeat("(", 100000) + "1" + strings.Repeat(")", 100000) + "\n", "more than 50000 tokens"},
		{"CL/x.h", "int " + strings.Repeat("(", 9000) + "clX" + strings.Repeat(")", 9000) + "(void);\n", "deep"},
		{"m.api", strings.Replace(manifest, "clbind-manifest 1", "clbind-manifest 4", 1), "upgrade clbind"},
		{"m.api", manifest + conflict, "conflict"},
		{"m.api", manifest[:len(manifest)/2], "m.api:"},
		{"m.api", "", "empty"},
		{"m.api", "<html>\n", "not a manifest"},
		{"m.api", manifest + "constant CL_X value=os.Exit(1) origin=1.0\n", "not a 64-bit number"},
		{"m.pin", "clbind-pin 2\n", "clbind"},
		{"m.pin", clean["m.pin"] + conflict, "conflict"},
		{"types.txt", conflict, "conflict"},
		{"types.txt", "<html>\n<body>\n", "a row needs"},
		{"types.txt", "clGetDeviceInfo CL_X 4008 cl_uint\n", "hex or decimal"},
	} {
		user := sh.In(t.TempDir())
		user.WriteTree(".", clean)
		user.Write(test.file, test.content)
		before := user.Tree(".")
		said := capped(user, generate...).Exits(2).Says(test.message).Stderr
		if !regexp.MustCompile(`^[\w/.]+:\d+: [^\n]+\n$`).MatchString(said) {
			t.Errorf("%s with %.40q: the message is not one line of file:line: cause:\n%s", test.file, test.content, said)
		}
		user.Holds(".", before)
	}
}

func TestHeadersWithoutTheCoreAreRefused(t *testing.T) {
	sh := newShell(t)
	sh.Write("CL/cl.h", "#define CL_SUCCESS 0\n")
	sh.Try(clbind, "generate", "--headers", "CL").Exits(2).Says("the core of OpenCL 1.0 is incomplete")
}
