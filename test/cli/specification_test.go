package cli_test

import (
	"archive/tar"
	"bytes"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"
	"testing/fstest"

	"github.com/clbind/clbind/internal/testuser"
)

const laterQueries = `
#define cl_acme_later 1
/* cl_device_info */
#define CL_DEVICE_LISTED_ACME 0x7002
#define CL_DEVICE_LISTED_EXT 0x7002
#define CL_DEVICE_TYPO_ACME 0x7003
#define CL_DEVICE_TWICE_ACME 0x7004
#define CL_DEVICE_MINE_ACME 0x7005
#define CL_DEVICE_NODE_MASK_ACME 0x106E
#define CL_DEVICE_REUSED_ACME 0x1002

/* cl_kernel_misspelled_info */
#define CL_KERNEL_STRAY_ACME 0x7006
`

const laterTables = `
.Devices
[cols="1,1,2"]
|===
| Name | Return Type | Meaning
| CL_DEVICE_FUTURE_EXT | {cl_ulong_TYPE}[] | New.
| CL_DEVICE_LISTED_ACME | cl_uint | New, with a twin that is not listed.
| CL_DEVICE_TYPO_ACME | cl_unit | A typo.
| CL_DEVICE_TWICE_ACME | cl_uint | One type.
| CL_DEVICE_TWICE_ACME | cl_ulong | Another type.
| CL_DEVICE_MINE_ACME | cl_uint | The user knows better.
| CL_DEVICE_NODE_MASK_ACME | cl_ulong | Promotion knows better.
| CL_DEVICE_VENDOR_ID | cl_ulong | The built-in row knows better.
| CL_DEVICE_NUMERIC_VERSION or CL_DEVICE_NUMERIC_VERSION_KHR | cl_version | Twins.
| CL_DEVICE_TEMPLATE | cl_uint | No header has it.
|===

.For clGetKernelWorkGroupInfo
|===
| Name | Return Type | Meaning
| CL_KERNEL_STRAY_ACME | size_t | The header gives no family.
|===
`

func TestUpdateTypesNewQueries(t *testing.T) {
	sh := withModule(t, "2025.06.13")
	headers := sh.FutureHeaders(true)
	headers["cl_acme.h"] = laterQueries
	sh.WriteTree("next", headers)
	sh.Write("docs/api/later.asciidoc", "\ufeff"+strings.ReplaceAll(laterTables, "\n", "\r\n"))
	sh.Write("mine.tsv", "clGetDeviceInfo CL_DEVICE_MINE_ACME cl_bool\n")
	sh.Run(clbind, "diff", "CL", "next", "--docs", "docs", "--format", "json").Prints(`"kind": "specification"`, `"promotes": "CL_DEVICE_LISTED_ACME"`)
	sh.Run(clbind, "update", "next", "--docs", "docs", "--types", "mine.tsv", "--verbose").Prints(
		"cl_ulong[]\n                 - the type comes from the specification at docs/api/later.asciidoc:6",
		"the type comes from CL_DEVICE_LISTED_ACME, which it promotes",
		"the type comes from CL_DEVICE_NODE_MASK",
		"cl_bool by your rows\n                 - the type comes from your row at mine.tsv:1").Says(
		`later.asciidoc:8: the specification's type for CL_DEVICE_TYPO_ACME, "cl_unit", is not used: the headers have no type cl_unit`,
		"later.asciidoc:9 has cl_uint instead")
	testuser.Contains(t, "the manifest", sh.Read("api spec/m.api"), "clbind-manifest 1\n",
		"query CL_DEVICE_FUTURE_EXT function=clGetDeviceInfo type=cl_ulong[] ",
		"query CL_DEVICE_VENDOR_ID function=clGetDeviceInfo type=cl_uint ",
		"query CL_KERNEL_STRAY_ACME function=clGetKernelWorkGroupInfo type=size_t ",
		"query CL_DEVICE_TYPO_ACME function=clGetDeviceInfo untyped ",
		"query CL_DEVICE_TWICE_ACME function=clGetDeviceInfo untyped ",
		"query CL_DEVICE_REUSED_ACME function=clGetDeviceInfo untyped ")
	testuser.Contains(t, "the package", sh.Tree("gpu/cl").Text(), "MineAcme() (bool, error)", "FutureEXT() ([]uint64, error)")
	sh.Run(clbind, "generate", "--check", "--headers", "CL", "--manifest", "api spec/m.api", "--out", "gpu/cl", "--types", "mine.tsv")
}

