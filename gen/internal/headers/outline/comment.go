package outline

import (
	"strings"

	"github.com/clbind/clbind/gen/internal/c/cpp"
	"github.com/clbind/clbind/gen/internal/c/lex"
)

// Group is a comment above constants that may tell their family.
type Group struct {
	Types  []string // the words in it that could name a type
	Errors bool     // it introduces error codes
	// Previous is the group that goes on if this comment names no family.
	// Group 0 is no group.
	Previous int
}

func readGroup(comment string) Group {
	const mostTypes = 8
	var g Group
	for _, word := range firstWords(comment) {
		g.Errors = g.Errors || strings.EqualFold(word, "error") || strings.EqualFold(word, "errors")
	}
	for word := range lex.Words(comment) {
		if strings.HasPrefix(word, "cl_") && len(g.Types) < mostTypes {
			g.Types = append(g.Types, word)
		}
	}
	return g
}

// sectionName returns the extension that a comment opens, or "".
func sectionName(comment string) string {
	words := firstWords(comment)
	if words[0] == "Extension" && strings.HasPrefix(words[1], "cl_") {
		return words[1]
	}
	name := words[0]
	if !strings.HasPrefix(name, "cl_") {
		return ""
	}
	// A lone word is usually a type, unless it is set off or has a Khronos prefix.
	setOff := strings.Contains(comment, "****") || strings.HasPrefix(name, "cl_khr_") || strings.HasPrefix(name, "cl_ext_")
	if words[1] == "extension" || setOff && (words[1] == "" || words[1] == "beta" || words[1] == "provisional") {
		return name
	}
	return ""
}

func saysDeprecated(comment string) bool {
	return strings.EqualFold(firstWords(comment)[0], "deprecated")
}

func firstWords(comment string) (words [3]string) {
	n := 0
	for word := range lex.Words(comment) {
		words[n] = word
		if n++; n == len(words) {
			break
		}
	}
	return words
}

// Comment follows sections, groups and notes of deprecation.
func (r *reader) Comment(at cpp.Site, c lex.Comment) {
	r.deprecatedNext = saysDeprecated(c.Text)
	if c.Trailing || r.splitter.Open() {
		return
	}
	f := r.file(at.File)
	if name := sectionName(c.Text); name != "" && !f.core && r.firstOf[name] == nil {
		r.beginSection(at, name, false)
		return
	}
	if c.AfterBlank {
		f.group = 0
	}
	if g := readGroup(c.Text); g.Errors || len(g.Types) > 0 {
		g.Previous, f.group = f.group, len(r.out.Groups)
		r.out.Groups = append(r.out.Groups, g)
	}
}
