package needs_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/clbind/clbind/internal/testenv"
	"github.com/clbind/clbind/internal/testuser"
)

const start = "package user\n\nimport \"" + module + "/generated/cl\"\n\n"

func lists(sh testuser.Shell, r report, result string, want ...string) {
	sh.T.Helper()
	if got := strings.Join(append([]string{r.OpenCL}, r.Extensions...), " "); got != result {
		sh.T.Errorf("the module needs %s, want %s", got, result)
	}
	var got []string
	for _, u := range r.Uses {
		got = append(got, fmt.Sprintf("%s %s:%d %s", u.Origin, u.File, u.Line, u.Name)+map[bool]string{true: " optional"}[u.Optional])
	}
	if !slices.Equal(got, want) {
		sh.T.Errorf("the uses are\n%s\nwant\n%s", strings.Join(got, "\n"), strings.Join(want, "\n"))
	}
}

func TestWhatCounts(t *testing.T) {
	sh := newModule(t, testuser.Tree{
		"a.go": start + `type named struct{ cl.Device }

func f(d named, b *cl.Buffer[int32], e cl.Event, q cl.CommandQueue, _ cl.KernelSubGroup, _ cl.SVMMemFlags) {
	d.Name()
	d.Release()
	e.Release()
	b.Part(0, 1)
	b.Fill(q, 0)
	d.DoubleFPConfig()
	d.HasExtension(cl.KHR_FP16_EXTENSION_NAME)
	d.SVMCapabilities() //clbind:optional after a check of the version
	_ = "//clbind:optional" + cl.SEMAPHORE_TYPE_BINARY_KHR.String()
}

// g is called only on new drivers.
//
//clbind:optional
func g(k cl.Kernel) {
	cl.CloneKernel(k)
}

func h(x interface{ Release() error }, y interface{ ILVersion() (string, error) }) { x.Release() }
func i[T interface{ Payload() ([]byte, error) }](T) {} // no semaphore has this type
//GENERATE kernels k.cl --variant Float:REAL=float --variant Double:REAL=double --prelude p.cl
//clbind:optional
//GENERATE kernels fast.cl --cl-std CL3.0
var _ = cl.CreatePipe //clbind:optional
//GENERATE kernels wide.cl
`,
		"wide.cl":      "kernel void wide(global double2 *p) {}\n",
		"a_windows.go": start + "var _ = cl.GetDeviceIDsFromD3D11KHR\n",
		"a_test.go":    start + "var _, _ = cl.CreatePipe, cl.KERNEL_SUB_GROUP_COUNT_FOR_NDRANGE_KHR\n",
		"p.cl":         "#pragma OPENCL EXTENSION cl_khr_byte_addressable_store : enable\n",
		"k.cl":         "kernel void k(global REAL *p) {}\n",
		"fast.cl":      "kernel void fast(global half4 *p) {}\n",
	})
	sh.Run(clbind, "kernels")
	lists(sh, parse(sh, sh.Run(clbind, "needs", "--format", "json")), "2.1 cl_khr_d3d11_sharing cl_khr_fp64 cl_khr_semaphore",
		"3.0 a.go:30 --cl-std CL3.0 optional",
		"2.1 a.go:23 CloneKernel optional",
		"2.1 a.go:26 Device.ILVersion",
		"2.1 a_test.go:5 KERNEL_SUB_GROUP_COUNT_FOR_NDRANGE_KHR optional", // by its function
		"2.0 a.go:15 Device.SVMCapabilities optional",
		"2.0 a.go:31 CreatePipe optional",
		"2.0 a_test.go:5 CreatePipe optional",
		"1.2 a.go:9 Device.Release",
		"1.2 a.go:13 Device.DoubleFPConfig",
		"1.2 a.go:16 SEMAPHORE_TYPE_BINARY_KHR",
		"1.1 a.go:11 Buffer.Part",
		"1.1 p.cl:1 #pragma",
		"cl_khr_d3d11_sharing a_windows.go:5 GetDeviceIDsFromD3D11KHR",
		"cl_khr_fp16 fast.cl:1 half4 optional",
		"cl_khr_fp64 k.cl:1 double",
		"cl_khr_fp64 wide.cl:1 double2",
		"cl_khr_semaphore a.go:16 SEMAPHORE_TYPE_BINARY_KHR",
		"cl_khr_subgroups a_test.go:5 KERNEL_SUB_GROUP_COUNT_FOR_NDRANGE_KHR optional")
}

