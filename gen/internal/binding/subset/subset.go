// Package subset picks the part of a model that goes into a package.
package subset

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/clbind/clbind/gen/internal/model"
	"github.com/clbind/clbind/internal/text"
)

// These words are accepted in place of a pattern of extensions.
const noExtensions, allExtensions = "none", "all"

// Choice says what to keep. The zero value keeps everything except beta names.
type Choice struct {
	OpenCL     string   // highest version, such as "1.2"
	Extensions []string // patterns for path.Match
	Beta       bool
}

// Select returns the chosen declarations, and every type that they need. In the result, a name is
// Retired and has Formerly if the headers have moved it out of the subset.
func Select(api *model.API, choice Choice) (*model.API, error) {
	s := selector{beta: choice.Beta}
	var err error
	if s.version, err = chooseVersion(api, choice.OpenCL); err != nil {
		return nil, err
	}
	if s.extensions, err = chooseExtensions(api, choice); err != nil {
		return nil, err
	}
	out := &model.API{}
	for _, c := range api.Constants {
		if c.Also != "" && !s.hasOrigin(c.Origin) {
			c.Origin = c.Also
		}
		if s.keep(&c.Decl) || s.retire(&c.Decl) {
			out.Constants = append(out.Constants, c)
		}
	}
	for _, f := range api.Functions {
		if s.keep(&f.Decl) || s.retire(&f.Decl) {
			out.Functions = append(out.Functions, f)
		}
	}
	constants, functions := model.Index(out.Constants), model.Index(out.Functions)
	for _, q := range api.Queries {
		if constants[q.Name] != nil && functions[q.Function] != nil {
			out.Queries = append(out.Queries, q)
		}
	}
	out.Types = s.neededTypes(api.Types, out)
	return out, nil
}

type selector struct {
	version    model.Origin          // empty for any
	extensions map[model.Origin]bool // nil for all
	beta       bool
}

func (s selector) hasOrigin(origin model.Origin) bool {
	if origin.IsVersion() {
		return s.version == "" || origin <= s.version
	}
	return !origin.IsExtension() || s.extensions == nil || s.extensions[origin]
}

// keep reports whether d is chosen. A name that moved to beta is retired only in the
// default package, so in a beta package keep also clears its Retired mark.
func (s selector) keep(d *model.Decl) bool {
	if s.beta && d.Beta {
		d.Retired = false
	}
	isChosen := (s.beta || d.InDefaultPackage()) && s.hasOrigin(d.Origin) && s.hasOrigin(d.Needs)
	if isChosen {
		d.Formerly = nil
	}
	return isChosen
}

// retire reports whether earlier headers had d in this subset, and if so retires it.
func (s selector) retire(d *model.Decl) bool {
	wasHere := slices.ContainsFunc(d.Formerly, func(p model.Place) bool {
		return s.hasOrigin(p.Version) && s.hasOrigin(p.Extension)
	})
	if wasHere && !d.InHeaders() {
		d.Formerly = nil
	}
	d.Retired = d.Retired || wasHere
	return wasHere
}

func (s selector) neededTypes(all []model.Type, users *model.API) []model.Type {
	all = slices.Clone(all)
	types, needed := model.Index(all), map[string]bool{}
	var need func(names ...string)
	need = func(names ...string) {
		for _, name := range names {
			if t := types[name]; t != nil && !needed[name] {
				needed[name] = true
				need(t.Bases()...)
			}
		}
	}
	for i := range all {
		if s.keep(&all[i].Decl) && all[i].Origin != model.External {
			need(all[i].Name)
		}
	}
	for _, c := range users.Constants {
		need(c.Family)
	}
	for _, f := range users.Functions {
		need(f.Bases()...)
	}
	for _, q := range users.Queries {
		need(q.Type.Base)
	}
	var retired []string
	for i := range all {
		if !needed[all[i].Name] && s.retire(&all[i].Decl) {
			retired = append(retired, all[i].Name)
		}
	}
	need(retired...)
	return slices.DeleteFunc(all, func(t model.Type) bool { return !needed[t.Name] })
}

func chooseVersion(api *model.API, wanted string) (model.Origin, error) {
	if wanted == "" {
		return "", nil
	}
	var known []string
	for _, c := range api.Constants {
		if c.Origin.IsVersion() && !slices.Contains(known, string(c.Origin)) {
			known = append(known, string(c.Origin))
		}
	}
	if !slices.Contains(known, wanted) {
		slices.Sort(known)
		return "", fmt.Errorf("the headers know no OpenCL version %q; they know %s", wanted, strings.Join(known, ", "))
	}
	return model.Origin(wanted), nil
}

func chooseExtensions(api *model.API, choice Choice) (map[model.Origin]bool, error) {
	if len(choice.Extensions) == 0 || slices.Contains(choice.Extensions, allExtensions) {
		return nil, nil
	}
	// A types file can bring constants of an extension that the headers lack.
	usable := map[string]bool{}
	note := func(d model.Decl) {
		if name := string(d.Origin); d.Origin.IsExtension() {
			usable[name] = usable[name] || choice.Beta || d.InDefaultPackage()
		}
		for _, p := range d.Formerly {
			if p.Extension != "" {
				usable[string(p.Extension)] = true
			}
		}
	}
	for _, e := range api.Extensions {
		note(e.Decl)
	}
	for _, c := range api.Constants {
		note(c.Decl)
	}
	chosen := map[model.Origin]bool{}
	for _, pattern := range choice.Extensions {
		if pattern = strings.TrimSpace(pattern); pattern != noExtensions {
			if err := addMatches(chosen, pattern, usable); err != nil {
				return nil, err
			}
		}
	}
	return chosen, nil
}

func addMatches(chosen map[model.Origin]bool, pattern string, usable map[string]bool) error {
	var hints []string
	matched, anyUsable := false, false
	for name, isUsable := range usable {
		ok, err := path.Match(pattern, name)
		if err != nil {
			return fmt.Errorf("extension pattern %q: %w", pattern, err)
		}
		if ok {
			chosen[model.Origin(name)], matched, anyUsable = true, true, anyUsable || isUsable
		}
		hints = append(hints, name)
		for i := range name {
			if name[i] == '_' && strings.Contains(pattern, "*") {
				hints = append(hints, name[:i+1]+"*")
			}
		}
	}
	switch {
	case !matched:
		return fmt.Errorf("no extension matches %q%s", pattern, text.Suggest(pattern, hints))
	case !anyUsable:
		return fmt.Errorf("%q matches only beta extensions; add --beta", pattern)
	}
	return nil
}
