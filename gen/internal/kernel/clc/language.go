package clc

import (
	_ "embed"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/clbind/clbind/gen/internal/c/cpp"
	"github.com/clbind/clbind/gen/internal/c/csyntax"
	"github.com/clbind/clbind/gen/internal/kernel"
	"github.com/clbind/clbind/gen/internal/model"
)

// versions are the values of __OPENCL_C_VERSION__.
var versions = map[string]int{"": 120, "CL1.2": 120, "CL2.0": 200, "CL3.0": 300, "CL3.1": 310}

func versionOf(standard string) (int, error) {
	version, ok := versions[standard]
	if !ok {
		return 0, fmt.Errorf("%q is no version of OpenCL C that clbind reads; give CL1.2, CL2.0, CL3.0 or CL3.1", standard)
	}
	return version, nil
}

//go:embed predefined.cl
var predefined string

// definitionsName stands for the -D flags where a file's name would.
const definitionsName = "-D"

// isDeviceFeature reports whether a macro is one by which a device announces an extension or an optional feature.
func isDeviceFeature(name string) bool {
	return strings.HasPrefix(name, "cl_") || strings.HasPrefix(name, "cles_") || strings.HasPrefix(name, "__opencl_c_")
}

// isDriversOwn reports whether the language has a macro, but leaves its value or its presence to the driver.
func isDriversOwn(name string) bool {
	prefixes := []string{"CLK_", "FP_FAST_FMA", "FP_ILOGB", "HALF_MAX", "HALF_MIN", "HALF_EPSILON"}
	return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(name, prefix) })
}

// isDeviceMacro reports whether a word may be a macro that one device defines in another way than the next.
func isDeviceMacro(word string) bool {
	switch word {
	case "__OPENCL_C_VERSION__", "__cplusplus", "__CUDACC__", "__HIPCC__", "__has_include", "__VA_ARGS__", "__attribute__":
		return false
	}
	return isDeviceFeature(word) || isDriversOwn(word) || strings.HasPrefix(word, "__") && isName(word)
}

