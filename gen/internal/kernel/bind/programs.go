package bind

import (
	"fmt"
	"strings"

	"github.com/clbind/clbind/gen/internal/gocode"
	"github.com/clbind/clbind/gen/internal/kernel"
)

// nameProgram names the program of sources[i], and all that goes with it.
func (b *binder) nameProgram(sources []*kernel.Program, i int) {
	p, path := &b.Programs[i], sources[i].Path
	p.Name = b.exportedName(stem(path))
	if b.types[p.Name].c != nil || b.types["Build"+p.Name].c != nil {
		p.Name += "Program"
	}
	p.Build, p.SourceConstant = "Build"+p.Name, "openCLSourceOf"+p.Name
	p.File, p.SourceName = fileName(path), shownName(path)
	p.Doc, p.BuildDoc = programDocs(p)
	for _, name := range []string{p.Name, p.Build} {
		if rival := b.names.rival(name, "the program "+path); rival != "" {
			b.fail(fmt.Errorf("%s: its program needs the Go name %s, and so does %s; rename one, or generate them into different packages", path, name, rival))
		}
		b.names.add(name, "the program "+path)
	}
	for j, other := range b.Programs[:i] {
		if strings.EqualFold(other.File, p.File) { // the go command refuses names that differ only in case
			b.fail(fmt.Errorf("%s: its Go file would be %s, and that of %s would be %s; rename one", path, p.File, sources[j].Path, other.File))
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
			param := b.bindParam(c)
			param.Name, param.CName = b.parameterName(c.Name, taken), c.Name
			method.Params = append(method.Params, param)
		}
		methods = append(methods, method)
	}
	return methods
}

// bindParam decides all of a parameter but its name.
func (b *binder) bindParam(c kernel.Param) Param {
	passed := func(t gocode.Type, wrapper string) Param {
		return Param{Field: gocode.Field{Type: t}, Wrapper: wrapper, ByAddress: c.Passing == kernel.ByValue, Image: c.Image}
	}
	held := gocode.Byte // local memory of no type is counted in bytes
	if c.Type != nil {
		held = b.goTypeOf(c.Type, "").Type // only a member's type can lack a name
	}
	switch {
	case c.Passing == kernel.AsImage:
		return passed(b.bindingType("Image"), "HandleArg")
	case c.Passing == kernel.AsSampler:
		return passed(b.bindingType("Sampler"), "HandleArg")
	case c.Passing == kernel.InLocalMemory:
		return passed(b.bindingType("Local", held), "LocalArg")
	case c.Passing == kernel.InBuffer && c.Type == nil:
		return passed(b.bindingType("Mem"), "HandleArg")
	case c.Passing == kernel.InBuffer:
		return passed(gocode.PointerTo(b.bindingType("Buffer", held)), "BufferArg")
	default:
		return passed(held, "ValueArg")
	}
}
