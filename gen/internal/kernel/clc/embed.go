package clc

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/clbind/clbind/gen/internal/c/cpp"
	"github.com/clbind/clbind/gen/internal/c/csyntax"
	"github.com/clbind/clbind/gen/internal/c/lex"
	"github.com/clbind/clbind/gen/internal/model"
	"github.com/clbind/clbind/internal/text"
)

// embedded is the source for a driver.
type embedded struct {
	text        string
	conditional map[string]bool // the markers that stand under a condition
	device      *dependence
	unread      *unreadKernels
	order       *paramOrder
}

// A marker is a macro that tells whether the device's preprocessor took the branch that it stands in.
func kernelMarker(name string) string { return csyntax.Reserved + "_has_" + name }

func placeMarker(p place) string {
	return fmt.Sprintf("%s_at_%d_%d", csyntax.Reserved, p.route, p.line)
}

type mark struct {
	line   int
	marker string
	always bool // it is needed even under no condition
}

// embedder replaces each #include with the file's text, in every branch, and leaves the rest to the device's preprocessor.
type embedder struct {
	*unit
	embedded
	out        strings.Builder
	marks      map[route][]mark // by line
	kernels    map[string]bool
	conditions []condition    // the first stands for none
	includedIn map[*file]*arm // for the files that are read only once
	open       map[*file]int
	depth      int
	size       int // of all copies of files
	once       map[*file]string
	guarded    map[string][]*file

	shifts int  // how often lines were added or dropped
	synced bool // a driver gives the next line the number that it has in the user's file
}

// condition is an open #if.
type condition struct {
	shifts  int // at the #if
	arm     *arm
	isGuard bool
}

// arm is a branch of an #if. While it is open, the device is sure to have read the files that it has included.
type arm struct{ open bool }

func (u *unit) embed(kernels []*boundKernel) (embedded, error) {
	e := &embedder{
		unit: u,
		embedded: embedded{
			conditional: map[string]bool{}, device: newDependence(),
			unread: newUnreadKernels(u), order: newParamOrder(u, kernels),
		},
		marks: map[route][]mark{}, kernels: map[string]bool{},
		conditions: []condition{{arm: &arm{open: true}}}, includedIn: map[*file]*arm{},
		open: map[*file]int{}, once: map[*file]string{}, guarded: map[string][]*file{},
	}
	for _, k := range kernels {
		p := u.placeOf(k.head.at(k.head.name))
		e.marks[p.route], e.kernels[k.Name] = append(e.marks[p.route], mark{p.line, kernelMarker(k.Name), false}), true
	}
	for _, c := range u.computed {
		for _, p := range c.definitions {
			e.marks[p.route] = append(e.marks[p.route], mark{p.line, placeMarker(p), true})
		}
	}
	for route, marks := range e.marks {
		slices.SortFunc(marks, func(a, b mark) int { return cmp.Or(a.line-b.line, cmp.Compare(a.marker, b.marker)) })
		e.marks[route] = slices.Compact(marks)
	}
	e.insert(e.order.seeOptions()...)
	err := cmp.Or(e.file(u.defined, place{}), e.file(u.main, place{}))
	e.text = e.out.String()
	return e.embedded, err
}

// insert writes lines that the user's file does not have.
func (e *embedder) insert(lines ...string) {
	for _, line := range lines {
		e.out.WriteString(line + "\n")
		e.shift()
	}
}

// shift notes that lines were added or dropped.
func (e *embedder) shift() { e.shifts, e.synced = e.shifts+1, false }

