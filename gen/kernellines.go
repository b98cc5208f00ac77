package gen

import (
	"cmp"
	"fmt"
	"go/build/constraint"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"golang.org/x/mod/module"
	"golang.org/x/sync/errgroup"

	"github.com/clbind/clbind/gen/internal/kernel"
	"github.com/clbind/clbind/gen/internal/model"
)

const (
	defaultBinding = "github.com/clbind/clbind/generated/cl"
	ownBinding     = "."
)

// kernelLine is one set of options, with what came of it.
type kernelLine struct {
	KernelOptions
	programs []*kernel.Program
	outputs  []string // the names of the files that hold its programs and their types
}

// lines returns the options and each of More, with their defaults.
func (o KernelOptions) lines() ([]*kernelLine, error) {
	o.Out = cmp.Or(o.Out, ".")
	folder, _ := filepath.Abs(o.Out)
	o.Package = cmp.Or(o.Package, filepath.Base(folder))
	errs := []error{checkPackageName(o.Package)}
	var lines []*kernelLine
	firstOf := map[string]*kernelLine{}
	for i, options := range append([]KernelOptions{o}, o.More...) {
		l := &kernelLine{KernelOptions: options}
		if i > 0 && !l.fitsInto(o) {
			errs = append(errs, l.errorf("More cannot hold options with More, or with another Out, Package or Check"))
		}
		l.Out, l.Package, l.Check = o.Out, o.Package, o.Check
		l.Binding, l.CLStd = cmp.Or(l.Binding, o.Binding, defaultBinding), cmp.Or(l.CLStd, "CL1.2")
		firstOf[l.goPackage()] = cmp.Or(firstOf[l.goPackage()], l)
		lines, errs = append(lines, l), append(errs, l.checkBinding(firstOf[l.goPackage()]), l.tidyTags())
	}
	return lines, flatten(errs)
}

func (l *kernelLine) fitsInto(o KernelOptions) bool {
	return len(l.More) == 0 && cmp.Or(l.Out, o.Out) == o.Out && cmp.Or(l.Package, o.Package) == o.Package &&
		(o.Check || !l.Check)
}

// checkBinding compares the line with the first of its Go package.
func (l *kernelLine) checkBinding(first *kernelLine) error {
	switch {
	case l.Binding != first.Binding:
		return l.errorf("one package cannot use both %s and %s; give its lines the same --binding", l.Binding, first.Binding)
	case l.Binding == ownBinding && l.Scope == ExternalTestScope:
		return l.errorf("an external test must import the OpenCL package; give its import path as --binding")
	case l.Binding != ownBinding && module.CheckImportPath(l.Binding) != nil:
		return l.errorf("%q is not an import path; give --binding as you would write it in an import", l.Binding)
	}
	return nil
}

// tidyTags spells the tags as gofmt does, so that lines with the same tags share their files.
func (l *kernelLine) tidyTags() error {
	if l.Tags == "" {
		return nil
	}
	expression, err := constraint.Parse("//go:build " + l.Tags)
	if err == nil { // a double negation in brackets is read, but is then spelled in a way that is not
		_, err = constraint.Parse("//go:build " + expression.String())
	}
	if err != nil {
		return l.errorf(`--tags %q: %w; write it as in a //go:build line, such as "linux && !arm"`, l.Tags, err)
	}
	l.Tags = expression.String()
	return nil
}

func (l *kernelLine) errorf(format string, args ...any) error {
	if l.Place == "" {
		return fmt.Errorf(format, args...)
	}
	return fmt.Errorf("%s: %w", l.Place, fmt.Errorf(format, args...))
}

func (l *kernelLine) goPackage() string {
	if l.Scope == ExternalTestScope {
		return l.Package + "_test"
	}
	return l.Package
}

func (l *kernelLine) importPath() string {
	if l.Binding == ownBinding {
		return ""
	}
	return l.Binding
}

// readLines reads the programs of all lines in parallel.
func readLines(lines []*kernelLine) []error {
	errs := make([]error, len(lines))
	var readers errgroup.Group
	readers.SetLimit(runtime.GOMAXPROCS(0))
	for i, l := range lines {
		readers.Go(func() error {
			l.programs, errs[i] = l.readPrograms()
			for _, program := range l.programs {
				program.Scope = kernel.Scope{Tags: l.Tags, IsTest: l.Scope != PackageScope}
			}
			return nil
		})
	}
	_ = readers.Wait() // the errors are in errs
	return errs
}

// programsOf lists the programs in an order that depends only on their names. It refuses one that two lines write.
func programsOf(lines []*kernelLine) (programs []*kernel.Program, errs []error) {
	writers := map[string]*kernelLine{}
	for _, l := range lines {
		for _, program := range l.programs {
			name := strings.TrimSpace(sourceName(program) + " " + program.Variant)
			if writers[name] = cmp.Or(writers[name], l); writers[name] == l {
				programs = append(programs, program)
			} else {
				errs = append(errs, l.errorf("the program %s is written by %s too; remove one, or give it another --name",
					name, cmp.Or(writers[name].Place, "another line")))
			}
		}
	}
	slices.SortStableFunc(programs, func(a, b *kernel.Program) int {
		return cmp.Or(cmp.Compare(sourceName(a), sourceName(b)), cmp.Compare(a.Variant, b.Variant))
	})
	return programs, errs
}

func sourceName(p *kernel.Program) string { return cmp.Or(p.Name, filepath.Base(p.Path)) }

// strictness reports whether any line is strict, and which findings then belong only to lines that are not.
func strictness(lines []*kernelLine) (isStrict bool, isForgiven map[model.Finding]bool) {
	if !slices.ContainsFunc(lines, func(l *kernelLine) bool { return l.Strict }) {
		return false, nil
	}
	isForgiven = map[model.Finding]bool{}
	for _, l := range lines {
		for _, program := range l.programs {
			for _, f := range program.Findings {
				soFar, isKnown := isForgiven[f]
				isForgiven[f] = !l.Strict && (soFar || !isKnown)
			}
		}
	}
	return true, isForgiven
}
