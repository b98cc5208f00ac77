// Package parse reads a set of OpenCL headers into the model, with no C
// compiler and no file system.
//
// The packages below it preprocess and outline the headers within fixed limits.
// This one has modernc.org/cc parse, lay out and evaluate what they pass on.
package parse

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/clbind/clbind/gen/internal/model"
	"github.com/clbind/clbind/gen/internal/parse/cpp"
	"github.com/clbind/clbind/gen/internal/parse/outline"
)

// Settings are what a user adds to the way in which headers are read.
type Settings struct {
	Define   []string // NAME or NAME=VALUE
	Undefine []string
	Exclude  []string // patterns of file names
}

// Headers returns what the headers declare, sorted and valid but without
// queries, and a finding for each declaration that the model cannot hold.
// It is safe for concurrent use.
func Headers(h model.Headers, _ Settings) (*model.API, []model.Finding, error) {
	sources, err := outline.Prepare(h)
	if err != nil {
		return nil, nil, err
	}
	wide, narrow, err := readBoth(sources)
	if err != nil {
		return nil, nil, err
	}
	b := &builder{wide: wide, narrow: narrow, skipped: map[string]bool{}}
	if err := b.build(); err != nil {
		return nil, nil, err
	}
	return &b.api, b.findings, nil
}

// builder gathers the model.
type builder struct {
	wide, narrow *reading
	api          model.API
	findings     []model.Finding
	skipped      map[string]bool
	at           model.Pos // the declaration that cc was last asked about
}

func (b *builder) build() (err error) {
	defer func() { // cc works some answers out only when asked, and may panic then
		if recover() != nil {
			err = b.at.Errorf("the parser cannot check this declaration; correct it")
		}
	}()
	w, err := b.walk()
	if err != nil {
		return err
	}
	b.dropDependents()
	// Layouts and families may only be asked of valid types.
	if err := b.api.Validate(); err != nil {
		return err
	}
	b.checkLayouts(w.compiled)
	b.dropDependents()
	if err := b.addConstants(w.enumerators); err != nil {
		return err
	}
	b.api.Extensions = b.wide.Extensions
	if err := b.api.Validate(); err != nil {
		return err
	}
	b.api.Sort()
	slices.SortFunc(b.findings, func(x, y model.Finding) int { return cmp.Compare(x.Name, y.Name) })
	return nil
}

// skip reports a declaration that the model cannot hold. The reason completes "it ...".
func (b *builder) skip(d model.Decl, reason string) {
	if b.skipped[d.Name] {
		return
	}
	b.skipped[d.Name] = true
	b.findings = append(b.findings, model.Finding{
		Kind: model.Skipped, Name: d.Name, Pos: d.Pos,
		Message: fmt.Sprintf("%s is left out because it %s; declare it by hand if you need it", cpp.Excerpt(d.Name), reason),
	})
}

// dropDependents removes what was skipped, and skips whatever uses it.
func (b *builder) dropDependents() {
	if len(b.findings) == 0 {
		return
	}
	users := map[string][]*model.Decl{}
	for i, t := range b.api.Types {
		for _, use := range t.Uses() {
			for _, base := range use.Bases() {
				users[base] = append(users[base], &b.api.Types[i].Decl)
			}
		}
	}
	for i, f := range b.api.Functions {
		for _, base := range f.Bases() {
			users[base] = append(users[base], &b.api.Functions[i].Decl)
		}
	}
	for done := 0; done < len(b.findings); { // the list grows
		name := b.findings[done].Name
		done++
		for _, user := range users[name] {
			b.skip(*user, "uses "+cpp.Excerpt(name)+", which is left out")
		}
	}
	b.api.Types = slices.DeleteFunc(b.api.Types, func(t model.Type) bool { return b.skipped[t.Name] })
	b.api.Functions = slices.DeleteFunc(b.api.Functions, func(f model.Function) bool { return b.skipped[f.Name] })
}
