package clc

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"modernc.org/cc/v4"

	"github.com/clbind/clbind/gen/internal/c/ccrun"
	"github.com/clbind/clbind/gen/internal/c/cpp"
	"github.com/clbind/clbind/gen/internal/c/csyntax"
	"github.com/clbind/clbind/gen/internal/c/lex"
	"github.com/clbind/clbind/gen/internal/model"
)

// expression is a constant expression, with the declarations that it needs.
type expression struct {
	declaration
	text   string // empty if the tokens are no expression
	value  model.Value
	single bool // its type is float
}

func newExpression(name string, site cpp.Site, tokens []lex.Token) (*expression, error) {
	// As the length of an array, every token of it is examined as an operand.
	brackets := []lex.Token{{Text: "[", Kind: lex.Punct}, {Text: "]", Kind: lex.Punct}}
	e := &expression{}
	e.origin, e.tokens = origin{site: site, spansFiles: true}, slices.Insert(brackets, 1, tokens...)
	var err error
	if e.text, err = csyntax.Expression(name, site.Pos(), withoutQualifiers(tokens)); err != nil {
		return nil, err
	}
	if e.text == "" || len(splitList(tokens)) != 1 {
		e.text, e.examined = "", true
		e.refuse(brackets[0], "the expression", "is no constant; correct it")
	}
	return e, nil
}

// translation is what the C parser made of some declarations.
type translation struct {
	ast   *cc.AST
	lines []cpp.Site // where each line of its text comes from
	text  strings.Builder
}

// at returns the place in the user's files of a line that the C parser names.
func (t *translation) at(line int) cpp.Site {
	return t.lines[min(max(line-ccrun.FirstLine, 0), len(t.lines)-1)]
}

func (t *translation) writeLine(site cpp.Site, line string) {
	t.lines = append(t.lines, site)
	t.text.WriteString(line)
	t.text.WriteByte('\n')
}

func (t *translation) write(d *declaration) {
	if d.pack > 0 {
		t.writeLine(d.site, fmt.Sprintf("#pragma pack(%d)", d.pack))
		defer t.writeLine(d.site, "#pragma pack()")
	}
	for tokens := withoutQualifiers(d.tokens); len(tokens) > 0; {
		n := 1
		for n < len(tokens) && tokens[n].Line == tokens[0].Line {
			n++
		}
		t.writeLine(d.at(tokens[0]), lex.Join(tokens[:n]))
		tokens = tokens[n:]
	}
}

// evaluate gives the expressions their values. None of them may have a problem.
// The C parser needs much memory for each, so it gets them in batches.
func (u *unit) evaluate(expressions []*expression) error {
	const batchTokens, tokensPerExpression = 200_000, 40
	start, tokens := 0, 0
	for i, e := range expressions {
		if tokens += tokensPerExpression + len(e.tokens) + len(e.text)/16; tokens > batchTokens || i == len(expressions)-1 {
			if _, err := u.translate(nil, expressions[start:i+1]); err != nil {
				return err
			}
			start, tokens = i+1, 0
		}
	}
	return nil
}

// translate has the C parser check the heads of kernels and compute the expressions. None of them may have a problem.
func (u *unit) translate(heads []*declaration, expressions []*expression) (*translation, error) {
	roots := slices.Clone(heads)
	var computed []*expression
	var texts []string
	for _, e := range expressions {
		var isLiteral bool
		if e.value, e.single, isLiteral = csyntax.Literal(e.text); !isLiteral {
			e.value, roots, computed, texts = "", append(roots, &e.declaration), append(computed, e), append(texts, e.text)
		}
	}
	t := &translation{}
	if len(roots) == 0 {
		return t, nil
	}
	needed, used := map[*declaration]bool{}, map[string]bool{}
	for _, d := range u.reach(roots) {
		needed[d] = true
		for _, name := range d.builtins {
			used[name] = true
		}
	}
	t.writeLine(roots[0].site, "")
	for _, name := range slices.Sorted(maps.Keys(used)) {
		t.writeLine(roots[0].site, "typedef "+builtins[name].standIn+" "+name+";")
	}
	for _, d := range slices.Concat(u.types, heads) {
		if !needed[d] {
			continue
		}
		before := t.text.Len()
		t.write(d)
		if err := u.budget.Spend(d.site.Pos(), len(d.tokens)+(t.text.Len()-before)/16); err != nil {
			return nil, err
		}
	}
	// OpenCL C gives its scalars the sizes and alignments that they have on amd64.
	result, err := ccrun.Translate("amd64", t.text.String(), texts)
	if err != nil {
		line, cause := ccrun.Complaint(err)
		return nil, t.at(line).Pos().Errorf("this is not valid OpenCL C: %s; correct it", cause)
	}
	for i, e := range computed {
		e.value, e.single = result.Values[i], result.Singles[i]
	}
	t.ast = result.AST
	return t, nil
}

// declarator returns the declarator of a typedef or a function.
func (t *translation) declarator(name string) *cc.Declarator {
	for _, node := range t.ast.Scope.Nodes[name] {
		if d, ok := node.(*cc.Declarator); ok {
			return d
		}
	}
	return nil
}
