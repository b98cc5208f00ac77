package carry

import (
	"cmp"
	"slices"

	"github.com/clbind/clbind/gen/internal/model"
)

// keepPlaces notes each of a name's old places that a subset would otherwise lose it from.
func (f *forward) keepPlaces(old map[string]model.Places) {
	entries := f.next.Entries()
	for _, e := range entries {
		e.Formerly = nil
	}
	// A type stays wherever its users do, so types come last.
	types := model.Index(f.next.Types)
	for _, isTurnOfTypes := range []bool{false, true} {
		current := placesOf(f.next)
		for _, e := range entries {
			if (types[e.Name] != nil) == isTurnOfTypes && e.Origin != model.External {
				e.Formerly = uncovered(old[e.Name], current[e.Name])
			}
		}
	}
}

// uncovered returns the fewest places that must be added to current to cover old, in a fixed order.
func uncovered(old, current model.Places) (lost model.Places) {
	old = slices.Clone(old)
	slices.SortFunc(old, model.Place.Compare)
	for _, p := range old {
		if !current.Covers(p) && !lost.Covers(p) {
			lost = append(lost, p)
		}
	}
	return lost
}

// placesOf returns the places of each name that is not beta. A type is also wherever a name that needs it is.
func placesOf(api *model.API) map[string]model.Places {
	needs, places := map[string][]string{}, map[string]model.Places{}
	var add func(name string, p model.Place)
	add = func(name string, p model.Place) {
		if name != "" && !places[name].Covers(p) {
			places[name] = append(places[name], p)
			for _, needed := range needs[name] {
				add(needed, p)
			}
		}
	}
	entries := api.Entries()
	for _, e := range entries {
		needs[e.Name] = e.Bases
	}
	for _, c := range api.Constants {
		needs[c.Name] = append(needs[c.Name], c.Family)
		if c.Also != "" && c.InDefaultPackage() {
			add(c.Name, model.PlaceOf(c.Also, c.Needs))
		}
	}
	for _, e := range entries {
		if e.InDefaultPackage() && e.Origin != model.External {
			for _, p := range append(model.Places{model.PlaceOf(e.Origin, e.Needs)}, e.Formerly...) {
				add(e.Name, p)
			}
		}
	}
	// A query needs both its constant and its function. No place stands for two extensions together.
	for _, q := range api.Queries {
		for _, c := range places[q.Name] {
			for _, f := range places[q.Function] {
				if c.Extension == "" || f.Extension == "" || c.Extension == f.Extension {
					add(q.Type.Base, model.Place{Version: max(c.Version, f.Version), Extension: cmp.Or(c.Extension, f.Extension)})
				}
			}
		}
	}
	return places
}