// stringEscaper writes a string that both C and Go can read. Two question marks could start a trigraph.
var stringEscaper = strings.NewReplacer(`\`, `\\`, `"`, `\"`, "??", `?\077`)

// lineDirective makes a driver call the next line so.
func lineDirective(line int, name string) string {
	return fmt.Sprintf("#line %d \"%s\"\n", line, stringEscaper.Replace(text.Printable(name)))
}

func (e *embedder) sync(f *file, line int) {
	if !e.synced {
		e.out.WriteString(lineDirective(line, f.Name))
	}
	e.synced = true
}

// copy writes the user's own text, which starts on a line.
func (e *embedder) copy(f *file, line int, text string) {
	if text != "" {
		e.sync(f, line)
		e.out.WriteString(text)
	}
}

func (e *embedder) file(f *file, from place) error {
	if f.guard != "" || f.isOnce {
		if _, known := e.includedIn[f]; !known && f.guard != "" {
			e.guarded[f.guard] = append(e.guarded[f.guard], f)
		}
		e.includedIn[f] = e.conditions[len(e.conditions)-1].arm
	}
	e.open[f]++
	e.depth++
	defer func() { e.open[f]--; e.depth-- }()
	if e.shift(); f.hasOnce {
		e.once[f] = cmp.Or(e.once[f], fmt.Sprintf("%s_once_%d", csyntax.Reserved, len(e.once)))
		e.insert("#ifndef " + e.once[f])
		defer e.insert("#endif")
	}
	route := e.routes.enter(from, f)
	marks := e.marks[route]
	for i, s := range f.sections {
		for ; len(marks) > 0 && marks[0].line < s.end; marks = marks[1:] {
			if len(e.conditions) > 1 || marks[0].always {
				e.mark(marks[0].marker)
			}
		}
		for _, function := range s.functions {
			// Another branch may define the same kernel, and must then agree with the one that was read.
			if marker := kernelMarker(function.name); e.kernels[function.name] && len(e.conditions) > 1 && !e.isMarkedAt(route, function) {
				e.insert("#define " + marker)
			}
		}
		tokens := s.tokens()
		e.device.seeCode(f, s)
		e.unread.seeCode(f, tokens)
		e.insert(e.order.see(s, tokens, e.unread.isRead())...)
		e.copy(f, s.first, s.code)
		if err := e.directive(f, place{route, s.line}, s.directive, i == 0 && f.guard != ""); err != nil {
			return err
		}
		if e.size += len(s.code) + len(s.text); max(e.size, e.out.Len()) > maxTotalSize {
			return model.Pos{File: f.Path, Line: s.line}.Errorf("with its includes, the source has more than %d MiB; add include guards", maxTotalSize>>20)
		}
	}
	e.shift()
	return nil
}

func (e *embedder) mark(marker string) {
	e.insert("#define " + marker)
	e.conditional[marker] = true
}

func (e *embedder) isMarkedAt(r route, f function) bool {
	h := e.byName[f.name]
	return e.placeOf(h.at(h.name)) == place{r, f.line}
}

func (e *embedder) directive(f *file, here place, d directive, isGuard bool) error {
	e.device.see(d, isGuard)
	e.unread.see(d, e.taken[here], isGuard)
	shifts := e.shifts
	switch {
	case d.includes():
		return e.include(f, here, d)
	case d.isOnce():
		e.insert("#define " + e.once[f])
		return nil
	case d.name == "if" || d.name == "elif":
		if err := e.test(f, here, d); err != nil {
			return err
		}
	default:
		e.copy(f, d.start, d.text)
	}
	top := &e.conditions[len(e.conditions)-1]
	switch {
	case isGuard: // what a guarded file includes is there after it, whichever copy of it counts
		e.conditions = append(e.conditions, condition{shifts: shifts, arm: top.arm, isGuard: true})
	case d.opens():
		e.conditions = append(e.conditions, condition{shifts: shifts, arm: &arm{open: true}})
	case d.switches() || d.name == "endif":
		// A driver does not obey the #line directives of a branch that it skips.
		e.synced = e.synced && e.shifts == top.shifts
		top.arm.open = top.isGuard
		if top.arm = (&arm{open: true}); d.name == "endif" {
			e.conditions = e.conditions[:len(e.conditions)-1]
		}
	case d.name == "undef":
		for _, lifted := range e.guarded[d.operand()] {
			delete(e.includedIn, lifted)
		}
		delete(e.guarded, d.operand())
	}
	return nil
}

func (e *embedder) include(f *file, here place, d directive) error {
	refuse := func(message string) {
		e.sync(f, d.line)
		e.insert("#error " + strconv.Quote("clbind: "+message))
	}
	computed := e.computed[here]
	target := computed.file
	if include, ok := cpp.IncludeOf(d.args); ok {
		include.Next = d.name == "include_next"
		target = e.find(f, include)
	}
	for _, p := range computed.definitions {
		e.insert("#ifndef " + placeMarker(p))
		refuse("a macro that names this file has changed since the file was embedded; give clbind kernels the same -D")
		e.insert("#endif")
	}
	switch {
	case target == nil: // the branch was not taken, and the device may have the file
		e.mark(fileMarker)
		e.copy(f, d.start, d.text)
	case target.err != nil:
		refuse("this file could not be read, and is not embedded")
	case e.includedIn[target] != nil && e.includedIn[target].open:
		e.shift()
	case e.open[target] >= max(e.deepest[target], 1) || e.depth > cpp.MaxNesting:
		refuse("the includes nest deeper than when they were embedded; give clbind kernels the same -D")
	default:
		return e.file(target, here)
	}
	return nil
}

// test writes an #if or #elif. It answers __has_include, for which the device would search its own files.
func (e *embedder) test(f *file, here place, d directive) error {
	var tokens []lex.Token
	answered := map[string]bool{}
	for i := 0; i < len(d.args); i++ {
		t := d.args[i]
		if (t.Text == "__has_include" || t.Text == "__has_include_next") && lex.TextAt(d.args, i+1) == "(" {
			end := lex.Closing(d.args, i+1)
			if include, ok := cpp.IncludeOf(d.args[i+2 : end]); ok {
				include.Next = t.Text != "__has_include"
				if t.Kind, t.Text, i = lex.Number, "0", end; e.find(f, include) != nil {
					t.Text = "1"
				}
				answered[include.Path] = true
			}
		}
		tokens = append(tokens, t)
	}
	switch {
	case slices.ContainsFunc(e.probes[here], func(path string) bool { return !answered[path] }):
		return model.Pos{File: f.Path, Line: d.line}.Errorf(`a macro hides what __has_include asks for; write __has_include("file") in the condition itself`)
	case len(answered) == 0:
		e.copy(f, d.start, d.text)
	default:
		e.sync(f, d.line)
		e.insert("#" + d.name + " " + cpp.Spell(tokens))
	}
	return nil
}
