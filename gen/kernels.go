package gen

import (
	"cmp"
	"errors"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/clbind/clbind/gen/internal/gocode"
	"github.com/clbind/clbind/gen/internal/headers/tables"
	"github.com/clbind/clbind/gen/internal/kernel"
	"github.com/clbind/clbind/gen/internal/kernel/bind"
	"github.com/clbind/clbind/gen/internal/kernel/emit"
	"github.com/clbind/clbind/gen/internal/model"
	"github.com/clbind/clbind/gen/internal/output"
)

// KernelOptions say which OpenCL C files to bind, and where. They are what one //go:generate line says.
type KernelOptions struct {
	// Files are the sources. Each is a path, or a pattern for filepath.Glob.
	Files   []string
	Include []string // folders in which to look for included files
	Define  []string // macros to read and build the files with, as NAME or NAME=VALUE
	CLStd   string   // the version of OpenCL C: CL1.2, which is the default, CL2.0, CL3.0 or CL3.1

	Name     string          // if it is set, Files are joined, in order, into one program of this name
	Prelude  []string        // files that go before each program's source, and are no programs themselves
	Variants []KernelVariant // if there are any, each program is bound once for each
	Params   []string        // patterns of the macros that get their values when a program is built
	Export   []string        // patterns of further macros, enums and structs that get Go names
	Tags     string          // the expression of the generated files' //go:build line
	Scope    KernelScope     // whether the programs are for the package or for its tests

	Out     string // the package's folder; by default the working directory
	Package string // the package's name; by default the folder's
	// Binding is the import path of the OpenCL package to use; by default that of
	// generated/cl. It is "." if that package is in Out itself.
	Binding string

	Check  bool // write nothing, and only report what is stale
	Strict bool // write nothing if a finding is strict

	// More holds the package's other lines, each with its own files and settings. Their order does not matter.
	// They take Out, Package and Check from these options, and Binding too if they have none.
	More []KernelOptions
	// Place is the file:line at which these options are written, if there is one. It is only for errors and reports.
	Place string
}

// KernelScope says which code can use a program.
type KernelScope int

// The scopes.
const (
	PackageScope      KernelScope = iota // all code
	TestScope                            // the package's own tests, for which _test.go files are written
	ExternalTestScope                    // the package whose name ends in _test, which gets types of its own
)

// KernelVariant is one way to build a source.
type KernelVariant struct {
	Name   string   // it is added to the program's name
	Define []string // as in KernelOptions
}

// KernelResult is what a run of Kernels did.
type KernelResult struct {
	Package                  string // the package's name
	Programs, Kernels, Types int    // in the package
	Sources                  int    // the files of the programs, without preludes and includes

	// Files are those that were stale. Written says whether they were brought up to date.
	Files   []FileChange
	Written bool

	// Findings are Strict only for the lines that are, unless no line is.
	Findings []Finding

	// Paths lists, for the options and then for each of More, the files that its programs were
	// read from and written to, with the paths at which an included file was looked for in vain.
	Paths [][]string
}

// Kernels writes a Go type for each program, with a method for each kernel. It removes what earlier runs wrote
// there for other programs. On an error, which lists every broken file and every clash, it changes nothing.
func Kernels(options KernelOptions) (*KernelResult, error) {
	lines, err := options.lines()
	if err != nil {
		return nil, err
	}
	options = lines[0].KernelOptions
	hold, err := options.lock()
	if err != nil {
		return nil, err
	}
	defer hold.Release()
	names, err := tables.LoadBinding()
	if err != nil {
		return nil, err
	}
	run := kernelRun{
		speller: gocode.Speller{Words: names.Words, Vendors: names.Vendors},
		result:  KernelResult{Package: options.Package}, files: map[string][]byte{}, errs: readLines(lines),
	}
	for _, name := range []string{options.Package, options.Package + "_test"} {
		isElsewhere := func(l *kernelLine) bool { return l.goPackage() != name }
		run.bindPackage(name, slices.DeleteFunc(slices.Clone(lines), isElsewhere))
	}
	to := destination{options.Out, options.Package, emit.Marker, run.files, "rename one, or choose another --out"}
	_, err = to.check()
	if err := flatten(append(run.errs, err)); err != nil {
		return nil, err
	}
	return run.write(hold, lines)
}

