package clc

import (
	"cmp"
	"fmt"
	"go/constant"
	"math"
	"slices"
	"strings"

	"github.com/clbind/clbind/gen/internal/kernel"
	"github.com/clbind/clbind/gen/internal/model"
	"github.com/clbind/clbind/gen/internal/parse/cpp"
	"github.com/clbind/clbind/gen/internal/parse/lex"
	"github.com/clbind/clbind/gen/internal/parse/outline"
)

// checker writes the C by which a device's compiler confirms what the Go code takes for granted.
// It uses only C99 and three extensions of GNU C, and no check costs anything when a kernel runs.
type checker struct {
	*unit
	out   strings.Builder
	count int
	types *typeConverter
	// order has each named type after those that it holds.
	order  []*kernel.Type
	listed map[*kernel.Type]int
	always map[*kernel.Type]bool // a kernel that every device has needs it
}

const regenerate = "give clbind kernels the same -D as the build"

func (u *unit) checks(kernels []*boundKernel, macros []boundMacro, conditional map[string]bool) (string, error) {
	c := &checker{unit: u, listed: map[*kernel.Type]int{}, always: map[*kernel.Type]bool{}}
	for _, m := range macros {
		c.macro(m)
	}
	macrosEnd := c.out.Len()
	for _, k := range kernels {
		c.types = k.types
		for _, p := range k.Params {
			c.list(p.Type, !conditional[kernelMarker(k.Name)])
		}
	}
	for _, k := range kernels {
		c.signature(k, conditional[kernelMarker(k.Name)])
	}
	for _, t := range slices.Backward(c.order) {
		c.layout(t)
	}
	c.markFiles(conditional)
	if c.isFull() {
		return "", model.Pos{File: u.main.Path, Line: 1}.Errorf("the checks of its types have more than %d MiB; use fewer or shorter names", maxTotalSize>>20)
	}
	return c.out.String()[:macrosEnd] + c.preamble(c.out.String()[macrosEnd:]) + c.out.String()[macrosEnd:], nil
}

func (c *checker) isFull() bool { return c.out.Len() > maxTotalSize }

func (c *checker) printf(format string, args ...any) { fmt.Fprintf(&c.out, format+"\n", args...) }

// explain puts a message where a compiler prints the file's name, which is the one text that every compiler repeats.
func (c *checker) explain(at cpp.Site, format string, args ...any) {
	c.out.WriteString(lineDirective(at.Line, fmt.Sprintf("clbind: "+format+"; %s: %s", append(args, regenerate, at.File.Name)...)))
}

// assert writes a declaration that compiles only if all conditions hold. Clang would warn of && between them.
func (c *checker) assert(conditions ...string) {
	c.count++
	c.printf("typedef char %s_check_%d[((%s)) ? 1 : -1];", outline.Reserved, c.count, strings.Join(conditions, ") & ("))
}

// preamble makes the words of the checks mean what they meant to the reader.
func (c *checker) preamble(checks string) string {
	var b strings.Builder
	seen := map[string]bool{}
	for line := range strings.Lines(checks) {
		for word := range lex.Words(line) {
			if line[0] == '#' || seen[word] {
				continue
			}
			seen[word] = true
			// A driver may have macros of its own, but not for a number type of C.
			if m := c.preprocessor.Macro(word); m != nil || keywords[word] && builtins[word].typ != nil {
				b.WriteString("#undef " + word + "\n")
			}
			if extension := extensionOf(word); extension != "" && !seen[extension] {
				seen[extension] = true
				fmt.Fprintf(&b, "#ifdef %s\n#pragma OPENCL EXTENSION %[1]s : enable\n#endif\n", extension)
			}
		}
	}
	return b.String()
}

// extensionOf names the extension that a type needs, which the source may have disabled again.
func extensionOf(word string) string {
	switch strings.TrimRight(word, "0123456789") {
	case "half":
		return "cl_khr_fp16"
	case "double":
		return "cl_khr_fp64"
	}
	return ""
}

func (c *checker) macro(m boundMacro) {
	if !m.checkable {
		return
	}
	c.printf("#ifdef %s", m.Name)
	c.explain(m.site, "the Go code expects %s to be %s", m.Name, m.Value)
	c.assert(fmt.Sprintf("(%s) == %s", m.Name, integer(m.Value)))
	c.printf("#endif")
}

// integer spells a number so that no compiler warns of it.
func integer(v constant.Value) string {
	switch n, fits := constant.Int64Val(v); {
	case !fits:
		return v.ExactString() + "UL"
	case n == math.MinInt64:
		return fmt.Sprintf("(%d - 1)", n+1)
	}
	return v.ExactString()
}

// signature declares the kernel again, which C allows only with the same parameters.
func (c *checker) signature(k *boundKernel, conditional bool) {
	at := k.head.at(k.head.name)
	if conditional {
		c.printf("#ifdef %s", kernelMarker(k.Name))
	}
	c.explain(at, "the Go code expects other parameters for the kernel %s", k.Name)
	c.printf("__kernel void %s(%s);", k.Name, cmp.Or(strings.Join(k.prototype, ", "), "void"))
	for _, p := range k.Params {
		c.require(p.Type)
	}
	if conditional {
		// A kernel that cannot be checked must not be there at all.
		c.printf("#else")
		c.explain(at, "the Go code expects the kernel %s to come from another branch", k.Name)
		c.markAbsent(k.Name)
		c.printf("#endif")
	}
}

