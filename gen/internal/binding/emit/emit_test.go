package emit

import (
	"bytes"
	"go/ast"
	"go/build"
	"go/importer"
	"go/parser"
	"go/token"
	"go/types"
	"io"
	"os"
	"slices"
	"sync"
	"testing"

	"github.com/clbind/clbind/gen/internal/binding/bind"
	"github.com/clbind/clbind/gen/internal/binding/goruntime"
	"github.com/clbind/clbind/gen/internal/headers/tables"
	"github.com/clbind/clbind/gen/internal/model/manifest"
	"github.com/clbind/clbind/internal/testenv"
)

var standardLibrary = sync.OnceValue(importer.Default)

// FuzzPackage adds facts to a small manifest. Whatever the generator accepts
// must come out as formatted Go that compiles, on a 64-bit and a 32-bit target.
func FuzzPackage(f *testing.F) {
	base, err := os.ReadFile(testenv.Root("test", "promises", "testdata", "format1", "opencl.api"))
	if err != nil {
		f.Fatal(err)
	}
	for _, seed := range seeds {
		if _, err := manifest.Parse("m", append(bytes.Clone(base), seed...)); err != nil {
			f.Fatal(err)
		}
		f.Add(seed)
	}
	rows, err := tables.LoadBinding()
	if err != nil {
		f.Fatal(err)
	}
	runtime, err := goruntime.Load()
	if err != nil {
		f.Fatal(err)
	}
	docs, err := tables.LoadDocs()
	if err != nil {
		f.Fatal(err)
	}
	f.Fuzz(func(t *testing.T, facts string) {
		api, err := manifest.Parse("m", append(bytes.Clone(base), facts...))
		if err != nil {
			return
		}
		binding := bind.Basis{Tables: rows, Docs: docs, Runtime: runtime}.Bind(api, rows)
		if err := binding.Invalid; err != nil {
			if slices.Contains(seeds, facts) {
				t.Fatal(err)
			}
			return
		}
		files, err := Files(&binding.Package, runtime, "cl")
		if err != nil {
			t.Fatal(err)
		}
		typeCheck(t, files, "amd64")
		typeCheck(t, files, "arm")
	})
}

func typeCheck(t *testing.T, files map[string][]byte, arch string) {
	target := build.Context{GOOS: "linux", GOARCH: arch, Compiler: "gc", BuildTags: []string{"clbind_static"}}
	target.OpenFile = func(name string) (io.ReadCloser, error) { return io.NopCloser(bytes.NewReader(files[name])), nil }
	positions := token.NewFileSet()
	var parsed []*ast.File
	for name, source := range files {
		if included, _ := target.MatchFile("", name); included {
			file, err := parser.ParseFile(positions, name, source, parser.SkipObjectResolution)
			if err != nil {
				t.Fatal(err)
			}
			parsed = append(parsed, file)
		}
	}
	config := types.Config{Importer: standardLibrary(), Sizes: types.SizesFor("gc", arch)}
	if _, err := config.Check("cl", positions, parsed, nil); err != nil {
		t.Errorf("%s: %v", arch, err)
	}
}

var seeds = []string{
	"",
	`constant CL_A value="*/ \" {" origin=cl_x
constant CL_B value=-Inf origin=1.0
constant CL_C value=-1 value32=-2 origin=cl_x retired replacement=clGone
constant CL_D value=-0.0 origin=cl_x deprecated=yes
constant CL_E value=0x1 family=cl_bitfield origin=cl_x
constant CL_F value=0x1 family=cl_uint origin=cl_x`,
	`type cl_s kind=struct origin=cl_x
field cl_s index=0 name=a type=uint8_t
field cl_s index=1 name=b type=cl_float4 overlaps
field cl_s index=2 name=c type=void*[2] overlaps
field cl_s index=3 name=d type=cl_ulong
field cl_s index=4 name=e type=cl_s*
field cl_s index=5 name=f type=char[3]
field cl_s index=6 name=g type="void(*)(int x)"
type cl_t kind=typedef is=cl_s origin=cl_x
type cl_u kind=typedef is=cl_s[2] origin=cl_x
function clF signature="cl_int(cl_mem m, cl_t* t, cl_u* u, const cl_s* s, cl_uint num_s, const cl_s* list, void** out)" origin=cl_x`,
	`type cl_h kind=handle origin=cl_x
type cl_i kind=typedef is=cl_h origin=external
type cl_p kind=typedef is=void* origin=cl_x
function clF signature="cl_h(cl_uint num_h, const cl_h* h, cl_i i, cl_h* event, cl_p c, cl_int* errcode_ret)" origin=cl_x
function clG signature="cl_p(cl_h, cl_ulong, const float* x)" origin=cl_x
function clRetainH signature="cl_int(cl_h h)" origin=cl_x
function clH signature="void(void(*)(cl_uint n, void** p, cl_int s, void* u) pfn_f, void* user_data, size_t v_size, const void* v)" origin=1.0`,
	`function clGetXInfo signature="cl_int(cl_device_id a, cl_device_id b, const char* s, cl_uint param_name, size_t n, const void* in, size_t r, void* v, size_t* z)" origin=cl_x
type cl_bool kind=typedef is=cl_uint origin=1.0
constant CL_X_A value=0x1 origin=cl_x
query CL_X_A function=clGetXInfo type=cl_bool[] input=size_t
query CL_DEVICE_NAME function=clGetXInfo type=void*[2]`,
	`function clF signature="cl_mem(cl_context x, cl_mem_flags flags, void* host_ptr, cl_uint work_dim, const size_t* global_work_size, size_t* local, const size_t* region, cl_int* errcode_ret)" origin=cl_x
type cl_bool kind=typedef is=cl_uint origin=1.0
function clG signature="cl_int(cl_bool blocking, const void* src, cl_uint count, const char** strings, const size_t* lengths, cl_event* event)" origin=cl_x
function clH signature="cl_int(cl_uint num_entries, cl_image_format* formats, cl_uint* n)" origin=cl_x`,
	// Functions named like what a generated body or the runtime uses.
	`function call signature="cl_int(cl_mem call, cl_uint symbol_call)" origin=cl_x
function func signature="void()" origin=cl_x
function unsafe signature="void*(void* p)" origin=cl_x
function ret signature="cl_int(cl_mem m)" origin=cl_x
function _ signature="void()" origin=cl_x
function aclAsk signature="cl_int(cl_mem m, cl_uint input, cl_uint param_name, size_t n, const void* in, size_t r, void* v, size_t* z)" origin=cl_x`,
	// Names that clash, and their users.
	`type cl_handle kind=typedef is=cl_uint origin=cl_x
type cl_s kind=struct origin=cl_x
field cl_s index=0 name=string type=char[3]
type cl_t kind=typedef is=cl_s* origin=cl_x
type cl_u kind=struct origin=cl_x
field cl_u index=0 name=a type=char[4]
type cl_chars4 kind=typedef is=cl_uint origin=cl_x
constant CL_A value=0x1 family=cl_handle origin=cl_x
constant CL_NAME value=0x2 origin=cl_x
query CL_NAME function=clGetDeviceInfo type=cl_uint
function clF signature="cl_int(cl_t t)" origin=cl_x
function clDevice signature="cl_int(cl_mem m)" origin=cl_x`,
}
