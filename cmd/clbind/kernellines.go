package main

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/clbind/clbind/gen"
	"github.com/clbind/clbind/internal/directive"
)

// kernelLine is a line as it is to be run.
type kernelLine struct {
	directive.Line
	files []string
	// Flags that the line lacks come from base, and those of override win. Either may be nil.
	base, override *directive.Line
}

func asWritten(lines []directive.Line) (all []kernelLine) {
	for _, line := range lines {
		all = append(all, kernelLine{Line: line, files: line.Operands()})
	}
	return all
}

// withCommand fits a command into the lines of its package, unless it is one of them. Its flags win over those
// of the lines that name its files, or that have its --name. Files that no line names are a further line.
func withCommand(c console, lines []directive.Line, command directive.Line) []kernelLine {
	all := asWritten(lines)
	if i := slices.IndexFunc(lines, func(l directive.Line) bool { return l.Place == command.Place }); i >= 0 {
		all[i] = kernelLine{Line: command, files: command.Operands()}
		return all
	}
	name, given := command.Value("name"), command.Sources()
	further := kernelLine{Line: command, files: slices.Clone(given)}
	for i, line := range lines {
		isMeant := func(string) bool { return line.Value("name") == name }
		if name == "" {
			sources := line.Sources()
			isMeant = func(path string) bool {
				return slices.ContainsFunc(sources, func(source string) bool { return directive.IsSamePath(source, path) })
			}
		}
		if !slices.ContainsFunc(given, isMeant) {
			continue
		}
		c.note("using the flags of %s", line.Place)
		if all[i].override = &command; name != "" {
			all[i].files = given
		}
		further.files = slices.DeleteFunc(further.files, isMeant)
	}
	if len(further.files) == 0 {
		return all
	}
	if len(lines) == 1 && !isUnderGoGenerate() {
		if further.base = &lines[0]; all[0].override == nil {
			c.note("using the flags of %s", lines[0].Place)
		}
	}
	return append(all, further)
}

func (l kernelLine) options(command directive.Line) (gen.KernelOptions, error) {
	flags := newFlagSet("kernels")
	o := kernelFlags(flags)
	var err error
	if !isUnderGoGenerate() { // what is typed by hand holds for the whole package
		err = command.CopyTo(flags, "package", "binding", "strict")
	}
	if l.override != nil {
		err = cmp.Or(err, l.override.CopyTo(flags))
	}
	err = cmp.Or(err, l.CopyTo(flags))
	if l.base != nil {
		err = cmp.Or(err, l.base.CopyTo(flags, "include", "define", "cl-std", "strict"))
	}
	if o.Files = l.files; l.File != "" {
		o.Place = l.Place
	}
	if l.WritesTests() {
		o.Scope, o.Package = gen.TestScope, strings.TrimSuffix(o.Package, "_test")
		if strings.HasSuffix(l.Package, "_test") {
			o.Scope = gen.ExternalTestScope
		}
	}
	return *o, err
}

// packageOptions returns the options for all the lines of one package.
func packageOptions(command directive.Line, lines []kernelLine) (gen.KernelOptions, error) {
	var each []gen.KernelOptions
	var written []directive.Line
	var name, binding string
	isCheck := true
	for _, line := range lines {
		o, err := line.options(command)
		if err != nil {
			return o, err
		}
		if name = cmp.Or(name, o.Package); o.Package != "" && o.Package != name {
			return o, fmt.Errorf("%s: one folder cannot hold both package %s and package %s; "+
				"give its lines the same --package", line.Place, o.Package, name)
		}
		binding, isCheck = cmp.Or(binding, o.Binding), isCheck && o.Check
		each, written = append(each, o), append(written, line.Line)
	}
	out, name := each[0].Out, cmp.Or(name, directive.PackageOf(written))
	resolved, err := directive.BindingFor(generateLines, out, binding)
	for i := range each {
		o := &each[i]
		o.Out, o.Package, o.Check = out, name, isCheck || command.Value("check") == "true"
		if o.Binding == "" || o.Binding == binding { // gen refuses any other
			o.Binding = resolved
		}
		if o.Binding == "." && o.Scope == gen.ExternalTestScope {
			o.Binding = cmp.Or(directive.ImportPath(out), ".")
		}
	}
	each[0].More = each[1:]
	return each[0], err
}
