package diff

import (
	"maps"
	"slices"
	"strings"

	"github.com/clbind/clbind/gen/internal/model"
)

// likeness is the evidence that two names stand for one thing. Entries with
// the zero likeness resemble nothing.
type likeness struct {
	kind       Kind
	definition string
	family     string
	origin     model.Origin
}

func group(entries []*entry, key func(*entry) likeness) map[likeness][]*entry {
	groups := map[likeness][]*entry{}
	for _, e := range entries {
		if k := key(e); k != (likeness{}) {
			groups[k] = append(groups[k], e)
		}
	}
	return groups
}

// matchLostAndNew works out which new names take the place of lost ones.
func (c *comparison) matchLostAndNew() {
	lost, fresh := c.before.missingFrom(c.after), c.after.missingFrom(c.before)
	for _, was := range lost {
		if now := c.after.byName[c.replaced[was.Name]]; now != nil && was.typ.Kind != model.Typedef {
			c.paired[was], c.paired[now] = true, true
			c.reportSuccessor(Renamed, was, now)
		}
	}
	sameValue, newValue := c.survivingConstants()
	c.pair(Renamed, lost, fresh, c.withinOrigin)
	c.pair(Reused, lost, fresh, c.withinFamily)
	c.pair(Reused, c.retiredValues(sameValue), fresh, c.withinFamily)

	synonyms, takers := group(sameValue, c.withinOrigin), group(newValue, c.withinFamily)
	for _, was := range lost {
		if !c.paired[was] {
			c.reportRemoved(was, synonyms[c.withinOrigin(was)], takers[c.withinFamily(was)])
		}
	}
	for _, now := range fresh {
		if !c.paired[now] {
			c.reportAdded(now)
		}
	}
}

func (c *comparison) withinOrigin(e *entry) likeness {
	k := likeness{kind: e.kind(), origin: e.Origin}
	switch {
	case e.constant != nil && !DescribesExtension(e.Name):
		k.kind, k.definition, k.family = Constant, e.definition(), c.currentFamily(e.constant.Family)
	case e.function != nil:
		types := []string{e.function.Result.String()}
		for _, p := range e.function.Params {
			types = append(types, p.Type.String())
		}
		k.definition = c.respell(strings.Join(types, ","), "")
	default:
		return likeness{}
	}
	return k
}

func (c *comparison) withinFamily(e *entry) likeness {
	if e.constant == nil || e.constant.Family == "" || DescribesExtension(e.Name) {
		return likeness{}
	}
	return likeness{kind: Constant, definition: e.definition(), family: c.currentFamily(e.constant.Family)}
}

// currentFamily follows a family that was itself replaced, now or in an earlier update.
func (c *comparison) currentFamily(family string) string {
	if e := c.before.byName[family]; e != nil && e.Replacement != "" && !c.after.has(family) {
		family = e.Replacement
	}
	if replacement, ok := c.replaced[family]; ok {
		return replacement
	}
	return family
}

// survivingConstants lists the constants of both sides, split by whether their value stayed.
func (c *comparison) survivingConstants() (sameValue, newValue []*entry) {
	for _, now := range c.after.entries {
		switch {
		case now.constant == nil || !now.InHeaders() || !c.before.has(now.Name):
		case now.definition() == c.before.byName[now.Name].definition():
			sameValue = append(sameValue, now)
		default:
			newValue = append(newValue, now)
		}
	}
	return sameValue, newValue
}

// retiredValues lists the constants lost in earlier updates whose value was free until now.
func (c *comparison) retiredValues(sameValue []*entry) []*entry {
	inUse := group(sameValue, c.withinFamily)
	var retired []*entry
	for _, was := range c.before.entries {
		if !was.InHeaders() && !c.after.has(was.Name) && len(inUse[c.withinFamily(was)]) == 0 {
			retired = append(retired, was)
		}
	}
	return retired
}

// pair matches alike names in the order of their names. Names that have
// no family are weaker evidence, so they match only if there is just one on each side.
func (c *comparison) pair(verb Verb, lost, fresh []*entry, key func(*entry) likeness) {
	unpaired := func(e *entry) likeness {
		if c.paired[e] {
			return likeness{}
		}
		return key(e)
	}
	candidates := group(fresh, unpaired)
	for k, olds := range group(lost, unpaired) {
		news := candidates[k]
		if k.family == "" && (len(olds) != 1 || len(news) != 1) {
			continue
		}
		for i := range min(len(olds), len(news)) {
			c.paired[olds[i]], c.paired[news[i]] = true, true
			c.reportSuccessor(verb, olds[i], news[i])
		}
	}
}

