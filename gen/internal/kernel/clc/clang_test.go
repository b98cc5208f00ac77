package clc

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/clbind/clbind/gen/internal/kernel"
	"github.com/clbind/clbind/gen/internal/model"
	"github.com/clbind/clbind/internal/testenv"
)

// clang compiles a file, or else the text, as a device with every extension would.
func clang(t *testing.T, options Options, path, source string, flags ...string) testenv.Outcome {
	t.Helper()
	args := []string{"-x", "cl", "-target", "spir64", "-cl-std=" + cmp.Or(options.Std, "CL1.2"), "-D__OPENCL_VERSION__=300"}
	for _, folder := range options.Include {
		args = append(args, "-I"+folder)
	}
	for _, definition := range options.Define {
		args = append(args, "-D"+definition)
	}
	cmd := exec.Command(testenv.Tool(t, "clang-15"), slices.Concat(args, flags, []string{cmp.Or(path, "-")})...)
	if path == "" {
		cmd.Dir, cmd.Stdin = t.TempDir(), strings.NewReader(source) // where it finds no file to include
	}
	return testenv.Try(t, cmd)
}

// preprocessed returns the tokens that clang's preprocessor leaves, with nothing between them.
func preprocessed(t *testing.T, options Options, path, source string, flags ...string) string {
	t.Helper()
	return strings.Join(strings.Fields(clang(t, options, path, source, append(flags, "-E", "-P")...).Exits(0).Stdout), "")
}

var (
	metadataLine = regexp.MustCompile(`(?m)^(!\d+) = !\{(.*)\}$`)
	kernelLine   = regexp.MustCompile(`(?m)^define .*spir_kernel void @(\w+)\(.*$`)
	recordLayout = regexp.MustCompile(`(?s)Size:(\d+)\n.*?FieldOffsets: \[(.*?)\]`)
	clangVector  = regexp.MustCompile(`^(\w+) __attribute__\(\(ext_vector_type\((\d+)\)\)\)`)
)

// clangsKernels gives, for each kernel, the lists that clang attaches to it, such as kernel_arg_name.
func clangsKernels(assembly string) map[string]map[string][]string {
	lists := map[string][]string{}
	for _, m := range metadataLine.FindAllStringSubmatch(assembly, -1) {
		for _, item := range regexp.MustCompile(`!"([^"]*)"|i32 (\d+)`).FindAllStringSubmatch(m[2], -1) {
			lists[m[1]] = append(lists[m[1]], clangVector.ReplaceAllString(item[1]+item[2], "$1$2"))
		}
	}
	kernels := map[string]map[string][]string{}
	for _, m := range kernelLine.FindAllStringSubmatch(assembly, -1) {
		kernels[m[1]] = map[string][]string{}
		for _, attached := range regexp.MustCompile(`!(\w+) (!\d+)`).FindAllStringSubmatch(m[0], -1) {
			kernels[m[1]][attached[1]] = lists[attached[2]]
		}
	}
	return kernels
}

// agreeWithClang reads a file, and compares all that clang can tell about it.
func agreeWithClang(t *testing.T, path string, options Options) *kernel.Program {
	t.Helper()
	theirs := clangsKernels(clang(t, options, path, "", "-w", "-O0", "-cl-kernel-arg-info", "-S", "-emit-llvm", "-o", "-").Exits(0).Stdout)
	p, err := Read(path, options)
	if err != nil {
		t.Fatal(err)
	}
	alone := Options{Std: options.Std}
	if preprocessed(t, options, path, "") != preprocessed(t, alone, "", p.Source) {
		t.Errorf("%s has other tokens once it is embedded", path)
	}
	checked := clang(t, alone, "", p.Source+p.Checks, "-fsyntax-only", "-Wall", "-Xclang", "-fdump-record-layouts-simple").Exits(0)
	if strings.Contains(checked.Stderr, "clbind:") {
		t.Errorf("the checks cause a warning: %v", checked)
	}
	layouts := map[string]bool{}
	for _, m := range recordLayout.FindAllStringSubmatch(checked.Stdout, -1) {
		layouts[m[1]+" "+m[2]] = true
	}
	for _, k := range p.Kernels {
		info := theirs[k.Name]
		if delete(theirs, k.Name); info == nil || len(info["kernel_arg_name"]) != len(k.Params) {
			t.Fatalf("clang has %v for the kernel %s", info, k.Name)
		}
		equal(t, k.Name+"'s work-group size", fmt.Sprint(k.WorkGroup), fmt.Sprint(append(info["reqd_work_group_size"], "0", "0", "0")[:3]))
		for i, param := range k.Params {
			equal(t, "a parameter of "+k.Name, param.Name, info["kernel_arg_name"][i])
			agreeOnParam(t, param, info["kernel_arg_addr_space"][i], info["kernel_arg_base_type"][i])
			agreeOnLayout(t, param.Type, layouts)
		}
	}
	for name := range theirs {
		if !slices.ContainsFunc(p.Findings, func(f model.Finding) bool { return f.Name == name }) {
			t.Errorf("the kernel %s is neither bound nor reported", name)
		}
	}
	return p
}

