package bind

import (
	"cmp"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/clbind/clbind/gen/internal/gocode"
	"github.com/clbind/clbind/gen/internal/kernel"
	"github.com/clbind/clbind/internal/text"
)

const renameOrSplit = "rename one, give it another --name, or generate them into different packages"

// familyName is the Go name that the variants of a source have in common.
func (b *binder) familyName(source *kernel.Program) string {
	name := b.exportedName(cmp.Or(source.Name, stem(source.Path)))
	if source.Name == "" && b.stems.isContested(name) {
		return spelledOut(memberPrefix, stem(source.Path))
	}
	return name
}

// programName is the Go name of a program, unless a type has that name.
func (b *binder) programName(source *kernel.Program) string {
	return b.familyName(source) + b.CamelCase(withUnderscores(source.Variant, ""))
}

func programFile(source *kernel.Program) string {
	name := cmp.Or(strings.ToLower(source.Name), stem(source.Path))
	if source.Variant != "" {
		name += "_" + strings.ToLower(source.Variant)
	}
	return fileName(name + ".cl")
}

// sourceName is what docs and errors call a source.
func sourceName(source *kernel.Program) string {
	return text.Printable(cmp.Or(source.Name, filepath.Base(source.Path)))
}

// bindProgram fills in the program of sources[i], apart from its methods and constants.
func (b *binder) bindProgram(sources []*kernel.Program, i int) {
	p, path := &b.Programs[i], sources[i].Path
	p.Scope = sources[i].Scope
	p.Source, p.Standard = sources[i].Source+sources[i].Checks, sources[i].Standard
	p.Name = b.programName(sources[i])
	if b.types[p.Name] != nil || b.types["Build"+p.Name] != nil {
		p.Name += "Program"
	}
	p.Build, p.SourceConstant = "Build"+p.Name, "openCLSourceOf"+p.Name
	p.File, p.SourceName = programFile(sources[i]), sourceName(sources[i])
	if variant := sources[i].Variant; variant != "" {
		p.SourceName += " (" + variant + ")"
	}
	p.setDocs()
	b.claimForProgram(path, p.Name, p.Build)
	for j, other := range b.Programs[:i] {
		if strings.EqualFold(other.File, p.File) { // the go command refuses names that differ only in case
			b.errs = append(b.errs, fmt.Errorf("%s: its Go file would be %s, and that of %s would be %s; rename one",
				path, p.File, sources[j].Path, other.File))
		}
	}
}

// claimForProgram claims names that cannot give way to others.
func (b *binder) claimForProgram(path string, names ...string) {
	for _, name := range names {
		if rivals := b.names[name]; rivals != nil {
			b.errs = append(b.errs, fmt.Errorf("%s: its program needs the Go name %s, and so does %s; %s",
				path, name, rivals[0], renameOrSplit))
		}
		b.names.add(name, "the program "+path)
	}
}

func (b *binder) bindKernels(source *kernel.Program) (methods []Method) {
	describe := func(k kernel.Kernel) string { return at("the kernel "+k.Name, k.Pos) }
	names := claims{}
	for _, k := range source.Kernels {
		names.add(b.methodName(k.Name), describe(k))
	}
	for _, k := range source.Kernels {
		name := b.methodName(k.Name)
		if names.isContested(name) {
			name = names.take(spelledOut(memberPrefix, k.Name), describe(k))
		}
		method := Method{Name: name, Doc: kernelDoc(name, k, len(source.Tunables) > 0), Kernel: k.Name}
		taken := map[string]bool{}
		for _, c := range k.Params {
			goType, wrapper := b.paramType(c)
			field := gocode.Field{Name: b.parameterName(c.Name, taken), Type: goType}
			method.Params = append(method.Params, Param{Field: field, C: c, Wrapper: wrapper})
		}
		methods = append(methods, method)
	}
	return methods
}

// paramType returns the Go type of a parameter, and its Wrapper.
func (b *binder) paramType(c kernel.Param) (gocode.Type, string) {
	held := gocode.Byte // local memory of no type is counted in bytes
	if c.Type != nil {
		held = b.goTypeOf(c.Type, "").Type // only a member's type can lack a name
	}
	switch {
	case c.Passing == kernel.AsImage:
		return b.bindingType("Image"), "HandleArg"
	case c.Passing == kernel.AsSampler:
		return b.bindingType("Sampler"), "HandleArg"
	case c.Passing == kernel.InLocalMemory:
		return b.bindingType("Local", held), "LocalArg"
	case c.Passing == kernel.InBuffer && c.Type == nil:
		return b.bindingType("Mem"), "HandleArg"
	case c.Passing == kernel.InBuffer:
		return gocode.PointerTo(b.bindingType("Buffer", held)), "BufferArg"
	default:
		return held, "ValueArg"
	}
}
