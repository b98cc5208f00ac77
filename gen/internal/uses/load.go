package uses

import (
	"cmp"
	"context"
	"go/ast"
	"go/parser"
	"go/token"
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

// listUsers finds the bindings, and returns a pattern for each searched package that
// can reach one. It need not import it: another package can hand it a binding's value.
func (f *finder) listUsers(ctx context.Context) map[string]bool {
	const outline = packages.NeedName | packages.NeedFiles | packages.NeedImports | packages.NeedDeps | packages.NeedForTest
	searched := f.load(ctx, outline, f.Patterns)
	reaches := map[*packages.Package]bool{}
	for pkg := range packages.Postorder(searched) {
		for _, err := range pkg.Errors {
			f.Failures = append(f.Failures, describe(err))
		}
		if f.isBinding(pkg) {
			f.bindings[pkg.PkgPath], reaches[pkg] = true, true
		}
		for _, imported := range pkg.Imports {
			reaches[pkg] = reaches[pkg] || reaches[imported]
		}
	}
	users := map[string]bool{}
	for _, pkg := range searched {
		for _, name := range pkg.IgnoredFiles {
			if reaches[pkg] || f.importsBinding(name) {
				f.readIgnored(name)
			}
		}
		isTestMain := pkg.Name == "main" && strings.HasSuffix(pkg.PkgPath, ".test")
		if !reaches[pkg] || isTestMain || !slices.ContainsFunc(pkg.GoFiles, func(name string) bool { return !f.isGenerated(name) }) {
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

// importsBinding reports whether a file that is not built imports a binding.
func (f *finder) importsBinding(name string) bool {
	file, err := parser.ParseFile(token.NewFileSet(), name, nil, parser.ImportsOnly)
	return err == nil && slices.ContainsFunc(file.Imports, func(spec *ast.ImportSpec) bool {
		return f.bindings[strings.Trim(spec.Path.Value, "\"`")]
	})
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
