package clc

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/clbind/clbind/gen/internal/c/cpp"
	"github.com/clbind/clbind/gen/internal/c/lex"
	"github.com/clbind/clbind/gen/internal/model"
)

func refuseGo(path string) error {
	if filepath.Ext(path) != ".go" {
		return nil
	}
	return fmt.Errorf("%s: this is a Go file, not OpenCL C; name the .cl files, "+
		"and move a kernel that is in a Go string into one", path)
}

var rawString = regexp.MustCompile(`(?m)^[^/"]*\bR"\w*\(`)

// explain adds the failing line to an error, and a hint if its file is C++ with a raw string.
func explain(store storage, err error) error {
	var fault *model.Error
	if !errors.As(err, &fault) || store.identify(fault.Pos.File) == "" {
		return err
	}
	source, _ := store.read(fault.Pos.File) // without it, the error stays as it is
	lines := strings.Split(string(source), "\n")
	if n := fault.Pos.Line; n > 0 && n <= len(lines) {
		err = fmt.Errorf("%w\n%5d | %s", err, n, cpp.Excerpt(strings.Join(strings.Fields(lines[n-1]), " ")))
	}
	if rawString.Match(unwrap(source)) {
		err = fmt.Errorf("%w\n%s", err, `R"( starts a raw string of C++; `+
			`move the kernels to a file of their own, with only comments outside of R"( and )"`)
	}
	return err
}

// errorOf words a problem that no compiler would accept.
func (u *unit) errorOf(p *problem) error {
	if remedy := u.missingMacro(p.unknown); remedy != "" {
		return p.pos.Errorf("%s is no known type; %s", p.subject, remedy)
	}
	return p.pos.Errorf("%s %s", p.subject, p.rest)
}

// missingMacro returns the remedy for a name that is unknown for want of another macro, and otherwise "".
func (u *unit) missingMacro(name string) string {
	if _, isBuiltin := builtins[name]; isBuiltin || name == "" {
		return ""
	}
	byPath := func(a, b *file) int { return cmp.Compare(a.Path, b.Path) }
	written := map[string]bool{}
	for _, f := range slices.SortedFunc(maps.Values(u.of), byPath) {
		if remedy := u.unreadDeclaration(f, name); remedy != "" {
			return remedy
		}
		for word := range lex.Words(f.Source) {
			written[word] = true
		}
	}
	if written[name] {
		return ""
	}
	return u.pastedFrom(name, written)
}

// unreadDeclaration looks for the name in the branches of a file that were not read, and says how to have one read.
func (u *unit) unreadDeclaration(f *file, name string) string {
	b := &branch{isTaken: true, isRead: true}
	for _, s := range f.sections {
		if !b.isRead && !b.isOff {
			asked, remedy := b.whyUnread(u.definitions)
			if line := u.declaringLine(f, s, name); line > 0 && asked != "" {
				return fmt.Sprintf("%s may declare it, but stands under a condition on %s, so %s",
					model.Pos{File: f.Path, Line: line}, cpp.Excerpt(asked), cpp.Excerpt(remedy))
			}
		}
		switch {
		case s.opens():
			b = branch{outer: b}.next(s.directive, u.wasTaken(f, s.line), false)
		case s.switches():
			b = b.next(s.directive, u.wasTaken(f, s.line), false)
		case s.name == "endif":
			b = b.outer
		}
	}
	return ""
}

// wasTaken reports whether the branch that starts at a line was read in any copy of a file.
func (u *unit) wasTaken(f *file, line int) bool {
	for step, route := range u.routes {
		if step.file == f && u.taken[place{route, line}] {
			return true
		}
	}
	return false
}

// declaringLine returns the line of a section that may give a name its meaning, or 0.
func (u *unit) declaringLine(f *file, s section, name string) int {
	tokens := s.tokens()
	for i, t := range tokens {
		if t.Text == name && lex.TextAt(tokens, i+1) == ";" {
			return int(t.Line)
		}
	}
	if s.name == "define" && s.operand() == name || s.includes() && u.mayInclude(f, s.directive, name) {
		return s.line
	}
	return 0
}

// mayInclude reports whether the file of an #include has a name in it. One whose path comes from a macro may.
func (u *unit) mayInclude(f *file, d directive, name string) bool {
	include, isPlain := cpp.IncludeOf(d.args)
	if !isPlain {
		return true
	}
	target := u.find(f, include)
	return target != nil && slices.Contains(slices.Collect(lex.Words(target.Source)), name)
}

// pastedFrom explains a name that ## has made, such as TYPE4, by its longest start or end that looks like a macro.
func (u *unit) pastedFrom(name string, written map[string]bool) string {
	for n := len(name) - 1; n > 0; n-- {
		for _, part := range []string{name[:n], name[len(name)-n:]} {
			if written[part] && model.IsIdentifier(part) && part != strings.ToLower(part) && u.definitions[part] == 0 {
				return fmt.Sprintf("## makes it from %s, which is no macro, so give -D %[1]s=VALUE", cpp.Excerpt(part))
			}
		}
	}
	return ""
}
