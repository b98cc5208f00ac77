package diff

import (
	"cmp"
	"slices"

	"github.com/clbind/clbind/gen/internal/model"
)

// compareDefaultPackages reports on how the default packages of two manifests differ. A retired
// name is in no header, so only this finds an edit to one.
func (c *comparison) compareDefaultPackages() {
	for _, was := range c.before.entries {
		switch now := c.after.byName[was.Name]; {
		case !was.InDefaultPackage():
		case now == nil || !now.InDefaultPackage():
			c.dropped(was, c.found[was.Name])
		default:
			c.altered(was, now, c.found[was.Name])
		}
	}
	for _, now := range c.after.entries {
		was := c.before.byName[now.Name]
		// A beta type comes into the default package with any retired name that needs it.
		isNeeded := now.Beta && now.typ != nil
		if now.Retired && !isNeeded && (was == nil || !was.InDefaultPackage()) && len(c.found[now.Name]) == 0 {
			change := c.newChange(nil, now, Added)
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
	if len(found) == 0 {
		change := c.newChange(was, nil, Removed)
		change.Detail = "was retired, and is no longer kept"
		c.add(was, change)
	}
	if c.before.Exports[was.Name].Name != "" {
		c.changes[c.found[was.Name][0]].DefaultImpact = ImpactCompile
	}
}

// altered reports a name that both default packages have, but not alike.
func (c *comparison) altered(was, now *entry, found []int) {
	change := c.newChange(was, now, Changed)
	if !now.InHeaders() && change.Old != change.New {
		if d := c.definitions(was, now); d.behavior {
			change.DefaultImpact, change.impactIfUsed, change.Detail = ImpactBehavior, ImpactBehavior, joinNotes(d.notes)
		}
	}
	if c.breaksBuild(was.Name) && !c.anyCompile(found) && !slices.ContainsFunc(was.rows, model.Query.Untyped) {
		change.DefaultImpact = ImpactCompile
		if change.Old == change.New {
			change.Old, change.New = c.before.goText(was.Name), c.after.goText(was.Name)
			change.Detail = became("in Go", change.Old, change.New)
		}
	}
	if change.DefaultImpact != ImpactNone {
		c.add(was, change)
	}
}

// exceptions reports those that side has and other lacks, unless a finding says the same.
func (c *comparison) exceptions(side, other *index, verb string) {
	for _, e := range side.API.Exceptions {
		isSaid := func(i int) bool { return c.changes[i].Old == e.Old && c.changes[i].New == e.New }
		if !slices.Contains(other.API.Exceptions, e) && !slices.ContainsFunc(c.found[e.Name], isSaid) {
			// A name that both sides lack was most likely a withdrawn constant.
			subject := cmp.Or(c.after.byName[e.Name], c.before.byName[e.Name], &entry{Decl: model.Decl{Name: e.Name}, constant: &model.Constant{}})
			change := c.newChange(subject, subject, Changed)
			change.Old, change.New, change.Detail = e.Old, e.New, became("exception "+verb, e.Old, e.New)
			c.merge(subject, change)
		}
	}
}

func (c *comparison) anyCompile(found []int) bool {
	return slices.ContainsFunc(found, func(i int) bool { return c.changes[i].DefaultImpact == ImpactCompile })
}
