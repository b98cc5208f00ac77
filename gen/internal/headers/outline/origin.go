package outline

import (
	"cmp"
	"strings"

	"github.com/clbind/clbind/gen/internal/c/cpp"
	"github.com/clbind/clbind/gen/internal/model"
)

// fileState is where the reading of one file stands.
type fileState struct {
	header  string       // its name, fit for a manifest and a doc comment
	core    bool         // it holds OpenCL itself, and no extension
	helper  bool         // it holds no API, only C that serves implementers
	first   model.Origin // its first extension
	section model.Origin // the extension being read
	group   int          // the current index in Outline.Groups
}

func (r *reader) file(f *cpp.File) *fileState {
	state := r.files[f]
	if state == nil {
		state = &fileState{header: sanitize(f.Name, ".-+")}
		switch f.Name {
		case "cl.h", "cl_platform.h", "cl_version.h":
			state.core = true
		case "cl_half.h", "cl_function_types.h", "cl_icd.h":
			state.helper = true
		}
		r.files[f] = state
	}
	return state
}

// sanitize replaces what is neither part of an identifier nor in extra.
func sanitize(s, extra string) string {
	return strings.Map(func(c rune) rune {
		if model.IsIdentifier("_"+string(c)) || strings.ContainsRune(extra, c) {
			return c
		}
		return '_'
	}, s)
}

// addExtension lists an extension, and may replace what is known of it.
func (r *reader) addExtension(d model.Decl, replace bool) {
	if _, known := r.out.Extensions[d.Origin]; !known || replace {
		r.out.Extensions[d.Origin] = model.Extension{Decl: d}
	}
}

// beginSection starts an extension. Its macro overrules a comment, which often
// stands outside the conditions that enclose the extension.
func (r *reader) beginSection(at cpp.Site, name string, byMacro bool) {
	f := r.file(at.File)
	f.section, f.group = model.Origin(name), 0
	f.first = cmp.Or(f.first, f.section)
	if at.Active {
		d := r.decl(at, name)
		d.Origin = f.section
		r.addExtension(d, byMacro)
	}
}

// isGate reports whether a condition on this macro tells a declaration's version, or that it is in beta.
func isGate(macro string) bool { return macro == betaSwitch || versionOf(macro, "CL_VERSION_") != "" }

// versionOf returns "1.2" for the name prefix+"1_2", and otherwise "".
func versionOf(name, prefix string) model.Origin {
	if v, ok := strings.CutPrefix(name, prefix); ok && len(v) == 3 && v[1] == '_' {
		if version := model.Origin(v[:1] + "." + v[2:]); version.IsVersion() {
			return version
		}
	}
	return ""
}

// decl describes what is declared at a site. Above a file's first extension
// the origin stays empty until completeOrigin.
func (r *reader) decl(at cpp.Site, name string) model.Decl {
	if at.File.System {
		return model.Decl{Name: name, Origin: model.External, Pos: at.Pos()}
	}
	f := r.file(at.File)
	d := model.Decl{Name: name, Origin: f.section, Header: f.header, Pos: at.Pos()}
	for _, macro := range at.Requires {
		d.Beta = d.Beta || macro == betaSwitch && !r.betaIsOn
		d.Needs = max(d.Needs, versionOf(macro, "CL_VERSION_"))
	}
	if f.core {
		d.Origin, d.Needs = max(d.Needs, "1.0"), ""
	}
	return d
}

// completeOrigin completes the origin of a declaration that is kept, and makes sure
// that its extension is listed.
func (r *reader) completeOrigin(d *model.Decl, f *fileState) {
	if d.Origin == "" {
		d.Origin = cmp.Or(f.first, extensionNamedAfter(f.header))
	}
	if d.Origin.IsExtension() {
		r.addExtension(model.Decl{Name: string(d.Origin), Origin: d.Origin, Header: d.Header, Pos: d.Pos}, false)
	}
}

// extensionNamedAfter makes up an extension's name from a file's name, for a header that declares no extension.
func extensionNamedAfter(header string) model.Origin {
	name := sanitize(strings.TrimSuffix(header, ".h"), "")
	if !model.IsIdentifier(name) || name[0] == '_' || model.Origin(name) == model.External {
		name = "cl_" + name
	}
	return model.Origin(name)
}

// isVersionMark recognises CL_API_SUFFIX__VERSION_1_2 and its kin, whatever a system makes of them.
func isVersionMark(macro string) bool {
	return strings.Contains(macro, "FIX__VERSION_")
}

// applyVersionMark applies a macro such as CL_API_SUFFIX__VERSION_1_2_DEPRECATED.
func applyVersionMark(d *model.Decl, macro string) {
	if !strings.HasPrefix(macro, "CL_") {
		return
	}
	_, rest, _ := strings.Cut(macro, "FIX__")
	rest, deprecated := strings.CutSuffix(rest, "_DEPRECATED")
	switch version := versionOf(rest, "VERSION_"); {
	case version == "":
	case deprecated:
		d.Deprecated = string(version)
	case d.Origin.IsVersion():
		d.Origin = max(d.Origin, version)
	}
}
