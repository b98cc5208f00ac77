package parse

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/clbind/clbind/gen/internal/c/cpp"
	"github.com/clbind/clbind/gen/internal/headers/outline"
	"github.com/clbind/clbind/gen/internal/model"
)

// readSystems returns the names of every system, less those on which two systems
// disagree. It fails only if no system can read the headers.
func readSystems(sources *outline.Sources) (*result, error) {
	var (
		merged   *result
		read     []outlines
		failures []model.Finding
		firstErr error
	)
	for _, system := range sources.Systems() {
		o, err := readOutlines(sources, system)
		if err == nil && !slices.ContainsFunc(read, o.equal) {
			var r *result
			if r, err = o.build(); err == nil && merged == nil {
				merged = r
			} else if err == nil {
				merged.unite(r, read[0].system, system)
			}
		}
		if err == nil {
			read = append(read, o)
			continue
		}
		firstErr = cmp.Or(firstErr, err)
		failures = append(failures, model.Finding{
			Kind: model.Skipped, Name: system.Name,
			Message: fmt.Sprintf("%v; so the package has nothing that is particular to %s, and -U %s accepts that",
				err, system.Name, system.Macros[0]),
		})
	}
	if merged == nil {
		return nil, firstErr
	}
	merged.findings = append(merged.findings, failures...)
	for _, o := range read {
		for path, pos := range o.wide.Foreign {
			merged.notice(path, pos, "%s is another API's header, and is not read. Pointers to its types are bound, "+
				"and its macros count as undefined; give any that matter with -D NAME=VALUE", cpp.Excerpt(path))
		}
	}
	return merged, refusedByAll(read)
}

func (o outlines) equal(other outlines) bool {
	return o.wide.Equal(other.wide) && o.narrow.Equal(other.narrow)
}

// refusedByAll returns the #error of a header that no system gets through.
func refusedByAll(read []outlines) error {
	for _, refusal := range read[0].wide.Refusals {
		accepts := func(o outlines) bool {
			return !slices.ContainsFunc(o.wide.Refusals, func(r outline.Refusal) bool { return r.Header == refusal.Header })
		}
		if !slices.ContainsFunc(read, accepts) {
			return fmt.Errorf("%w; give the header the macros that it asks for with -D or -U", refusalError(refusal))
		}
	}
	return nil
}

func refusalError(r outline.Refusal) error { return r.Pos.Errorf("#error %s", cpp.Excerpt(r.Message)) }

// unite adds the names that only another system has, and skips those that differ there.
func (r *result) unite(other *result, first, system outline.System) {
	reason := fmt.Sprintf("differs between %s and %s; pick one with -U %s or -D %[3]s",
		first.Name, system.Name, system.Macros[0])
	ours, theirs := r.definitionsAndValues(), other.definitionsAndValues()
	for name, d := range theirs {
		if own, both := ours[name]; both && own.meaning != d.meaning {
			r.skipAs(model.SystemBound, own.Decl, reason)
		}
	}
	for i, f := range r.findings {
		if _, bound := theirs[f.Name]; bound && f.Kind == model.Skipped {
			r.findings[i].Kind, r.findings[i].Message = model.SystemBound, leftOut(f.Name, reason)
		}
	}
	for _, f := range other.findings {
		if own, bound := ours[f.Name]; bound && f.Kind != model.Notice {
			r.skipAs(model.SystemBound, own.Decl, reason)
		} else {
			r.report(f)
		}
	}
	r.api.Extensions = appendMissing(r.api.Extensions, other.api.Extensions, nil)
	r.api.Constants = appendMissing(r.api.Constants, other.api.Constants, ours)
	r.api.Types = appendMissing(r.api.Types, other.api.Types, ours)
	r.api.Functions = appendMissing(r.api.Functions, other.api.Functions, ours)
	r.dropSkipped()
}

func (r *result) definitionsAndValues() map[string]definition {
	all := r.definitions()
	for _, c := range r.api.Constants {
		all[c.Name] = definition{c.Decl, string(c.Value + " " + c.Value32)}
	}
	return all
}

// appendMissing appends the declarations whose names are neither in list nor taken.
func appendMissing[D model.Declared](list, more []D, taken map[string]definition) []D {
	present := model.Index(list)
	for _, d := range more {
		if name := d.Declaration().Name; present[name] == nil && taken[name].Name == "" {
			list = append(list, d)
		}
	}
	return list
}
