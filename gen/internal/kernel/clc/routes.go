package clc

import (
	"slices"

	"github.com/clbind/clbind/gen/internal/c/cpp"
)

// route tells apart the copies of a file that is included more than once. The preprocessor and the embedding
// arrive at the same route for the same copy. The copies of a guarded file share one, since only one of them counts.
type route int

// place is a line in one copy of a file.
type place struct {
	route route
	line  int
}

type step struct {
	from place
	file *file
}

type routes map[step]route

// enter returns the route of a file that is included at a place. The place is zero for a file that nothing includes.
func (r routes) enter(from place, f *file) route {
	if f.guard != "" || f.isOnce {
		from = place{}
	}
	if r[step{from, f}] == 0 {
		r[step{from, f}] = route(len(r) + 1)
	}
	return r[step{from, f}]
}

func (u *unit) placeOf(at cpp.Site) place {
	var from place
	if at.Via != nil {
		from = u.placeOf(*at.Via)
	}
	return place{u.routes.enter(from, u.of[at.File]), at.Line}
}

// computedInclude is an #include whose path comes from macros.
type computedInclude struct {
	file        *file
	definitions []place // of those macros
}

// noteInclude records what the embedder cannot see in the text of an #include.
func (u *unit) noteInclude(at cpp.Site, include cpp.Include, f *file) error {
	open := 1
	for site := &at; site != nil; site = site.Via {
		if site.File == &f.File {
			open++
		}
	}
	u.deepest[f] = max(u.deepest[f], open)
	if include.Written == nil {
		return nil
	}
	c, here := computedInclude{file: f}, u.placeOf(at)
	if earlier, ok := u.computed[here]; ok && earlier.file != f {
		return at.Pos().Errorf("this #include names another file each time that its guard is lifted; remove the guard")
	}
	seen := map[*cpp.Macro]bool{nil: true}
	for tokens := slices.Clone(include.Written); len(tokens) > 0; tokens = tokens[1:] {
		if m := u.preprocessor.Macro(tokens[0].Text); !seen[m] {
			seen[m], tokens = true, append(tokens, m.Body...)
			if err := u.budget.Spend(at.Pos(), 1+len(m.Body)/16); err != nil {
				return err
			}
			if m.Site.File != &u.assumed.File {
				p := u.placeOf(m.Site)
				c.definitions, u.namesInclude[p] = append(c.definitions, p), true
			}
		}
	}
	u.computed[here] = c
	return nil
}