func TestGate(t *testing.T) {
	sh := newModule(t, testuser.Tree{
		"old/a.go":         start + "var _ = cl.DEVICE_DOUBLE_FP_CONFIG\n",
		"new/a,b.go":       start + "var _ = cl.CreateCommandQueueWithProperties\nvar _ = cl.DEVICE_HALF_FP_CONFIG\n",
		"new/k.go":         "package user\n\n//go:generate clbind kernels k.cl\n",
		"new/k_windows.go": "package user\n\n//go:generate clbind kernels k.cl --cl-std CL2.0\n",
		"new/k.cl":         "kernel void k(global double *p) {}\n",
	})
	const offer = "older drivers may have CreateCommandQueue (OpenCL 1.0) or CreateCommandQueueWithPropertiesKHR (cl_khr_create_command_queue)"
	sh.Run(clbind, "needs", "--opencl", "2.0", "--extensions", "cl_khr_fp*").
		Prints("The module needs OpenCL 2.0, cl_khr_fp16 and cl_khr_fp64.\n")
	sh.Try(clbind, "needs", "--opencl", "1.2", "--extensions", "cl_khr_fp16").Exits(1).Says("3 uses need more than is allowed").Prints(
		"OpenCL 2.0\n  new/a,b.go:5: CreateCommandQueueWithProperties (not allowed); "+offer+"\n",
		"new/k_windows.go:3: --cl-std CL2.0 (not allowed)\n", "new/a,b.go:6: DEVICE_HALF_FP_CONFIG\n", "new/k.cl:1: double (not allowed)\n")
	sh.In("new").With("GITHUB_WORKSPACE="+sh.Dir).Try(clbind, "needs", "--opencl", "1.2", "--format", "github").Exits(1).Prints(
		"::error file=new/a%2Cb.go,line=5,title=More than the module may need::CreateCommandQueueWithProperties needs OpenCL 2.0; "+offer,
		"::notice file=new/k.cl,line=1,title=cl_khr_fp64::double needs cl_khr_fp64.")
	// Either the version or the extension brings this query. The other package's kernels do not count.
	sh.Run(clbind, "needs", "./old", "--opencl", "1.2", "--extensions", "none").Prints("The module needs OpenCL 1.2.\n")
}

func TestTypedMemoryNeedsOnlyImages(t *testing.T) {
	device := func(images bool) string {
		return fmt.Sprintf(`{"platforms": [{"devices": [{"name": "Chip", "queries": {"CL_DEVICE_EXTENSIONS": {"value": ""},
			"CL_DEVICE_VERSION": {"value": "OpenCL 1.0"}, "CL_DEVICE_IMAGE_SUPPORT": {"value": %t}}}]}]}`, images)
	}
	sh := newModule(t, testuser.Tree{"with.json": device(true), "without.json": device(false), "a.go": start + `var b *cl.Buffer[int32]
var _ = []any{cl.NewQueue, cl.LimitsOf, cl.NewHostSlice[int32], b.Map, b.EnqueueFill, b.EnqueueCopy, b.EnqueueRead}
var _, _, _ = cl.NewImage2D[float32], cl.NewImage3D[float32], cl.CreateSampler
`})
	sh.Run(clbind, "needs", "--device", "with.json").Prints("The module needs OpenCL 1.0.\n", "will do")
	sh.Try(clbind, "needs", "--device", "without.json").Exits(1).Prints("lacks images.\n  a.go:7: CreateSampler needs images\n" +
		"  a.go:7: NewImage2D needs images\n  a.go:7: NewImage3D needs images\n")
}

