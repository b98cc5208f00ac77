package parse

import (
	"errors"
	"sort"
	"strings"

	"github.com/clbind/clbind/gen/internal/c/ccrun"
	"github.com/clbind/clbind/gen/internal/c/cpp"
	"github.com/clbind/clbind/gen/internal/c/lex"
	"github.com/clbind/clbind/gen/internal/headers/outline"
	"github.com/clbind/clbind/gen/internal/model"
)

// complaint is cc's first error, in terms of the headers.
type complaint struct {
	declaration *outline.Declaration
	pos         model.Pos
	line, cause string
}

func (c complaint) error() error {
	return c.pos.Errorf("`%s` is not valid C: %s; correct it, or declare the types that it uses", c.line, c.cause)
}

// excuse says why a C compiler might accept the declaration all the same, or returns "".
func (c complaint) excuse() string {
	switch d := c.declaration; {
	case d.Text == "" || d.Origin == model.External:
		return ""
	case d.Rival.File != "":
		return declaredDifferently(d.Rival)
	case d.Incomplete: // the unknown name may stand on an earlier line than the complaint
		return "needs a header that clbind does not have, at `" + cpp.Excerpt(strings.Join(strings.Fields(d.Text), " ")) +
			"`; say what the unknown name stands for with -D NAME=VALUE"
	}
	for word := range lex.Words(c.declaration.Text) {
		if strings.HasPrefix(word, "__") || strings.HasPrefix(word, "_Float") || strings.HasPrefix(word, "_Decimal") {
			return "uses `" + cpp.Excerpt(word) + "`, which is particular to a compiler"
		}
	}
	return ""
}

func (u *unit) explain(arch string, err error) complaint {
	line, cause := ccrun.Complaint(err)
	if line == 0 {
		line = u.starts[u.culprit(arch, err)]
	}
	d, pos := u.at(line)
	text := strings.Split(d.Text, "\n")[pos.Line-d.Pos.Line]
	return complaint{d, pos, cpp.Excerpt(text), cause}
}

// culprit finds the first declaration that cc fails on, where cc names none.
// If that search would take long, it blames the last.
func (u *unit) culprit(arch string, err error) int {
	const mostBytes = 128 << 10
	size, last := 0, len(u.declarations)-1
	for _, d := range u.declarations {
		size += len(d.Text)
	}
	if size > mostBytes || errors.Is(err, ccrun.ErrPatience) {
		return last
	}
	return sort.Search(last, func(i int) bool {
		prefix := &unit{declarations: u.declarations[:i+1]}
		return prefix.run(arch, nil) != nil
	})
}
