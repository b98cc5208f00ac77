package outline

import (
	"fmt"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/clbind/clbind/gen/internal/c/cpp"
	"github.com/clbind/clbind/gen/internal/c/lex"
	"github.com/clbind/clbind/gen/internal/headers/pin"
	"github.com/clbind/clbind/gen/internal/model"
	"github.com/clbind/clbind/internal/text"
)

const maxTotalSize = 32 << 20

// Settings are what a user adds to the way in which headers are read.
type Settings struct {
	Define   []string // NAME or NAME=VALUE
	Undefine []string
	Exclude  []string // patterns of file names
}

// Sources is a set of headers, ready to be read for any system and word size.
type Sources struct {
	// Notices are about settings that have no effect, and files that hold nothing.
	Notices []model.Finding

	files     map[string]*cpp.File
	order     []*cpp.File
	target    string // the highest CL_TARGET_OPENCL_VERSION, if the headers have one
	defined   []setting
	undefined []string
	mentioned map[string]bool
}

// setting is one -D.
type setting struct{ name, head, body string }

// Prepare checks the settings, and that the files are text.
func Prepare(h model.Headers, settings Settings) (*Sources, error) {
	if _, ok := h.Files["cl.h"]; !ok {
		return nil, h.Pos("cl.h", 0).Errorf("the file is missing; name the folder that holds the OpenCL headers")
	}
	s := &Sources{files: map[string]*cpp.File{}, mentioned: map[string]bool{}}
	names := slices.Sorted(maps.Keys(h.Files))
	excluded, err := s.exclude(names, settings.Exclude)
	if err != nil {
		return nil, err
	}
	size := 0
	for _, name := range names {
		pos := h.Pos(text.Printable(name), 1)
		f := &cpp.File{Name: name, Path: pos.File}
		if s.files[name] = f; excluded[name] { // an #include of it finds an empty file
			continue
		}
		if size += len(h.Files[name]); size > maxTotalSize {
			return nil, pos.Errorf("the headers have more than %d MiB in all; leave some files out", maxTotalSize>>20)
		}
		if err := s.add(f, h.Files[name]); err != nil {
			return nil, err
		}
	}
	s.sort()
	for _, f := range s.order {
		f.Assumes = s.files["cl.h"]
	}
	if f := s.files["cl_version.h"]; f != nil {
		s.target = highestTarget(f)
	}
	return s, s.setMacros(settings)
}

func (s *Sources) notice(name string, pos model.Pos, format string, args ...any) {
	message := fmt.Sprintf(format, args...)
	s.Notices = append(s.Notices, model.Finding{Kind: model.Notice, Name: name, Pos: pos, Message: message})
}

func (s *Sources) exclude(names, patterns []string) (map[string]bool, error) {
	excluded := map[string]bool{}
	for _, pattern := range patterns {
		used := false
		for _, name := range names {
			matches, err := path.Match(path.Base(pattern), name)
			if err != nil {
				return nil, fmt.Errorf("--exclude %q: %w", pattern, err)
			}
			excluded[name], used = excluded[name] || matches, used || matches
		}
		if excluded["cl.h"] {
			return nil, fmt.Errorf("--exclude %q matches cl.h, without which there is nothing to generate", pattern)
		}
		if !used {
			s.notice(pattern, model.Pos{}, "--exclude %q matches no header%s", pattern, text.Suggest(pattern, names))
		}
	}
	return excluded, nil
}

// direct3D are the headers that hide Khronos's Direct3D API from other systems.
// The package has that API everywhere, so they are always read as on Windows.
var direct3D = []string{"cl_dx9_media_sharing.h", "cl_icd.h"}

func (s *Sources) add(f *cpp.File, data []byte) (err error) {
	if f.Source, err = lex.Source(f.Path, data); err != nil {
		return err
	}
	if slices.Contains(direct3D, f.Name) {
		f.Source = strings.ReplaceAll(f.Source, "_WIN32", always)
	}
	s.order = append(s.order, f)
	scanner := lex.NewScanner(f.Path, f.Source)
	for scanner.Scan() {
		if len(scanner.Tokens) > 0 {
			return nil
		}
	}
	switch pos := (model.Pos{File: f.Path, Line: 1}); {
	case scanner.Err() != nil:
		return scanner.Err()
	case pin.IsKhronos(f.Name):
		return pos.Errorf("the header is empty; %s", lex.CutOff)
	default:
		s.notice(f.Name, pos, "the header is empty; if it is cut off, get it again, and otherwise add --exclude %s",
			text.Printable(f.Name))
		return nil
	}
}

// sort puts each header after those that it may take for granted: a vendor's
// after Khronos's, and one that another includes after that other.
func (s *Sources) sort() {
	included := map[string]bool{}
	directive := regexp.MustCompile(`#\s*include\s*["<](.+?)[">]`)
	for _, f := range s.order {
		if !pin.IsKhronos(f.Name) {
			for _, match := range directive.FindAllStringSubmatch(f.Source, -1) {
				included[path.Base(match[1])] = true
			}
		}
	}
	rank := func(f *cpp.File) int {
		classes := []bool{f.Name == "cl.h", f.Name == "opencl.h", pin.IsKhronos(f.Name), !included[f.Name], true}
		return slices.Index(classes, true) // the first class that it is in
	}
	slices.SortStableFunc(s.order, func(a, b *cpp.File) int { return rank(a) - rank(b) })
}

func (s *Sources) setMacros(settings Settings) error {
	for _, spelled := range settings.Define {
		name, head, body, err := cpp.SplitDefinition(spelled)
		switch {
		case err != nil:
			return err
		case slices.Contains(settings.Undefine, name):
			return fmt.Errorf("%s is given to both -D and -U; keep one", name)
		}
		s.defined = append(s.defined, setting{name, head, body})
		s.noticeUnused("-D", name)
	}
	for _, name := range settings.Undefine {
		if !model.IsIdentifier(name) {
			return fmt.Errorf("-U %q is not the name of a macro", name)
		}
		s.noticeUnused("-U", name)
	}
	s.undefined = settings.Undefine
	return nil
}

func (s *Sources) noticeUnused(flag, macro string) {
	picksSystem := slices.ContainsFunc(systems, func(o System) bool { return slices.Contains(o.all(), macro) })
	if !picksSystem && !s.Mentions(macro) {
		s.notice(macro, model.Pos{}, "%s %s has no effect, because no header mentions that name", flag, macro)
	}
}

// Mentions reports whether the text of any header has a name in it.
func (s *Sources) Mentions(name string) bool {
	found, known := s.mentioned[name]
	if !known {
		found = slices.ContainsFunc(s.order, func(f *cpp.File) bool { return strings.Contains(f.Source, name) })
		s.mentioned[name] = found
	}
	return found
}

// highestTarget finds the highest three-digit number on a line that mentions
// the target version. Errors in the file show when it is preprocessed.
func highestTarget(f *cpp.File) string {
	highest := ""
	for s := lex.NewScanner(f.Path, f.Source); s.Scan(); {
		if !slices.ContainsFunc(s.Tokens, func(t lex.Token) bool { return t.Text == targetVersion }) {
			continue
		}
		for _, t := range s.Tokens {
			if len(t.Text) == 3 && strings.Trim(t.Text, "0123456789") == "" {
				highest = max(highest, t.Text)
			}
		}
	}
	return highest
}
