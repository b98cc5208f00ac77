package cli_test

import (
	"encoding/json"
	"go/format"
	"testing"
	"unicode/utf8"

	"github.com/clbind/clbind/internal/testuser"
)

func TestBytesThatAreNotUTF8(t *testing.T) {
	const comment = "Gr\xf6\xdfe \xc3"
	sh := withHeaders(t)
	sh.Run(clbind, "generate", "--headers", "CL", "--manifest", "m.api", "--opencl", "1.0")
	for _, file := range []string{"m.api", "m.pin"} {
		sh.Write(file, sh.Read(file)+"# "+comment+"\n")
	}
	sh.Run(clbind, "generate", "--manifest", "m.api", "--opencl", "1.0", "--check")

	sh.Write("CL/cl_acme.h", "/* "+comment+" */\n#define cl_acme_x 1\n#define CL_A_ACME \"\xe9\" // deprecated "+comment+"\n")
	if report := sh.Run(clbind, "diff", "m.api", "CL", "--format", "json").Stdout; !json.Valid([]byte(report)) || !utf8.ValidString(report) {
		t.Errorf("the report is not JSON:\n%s", report)
	}
	sh.Run(clbind, "generate", "--headers", "CL", "--manifest", "m.api")
	source := sh.Read("cl/api_constants_vendor.go")
	testuser.Contains(t, "the package", source, `A_ACME = "\xe9"`)
	_, err := format.Source([]byte(source))
	sh.Check(err)
}
