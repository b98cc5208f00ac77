package outline

import (
	"fmt"
	"slices"
	"strings"

	"github.com/clbind/clbind/gen/internal/c/cpp"
	"github.com/clbind/clbind/gen/internal/model"
)

// System is a kind of machine that a header can tell from others by the macros
// that its C compiler defines.
type System struct {
	Name string
	// Macros are defined for any word size. The first is the one that users are told of.
	Macros       []string
	Wide, Narrow []string // for 64-bit targets alone, and for 32-bit ones
}

var (
	linux = []string{"__linux__", "__linux", "__unix__", "__unix", "__ELF__"}
	x64   = []string{"__x86_64__", "__amd64__", "__LP64__", "_LP64"}
	x86   = []string{"__i386__"}
	arm64 = []string{"__aarch64__", "__LP64__", "_LP64"}
	arm   = []string{"__arm__"}
)

// systems are those that the generated package runs on. Where they agree, the first one's spelling is kept.
var systems = []System{
	{"Linux", linux, x64, x86},
	{"Windows", []string{"_WIN32", "WIN32", "__WIN32__"}, []string{"_WIN64", "WIN64", "__x86_64__", "__amd64__"}, x86},
	{"macOS", []string{"__APPLE__", "__MACH__"}, x64, x86},
	{"Linux on Arm", append([]string{"__ARM_ARCH"}, linux...), arm64, arm},
	{"Android", append([]string{"__ANDROID__", "__ARM_ARCH"}, linux...), arm64, arm},
}

func (s System) all() []string { return slices.Concat(s.Macros, s.Wide, s.Narrow) }

// Systems returns the systems that agree with the settings, less those that the
// headers cannot tell from an earlier one.
func (s *Sources) Systems() []System {
	chosen := systems
	pick := func(macro string, defined bool) {
		disagrees := func(o System) bool { return slices.Contains(o.all(), macro) != defined }
		if agreeing := slices.DeleteFunc(slices.Clone(chosen), disagrees); len(agreeing) > 0 {
			chosen = agreeing
		}
	}
	for _, m := range s.defined {
		pick(m.name, true)
	}
	for _, name := range s.undefined {
		pick(name, false)
	}
	var distinct []System
	seen := map[string]bool{}
	for _, system := range chosen {
		visible := slices.DeleteFunc(system.all(), func(macro string) bool { return !s.Mentions(macro) })
		if key := strings.Join(visible, " "); !seen[key] {
			seen[key], distinct = true, append(distinct, system)
		}
	}
	return distinct
}

// predefined returns the macros and types that are there before the first header.
func (s *Sources) predefined(system System, target model.Target) *cpp.File {
	var source strings.Builder
	bySize := system.Wide
	if target.WordSize == 4 {
		bySize = system.Narrow
	}
	for _, name := range slices.Concat(system.Macros, bySize) {
		fmt.Fprintf(&source, "#define %s 1\n", name)
	}
	source.WriteString(compiler)
	fmt.Fprintf(&source, wordSize, 8*target.WordSize, target.WordSize)
	if s.target != "" {
		fmt.Fprintf(&source, "#define %s %s\n", targetVersion, s.target)
	}
	for _, name := range s.undefined {
		fmt.Fprintf(&source, "#undef %s\n", name)
	}
	for _, m := range s.defined {
		fmt.Fprintf(&source, "#define %s %s\n", m.head, m.body)
	}
	return &cpp.File{Path: "<compiler>", Source: source.String(), System: true}
}
