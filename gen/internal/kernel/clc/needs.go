package clc

import (
	"cmp"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/clbind/clbind/gen/internal/c/cpp"
	"github.com/clbind/clbind/gen/internal/c/lex"
	"github.com/clbind/clbind/gen/internal/model"
)

// Need is a place at which a source needs an extension.
type Need struct {
	Extension model.Origin
	Name      string // the word that needs it, or "#pragma" or "#error"
	Pos       model.Pos
	Optional  bool // it has the mark //clbind:optional
}

// Needs lists where a source needs extensions. It reads the source as a device without any would, so what
// stands in an #if on an extension does not count, unless the source refuses to be built without it.
func Needs(path string, options Options) ([]Need, error) { return needs(disk{}, path, options) }

// extensionMacro matches the assumed device's definition of an extension, or of a feature that stands for one.
var extensionMacro = regexp.MustCompile(`(?m)^#define (cl_\w+|__opencl_c_(?:fp64|subgroups|3d_image_writes)) 1$`)

func needs(store storage, path string, options Options) ([]Need, error) {
	version, err := versionOf(options.Std)
	if err != nil {
		return nil, err
	}
	assumed, flags, err := prologue(version, options.Define)
	if err != nil {
		return nil, err
	}
	readWithout := func(macros []string) (*scout, error) {
		device := assumed
		for _, macro := range macros {
			device += "#undef " + macro + "\n"
		}
		s := &scout{files: newFiles(store, options.Include), marks: map[*cpp.File][]lineRange{}}
		s.halfTypes = map[string]bool{"half": true}
		return s, s.read(device+flags, slices.Concat(options.Prelude, []string{path}, options.Joined))
	}
	var all []string
	for _, match := range extensionMacro.FindAllStringSubmatch(assumed, -1) {
		all = append(all, match[1])
	}
	if s, err := readWithout(all); err == nil {
		return s.needs, nil
	}
	// Take the extensions away one by one, to learn which ones the source insists on.
	least, err := readWithout(nil)
	if err != nil {
		return nil, err
	}
	var dropped []string
	var insisted []Need
	for _, macro := range all {
		if s, err := readWithout(append(dropped, macro)); err == nil {
			least, dropped = s, append(dropped, macro)
		} else {
			extension := strings.Replace(macro, "__opencl_c_", "cl_khr_", 1)
			insisted = append(insisted, s.needAt(s.last, model.Origin(extension), "#error"))
		}
	}
	return append(insisted, least.needs...), nil
}

// scout is a visitor that only notes needs.
type scout struct {
	*files
	needs []Need
	marks map[*cpp.File][]lineRange
	last  cpp.Site // how far it has come
	err   error

	halfTypes    map[string]bool // half and its typedefs
	halfPointers []Need
	convertsHalf bool // the source has vload_half or the like
}

func (s *scout) read(definitions string, paths []string) error {
	preprocessor := cpp.NewOpenCL(s)
	preprocessor.OnPragma = s.pragma
	roots := []*file{s.add(definitionsName, definitionsName, []byte(definitions))}
	for _, path := range paths {
		roots = append(roots, s.load(filepath.Base(path), path))
	}
	for _, f := range roots {
		if s.last = (cpp.Site{File: &f.File, Line: 1}); f.err != nil {
			return f.err
		}
		if err := preprocessor.Read(&f.File); err != nil || s.err != nil {
			return cmp.Or(s.err, err)
		}
	}
	if !s.convertsHalf { // so it reads and writes through the pointers directly
		s.needs = append(s.needs, s.halfPointers...)
	}
	return nil
}

func (s *scout) needAt(at cpp.Site, extension model.Origin, name string) Need {
	if _, isKnown := s.marks[at.File]; !isKnown {
		s.marks[at.File] = optionalLines(at.File)
	}
	covers := func(lines lineRange) bool { return lines.first <= at.Line && at.Line < lines.end }
	return Need{extension, name, at.Pos(), slices.ContainsFunc(s.marks[at.File], covers)}
}

var enablingPragma = regexp.MustCompile(`^pragma OPENCL EXTENSION (cl\w+) ?: ?enable$`)

