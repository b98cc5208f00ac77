package emit

import (
	"bytes"
	"slices"
	"strings"

	"github.com/dave/jennifer/jen"

	"github.com/clbind/clbind/gen/internal/bind"
	"github.com/clbind/clbind/gen/internal/model"
)

// Running gofmt would take longer than all the rest of a generation. So the
// output is formatted by construction: the functions here stand in for those of
// jennifer's that space code differently, and indenter does the rest. Tests hold
// the result against gofmt.

// indenter indents by the brackets that end or start a line, and drops surplus
// blank lines. It takes whole lines.
type indenter struct {
	out      []byte
	depth    int
	blankDue bool
}

func (w *indenter) Write(source []byte) (int, error) {
	w.out = slices.Grow(w.out, len(source)+len(source)/16)
	for line := range bytes.Lines(source) {
		if line = bytes.TrimSpace(line); len(line) == 0 {
			w.blankDue = true
			continue
		}
		if w.blankDue {
			w.out, w.blankDue = append(w.out, '\n'), false
		}
		if line[0] == '}' || line[0] == ')' {
			w.depth--
		}
		for range w.depth {
			w.out = append(w.out, '\t')
		}
		w.out = append(append(w.out, line...), '\n')
		if last := line[len(line)-1]; line[0] != '/' && (last == '{' || last == '(') {
			w.depth++
		}
	}
	return len(source), nil
}

// document starts a declaration: a blank line, then the doc comment.
func document(g *jen.Group, doc ...string) {
	g.Line()
	comment(g, doc)
}

func comment(g *jen.Group, doc []string) { g.Comment("// " + strings.Join(doc, "\n// ")) }

// tight joins items with no space between them.
func tight(items ...jen.Code) *jen.Statement { return jen.Custom(jen.Options{}, items...) }

// list joins items with commas.
func list(open, closing string, items ...jen.Code) *jen.Statement {
	return jen.Custom(jen.Options{Open: open, Close: closing, Separator: ", "}, items...)
}

// call is name(args...), and also a function's name and parameters.
func call(name string, args ...jen.Code) *jen.Statement {
	if strings.Contains(name, unsafePointer) {
		return tight(goType(name), list("(", ")", args...))
	}
	return list(name+"(", ")", args...)
}

// callIn is a call of a standard package's function.
func callIn(pkg, name string, args ...jen.Code) *jen.Statement {
	return tight(jen.Qual(pkg, name), list("(", ")", args...))
}

// composite is T{elements...}.
func composite(spelled string, elements ...jen.Code) *jen.Statement {
	return tight(goType(spelled), list("{", "}", elements...))
}

// rows is a composite literal with one element a line.
func rows(spelled string, elements []jen.Code) *jen.Statement {
	return jen.Custom(jen.Options{Open: spelled + "{", Close: "}", Separator: ",", Multi: true}, elements...)
}

func returning(values ...jen.Code) *jen.Statement { return list("return ", "", values...) }

const unsafePointer = "unsafe.Pointer"

// goType is a type as bind spells it, with its import noted.
func goType(spelled string) *jen.Statement {
	before, after, usesUnsafe := strings.Cut(spelled, unsafePointer)
	if !usesUnsafe {
		return jen.Id(spelled)
	}
	return tight(jen.Id(before), jen.Qual("unsafe", "Pointer"), jen.Id(after))
}

// structType is a struct whose fields' types line up.
func structType(fields []bind.Field) *jen.Statement {
	if len(fields) == 0 {
		return jen.Id("struct{}")
	}
	width := 0
	for _, f := range fields {
		width = max(width, len(f.Name))
	}
	return jen.Id("struct").BlockFunc(func(g *jen.Group) {
		for _, f := range fields {
			spelled := goType(f.Type)
			if f.Type == hostLayout {
				spelled = jen.Qual("structs", "HostLayout")
			}
			g.Id(f.Name + strings.Repeat(" ", width-len(f.Name))).Add(spelled)
		}
	})
}

const hostLayout = "structs.HostLayout"

// literal is a constant's value, which the model spells as a Go literal.
func literal(v model.Value) *jen.Statement { return jen.Id(string(v)) }

// method starts a method's declaration.
func method(g *jen.Group, receiver, typeName, name string, params ...jen.Code) *jen.Statement {
	return g.Func().Params(jen.Id(receiver).Id(typeName)).Add(call(name, params...))
}
