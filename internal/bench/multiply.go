//go:build linux

package main

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
)

var (
	identifier = regexp.MustCompile(`\w+(\.h)?`)
	// shared are the headers and types that every copy has in common.
	shared = regexp.MustCompile(`^(cl_(platform|version|half|icd|function_types)\.h|cl_(bool|bitfield|properties|icd_dispatch))$`)
	// dependent matches names that are derived from a declared one: include guards, struct
	// tags and function typedefs.
	dependent = regexp.MustCompile(`^(_*OPENCL_\w+_H_?|(pfn_)?cl[A-Z]\w+)$`)
)

// multiplyHeaders makes an input with the given multiple of the declarations. It
// writes the headers, renamed copies of them, and a types.tsv for the copies' queries.
func multiplyHeaders(from, to string, times int) {
	check(os.CopyFS(to, os.DirFS(from)))
	renamed, queryTypes := renamedNames(), must(os.ReadFile("spec/query-types.tsv"))
	var types strings.Builder
	for n := 1; n < times; n++ {
		rename := func(text string) string {
			return identifier.ReplaceAllStringFunc(text, func(name string) string {
				if strings.HasSuffix(name, ".h") && (name[:2] == "cl" || name == "opencl.h") && !shared.MatchString(name) {
					return fmt.Sprintf("x%d_%s", n, name)
				}
				if !renamed[strings.TrimPrefix(name, "_")] && !dependent.MatchString(name) {
					return name
				}
				return tagged(name, n)
			})
		}
		for _, header := range must(filepath.Glob(filepath.Join(from, "*.h"))) {
			if name := filepath.Base(header); !shared.MatchString(name) {
				text := rename(string(must(os.ReadFile(header))))
				check(os.WriteFile(filepath.Join(to, fmt.Sprintf("x%d_%s", n, name)), []byte(text), 0o666))
			}
		}
		for line := range strings.Lines(string(queryTypes)) {
			if cells := strings.Fields(line); len(cells) > 2 && (renamed[cells[1]] || cells[0] == "function") {
				types.WriteString(rename(line))
			}
		}
	}
	check(os.WriteFile(filepath.Join(to, "types.tsv"), []byte(types.String()), 0o666))
}

// renamedNames reads the manifest, and returns the names that each copy must rename.
func renamedNames() map[string]bool {
	renamed := map[string]bool{}
	for line := range strings.Lines(string(must(os.ReadFile("spec/opencl.api")))) {
		_, header, declared := strings.Cut(line, " header=")
		isCoreHandle := strings.Contains(line, "kind=handle header=cl.h")
		name := strings.Fields(line)[1]
		if declared && !isCoreHandle && !shared.MatchString(strings.Fields(header)[0]) && !shared.MatchString(name) {
			renamed[name] = true
		}
	}
	return renamed
}

// tagged inserts a copy's number after the "cl" of a name. The end of a name has a
// meaning, so it must stay as it is.
func tagged(name string, n int) string {
	for _, prefix := range [][2]string{{"cl_", "cl_x%d_"}, {"CL_", "CL_X%d_"}, {"cl", "clX%d"}, {"CL", "CLX%d"}} {
		if before, after, ok := strings.Cut(name, prefix[0]); ok {
			return before + fmt.Sprintf(prefix[1], n) + after
		}
	}
	return name
}
