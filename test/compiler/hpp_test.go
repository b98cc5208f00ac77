package compiler_test

import (
	"fmt"
	"go/types"
	"regexp"
	"strings"
	"testing"

	"github.com/clbind/clbind/internal/testenv"
)

// hppTrait matches a row of opencl.hpp's tables: the query's family and its name.
var hppTrait = regexp.MustCompile(`(?:\bF|CL_HPP_DECLARE_PARAM_TRAITS_)\((cl_\w+), *(CL_\w+),`)

// hppForms returns the form of each query that opencl.hpp types for an OpenCL version.
func hppForms(t *testing.T, version int) map[string]string {
	t.Helper()
	hpp := testenv.Path(t, "opencl.hpp", "/usr/include/CL/opencl.hpp")
	var families, calls strings.Builder
	for _, m := range hppTrait.FindAllStringSubmatch(readFile(t, hpp), -1) {
		if m[1] == "cl_kernel_exec_info" { // these are set, and never asked for
			continue
		}
		fmt.Fprintf(&families, "struct %s;\n", m[1])
		fmt.Fprintf(&calls, "#ifdef %[2]s\ndescribe<cl::detail::param_traits<cl::detail::%[1]s, %[2]s>>(%[2]q, 0);\n#endif\n", m[1], m[2])
	}
	source := fmt.Sprintf("#include <describe.hpp>\nnamespace cl::detail {\n%s}\nint main() {\n%s}\n", &families, &calls)
	// The system's C headers are the ones that this opencl.hpp was released with.
	program := compile(t, "g++", "c++", source, "-std=c++17", "-Itestdata", "-Wl,--unresolved-symbols=ignore-all", "-static",
		fmt.Sprint("-DCL_HPP_TARGET_OPENCL_VERSION=", version), "-DCL_HPP_MINIMUM_OPENCL_VERSION=100",
		"-DCL_HPP_USE_CL_DEVICE_FISSION", "-DCL_HPP_USE_IL_KHR")
	forms := map[string]string{}
	for line := range strings.Lines(filter(t, "", program)) {
		name, form, _ := strings.Cut(strings.TrimSpace(line), " ")
		forms[name] = form
	}
	return forms
}

// goForm gives the shape, the size and the sign of the reply that a type stands for.
func goForm(t types.Type, sizes types.Sizes) string {
	word := fmt.Sprint("word", sizes.Sizeof(types.Typ[types.Uintptr]))
	switch u := t.Underlying().(type) {
	case *types.Slice:
		return "[]" + goForm(u.Elem(), sizes)
	case *types.Array:
		return fmt.Sprintf("[%d]%s", u.Len(), goForm(u.Elem(), sizes))
	case *types.Struct:
		if hasCLayout(t) {
			return fmt.Sprint("struct", sizes.Sizeof(t))
		}
		if t.String() == "cl.Extents" {
			return "[3]" + word
		}
		return word // an extension's handle
	}
	switch {
	case t == types.Typ[types.String]:
		return "string"
	case t == types.Typ[types.Bool]:
		return "word4"
	case goCategory(t) == "signed":
		return fmt.Sprint("signed", sizes.Sizeof(t))
	default:
		return fmt.Sprint("word", sizes.Sizeof(t))
	}
}

// notedDifferences returns the queries whose note says that opencl.hpp has another type.
func notedDifferences(t *testing.T) map[string]bool {
	t.Helper()
	noted := map[string]bool{}
	for line := range strings.Lines(readFile(t, testenv.Root("spec", "query-types.tsv"))) {
		if cells := strings.Split(line, "\t"); len(cells) == 5 && strings.Contains(cells[4], "opencl.hpp") {
			noted[cells[1]] = true
		}
	}
	return noted
}

func checkAgainstHPP(t *testing.T, p goPackage, rows []row) {
	forms := hppForms(t, 300)
	for name, form := range hppForms(t, 120) { // the deprecated queries, and those that became core
		if forms[name] == "" {
			forms[name] = form
		}
	}
	ours := map[string]string{}
	for _, r := range rows {
		// Of two rows with one name, the constant's is the one that opencl.hpp has.
		param := p.Scope().Lookup(constantName(r.Name)).Type().(*types.Named)
		ours[r.Name] = goForm(param.TypeArgs().At(1), p.sizes)
	}
	noted, same := notedDifferences(t), 0
	for name, want := range forms {
		switch got := ours[name]; {
		case got == want:
			same++
		case noted[name]:
			t.Logf("as noted, %s is %s here and %s in opencl.hpp", name, got, want)
		default:
			t.Errorf("%s is %q here and %q in opencl.hpp", name, got, want)
		}
	}
	t.Logf("%d of the %d queries that opencl.hpp types agree", same, len(forms))
	if len(forms) < 250 {
		t.Error("found too few of opencl.hpp's queries")
	}
}
