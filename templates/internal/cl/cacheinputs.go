package cl

import (
	"os"
	"slices"
	"strings"
	"sync"
)

// A binary may be kept only if the cache's key holds all that went into it. The functions here decide that.

const fileMarker = "__clbind_reads_files"

var firstBuild struct {
	sync.Once
	variables []string
}

// driverEnviron returns the drivers' variables as they were at the first build, and as they are now.
// A driver may read one only when it starts, or for each build.
func driverEnviron() [2][]string {
	now := driverVariables(os.Environ())
	firstBuild.Do(func() { firstBuild.variables = now })
	return [2][]string{firstBuild.variables, now}
}

// isRepeatable reports whether the build depends on nothing but its key, as far as that can be told beforehand.
func (b programBuilder) isRepeatable() bool {
	options, unmarked := b.options, b.text
	if b.hasMarkerKernels {
		unmarked = b.prelude
	}
	for _, variable := range slices.Concat(b.environ[:]...) {
		if name, value, _ := strings.Cut(variable, "="); containsAnyOf(strings.ToUpper(name), "OPTIONS", "FLAGS") {
			options += " " + value
		}
	}
	return !slices.ContainsFunc(strings.Fields(options), needsTheSource) &&
		!containsAnyOf(options+b.text, "__has_include", "__has_embed", "#embed", "__DATE__", "__TIME") &&
		!containsAnyOf(unmarked, "include", "import")
}

// needsTheSource reports whether a word is an option that may name a file, or whose effect a binary loses.
// That is any option that is not known to be harmless.
func needsTheSource(word string) bool {
	word = strings.TrimLeft(word, `"'`)
	switch {
	case word == "-cl-kernel-arg-info": // OpenCL promises that information only for a program from a source
		return true
	case strings.HasPrefix(word, "-W"):
		return strings.Contains(word, ",") // -Wp,X passes on any option
	default:
		return hasAnyPrefix(word, "-", "@") && !hasAnyPrefix(word, "-D", "-U", "-I", "-O", "-g", "-w", "-cl-")
	}
}

// hasReadNoFile reports whether a build has skipped each #include that is left in its source.
func (b programBuilder) hasReadNoFile(program Program) bool {
	return !strings.Contains(b.text, fileMarker) || isCode(tryKernel(program, fileMarker), _CL_INVALID_KERNEL_NAME)
}

// driverVariables picks the entries of an environment that a driver may obey, and sorts them.
// One too many costs only a build, so the choice is generous.
func driverVariables(environ []string) (chosen []string) {
	for _, entry := range environ {
		name, _, _ := strings.Cut(entry, "=")
		name = strings.TrimLeft(strings.ToUpper(name), "_") + "_"
		isOpenCLs := containsAnyOf(name, "CL_", "BUILDOPTIONS") || containsAnyOf("_"+name, "_OCL", "_OPENCL")
		isVendors := hasAnyPrefix(name, "AMD_", "CLC_", "CLOVER_", "CLVK_", "CUDA_", "GPU_", "HSA_", "IGC_", "INTEL_", "MESA_", "NEO", "NV")
		if (isOpenCLs || isVendors) && !strings.Contains(name, "_VISIBLE_DEVICES") { // the key names the device
			chosen = append(chosen, entry)
		}
	}
	slices.Sort(chosen)
	return chosen
}

func containsAnyOf(s string, parts ...string) bool {
	return slices.ContainsFunc(parts, func(part string) bool { return strings.Contains(s, part) })
}

func hasAnyPrefix(s string, prefixes ...string) bool {
	return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(s, prefix) })
}