func (s *scout) pragma(at cpp.Site, tokens []lex.Token) {
	if match := enablingPragma.FindStringSubmatch(lex.Join(tokens)); match != nil {
		s.needs = append(s.needs, s.needAt(at, model.Origin(match[1]), "#pragma"))
	}
}

var floatingType = regexp.MustCompile(`^(?:convert_|as_)?(double|half)(?:2|3|4|8|16)?(?:_rt[eznp])?$`)

// halfConversion matches the built-in functions with which any device can use half in memory.
var halfConversion = regexp.MustCompile(`^v(?:load|store)a?_half`)

// Code notes the types that an extension brings.
func (s *scout) Code(at cpp.Site, _, expanded []lex.Token) error {
	for i, t := range expanded {
		if !strings.Contains(t.Text, "double") && !strings.Contains(t.Text, "half") && !s.halfTypes[t.Text] {
			continue
		}
		at.Line = int(t.Line)
		switch match := floatingType.FindStringSubmatch(t.Text); {
		case s.halfTypes[t.Text]:
			s.noteHalf(at, expanded, i)
		case match != nil && match[1] == "half":
			s.needs = append(s.needs, s.needAt(at, "cl_khr_fp16", t.Text))
		case match != nil:
			s.needs = append(s.needs, s.needAt(at, "cl_khr_fp64", t.Text))
		case halfConversion.MatchString(t.Text):
			s.convertsHalf = true
		}
	}
	return nil
}

// noteHalf judges a token that names the type half. Every device has that as a type to point to.
func (s *scout) noteHalf(at cpp.Site, tokens []lex.Token, i int) {
	after := i + 1
	for qualifiers[lex.TextAt(tokens, after)] || keywords[lex.TextAt(tokens, after)] {
		after++
	}
	switch need := s.needAt(at, "cl_khr_fp16", tokens[i].Text); {
	case lex.TextAt(tokens, after) == "*":
		s.halfPointers = append(s.halfPointers, need)
	case lex.TextAt(tokens, i-1) == "typedef":
		s.halfTypes[lex.TextAt(tokens, after)] = true
	case lex.TextAt(tokens, i-2) != "sizeof" && lex.TextAt(tokens, after) != ";": // the latter is a typedef's new name
		s.needs = append(s.needs, need)
	}
}

// Find returns the file that an #include names.
func (s *scout) Find(at cpp.Site, include cpp.Include) *cpp.File {
	f := s.find(s.of[at.File], include)
	if f == nil {
		return nil
	}
	if !include.Probe {
		s.err = cmp.Or(s.err, f.err)
	}
	return &f.File
}

// Missing refuses an #include that finds no file.
func (s *scout) Missing(at cpp.Site, include cpp.Include) error {
	s.last = at
	return missingInclude(at, include)
}

// Refuse receives an #error.
func (s *scout) Refuse(at cpp.Site, message string) {
	if s.err == nil {
		s.last, s.err = at, refusal(at, message)
	}
}

func (s *scout) EndFile(*cpp.File) error     { return s.err }
func (*scout) Comment(cpp.Site, lex.Comment) {}
func (*scout) Define(*cpp.Macro)             {}
func (*scout) Pack(cpp.Site, []lex.Token)    {}

// optionalLines finds the lines that have the mark, and the declarations and directives that have it above them.
func optionalLines(f *cpp.File) (ranges []lineRange) {
	depth, start := 0, 0 // start is the line of a mark whose declaration has not ended
	for s := lex.NewScanner(f.Path, f.Source); s.Scan(); {
		for _, c := range s.Comments {
			switch {
			case strings.Fields(c.Text)[0] != model.OptionalMark:
			case c.Trailing:
				ranges = append(ranges, lineRange{int(s.Tokens[0].Line), s.NextLine()})
			case depth == 0:
				start = c.Line
			}
		}
		hasEnded := lex.TextAt(s.Tokens, 0) == "#"
		if !hasEnded {
			for _, t := range s.Tokens {
				depth += map[string]int{"{": 1, "(": 1, "}": -1, ")": -1}[t.Text]
				hasEnded = hasEnded || depth == 0 && (t.Text == "}" || t.Text == ";")
			}
		}
		if start > 0 && hasEnded && depth == 0 {
			ranges, start = append(ranges, lineRange{start, s.NextLine()}), 0
		}
	}
	return ranges
}