// kernelRun collects what is generated for a package and for its external tests.
type kernelRun struct {
	speller  gocode.Speller
	result   KernelResult
	files    map[string][]byte
	findings []model.Finding
	errs     []error
}

// bindPackage makes the files of one Go package from its lines.
func (r *kernelRun) bindPackage(name string, lines []*kernelLine) {
	if len(lines) == 0 {
		return
	}
	programs, errs := programsOf(lines)
	pkg, err := bind.Bind(programs, r.speller, lines[0].importPath())
	if r.errs = append(r.errs, errs...); err != nil {
		r.errs = append(r.errs, err)
		return
	}
	files, err := emit.Files(pkg, name)
	maps.Copy(r.files, files)
	r.errs, r.findings = append(r.errs, err), append(r.findings, pkg.Findings...)
	r.result.Programs += len(pkg.Programs)
	r.result.Types += len(pkg.Structs) + len(pkg.Enums)
	fileOf := map[*kernel.Program]string{}
	for i, program := range pkg.Programs {
		r.result.Kernels += len(program.Methods)
		fileOf[programs[i]] = emit.FileName(program.File, program.Scope, name)
	}
	typeFiles := slices.DeleteFunc(slices.Sorted(maps.Keys(files)), func(file string) bool {
		return !strings.HasPrefix(file, emit.TypesPrefix)
	})
	for _, line := range lines {
		line.outputs = slices.Clone(typeFiles)
		for _, program := range line.programs {
			line.outputs = append(line.outputs, fileOf[program])
		}
	}
}

// lock waits for other runs in the folder, so that what this run reads is still true when it writes.
func (o KernelOptions) lock() (*output.Hold, error) {
	if o.Check {
		return output.Lock([]string{o.Out}, nil)
	}
	return output.Lock(nil, []string{o.Out})
}

// write brings the folder up to date, unless Check or Strict forbids it, and reports what was stale.
func (r *kernelRun) write(hold *output.Hold, lines []*kernelLine) (*KernelResult, error) {
	o, result := lines[0], &r.result
	isStrict, isForgiven := strictness(lines)
	isListed := map[model.Finding]bool{} // the external tests may have the same findings
	for _, f := range r.findings {
		if !isListed[f] {
			finding := newFinding(f)
			finding.Strict = finding.Strict && !isForgiven[f]
			result.Findings, isListed[f] = append(result.Findings, finding), true
		}
	}
	sources := map[string]bool{}
	for _, line := range lines {
		var paths []string
		for _, program := range line.programs {
			paths = append(paths, program.Inputs...)
			for _, path := range append([]string{program.Path}, program.Joined...) {
				sources[absolutePath(path)] = true
			}
		}
		for _, name := range line.outputs {
			paths = append(paths, filepath.Join(o.Out, name))
		}
		result.Paths = append(result.Paths, slices.Compact(slices.Sorted(slices.Values(paths))))
	}
	result.Sources = len(sources)
	apply := output.Plan
	if result.Written = mayWrite(o.Check, isStrict, result.Findings); result.Written {
		apply = hold.Apply
	}
	changes, err := apply(output.Dir{Path: o.Out, Files: r.files, Marker: emit.Marker})
	if err != nil {
		return nil, err
	}
	result.Files = fileChanges(changes)
	return result, nil
}

// flatten joins errors into one list, sorted by their text. It drops repeats, since many programs
// may include one broken file.
func flatten(errs []error) error {
	var flat []error
	for i := 0; i < len(errs); i++ {
		if joined, ok := errs[i].(interface{ Unwrap() []error }); ok {
			errs = append(errs, joined.Unwrap()...)
		} else if errs[i] != nil {
			flat = append(flat, errs[i])
		}
	}
	slices.SortFunc(flat, func(a, b error) int { return cmp.Compare(a.Error(), b.Error()) })
	return errors.Join(slices.CompactFunc(flat, func(a, b error) bool { return a.Error() == b.Error() })...)
}