func agreeOnParam(t *testing.T, param kernel.Param, space, base string) {
	t.Helper()
	passing := map[string]kernel.Passing{"0": kernel.ByValue, "1": kernel.InBuffer, "2": kernel.InBuffer, "3": kernel.InLocalMemory}[space]
	switch {
	case strings.HasPrefix(base, "image") && strings.HasSuffix(base, "_t"):
		passing = kernel.AsImage
	case base == "sampler_t":
		passing = kernel.AsSampler
	case param.Type == nil || param.Type.Kind == kernel.Scalar || param.Type.Kind == kernel.Vector:
		plain := strings.NewReplacer("*", "", "signed char", "char", "_Atomic(", "", ")", "", "unsigned ", "u").Replace(base)
		equal(t, "the type of "+param.Name, describe(param.Type), plain)
	}
	equal(t, "the passing of "+param.Name, param.Passing, passing)
}

// agreeOnLayout looks for a type among those that clang laid out. The checks tie each layout to its name.
func agreeOnLayout(t *testing.T, typ *kernel.Type, layouts map[string]bool) {
	t.Helper()
	if typ = element(typ); typ == nil || typ.Members == nil {
		return
	}
	var bits []string
	for _, m := range typ.Members {
		bits = append(bits, strconv.Itoa(8*m.Offset))
		agreeOnLayout(t, m.Type, layouts)
	}
	if !layouts[strconv.Itoa(8*typ.Size)+" "+strings.Join(bits, ", ")] {
		t.Errorf("clang has no type that is laid out as %s", describe(typ))
	}
}

func TestDarktable(t *testing.T) {
	testenv.Slow(t)
	kernels := 0
	for _, path := range testenv.DarktableKernels(t) {
		p := agreeWithClang(t, path, Options{})
		if kernels += len(p.Kernels); len(p.Findings) > 0 {
			t.Errorf("%s has findings: %v", path, p.Findings)
		}
	}
	if kernels < 289 {
		t.Errorf("darktable has %d kernels; Debian 12's has 289", kernels)
	}
}

func TestHashcat(t *testing.T) {
	paths, macros := testenv.HashcatKernels(t)
	for _, path := range paths {
		if p := agreeWithClang(t, path, Options{Define: macros}); len(p.Kernels) == 0 || len(p.Findings) > 0 {
			t.Errorf("%s has %d kernels, and the findings %v", path, len(p.Kernels), p.Findings)
		}
	}
}

// randomTypes writes types in every way that has a bearing on a layout.
type randomTypes struct {
	*rand.Rand
	names   []string // that a member may have as its type
	members int
}

func (r *randomTypes) pick(choices ...string) string { return choices[r.IntN(len(choices))] }

func (r *randomTypes) rarely(s string) string { return r.pick(s, "", "", "", "", "", "") }

func (r *randomTypes) attribute() string {
	return r.rarely(" __attribute__((" + r.pick("packed", "aligned(2)", "aligned(16)", "__aligned__(2 * 32)", "packed, aligned(4)", "unused") + ")) ")
}

func (r *randomTypes) record(tag string, depth int) string {
	s := r.pick("struct", "struct", "struct", "union") + r.attribute() + " " + tag + " {"
	for range 1 + r.IntN(4) {
		r.members++
		typ := r.pick("char", "uchar", "short", "uint", "long", "float", "double", "half") + r.pick("", "", "", "", "2", "3", "4", "8", "16")
		switch n := r.IntN(10); {
		case n < 3 && len(r.names) > 0:
			typ = r.names[max(len(r.names)-1-r.IntN(8), 0)]
		case n == 3 && depth < 2:
			if typ = r.record("", depth+1); r.IntN(2) == 0 {
				s += typ + "; "
				continue
			}
		}
		name := "m" + strconv.Itoa(r.members)
		s += r.attribute() + r.rarely("const ") + r.rarely("volatile ") + typ + " " + r.attribute() + name + r.rarely("[3]") + r.rarely("[2]") + r.attribute() +
			r.rarely(", "+name+"b") + "; "
	}
	return s + "}" + r.attribute()
}

func (r *randomTypes) source(count int) string {
	s := "#pragma OPENCL EXTENSION cl_khr_fp16 : enable\n"
	for i := range count {
		name, pack := "t"+strconv.Itoa(i), r.rarely(r.pick("1", "2", "4", "8", "16"))
		if pack != "" {
			s += "#pragma pack(push, " + pack + ")\n"
		}
		switch r.IntN(8) {
		case 0:
			s += "typedef " + r.pick("short", "long", "float3", "enum { e"+name+" = 2 }") + " " + name + r.rarely("[2]") + r.attribute() + ";\n"
		case 1:
			definition := r.record(name, 0)
			s, name = s+definition+";\n", definition[:strings.IndexByte(definition, ' ')]+" "+name
		default:
			s += "typedef " + r.attribute() + r.record(r.rarely(name+"_s"), 0) + " " + name + r.attribute() + ";\n"
		}
		if pack != "" {
			s += "#pragma pack(pop)\n"
		}
		if s += fmt.Sprintf("kernel void k%d(global %s *p) {}\n", i, name); r.IntN(3) == 0 {
			r.names = append(r.names, name)
		}
		if i%20 == 0 {
			r.names = nil // or they grow without end
		}
	}
	return s
}

func TestRandomLayouts(t *testing.T) {
	const count = 400
	r := randomTypes{Rand: rand.New(rand.NewPCG(1, 2))}
	p := agreeWithClang(t, filepath.Join(tree{"a.cl": r.source(count)}.write(t), "a.cl"), Options{})
	if len(p.Kernels) < count*2/3 {
		t.Errorf("only %d of %d kernels are bound: %v", len(p.Kernels), count, p.Findings[:3])
	}
}
