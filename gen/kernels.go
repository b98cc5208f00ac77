package gen

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"golang.org/x/mod/module"
	"golang.org/x/sync/errgroup"

	"github.com/clbind/clbind/gen/internal/gocode"
	"github.com/clbind/clbind/gen/internal/headers/tables"
	"github.com/clbind/clbind/gen/internal/kernel"
	"github.com/clbind/clbind/gen/internal/kernel/bind"
	"github.com/clbind/clbind/gen/internal/kernel/clc"
	"github.com/clbind/clbind/gen/internal/kernel/emit"
	"github.com/clbind/clbind/gen/internal/output"
)

// KernelOptions say which OpenCL C files to bind, and where.
type KernelOptions struct {
	// Files are all the sources of the package. Each is a path, or a pattern for filepath.Glob.
	Files   []string
	Include []string // folders in which to look for included files
	Define  []string // macros to read and build the files with, as NAME or NAME=VALUE
	CLStd   string   // the version of OpenCL C: CL1.2, which is the default, CL2.0 or CL3.0

	Out     string // the package's folder; by default the working directory
	Package string // the package's name; by default the folder's
	// Binding is the import path of the OpenCL package to use; by default that of
	// generated/cl. It is "." if that package is in Out itself.
	Binding string

	Check  bool // write nothing, and only report what is stale
	Strict bool // write nothing if a finding is strict
}

// KernelResult is what a run of Kernels did.
type KernelResult struct {
	Package                  string // the package's name
	Programs, Kernels, Types int    // in the package

	// Files are those that were stale. Written says whether they were brought up to date.
	Files   []FileChange
	Written bool

	Findings []Finding
}

const (
	defaultBinding = "github.com/clbind/clbind/generated/cl"
	ownBinding     = "."
)

func (o KernelOptions) withDefaults() (KernelOptions, error) {
	o.Out, o.CLStd = cmp.Or(o.Out, "."), cmp.Or(o.CLStd, "CL1.2")
	folder, _ := filepath.Abs(o.Out)
	o.Package = cmp.Or(o.Package, filepath.Base(folder))
	if o.Binding = cmp.Or(o.Binding, defaultBinding); o.Binding == ownBinding {
		o.Binding = ""
	} else if module.CheckImportPath(o.Binding) != nil {
		return o, fmt.Errorf("%q is not an import path; give --binding as you would write it in an import", o.Binding)
	}
	return o, checkPackageName(o.Package)
}

// Kernels writes a Go type for each OpenCL C file, with a method for each kernel. It
// removes what earlier runs wrote there for other files. On an error it changes nothing.
func Kernels(options KernelOptions) (*KernelResult, error) {
	options, err := options.withDefaults()
	if err != nil {
		return nil, err
	}
	hold, err := options.lock()
	if err != nil {
		return nil, err
	}
	defer hold.Release()
	programs, err := options.readPrograms()
	if err != nil {
		return nil, err
	}
	names, err := tables.LoadBinding()
	if err != nil {
		return nil, err
	}
	speller := gocode.Speller{Words: names.Words, Vendors: names.Vendors}
	pkg, err := bind.Bind(programs, speller, options.Binding)
	if err != nil {
		return nil, err
	}
	files, err := emit.Files(pkg, options.Package)
	if err != nil {
		return nil, err
	}
	return options.write(hold, pkg, files)
}

// lock waits for other runs in the folder, so that what this run reads is still true when it writes.
func (o KernelOptions) lock() (*output.Hold, error) {
	if o.Check {
		return output.Lock([]string{o.Out}, nil)
	}
	return output.Lock(nil, []string{o.Out})
}

// readPrograms reads the files in parallel. If several are broken, it returns the error of the first by name.
func (o KernelOptions) readPrograms() ([]*kernel.Program, error) {
	paths, err := expandPatterns(o.Files)
	if err != nil {
		return nil, err
	}
	programs, errs := make([]*kernel.Program, len(paths)), make([]error, len(paths))
	var readers errgroup.Group
	readers.SetLimit(runtime.GOMAXPROCS(0))
	for i, path := range paths {
		readers.Go(func() error {
			programs[i], errs[i] = clc.Read(path, clc.Options{Include: o.Include, Define: o.Define, Std: o.CLStd})
			return errs[i]
		})
	}
	if readers.Wait() != nil {
		return nil, cmp.Or(errs...)
	}
	return programs, nil
}

// write brings the folder up to date, unless Check or Strict forbids it, and reports what was stale.
func (o KernelOptions) write(hold *output.Hold, pkg *bind.Package, files map[string][]byte) (*KernelResult, error) {
	to := destination{o.Out, o.Package, emit.Marker, files, "rename one, or choose another --out"}
	if _, err := to.check(); err != nil {
		return nil, err
	}
	result := &KernelResult{Package: o.Package, Programs: len(pkg.Programs), Types: len(pkg.Structs) + len(pkg.Enums)}
	for _, program := range pkg.Programs {
		result.Kernels += len(program.Methods)
	}
	for _, f := range pkg.Findings {
		result.Findings = append(result.Findings, newFinding(f))
	}
	apply := output.Plan
	if result.Written = mayWrite(o.Check, o.Strict, result.Findings); result.Written {
		apply = hold.Apply
	}
	changes, err := apply(output.Dir{Path: o.Out, Files: files, Marker: emit.Marker})
	if err != nil {
		return nil, err
	}
	result.Files = fileChanges(changes)
	return result, nil
}

// expandPatterns does for go generate what a shell would.
// It returns each file once, in an order that depends only on their names.
func expandPatterns(patterns []string) (paths []string, err error) {
	if len(patterns) == 0 {
		return nil, errors.New("no OpenCL C file is named")
	}
	for _, pattern := range patterns {
		matches := []string{pattern}
		if _, err := os.Stat(pattern); err != nil && strings.ContainsAny(pattern, "*?[") {
			matches, _ = filepath.Glob(pattern) // a malformed pattern matches nothing
			isHidden := func(path string) bool { return filepath.Base(path)[0] == '.' }
			matches = slices.DeleteFunc(matches, func(path string) bool { return isHidden(path) && !isHidden(pattern) })
		}
		if len(matches) == 0 {
			return nil, fmt.Errorf("%s: no file matches; if the package has no kernels any more, "+
				"delete its line and the files that it generated", pattern)
		}
		paths = append(paths, matches...)
	}
	absolute := func(path string) string { path, _ = filepath.Abs(path); return path }
	slices.SortStableFunc(paths, func(a, b string) int {
		return cmp.Or(cmp.Compare(filepath.Base(a), filepath.Base(b)), cmp.Compare(absolute(a), absolute(b)))
	})
	return slices.CompactFunc(paths, func(a, b string) bool { return absolute(a) == absolute(b) }), nil
}