func TestAPlainConstantStaysPlain(t *testing.T) {
	sh := withHeaders(t)
	sh.Write("CL/cl_acme.h", laterQueries)
	sh.Write("docs/api/later.asciidoc", laterTables)
	sh.Run(clbind, "update", "CL", "--manifest", "m.api")
	sh.Run(clbind, "generate", "--manifest", "m.api", "--docs", "docs").Says(`gives the row "clGetKernelWorkGroupInfo CL_KERNEL_STRAY_ACME size_t"`)
	if strings.Contains(sh.Read("m.api"), "query CL_KERNEL_STRAY_ACME") {
		t.Error("the constant changed its Go type")
	}
}

func TestUpdateDownloadsTheSpecification(t *testing.T) {
	sh := newShell(t)
	var archive bytes.Buffer
	packer := tar.NewWriter(&archive)
	sh.Check(packer.AddFS(fstest.MapFS{"top/api/later.asciidoc": {Data: []byte(laterTables)}}))
	sh.Check(packer.Close())
	var requests atomic.Int32
	mux := http.NewServeMux()
	mux.HandleFunc("/docs/archive/refs/heads/main.tar.gz", func(w http.ResponseWriter, _ *http.Request) {
		requests.Add(1)
		fmt.Fprint(w, archive.String())
	})
	server := httptest.NewServer(mux)
	t.Cleanup(server.Close)
	headers := sh.FutureHeaders(true)
	sh.WriteTree("next", headers)
	sh.Write("mine.tsv", "clGetDeviceInfo CL_DEVICE_FUTURE_EXT cl_bool\n")
	sh = sh.WithMirror(map[string]string{testuser.FutureRelease: sh.Archive(headers)}).With("CLBIND_DOCS_MIRROR=" + server.URL + "/docs.git")

	sh.Run(clbind, "update", "next", "--manifest", "a.api").Says("has no type")
	sh.Run(clbind, "update", "latest", "--manifest", "a.api").Says("has no type") // the query is no longer new
	sh.Run(clbind, "update", "latest", "--manifest", "b.api", "--types", "mine.tsv")
	if requests.Load() != 0 {
		t.Error("the specification was downloaded without need")
	}
	sh.Run(clbind, "update", "latest", "--manifest", "c.api", "--strict", "--format", "markdown").
		Prints("from the specification at `OpenCL-Docs/api/later.asciidoc:6`").Says("no work by hand")

	sh.With("CLBIND_DOCS_MIRROR="+server.URL+"/absent").Run(clbind, "update", "latest", "--manifest", "d.api").Says("could not be downloaded", "HTTP 404", "has no type")
	sh.Write("docs/api/later.asciidoc", laterTables)
	sh.Run(clbind, "generate", "--manifest", "d.api", "--docs", "docs", "--strict").Says("CL_DEVICE_FUTURE_EXT has the type cl_ulong[], from the specification at docs/")
	if sh.Read("d.api") != sh.Read("c.api") || sh.Read("d.pin") != sh.Read("c.pin") {
		t.Error("typing the query later gives another manifest or pin")
	}
}

func TestTypes(t *testing.T) {
	sh := newShell(t)
	sh.Write("docs/api/later.asciidoc", laterTables)
	sh.Write("docs/extensions/reuse.asciidoc", "|===\n| Name | Return Type\n| CL_DEVICE_NUMERIC_VERSION | char[]\n|===\n")
	found := sh.Run(clbind, "types", "--docs", "docs").
		Prints("clGetDeviceInfo\tCL_DEVICE_NUMERIC_VERSION\tcl_version\t", "CL_DEVICE_NUMERIC_VERSION_KHR\tcl_version_khr\t").
		Says("later.asciidoc:13: CL_DEVICE_VENDOR_ID is cl_ulong here", "CL_DEVICE_TEMPLATE is left out", "agrees with 2, differs from 1")
	sh.Write("found.tsv", found.Stdout)
	sh.Run(clbind, "generate", "--types", "found.tsv")
	testuser.Contains(t, "the package", sh.Tree("cl").Text(), "VendorID() (uint64, error)")

	sh.WriteTree("next", sh.FutureHeaders(true))
	sh.Run(clbind, "types", "--docs", "docs", "--headers", "next").Prints("CL_DEVICE_FUTURE_EXT\tcl_ulong[]\t")
	sh.Try(clbind, "types").Exits(2).Says("give --docs")
	sh.Write("prose/api/a.txt", "No tables.\n")
	sh.Try(clbind, "types", "--docs", "prose").Exits(2).Says("prose: no table of queries")
}
