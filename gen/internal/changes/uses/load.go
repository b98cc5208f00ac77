package uses

import (
	"context"
	"errors"
	"go/ast"
	"go/parser"
	"go/types"
	"io"
	"os"
	"slices"
	"strings"

	"golang.org/x/tools/go/packages"
)

// list asks the go command for the files and the imports of packages. That compiles nothing,
// so it works for any target, and needs no C compiler.
func (f *finder) list(ctx context.Context, t target, patterns ...string) []*packages.Package {
	const mode = packages.NeedName | packages.NeedFiles | packages.NeedImports | packages.NeedDeps | packages.NeedModule
	listed := f.load(ctx, mode, t, patterns)
	f.builds = append(f.builds, listedBuild{t, patterns, listed})
	return listed
}

func (f *finder) load(ctx context.Context, mode packages.LoadMode, t target, patterns []string) []*packages.Package {
	config := packages.Config{Context: ctx, Mode: mode, Tests: true, Env: os.Environ()}
	// With its index, the go command reports syntax errors in files that no build has, once they are a few seconds old.
	config.Env = append(config.Env, "GODEBUG="+os.Getenv("GODEBUG")+",goindex=0")
	if f.Offline {
		config.Env = append(config.Env, "GOPROXY=off", "GONOPROXY=none")
	}
	if t != (target{}) {
		config.Env = append(config.Env, "GOOS="+t.system, "GOARCH="+t.architecture, "CGO_ENABLED=0")
		if t.cgo {
			config.Env = append(config.Env, "CGO_ENABLED=1")
		}
		config.BuildFlags = []string{"-tags=" + t.tags, "-race=false"} // GOFLAGS may have -race, which few targets take
	}
	listed, err := packages.Load(&config, patterns...)
	if err != nil {
		f.fail(err)
	}
	return listed
}

func (f *finder) fail(err error) {
	f.Failures = append(f.Failures, strings.Join(strings.Fields(strings.TrimPrefix(err.Error(), "-: ")), " "))
}

// parse returns as much of each file as has valid syntax, and the first error.
func (f *finder) parse(names []string) (files []*ast.File, first error) {
	for _, name := range names {
		if f.parsed[name] == nil {
			file, err := parser.ParseFile(f.positions, name, nil, parser.SkipObjectResolution)
			if first == nil {
				first = err
			}
			if file == nil {
				continue
			}
			f.parsed[name] = file
		}
		files = append(files, f.parsed[name])
	}
	return files, first
}

// checker gives types to the packages of one build.
type checker struct {
	*finder
	infos   map[*packages.Package]*types.Info // of the packages whose function bodies matter
	checked map[*packages.Package]*types.Package
	errors  map[*packages.Package]error // the first of each
}

// check goes on after any error, since an update may have broken the code.
func (c checker) check(pkg *packages.Package) *types.Package {
	if pkg.PkgPath == "unsafe" {
		return types.Unsafe
	}
	if c.checked[pkg] == nil {
		files, _ := c.parse(pkg.GoFiles)
		config := types.Config{Importer: importer{c, pkg}, FakeImportC: true, IgnoreFuncBodies: c.infos[pkg] == nil}
		config.Error = func(err error) {
			if c.errors[pkg] == nil && !mayComeFromCgo(err, files) {
				c.errors[pkg] = err
			}
		}
		c.checked[pkg], _ = config.Check(pkg.PkgPath, c.positions, files, c.infos[pkg])
	}
	return c.checked[pkg]
}

// mayComeFromCgo reports whether an error may be there only because the names of C have no types here.
func mayComeFromCgo(err error, files []*ast.File) bool {
	return strings.Contains(err.Error(), "invalid type") || slices.ContainsFunc(files, importsC)
}

type importer struct {
	checker
	from *packages.Package
}

func (i importer) Import(path string) (*types.Package, error) {
	if pkg := i.from.Imports[path]; pkg != nil && len(pkg.GoFiles) > 0 {
		return i.check(pkg), nil
	}
	return nil, errors.New("the package is missing")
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
	start := make([]byte, len(f.Marker))
	if file, err := os.Open(name); err == nil {
		_, _ = io.ReadFull(file, start)
		_ = file.Close()
	}
	return string(start) == f.Marker
}
