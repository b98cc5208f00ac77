package main

import (
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/mod/modfile"
)

// origin is the package from which clbind kernels is run.
type origin struct {
	dir  string
	name string // $GOPACKAGE
}

// defaultPackage is the origin's name, unless the folder out cannot have that.
// It is empty if there is nothing to go by.
func (o origin) defaultPackage(out string) string {
	name, present := strings.TrimSuffix(o.name, "_test"), packageIn(out).Name
	if name == "" || !isSamePath(out, o.dir) && (name == "main" || present != "") {
		return present
	}
	return name
}

// bindingFor returns gen.KernelOptions.Binding for kernels in the folder out, given the value of --binding.
func bindingFor(out, given string) (string, error) {
	root, inModule := moduleRootOf(out)
	if !inModule {
		return given, nil
	}
	goMod, err := os.ReadFile(filepath.Join(root, "go.mod"))
	if err != nil {
		return "", err
	}
	importPath := func(dir string) string { return path.Join(modfile.ModulePath(goMod), relativePath(root, dir)) }
	choices := []string{given}
	if given == "" {
		copies, err := findInModule(root, copiesNamedIn)
		if err != nil {
			return "", err
		}
		choices = nil
		for _, dir := range copies {
			if filepath.IsLocal(relativePath(root, dir)) {
				choices = append(choices, importPath(dir))
			}
		}
	}
	switch choices = slices.Compact(slices.Sorted(slices.Values(choices))); {
	case slices.Contains(choices, importPath(out)):
		return ".", nil
	case len(choices) > 1:
		return "", fmt.Errorf("the module has more than one generated copy (%s); choose one with --binding", strings.Join(choices, ", "))
	default:
		return strings.Join(choices, ""), nil
	}
}

// copiesNamedIn returns dir if it holds a generated copy, and the folders that its
// //go:generate lines write one to. Those may still be empty, as the lines may run later.
func copiesNamedIn(dir string) (copies []string, err error) {
	if exists(filepath.Join(dir, "api_query_table.go")) {
		copies = append(copies, dir)
	}
	directives, err := directivesIn(dir)
	for _, d := range directives {
		copies = append(copies, d.options.Out)
	}
	return copies, err
}

// relativePath returns the way from one folder to another, with slashes. It is empty if there is none.
func relativePath(from, to string) string {
	from, _ = filepath.Abs(from)
	to, _ = filepath.Abs(to)
	way, _ := filepath.Rel(from, to)
	return filepath.ToSlash(way)
}

func isSamePath(a, b string) bool {
	first, _ := os.Stat(a)
	second, _ := os.Stat(b)
	return relativePath(a, b) == "." || os.SameFile(first, second)
}