func element(t *kernel.Type) *kernel.Type {
	for t != nil && t.Kind == kernel.Array {
		t = t.Elem
	}
	return t
}

// isAddedNumber reports whether t is a number type that OpenCL C has and C lacks. A driver may
// define its name as a macro, so the preamble cannot undo a macro of the user's, and the type needs a check.
func isAddedNumber(t *kernel.Type) bool {
	return builtinNames[t] == t.Name && builtins[t.Name].standIn != "" && t.Name != "bool"
}

// list enters the named types within t.
func (c *checker) list(t *kernel.Type, always bool) {
	if t = element(t); t == nil || builtinNames[t] != "" && !isAddedNumber(t) {
		return
	}
	_, known := c.listed[t]
	if known && (c.always[t] || !always) {
		return
	}
	c.always[t] = always
	for _, m := range t.Members {
		c.list(m.Type, always)
	}
	if !known {
		if c.listed[t] = len(c.order); t.Name != "" {
			c.order = append(c.order, t)
		}
	}
}

// A type that only some devices may have is checked once a kernel or another type has defined its marker.
func (c *checker) typeMarker(t *kernel.Type) string {
	return fmt.Sprintf("%s_uses_%d", outline.Reserved, c.listed[t])
}

func (c *checker) require(t *kernel.Type) {
	if t = element(t); t != nil && !c.always[t] && (c.types.named[t].spelling != "" || isAddedNumber(t)) {
		c.printf("#define %s", c.typeMarker(t))
	}
}

func (c *checker) layout(t *kernel.Type) {
	if !c.always[t] {
		c.printf("#ifdef %s", c.typeMarker(t))
		defer c.printf("#endif")
	}
	if isAddedNumber(t) {
		c.number(t)
		return
	}
	named := c.types.named[t]
	c.explain(named.site, "the Go code expects %s to have %d bytes", named.spelling, t.Size)
	c.assert(fmt.Sprintf("sizeof(%s) == %d", named.spelling, t.Size))
	c.contents(named, "", 0, t, map[*kernel.Type]bool{})
}

// number checks that a name such as half or float4 still has the language's meaning.
func (c *checker) number(t *kernel.Type) {
	scalar, spelled := t, t.Name
	if t.Kind == kernel.Vector {
		scalar, spelled = t.Elem, "__typeof__((*("+t.Name+" *)0).x)"
	}
	is := func(other string) string { return "__builtin_types_compatible_p(" + spelled + ", " + other + ")" }
	kind := is(cmp.Or(builtins[scalar.Name].standIn, scalar.Name))
	switch scalar.Name {
	case "half": // C has no other name for it
		kind = fmt.Sprintf("(sizeof(%s) == 2) & !%s & !%s", spelled, is("short"), is("unsigned short"))
	case "char":
		kind += " | " + is("signed char")
	}
	c.explain(cpp.Site{File: &c.main.File, Line: 1}, "the Go code expects %s to be OpenCL's own type", t.Name)
	c.assert(fmt.Sprintf("sizeof(%s) == %d", t.Name, t.Size), kind)
}

// contents checks the enumerators or the members of a type that lies at a path within a named one.
func (c *checker) contents(outer namedType, path string, offset int, t *kernel.Type, seen map[*kernel.Type]bool) {
	if seen[t] { // one declaration gave several members this type
		return
	}
	seen[t] = true
	for _, e := range t.Enumerators {
		c.explain(outer.site, "the Go code expects %s to be %d", e.Name, e.Value)
		c.assert(fmt.Sprintf("%s == %d", e.Name, e.Value))
	}
	for _, m := range t.Members {
		if c.isFull() {
			return
		}
		if m.Name == "" {
			c.contents(outer, path, offset+m.Offset, m.Type, seen)
			continue
		}
		value, name, inner := fmt.Sprintf("((%s *)0)->", outer.spelling), path+m.Name, m.Type
		c.explain(outer.site, "the Go code expects %s of %s to be %s at offset %d", name, outer.spelling,
			cmp.Or(c.types.spell(m.Type, ""), fmt.Sprintf("%d bytes", m.Type.Size)), offset+m.Offset)
		tests := []string{fmt.Sprintf("__builtin_offsetof(%s, %s) == %d", outer.spelling, name, offset+m.Offset)}
		for ; inner.Kind == kernel.Array; inner, name = inner.Elem, name+"[0]" {
			tests = append(tests, fmt.Sprintf("sizeof(%s%s) == %d", value, name, inner.Size))
		}
		tests = append(tests, fmt.Sprintf("sizeof(%s%s) == %d", value, name, inner.Size))
		spelled := c.types.spell(inner, "")
		if spelled != "" {
			tests = append(tests, fmt.Sprintf("__builtin_types_compatible_p(__typeof__(%s%s), %s)", value, name, spelled))
		}
		c.assert(tests...)
		if c.require(inner); spelled == "" {
			c.contents(outer, name+".", offset+m.Offset, inner, seen)
		}
	}
}
