package diff

import (
	"slices"

	"github.com/clbind/clbind/gen/internal/model"
)

// keptFacts reports on what a manifest holds beyond its headers: retired names,
// kept families and aliases. No header vouches for those, so an edit to them
// shows nowhere else.
func (c *comparison) keptFacts() {
	found := map[string][]int{}
	for i, change := range c.changes {
		found[change.Name] = append(found[change.Name], i)
	}
	for _, was := range c.before.entries {
		switch now := c.after.byName[was.Name]; {
		case !was.InDefaultPackage():
		case now == nil || !now.InDefaultPackage():
			c.dropped(was, found[was.Name])
		default:
			c.altered(was, now, found[was.Name])
		}
	}
	for _, now := range c.after.entries {
		was := c.before.byName[now.Name]
		// A beta type comes into the default package with any retired name that needs it.
		isNeeded := now.Beta && now.typ != nil
		if now.Retired && !isNeeded && (was == nil || !was.InDefaultPackage()) && len(found[now.Name]) == 0 {
			change := c.about(nil, now, Added)
			change.Detail = "retired, but the old package lacked it"
			c.add(nil, change)
		}
	}
}

// dropped reports a name that left the default package, unless a finding has said so.
func (c *comparison) dropped(was *entry, found []int) {
	if c.anyCompile(found) || was.InHeaders() && was.Origin == model.External {
		return
	}
	impact := ImpactNone
	if c.before.exports[was.Name].Name != "" {
		impact = ImpactCompile
	}
	if len(found) > 0 {
		if impact == ImpactCompile {
			c.changes[found[0]].Impact = impact
		}
		return
	}
	change := c.about(was, nil, Removed)
	change.Impact, change.Detail = impact, "was retired, and is no longer kept"
	c.add(was, change)
}

// altered reports a name that both default packages have, but not alike.
func (c *comparison) altered(was, now *entry, found []int) {
	change := c.about(was, now, Changed)
	if !now.InHeaders() && change.Old != change.New {
		if d := c.definitions(was, now); d.behavior {
			change.Impact, change.Detail = ImpactBehavior, joinNotes(d.notes)
		}
	}
	if c.reshaped(was.Name) && !c.anyCompile(found) && !slices.ContainsFunc(was.rows, model.Query.Untyped) {
		change.Impact = ImpactCompile
		if change.Old == change.New {
			change.Old, change.New = c.before.goText(was.Name), c.after.goText(was.Name)
			change.Detail = became("in Go", change.Old, change.New)
		}
	}
	if change.Impact != ImpactNone {
		c.add(was, change)
	}
}

func (c *comparison) anyCompile(found []int) bool {
	return slices.ContainsFunc(found, func(i int) bool { return c.changes[i].Impact == ImpactCompile })
}
