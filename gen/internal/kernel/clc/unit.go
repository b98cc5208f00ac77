package clc

import (
	"cmp"
	"fmt"

	"github.com/clbind/clbind/gen/internal/c/cpp"
	"github.com/clbind/clbind/gen/internal/c/csyntax"
	"github.com/clbind/clbind/gen/internal/c/lex"
	"github.com/clbind/clbind/gen/internal/model"
)

// unit is a source file with its includes, as the preprocessor reads it for the device that clbind assumes.
type unit struct {
	*files
	path         string
	version      int
	assumed      *file   // the macros of the assumed device
	flags        *file   // the -D flags
	main         *file   // the first of the source's own files
	roots        []*file // the flags, the preludes and the source's own files, in order
	preprocessor *cpp.Preprocessor
	err          error // from a method that cannot return it to the preprocessor

	routes routes
	// What only the preprocessor can tell about a line.
	computed     map[place]computedInclude
	namesInclude map[place]bool     // each #define from which the path of an #include comes
	probes       map[place][]string // what __has_include asks for
	deepest      map[*file]int      // how often a file is open at once
	taken        map[place]bool     // each #if, #elif or #else whose branch is read
	// How often each macro is defined in the branches that are read.
	definitions map[string]int

	splitter csyntax.Splitter
	current  origin
	comments []lex.Comment // the latest run of them
	packing  packing

	types       []*declaration
	named       map[string]*declaration
	kernels     []*kernelHead          // the definitions
	byName      map[string]*kernelHead // prototypes too
	converter   *typeConverter
	qualifiedBy map[string]qualified // each typedef
	macros      []*cpp.Macro         // that may become constants
	choices
	budget   csyntax.Budget
	findings []model.Finding
}

// origin is what is known of a declaration besides its tokens.
type origin struct {
	site       cpp.Site
	spansFiles bool
	comment    []string
	pack       int
	macros     []*cpp.Macro // that it is written with
}

// at returns the place of one of the declaration's tokens.
func (o origin) at(t lex.Token) cpp.Site {
	if !o.spansFiles {
		o.site.Line = int(t.Line)
	}
	return o.site
}

func preprocess(store storage, path string, options Options) (*unit, error) {
	version, err := versionOf(options.Std)
	if err != nil {
		return nil, err
	}
	assumed, flags, err := prologue(version, options.Define)
	if err != nil {
		return nil, err
	}
	u := &unit{
		files: newFiles(store, options.Include), version: version, splitter: csyntax.Splitter{Skim: true},
		routes: routes{}, computed: map[place]computedInclude{}, probes: map[place][]string{}, deepest: map[*file]int{},
		named: map[string]*declaration{}, byName: map[string]*kernelHead{}, qualifiedBy: map[string]qualified{},
		taken: map[place]bool{}, definitions: map[string]int{}, namesInclude: map[place]bool{}, path: path,
		choices: choices{params: options.Params, export: options.Export, tunables: map[string]*boundMacro{}},
	}
	u.assumed = u.add(definitionsName, definitionsName, []byte(assumed))
	u.flags = u.add(definitionsName, definitionsName, []byte(flags))
	u.total = tally{} // the limits are on the user's own files
	u.preprocessor = cpp.NewOpenCL(u)
	u.preprocessor.OnBranch = func(at cpp.Site) { u.taken[u.placeOf(at)] = true }
	if err := u.readRoots(options.Prelude, append([]string{path}, options.Joined...)); err != nil {
		return nil, err
	}
	if u.splitter.Open() {
		return nil, u.current.site.Pos().Errorf(
			"the declaration that starts with `%s` never ends; add the missing bracket or semicolon",
			cpp.Excerpt(u.splitter.Tokens()[0].Text))
	}
	return u, nil
}

func (u *unit) report(kind model.FindingKind, name string, pos model.Pos, format string, args ...any) {
	u.findings = append(u.findings, model.Finding{Kind: kind, Name: name, Pos: pos, Message: fmt.Sprintf(format, args...)})
}

// Find looks for an included file, and notes what embedding it will need.
func (u *unit) Find(at cpp.Site, include cpp.Include) *cpp.File {
	f := u.find(u.of[at.File], include)
	if include.Probe {
		here := u.placeOf(at)
		u.probes[here] = append(u.probes[here], include.Path)
	}
	if f == nil {
		return nil
	}
	if !include.Probe {
		u.err = cmp.Or(u.err, f.err, u.noteInclude(at, include, f))
	}
	return &f.File
}

// Missing refuses an #include that finds no file.
func (u *unit) Missing(at cpp.Site, include cpp.Include) error { return missingInclude(at, include) }

func missingInclude(at cpp.Site, include cpp.Include) error {
	return at.Pos().Errorf("cannot find %s to include; correct the name, or give its folder with -I", cpp.Excerpt(include.Path))
}

// Refuse receives an #error.
func (u *unit) Refuse(at cpp.Site, message string) { u.err = cmp.Or(u.err, refusal(at, message)) }

func refusal(at cpp.Site, message string) error {
	return at.Pos().Errorf("#error %s; if the source needs a macro, give it with -D", cpp.Excerpt(message))
}

// Define notes the macros that may become constants.
func (u *unit) Define(m *cpp.Macro) {
	if u.comments = nil; m.Site.Active {
		u.definitions[m.Name]++
	}
	f := u.of[m.Site.File]
	isGuard := m.Name == f.guard && f != u.flags && !u.namesExactly(m.Name)
	if !m.Site.Active || m.FunctionLike || f == u.assumed || isGuard {
		return
	}
	u.preferFlag(m)
	if f.isOwn || f == u.flags || matches(u.params, m.Name) || matches(u.export, m.Name) {
		u.macros = append(u.macros, m)
	}
}

// Pack follows #pragma pack.
func (u *unit) Pack(_ cpp.Site, pragma []lex.Token) {
	u.packing.obey(pragma, u.preprocessor)
	if u.splitter.Open() && u.packing.now != u.current.pack {
		u.current.pack = unknownPack
	}
}

// EndFile keeps a file's last comment from the next declaration.
func (u *unit) EndFile(*cpp.File) error {
	u.comments = nil
	return u.err
}

// Comment gathers the comments above a declaration.
func (u *unit) Comment(at cpp.Site, c lex.Comment) {
	if !at.Active || c.Trailing || u.splitter.Open() {
		return
	}
	if !touches(u.comments, c.Line) {
		u.comments = nil
	}
	u.comments = append(u.comments, c)
}

// Code splits C into declarations.
func (u *unit) Code(at cpp.Site, written, expanded []lex.Token) error {
	for i, t := range expanded {
		if !u.splitter.Open() {
			u.current = origin{site: at, pack: u.packing.now}
			if u.current.site.Line = int(t.Line); touches(u.comments, int(t.Line)) {
				u.current.comment = commentLines(u.comments)
			}
			u.comments = nil
		}
		if i == 0 && !u.splitter.HasBody() {
			u.current.spansFiles = u.current.spansFiles || at.Via != u.current.site.Via || at.File != u.current.site.File
			u.noteMacros(written)
		}
		done, err := u.splitter.Add(t, at.File.Path)
		if done {
			err = u.declare(u.splitter.Tokens(), u.splitter.HasBody())
			u.splitter.Reset()
		}
		if err != nil {
			return err
		}
	}
	return nil
}
