package tables

import (
	"cmp"
	"maps"
	"slices"
)

// Binding are the tables that shape the Go package.
type Binding struct {
	Words   map[string]string // a lower-case word to its Go spelling, anywhere in a name
	Vendors map[string]string // the same, as the last word only
	Names   map[string]string // a whole C name to its Go name
	facts   []FactRow         // an earlier row wins over a later one
}

// LoadBinding reads them from spec/.
func LoadBinding() (*Binding, error) {
	names, namesErr := namesFormat.readBuiltIn()
	facts, factsErr := functionsFormat.readBuiltIn()
	if err := cmp.Or(namesErr, factsErr); err != nil {
		return nil, err
	}
	empty := Binding{Words: map[string]string{}, Vendors: map[string]string{}, Names: map[string]string{}}
	return empty.With(names, facts), nil
}

// With returns the tables with more rows, which win over those that they have.
func (b *Binding) With(names []NameRow, facts []FactRow) *Binding {
	next := &Binding{Words: maps.Clone(b.Words), Vendors: maps.Clone(b.Vendors), Names: maps.Clone(b.Names)}
	for _, r := range names {
		if r.Kind == Vendor && !r.BuiltIn {
			delete(next.Words, r.C) // a word would win over it
		}
	}
	byKind := map[NameKind]map[string]string{Word: next.Words, Vendor: next.Vendors, WholeName: next.Names}
	for _, r := range names {
		byKind[r.Kind][r.C] = r.Go
	}
	rank := func(r FactRow) int {
		switch {
		case r.Function.IsName():
			return 0
		case !r.BuiltIn:
			return 1
		default:
			return 2
		}
	}
	next.facts = append(slices.SortedStableFunc(slices.Values(facts), func(x, y FactRow) int { return cmp.Compare(rank(x), rank(y)) }), b.facts...)
	return next
}

// Facts returns the facts about a function. Those about a parameter that a row
// renames go by its new name.
func (b *Binding) Facts(function string) Facts {
	var all, facts Facts
	for i := range b.facts {
		if b.facts[i].Function.Matches(function) {
			all = append(all, b.facts[i])
		}
	}
	for _, r := range all {
		if name, isRenamed := all.Get(r.Param, Name); isRenamed && r.Fact != Name {
			r.Param = name
		}
		if !slices.ContainsFunc(facts, r.contradicts) {
			facts = append(facts, r)
		}
	}
	return facts
}
