package bind

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/clbind/clbind/gen/internal/kernel"
	"github.com/clbind/clbind/internal/text"
)

// typeDoc names no file, because any number of programs may share the type.
func typeDoc(name string, t *kernel.Type) []string {
	return []string{name + " is " + describeType(t) + " of OpenCL C, with the layout that it has on a device."}
}

func (p *Program) setDocs() {
	p.Doc = []string{
		p.Name + " is the program " + p.SourceName + ", built by [" + p.Build + "].",
		"It has a method for each kernel. All are safe to call from many goroutines.",
	}
	p.BuildDoc = []string{p.Build + " builds " + p.SourceName + " for the devices of a context. " +
		"Release the program when you are done with it."}
}

func kernelDoc(name string, k kernel.Kernel, sizeMayVary bool) []string {
	doc := []string{name + " enqueues the kernel " + k.Name + "."}
	if size := k.WorkGroup; size != [3]int{} && sizeMayVary {
		doc = append(doc, "The default local size is the reqd_work_group_size that the kernel has in this build.")
	} else if size != [3]int{} {
		doc = append(doc, fmt.Sprintf("Its work-groups have %d×%d×%d work-items, which is also the default local size.",
			size[0], size[1], size[2]))
	}
	if slices.ContainsFunc(k.Comment, func(line string) bool { return strings.TrimSpace(line) != "" }) {
		doc = append(doc, "")
		for _, line := range k.Comment {
			doc = append(doc, harmlessComment(line))
		}
	}
	return doc
}

// actsInGo matches the comments that Go's tools obey even when a blank follows the slashes.
var actsInGo = regexp.MustCompile(`^\s*(\+build|Deprecated:|Code generated )`)

// harmlessComment turns any bytes into one line of a comment that means nothing to Go's tools.
func harmlessComment(line string) string {
	line = text.Printable(strings.Map(func(r rune) rune {
		if unicode.IsSpace(r) {
			return ' '
		}
		return r
	}, strings.ReplaceAll(line, "\t", "    ")))
	if actsInGo.MatchString(line) {
		return `"` + strings.TrimSpace(line) + `"`
	}
	return line
}