func (c *comparison) reportSuccessor(verb Verb, was, now *entry) {
	change := c.newLoss(was, verb)
	change.Old, change.New, change.Pos = was.Name, now.Name, now.Pos
	var notes []string
	if verb == Reused {
		notes = append(notes, "value "+now.definition()+" now belongs to "+now.Origin.String())
		if change.impactIfUsed = ImpactBehavior; change.DefaultImpact != ImpactCompile {
			change.DefaultImpact = ImpactBehavior
		}
	} else {
		change.Replacement = now.Name
		if now.constant != nil {
			notes = append(notes, "value "+now.definition())
		}
	}
	if now.Beta && !was.Beta {
		notes = append(notes, "the new name is beta")
	}
	for _, q := range now.rows {
		if q.Untyped() || rowsText(was.rows) != rowsText(now.rows) {
			notes = append(notes, "the new name is a "+c.queryNote(q))
		}
	}
	change.Detail = joinNotes(notes)
	c.add(was, change)
}

// reportRemoved reports a lost name. Synonyms had its value all along; takers have it only now.
func (c *comparison) reportRemoved(was *entry, synonyms, takers []*entry) {
	change := c.newLoss(was, Removed)
	change.Replacement = c.replaced[was.Name]
	if len(synonyms) == 1 || len(synonyms) > 1 && was.constant.Family != "" {
		change.Replacement = synonyms[0].Name
	}
	if len(takers) > 0 {
		change.Detail = "its value " + was.definition() + " now means " + takers[0].Name
	}
	c.add(was, change)
}

// withdraw reports the names that differ between systems, and the lost names that need them.
// The older version has one system's definition, which would be wrong on the others if it were kept.
func (c *comparison) withdraw() {
	users := c.before.API.Users()
	for queue := slices.Sorted(maps.Keys(c.after.DiffersBySystem)); len(queue) > 0; queue = queue[1:] {
		was := c.before.byName[queue[0]]
		if was == nil || c.after.has(was.Name) || c.withdrawn[was.Name] {
			continue
		}
		c.withdrawn[was.Name], c.paired[was] = true, true
		queue = append(queue, users[was.Name]...)
		change := c.newChange(was, nil, Removed)
		change.Withdrawn, change.DefaultImpact = true, ImpactCompile
		change.Detail = "it differs between systems, so it is not kept"
		if !c.after.DiffersBySystem[was.Name] {
			change.Detail = "it needs a type that differs between systems, so it is not kept"
		}
		if _, isAnonymous := model.Outer(was.Name); !isAnonymous {
			c.add(was, change)
		}
	}
}

func (c *comparison) newLoss(was *entry, verb Verb) Change {
	change := c.newChange(was, nil, verb)
	change.Breaking, change.DefaultImpact, change.impactIfUsed = true, ImpactDeprecated, ImpactDeprecated
	// Without a retired entry a manifest has lost the name. From headers, it will be kept as it was.
	if _, kept := c.after.Exports[was.Name]; (kept || c.after.IsManifest) && c.breaksBuild(was.Name) {
		change.DefaultImpact = ImpactCompile
	}
	return change
}

func (c *comparison) reportAdded(now *entry) {
	change := c.newChange(nil, now, Added)
	var notes []string
	if now.Beta {
		notes = append(notes, "beta")
	}
	for _, q := range now.rows {
		notes = append(notes, c.queryNote(q))
	}
	// A retired name is new to C when it comes back, but Go programs had it all along.
	was := c.before.byName[now.Name]
	if was != nil {
		d := c.definitions(was, now)
		if d.behavior {
			change.DefaultImpact, change.impactIfUsed = ImpactBehavior, ImpactBehavior
		}
		if c.breaksBuild(now.Name) && !d.unstable {
			change.DefaultImpact = ImpactCompile
		}
		if notes = append(notes, "was retired"); change.DefaultImpact.Unshielded() {
			change.Old = was.definition()
			notes[len(notes)-1] += " as " + change.Old
		}
	}
	change.Detail = joinNotes(notes)
	c.add(was, change)
}
