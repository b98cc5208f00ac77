package compiler_test

import (
	"bytes"
	"cmp"
	"debug/dwarf"
	"debug/elf"
	"encoding/binary"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
)

// target is a GOARCH with its C compiler.
type target struct{ arch, compiler string }

var targets = []target{
	{"amd64", "x86_64-linux-gnu-gcc"},
	{"386", "i686-linux-gnu-gcc"},
	{"arm", "arm-linux-gnueabihf-gcc"},
	{"arm64", "aarch64-linux-gnu-gcc"},
}

// leftOutMacros are the macros with a body that are no constants of the API.
var leftOutMacros = regexp.MustCompile(strings.Join([]string{
	`^_`,   // private
	`^cl_`, // says that an extension is declared
	`^CL_(TARGET_OPENCL_VERSION|USE_DEPRECATED_.*_APIS)$`, // settings
	`^CL_(API|EXT|DEPRECATED)_(PREFIX|SUFFIX|ENTRY|CALL)`, // attributes
	`^CL_PROGRAM_STRING_DEBUG_INFO$`,                      // depends on where it is used
}, "|"))

// cAPI is what a C compiler makes of a folder of headers.
type cAPI struct {
	constants map[string]value
	typedefs  map[string]dwarf.Type
}

// readC compiles the headers to an object file, and reads values from its data
// and types from its debugging information. So no target has to run anything.
func readC(t *testing.T, on target, headers cHeaders) cAPI {
	t.Helper()
	unit := newUnit(t, on, headers)
	preprocessed := unit.preprocess()
	if !strings.Contains(preprocessed, "cl_device_topology_amd") { // Debian patches it in
		unit.source += "#include <undeclared.h>\n"
	}
	object, err := elf.Open(unit.compileWithProbes(macros(preprocessed, unit.isHeader)))
	check(t, err)
	defer object.Close()

	api := cAPI{constants: readProbes(t, object), typedefs: map[string]dwarf.Type{}}
	api.readTypes(t, object, func(file string) bool { return unit.isHeader(file) || strings.HasPrefix(file, standIns) })
	return api
}

// addWindows adds the names that only Windows has. A constant that differs
// there gets a value that no Go constant can match.
func (api cAPI) addWindows(windows cAPI) {
	for name, there := range windows.constants {
		if here, ok := api.constants[name]; ok && here != there {
			there = here + " or, on Windows, " + there
		}
		api.constants[name] = there
	}
	for name, there := range windows.typedefs {
		api.typedefs[name] = cmp.Or(api.typedefs[name], there)
	}
}

var (
	lineMarker  = regexp.MustCompile(`^# \d+ "(.*)"`)
	objectMacro = regexp.MustCompile(`^#define (\w+) +(\S.*?)\s*$`)
)

// macros returns the bodies of the headers' macros that take no arguments.
func macros(preprocessed string, isHeader func(file string) bool) map[string]string {
	bodies, inHeaders := map[string]string{}, false
	for line := range strings.Lines(preprocessed) {
		if !strings.HasPrefix(line, "#") {
			continue
		}
		if m := lineMarker.FindStringSubmatch(line); m != nil {
			inHeaders = isHeader(m[1])
		} else if name, ok := strings.CutPrefix(line, "#undef "); ok {
			delete(bodies, strings.TrimSpace(name))
		} else if m := objectMacro.FindStringSubmatch(line); m != nil && inHeaders && !leftOutMacros.MatchString(m[1]) {
			bodies[m[1]] = m[2]
		}
	}
	return bodies
}

const probeSource = `
struct probe { uint64_t kind, negative, bits; double number; char text[128]; };
#define KIND(x) _Generic(x, char *: 's', float: 'f', double: 'f', default: 'i')
#define IF(x, kind, otherwise) __builtin_choose_expr(KIND(x) == kind, x, otherwise)
#define PROBE(x) {KIND(x), IF(x, 'i', 0) < 0, IF(x, 'i', 0), IF(x, 'f', 0), IF(x, 's', "")}
`

type probe struct {
	Kind, Negative, Bits uint64
	Number               float64
	Text                 [128]byte
}

func (p probe) value() value {
	switch {
	case p.Kind == 's':
		return textValue(string(bytes.TrimRight(p.Text[:], "\x00")))
	case p.Kind == 'f':
		return floatValue(p.Number)
	case p.Negative != 0:
		return value(strconv.FormatInt(int64(p.Bits), 10))
	default:
		return value(strconv.FormatUint(p.Bits, 10))
	}
}

func readProbes(t *testing.T, object *elf.File) map[string]value {
	t.Helper()
	symbols, err := object.Symbols()
	check(t, err)
	data, err := object.Section(".rodata").Data()
	check(t, err)
	values := map[string]value{}
	for _, symbol := range symbols {
		if name, ok := strings.CutPrefix(symbol.Name, "probe_"); ok {
			var p probe
			_, err := binary.Decode(data[symbol.Value:], object.ByteOrder, &p)
			check(t, err)
			values[name] = p.value()
		}
	}
	return values
}

// readTypes adds the typedefs and the enumerators that the wanted files declare at file scope.
func (api cAPI) readTypes(t *testing.T, object *elf.File, wanted func(file string) bool) {
	t.Helper()
	info, err := object.DWARF()
	check(t, err)
	var files []*dwarf.LineFile
	for entries := info.Reader(); ; {
		entry, err := entries.Next()
		check(t, err)
		if entry == nil {
			return
		}
		if entry.Tag == dwarf.TagCompileUnit {
			lines, err := info.LineReader(entry)
			check(t, err)
			files = lines.Files()
			continue
		}
		entries.SkipChildren()
		name, _ := entry.Val(dwarf.AttrName).(string)
		if !slices.Contains([]dwarf.Tag{dwarf.TagTypedef, dwarf.TagEnumerationType}, entry.Tag) || strings.HasPrefix(name, "_") {
			continue
		}
		if file, ok := entry.Val(dwarf.AttrDeclFile).(int64); !ok || !wanted(files[file].Name) {
			continue
		}
		declared, err := info.Type(entry.Offset)
		check(t, err)
		if enum, ok := declared.(*dwarf.EnumType); ok {
			for _, e := range enum.Val {
				if !strings.HasPrefix(e.Name, "_") {
					api.constants[e.Name] = value(strconv.FormatInt(e.Val, 10))
				}
			}
		} else {
			api.typedefs[name] = underlying(declared)
		}
	}
}

func underlying(t dwarf.Type) dwarf.Type {
	switch t := t.(type) {
	case *dwarf.TypedefType:
		return underlying(t.Type)
	case *dwarf.QualType:
		return underlying(t.Type)
	default:
		return t
	}
}
