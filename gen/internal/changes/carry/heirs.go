package carry

import (
	"github.com/clbind/clbind/gen/internal/changes/diff"
	"github.com/clbind/clbind/gen/internal/model"
)

// heirs follows replacements, from this update and earlier ones, to a name that
// the headers have.
type heirs struct {
	next  map[string]string
	final map[string]string // a name in the headers is its own
}

func newHeirs(before, after []model.Entry, changes []diff.Change) *heirs {
	h := &heirs{next: map[string]string{}, final: make(map[string]string, len(after))}
	for _, e := range before {
		if e.Replacement != "" {
			h.next[e.Name] = e.Replacement
		}
	}
	for _, e := range after {
		if e.InHeaders() {
			h.final[e.Name] = e.Name
		}
	}
	for _, c := range changes {
		if c.Replacement != "" && c.Change != diff.Reused {
			h.next[c.Name] = c.Replacement
		}
	}
	return h
}

// of returns the name to use instead of a lost one, or "" where the chain leads nowhere.
func (h *heirs) of(name string) string {
	var chain []string
	heir, known := h.final[name]
	for !known && name != "" {
		h.final[name] = "" // what a cycle will find
		chain, name = append(chain, name), h.next[name]
		heir, known = h.final[name]
	}
	for _, link := range chain {
		h.final[link] = heir
	}
	return heir
}