func TestOwnCopyIsJudgedByItsOwnManifestAndTables(t *testing.T) {
	sh := newModule(t, testuser.Tree{
		"tables/names.tsv": "name\tclCloneKernel\tCopyKernel\n",
		"a.go": `package user

import (
	own "example.com/user/cl"
	"` + module + `/generated/cl"
)

//GENERATE generate --headers CL --manifest api/o.api --tables tables --extensions cl_acme_*

var _, _ = own.CopyKernel, own.PokeACME
var _ = own.OldACME
var _ = cl.CloneKernel
`})
	const acme = "#include <CL/cl.h>\n#define cl_acme_poke 1\ncl_int clPokeACME(cl_mem buffer);\n"
	sh.WriteTree("CL", sh.Tree(testenv.PinnedHeaders(t)))
	sh.Write("CL/cl_acme.h", acme+"cl_int clOldACME(cl_mem buffer);\n")
	sh.Run(clbind, "generate")
	sh.Write("CL/cl_acme.h", acme) // which retires a name
	sh.Run(clbind, "generate")
	lists(sh, parse(sh, sh.Run(clbind, "needs", "--format", "json")), "2.1 cl_acme_poke",
		"2.1 a.go:10 CopyKernel", "2.1 a.go:12 CloneKernel", "cl_acme_poke a.go:10 PokeACME", "cl_acme_poke a.go:11 OldACME")
}

func TestBadInputNeverPasses(t *testing.T) {
	sh := newModule(t, testuser.Tree{
		"fine/a.go":        "package user\n",
		"syntax/a.go":      "package user\n\nfunc {\n",
		"types/a.go":       "package user\n\nvar _ = nothing.Part\n",
		"missing/a.go":     "package user\n\nimport _ \"example.com/user/gone\"\n",
		"other/a_plan9.go": "package user\n\nimport _ \"example.com/user/lost\"\n",
		"kernel/a.go":      "package user\n\n//go:generate clbind kernels k.cl\n",
		"kernel/k.cl":      "#include \"gone.h\"\n",
		"clinfo.txt":       "Number of platforms 1\n",
	}).With("GOPROXY=off")
	for args, cause := range map[string]string{
		"./syntax":                   "a.go:3:6: expected",
		"./types":                    "undefined: nothing",
		"./missing":                  "example.com/user/gone",
		"./other/...":                "example.com/user/lost",
		"./kernel":                   "k.cl:1: cannot find gone.h",
		"./nowhere/...":              "nowhere",
		"./fine --opencl 1.5":        `no OpenCL version "1.5"`,
		"./fine --opencl=":           "--opencl has an empty value",
		"./fine --extensions cl_[":   "syntax error in pattern",
		"./fine --device clinfo.txt": "clinfo.txt: this is not clquery's JSON",
		"./fine --device gone.json":  "gone.json",
	} {
		if outcome := sh.Try(clbind, strings.Fields("needs "+args)...).Exits(2).Says(cause); outcome.Stdout != "" {
			t.Errorf("needs %s prints a result:\n%s", args, outcome.Stdout)
		}
	}
}

func TestExtensionsPrintsTheTable(t *testing.T) {
	sh := testuser.NewShell(t)
	sh.Write("docs/xml/cl.xml", `<registry><extensions>
<extension name="cl_acme_plain"/>
<extension name="cl_acme_b" depends="CL_VERSION_3_0,CL_VERSION_2_0+cl_acme_a"><require/></extension>
<extension name="cl_acme_a" promotedto="CL_VERSION_3_0" deprecatedby="cl_acme_b"/>
</extensions></registry>`)
	head, _, _ := strings.Cut(sh.Read(testenv.Root("spec", "extensions.tsv")), "\ncl_")
	want := head + "\ncl_acme_a\t-\t3.0\tcl_acme_b\ncl_acme_b\t3.0,2.0+cl_acme_a\t-\t-\n"
	if got := sh.Run(clbind, "extensions", "--docs", "docs").Stdout; got != want {
		t.Errorf("the table is\n%s\nwant\n%s", got, want)
	}
	sh.Replace("docs/xml/cl.xml", "+cl_acme_a", "+(cl_acme_a,cl_acme_plain)")
	sh.Try(clbind, "extensions", "--docs", "docs").Exits(2).Says(`extension "cl_acme_b": "(cl_acme_a" is neither`)
	sh.Write("docs/xml/cl.xml", "<html></html>")
	sh.Try(clbind, "extensions", "--docs", "docs").Exits(2).Says("it lists no extension")
	sh.Try(clbind, "extensions", "--docs", ".").Exits(2).Says("give --docs with a checkout")
}
