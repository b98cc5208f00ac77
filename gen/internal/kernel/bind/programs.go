package bind

import (
	"fmt"
	"path/filepath"
	"strings"

	"github.com/clbind/clbind/gen/internal/gocode"
	"github.com/clbind/clbind/gen/internal/kernel"
	"github.com/clbind/clbind/internal/text"
)

const renameOrSplit = "rename one, or generate them into different packages"

// bindProgram fills in the program of sources[i], apart from its methods and constants.
func (b *binder) bindProgram(sources []*kernel.Program, i int) {
	p, path := &b.Programs[i], sources[i].Path
	p.Source, p.Standard = sources[i].Source+sources[i].Checks, sources[i].Standard
	p.Name = b.exportedName(stem(path))
	if b.types[p.Name].c != nil || b.types["Build"+p.Name].c != nil {
		p.Name += "Program"
	}
	p.Build, p.SourceConstant = "Build"+p.Name, "openCLSourceOf"+p.Name
	p.File, p.SourceName = fileName(path), text.Printable(filepath.Base(path))
	p.Doc = []string{
		p.Name + " is the program " + p.SourceName + ", built by [" + p.Build + "].",
		"It has a method for each kernel. All are safe to call from many goroutines.",
	}
	p.BuildDoc = []string{p.Build + " builds " + p.SourceName + " for the devices of a context. " +
		"Release the program when you are done with it."}
	for _, name := range []string{p.Name, p.Build} {
		if rival := b.names.rival(name, "the program "+path); rival != "" {
			b.errs = append(b.errs, fmt.Errorf("%s: its program needs the Go name %s, and so does %s; %s",
				path, name, rival, renameOrSplit))
		}
		b.names.add(name, "the program "+path)
	}
	for j, other := range b.Programs[:i] {
		if strings.EqualFold(other.File, p.File) { // the go command refuses names that differ only in case
			b.errs = append(b.errs, fmt.Errorf("%s: its Go file would be %s, and that of %s would be %s; rename one",
				path, p.File, sources[j].Path, other.File))
		}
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
		if rival := names.rival(name, describe(k)); rival != "" {
			b.leaveOut(k.Name, k.Pos, "the kernel "+k.Name, name, rival)
			continue
		}
		method, taken := Method{Name: name, Doc: kernelDoc(name, k), Kernel: k.Name}, map[string]bool{}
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
	case c.Passing == kernel.AsImage && c.Image.Dims > 1 && !c.Image.Array:
		name := fmt.Sprintf("Image%dD", c.Image.Dims)
		return b.bindingType("Any" + name), name + "Arg"
	case c.Passing == kernel.AsImage:
		return b.bindingType("Image"), "HandleArg"
	case c.Passing == kernel.AsSampler:
		return b.bindingType("Sampler"), "HandleArg"
	case c.Passing == kernel.InLocalMemory:
		return b.bindingType("Local", held), "LocalArg"
	case c.Passing == kernel.InBuffer && c.Type == nil:
		return b.bindingType("AnyBuffer"), "AnyBufferArg"
	case c.Passing == kernel.InBuffer:
		return gocode.PointerTo(b.bindingType("Buffer", held)), "BufferArg"
	default:
		return held, "ValueArg"
	}
}
