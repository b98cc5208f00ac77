package diff

import (
	"cmp"
	"slices"
	"strings"
)

// compareOptions reports what other flags or rows do to the user's package. None of it is a change in C.
func (c *comparison) compareOptions() {
	packages := newComparison(c.before.ofPackage, c.after.ofPackage)
	packages.replaced = c.replaced
	for _, was := range packages.before.entries {
		if now := packages.after.byName[was.Name]; now != nil {
			c.addFromOptions(packages.reshaped(was, now))
		} else if len(packages.before.GoNames[was.Name]) > 0 {
			change := packages.packageChange(was, nil, Removed, ImpactCompile)
			if c.after.inDefaultPackage(was.Name) || c.after.has(was.Name) || !c.before.declares(was.Name) {
				change.Detail = "the new flags or rows leave it out"
			}
			c.addFromOptions(change, true)
		}
	}
	for _, now := range packages.after.entries {
		if !packages.before.declares(now.Name) && len(c.found[now.Name]) == 0 {
			change := packages.packageChange(nil, now, Added, ImpactNone)
			change.Detail = "the new flags or rows bring it in"
			c.addFromOptions(change, len(change.GoNames) > 0 || now.extension != nil)
		}
	}
}

func (c *comparison) packageChange(was, now *entry, verb Verb, impact Impact) Change {
	change := c.newChange(was, now, verb)
	change.PackageImpact, change.GoNames = impact, c.goNames(change.Name)
	return change
}

// reshaped compares a name that both packages have.
func (c *comparison) reshaped(was, now *entry) (_ Change, differs bool) {
	d := c.definitions(was, now)
	oldNames, newNames := slices.Sorted(slices.Values(c.before.GoNames[was.Name])), c.after.GoNames[was.Name]
	lost := slices.DeleteFunc(slices.Clone(oldNames), func(name string) bool { return slices.Contains(newNames, name) })
	switch {
	case len(lost) > 0 || len(oldNames) != len(newNames):
		d.note(became("Go names", strings.Join(oldNames, ", "), strings.Join(slices.Sorted(slices.Values(newNames)), ", ")))
	case c.breaksBuild(was.Name) && !d.differs:
		d.note(became("in Go", c.before.goText(was.Name), c.after.goText(was.Name)))
	}
	change := c.packageChange(was, now, Changed, ImpactNone)
	if now.Retired && !was.Retired {
		d.note("it is kept only as a retired name")
		change.PackageImpact = ImpactDeprecated
	}
	if d.behavior {
		change.PackageImpact, change.impactIfUsed = ImpactBehavior, ImpactBehavior
	}
	if len(lost) > 0 || c.stopsBuilding(was, now) {
		change.PackageImpact = ImpactCompile
		change.OldGoType, change.NewGoType = c.goTypes(was.Name)
	}
	change.Old, change.New = cmp.Or(d.old, change.Old), cmp.Or(d.new, change.New)
	change.Detail = joinNotes(append([]string{"the flags or rows differ"}, d.notes...))
	return change, d.differs
}

// addFromOptions records a change to the package. If the name has changed in C too,
// its first change takes over whatever is worse.
func (c *comparison) addFromOptions(change Change, differs bool) {
	found := c.found[change.Name]
	if !differs {
		return
	}
	if len(found) == 0 {
		c.add(nil, change)
		return
	}
	first := &c.changes[found[0]]
	isWorse := !slices.ContainsFunc(found, func(i int) bool { return c.changes[i].rank() <= change.rank() })
	if isWorse {
		first.PackageImpact = change.PackageImpact
	}
	if change.ChangesBehavior() && !slices.ContainsFunc(found, func(i int) bool { return c.changes[i].ChangesBehavior() }) {
		first.impactIfUsed, isWorse = ImpactBehavior, true
	}
	if (isWorse || change.Change == Removed) && change.Detail != "" {
		first.Detail = joinNotes([]string{first.Detail, change.Detail})
	}
}