// prologue returns what is read before the source: the macros of the assumed device, and the user's definitions.
// A -D for a device's feature counts among the first, so that it is not forced on devices that lack the feature.
func prologue(version int, definitions []string) (assumed, defined string, err error) {
	var features, flags []string
	seen := map[string]bool{}
	for _, spelled := range slices.Backward(definitions) { // the last one counts
		name, head, body, err := cpp.SplitDefinition(spelled)
		if err != nil {
			return "", "", err
		}
		if strings.HasSuffix(strings.TrimSpace(body), `\`) {
			return "", "", fmt.Errorf("-D %q ends in a backslash; remove it", spelled)
		}
		switch line := "#define " + head + " " + body + "\n"; {
		case seen[name]:
		case isDeviceFeature(name) && body == "1":
			features = append(features, line)
		default:
			flags = append(flags, "#ifndef "+name+"\n"+line+"#endif\n")
		}
		seen[name] = true
	}
	slices.Reverse(flags)
	assumed = fmt.Sprintf("#define __OPENCL_C_VERSION__ %d\n%s%s", version, predefined, strings.Join(features, ""))
	return assumed, strings.Join(flags, ""), nil
}

// builtin is a type that OpenCL C has and C lacks.
type builtin struct {
	standIn string // the C type that the parser gets in its place
	typ     *kernel.Type
	passing kernel.Passing
	since   int    // the version of the language that has it
	problem string // why it cannot be bound, and the remedy
}

// standInTag starts the tag of a struct that stands in for a builtin.
const standInTag = csyntax.Reserved + "_"

func scalar(name string, number model.Primitive) *kernel.Type {
	return &kernel.Type{Kind: kernel.Scalar, Name: name, Size: number.Size, Align: number.Size, Number: number}
}

var builtins = func() map[string]builtin {
	all := map[string]builtin{}
	// A struct of bytes has any layout, and keeps its name through typedefs.
	opaque := func(name string, size int) string {
		return fmt.Sprintf("struct %s%s{char b[%d];}__attribute__((aligned(%[3]d)))", standInTag, name, size)
	}
	for name, number := range map[string]model.Primitive{
		"char": {Size: 1, Signed: true}, "uchar": {Size: 1}, "short": {Size: 2, Signed: true}, "ushort": {Size: 2},
		"int": {Size: 4, Signed: true}, "uint": {Size: 4}, "long": {Size: 8, Signed: true}, "ulong": {Size: 8},
		"half": {Size: 2, Float: true}, "float": {Size: 4, Float: true}, "double": {Size: 8, Float: true},
	} {
		b := builtin{typ: scalar(name, number)}
		if signed, ok := strings.CutPrefix(name, "u"); ok {
			b.standIn = "unsigned " + signed
		} else if name == "half" {
			b.standIn = opaque(name, number.Size)
		}
		all[name] = b
		if number.Size >= 4 {
			all["atomic_"+name] = builtin{standIn: opaque("atomic_"+name, number.Size), typ: scalar(name, number), since: 200}
		}
		for length, slots := range map[int]int{2: 2, 3: 4, 4: 4, 8: 8, 16: 16} {
			vector, size := name+strconv.Itoa(length), slots*number.Size
			all[vector] = builtin{
				standIn: opaque(vector, size),
				typ:     &kernel.Type{Kind: kernel.Vector, Name: vector, Size: size, Align: size, Elem: b.typ, Len: length},
			}
		}
	}
	all["signed char"] = builtin{typ: scalar("char", all["char"].typ.Number)}
	all["bool"] = builtin{standIn: "_Bool", typ: scalar("bool", model.Primitive{Size: 1})}
	all["sampler_t"] = builtin{standIn: opaque("sampler_t", 1), passing: kernel.AsSampler}
	for shape := range strings.FieldsSeq(`1d 1d_array 1d_buffer 2d 2d_array 2d_depth 2d_array_depth
		2d_msaa 2d_array_msaa 2d_msaa_depth 2d_array_msaa_depth 3d`) {
		name := "image" + shape + "_t"
		all[name] = builtin{standIn: opaque(name, 1), passing: kernel.AsImage}
	}
	const (
		sized    = "has a size that depends on the device; use uint, ulong or another type of a fixed size"
		internal = "has no layout that the host can know; set this kernel's arguments yourself, through the raw Kernel"
	)
	for _, name := range []string{"size_t", "ptrdiff_t", "intptr_t", "uintptr_t"} {
		all[name], all["atomic_"+name] = builtin{problem: sized}, builtin{problem: sized, since: 200}
	}
	all["event_t"] = builtin{problem: internal}
	for name := range strings.FieldsSeq(`pipe queue_t clk_event_t reserve_id_t ndrange_t atomic_flag atomic_half
		memory_order memory_scope kernel_enqueue_flags_t clk_profiling_info`) {
		all[name] = builtin{problem: internal, since: 200}
	}
	all["cl_mem_fence_flags"] = builtin{problem: internal}
	return all
}()

// builtinNames spells each builtin's type in OpenCL C.
var builtinNames = func() map[*kernel.Type]string {
	names := map[*kernel.Type]string{}
	for name, b := range builtins {
		names[b.typ] = name
	}
	return names
}()

// qualifiers are those that OpenCL C adds. The C parser never sees them.
var qualifiers = setOf(`kernel global constant local private read_only write_only read_write
	__kernel __global __constant __local __private __read_only __write_only __read_write __generic`)

// keywords are those of C that a type or the head of a kernel may have.
var keywords = setOf(`void char short int long float double signed unsigned _Bool struct union enum typedef sizeof
	const __const volatile __volatile__ restrict __restrict __restrict__ static extern inline __inline __inline__`)

func setOf(words string) map[string]bool {
	set := map[string]bool{}
	for word := range strings.FieldsSeq(words) {
		set[word] = true
	}
	return set
}

func isName(word string) bool { return !keywords[word] && !qualifiers[word] }
