package uses

import (
	"cmp"
	"context"
	"io"
	"os"
	"slices"
	"strings"

	"golang.org/x/tools/go/packages"
)

func (f *finder) load(ctx context.Context, mode packages.LoadMode, patterns []string) []*packages.Package {
	config := packages.Config{Context: ctx, Mode: mode, Tests: true}
	if f.Offline {
		config.Env = append(os.Environ(), "GOPROXY=off", "GONOPROXY=none")
	}
	loaded, err := packages.Load(&config, patterns...)
	switch {
	case err != nil:
		f.Failures = append(f.Failures, oneLine(err.Error()))
	case len(loaded) == 0:
		f.Failures = append(f.Failures, "the go command finds no package for "+strings.Join(patterns, " "))
	}
	return loaded
}

// outline is what the go command can say of a package without compiling it.
const outline = packages.NeedName | packages.NeedFiles | packages.NeedImports | packages.NeedDeps | packages.NeedForTest

// markReach finds the bindings, and the packages that can reach one. A package
// need not import it: another package can hand it a binding's value.
func (f *finder) markReach(roots []*packages.Package) {
	for pkg := range packages.Postorder(roots) {
		if f.isBinding(pkg) {
			f.bindings[pkg.PkgPath], f.reaches[pkg.Dir] = true, true
		}
		for _, imported := range pkg.Imports {
			f.reaches[pkg.Dir] = f.reaches[pkg.Dir] || f.reaches[imported.Dir]
		}
	}
}

// listUsers returns a pattern for each searched package that can reach a binding.
func (f *finder) listUsers(searched []*packages.Package) map[string]bool {
	for pkg := range packages.Postorder(searched) {
		for _, err := range pkg.Errors {
			f.Failures = append(f.Failures, describe(err))
		}
	}
	f.markReach(searched)
	users := map[string]bool{}
	for _, pkg := range searched {
		isTestMain := pkg.Name == "main" && strings.HasSuffix(pkg.PkgPath, ".test")
		if !f.reaches[pkg.Dir] || isTestMain || !slices.ContainsFunc(pkg.GoFiles, func(name string) bool { return !f.isGenerated(name) }) {
			continue
		}
		if path := cmp.Or(pkg.ForTest, pkg.PkgPath); path != "command-line-arguments" {
			users[path] = true
			continue
		}
		for _, name := range pkg.GoFiles { // the patterns were files
			users[name] = true
		}
	}
	return users
}

func (f *finder) isBinding(pkg *packages.Package) bool {
	if f.Folder != "" {
		want, _ := os.Stat(f.Folder)
		got, _ := os.Stat(pkg.Dir)
		return os.SameFile(want, got)
	}
	return slices.ContainsFunc(pkg.GoFiles, f.isGenerated)
}

// isGenerated reports whether a file is one of a binding's. The go command reports a file that cannot be read.
func (f *finder) isGenerated(name string) bool {
	if is, known := f.generated[name]; known {
		return is
	}
	start := make([]byte, len(f.Marker))
	if file, err := os.Open(name); err == nil {
		_, _ = io.ReadFull(file, start)
		_ = file.Close()
	}
	f.generated[name] = string(start) == f.Marker
	return f.generated[name]
}

func describe(err packages.Error) string {
	return oneLine(strings.TrimPrefix(err.Error(), "-: "))
}

func oneLine(message string) string { return strings.Join(strings.Fields(message), " ") }
