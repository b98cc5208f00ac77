package clc

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/clbind/clbind/gen/internal/c/cpp"
	"github.com/clbind/clbind/gen/internal/c/csyntax"
	"github.com/clbind/clbind/gen/internal/c/lex"
	"github.com/clbind/clbind/gen/internal/kernel"
	"github.com/clbind/clbind/gen/internal/model"
)

// checker writes the C by which a device's compiler confirms what the Go code takes for granted.
// It uses only C99 and a few extensions of GNU C, and no check costs anything when a kernel runs.
type checker struct {
	*unit
	out   strings.Builder
	count int
	// order has each named type after those that it holds.
	order  []*kernel.Type
	listed map[*kernel.Type]int  // the number in its marker
	always map[*kernel.Type]bool // a kernel that every device has needs it
}

const regenerate = "give clbind kernels the same -D as the build"

// checks returns the text that follows the source.
func (u *unit) checks(
	kernels []*kernelHead, exported []*kernel.Type, macros []*boundMacro, leavesInclude bool,
) (string, error) {
	c := &checker{unit: u, listed: map[*kernel.Type]int{}, always: map[*kernel.Type]bool{}}
	c.macros(macros)
	macroChecks := c.out.String() // these come before the preamble undefines macros
	for _, k := range kernels {
		for _, p := range k.Params {
			c.list(p.Type, !k.isConditional)
		}
	}
	for _, t := range exported {
		c.list(t, true)
	}
	for _, k := range kernels {
		c.signature(k)
	}
	for _, t := range slices.Backward(c.order) {
		c.layout(t)
	}
	if leavesInclude { // the cache must know whether the driver has read a file
		c.printf("#ifdef %s\n__kernel void %s(void) {}\n#endif", fileMarker, fileKernel)
	}
	if c.isFull() {
		return "", model.Pos{File: u.main.Path, Line: 1}.Errorf(
			"the checks of its types have more than %d MiB; use fewer or shorter names", maxTotalSize>>20)
	}
	rest := c.out.String()[len(macroChecks):]
	return macroChecks + c.preamble(rest) + rest, nil
}

func (c *checker) isFull() bool { return c.out.Len() > maxTotalSize }

func (c *checker) printf(format string, args ...any) { fmt.Fprintf(&c.out, format+"\n", args...) }

// explain puts a message where a compiler prints the file's name, which is the one text that every compiler repeats.
func (c *checker) explain(at cpp.Site, format string, args ...any) {
	message, remedy := fmt.Sprintf(format, args...), regenerate
	if len(c.tunables) > 0 {
		remedy = "choose values for --param that keep it so, or " + remedy
	}
	c.out.WriteString(lineDirective(at.Line, "clbind: "+message+"; "+remedy+": "+at.File.Name))
}

// assert writes a declaration that compiles only if all conditions hold. Clang would warn of && between them.
func (c *checker) assert(conditions ...string) {
	c.count++
	c.printf("typedef char %s_check_%d[((%s)) ? 1 : -1];", csyntax.Reserved, c.count, strings.Join(conditions, ") & ("))
}

// preamble undefines the user's macros that would change words of the checks, and enables the types that they use.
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
				b.WriteString(enable(extension))
			}
		}
	}
	return b.String()
}

func enable(extension string) string {
	return fmt.Sprintf("#ifdef %s\n#pragma OPENCL EXTENSION %[1]s : enable\n#endif\n", extension)
}

func sameType(a, b string) string { return "__builtin_types_compatible_p(" + a + ", " + b + ")" }

func typeOf(value string) string { return "__typeof__(" + value + ")" }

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

// signature declares the kernel again, which C allows only with the same parameters.
func (c *checker) signature(k *kernelHead) {
	if k.isConditional {
		c.printf("#ifdef %s", kernelMarker(k.Name))
	}
	c.explain(k.nameSite, "the Go code expects other parameters for the kernel %s", k.Name)
	c.printf("__kernel void %s(%s);", k.Name, cmp.Or(strings.Join(k.prototype, ", "), "void"))
	if k.mayBeReordered {
		c.printf("#ifdef %s", orderMarker(k.Name))
		c.explain(k.nameSite, "the Go code expects another order of the parameters of the kernel %s", k.Name)
		c.assert("0")
		c.printf("#endif")
	}
	for _, p := range k.Params {
		c.require(p.Type)
	}
	if k.isConditional {
		// A kernel that cannot be checked must not be there at all.
		c.printf("#else")
		c.explain(k.nameSite, "the Go code expects the kernel %s to come from another branch", k.Name)
		// The first declaration conflicts with any kernel of the name, but not with a built-in function.
		c.printf("char %s(void);\n__kernel void %s%[1]s(void) {}", k.Name, absencePrefix)
		c.printf("#endif")
	}
}
