package diff

import (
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

// succession works out which new names take the place of lost ones.
type succession struct {
	*comparison
	paired map[*entry]bool
}

func (c *comparison) lostAndNew() {
	lost, fresh := c.before.missingFrom(c.after), c.after.missingFrom(c.before)
	s := succession{comparison: c, paired: map[*entry]bool{}}
	for _, was := range c.before.entries {
		if was.constant != nil && c.after.Unsettled[was.Name] && !c.after.has(was.Name) {
			s.withdrawn(was)
		}
	}
	for _, was := range lost {
		if now := c.after.byName[c.replaced[was.Name]]; now != nil && was.typ.Kind != model.Typedef {
			s.paired[was], s.paired[now] = true, true
			s.succeeded(Renamed, was, now)
		}
	}
	steady, shifted := s.survivingConstants()
	s.pair(Renamed, lost, fresh, s.withinOrigin)
	s.pair(Reused, lost, fresh, s.withinFamily)
	s.pair(Reused, s.retiredValues(steady), fresh, s.withinFamily)

	synonyms, takers := group(steady, s.withinOrigin), group(shifted, s.withinFamily)
	for _, was := range lost {
		if !s.paired[was] {
			s.removed(was, synonyms[s.withinOrigin(was)], takers[s.withinFamily(was)])
		}
	}
	for _, now := range fresh {
		if !s.paired[now] {
			s.added(now)
		}
	}
}

func (s succession) withinOrigin(e *entry) likeness {
	k := likeness{kind: e.kind(), origin: e.Origin}
	switch {
	case e.constant != nil && !describesExtension(e.Name):
		k.kind, k.definition, k.family = Constant, e.definition(), s.family(e.constant)
	case e.function != nil:
		types := []string{e.function.Result.String()}
		for _, p := range e.function.Params {
			types = append(types, p.Type.String())
		}
		k.definition = s.respell(strings.Join(types, ","), "")
	default:
		return likeness{}
	}
	return k
}

func (s succession) withinFamily(e *entry) likeness {
	if e.constant == nil || e.constant.Family == "" || describesExtension(e.Name) {
		return likeness{}
	}
	return likeness{kind: Constant, definition: e.definition(), family: s.family(e.constant)}
}

// family follows a family that was itself replaced, now or in an earlier update.
func (s succession) family(c *model.Constant) string {
	family := c.Family
	if e := s.before.byName[family]; e != nil && e.Replacement != "" && !s.after.has(family) {
		family = e.Replacement
	}
	if replacement, ok := s.replaced[family]; ok {
		return replacement
	}
	return family
}

// survivingConstants splits the constants of both sides by whether their value stayed.
func (s succession) survivingConstants() (steady, shifted []*entry) {
	for _, now := range s.after.entries {
		switch {
		case now.constant == nil || !now.InHeaders() || !s.before.has(now.Name):
		case now.definition() == s.before.byName[now.Name].definition():
			steady = append(steady, now)
		default:
			shifted = append(shifted, now)
		}
	}
	return steady, shifted
}

// retiredValues lists the constants lost in earlier updates whose value was free until now.
func (s succession) retiredValues(steady []*entry) []*entry {
	inUse := group(steady, s.withinFamily)
	var retired []*entry
	for _, was := range s.before.entries {
		if !was.InHeaders() && !s.after.has(was.Name) && len(inUse[s.withinFamily(was)]) == 0 {
			retired = append(retired, was)
		}
	}
	return retired
}

// pair matches alike names in the order of their names. Without a family to
// vouch for it, a match must be the only one either way.
func (s succession) pair(verb Verb, lost, fresh []*entry, key func(*entry) likeness) {
	unpaired := func(e *entry) likeness {
		if s.paired[e] {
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
			s.paired[olds[i]], s.paired[news[i]] = true, true
			s.succeeded(verb, olds[i], news[i])
		}
	}
}

func (s succession) succeeded(verb Verb, was, now *entry) {
	change := s.loss(was, verb)
	change.Old, change.New, change.Pos = was.Name, now.Name, now.Pos
	var notes []string
	if verb == Reused {
		notes = append(notes, "value "+now.definition()+" now belongs to "+now.Origin.String())
		if change.Impact != ImpactCompile {
			change.Impact = ImpactBehavior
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
			notes = append(notes, "the new name is a "+queryNote(q))
		}
	}
	change.Detail = joinNotes(notes)
	s.add(was, change)
}

// removed reports a lost name. Synonyms had its value all along; takers have it only now.
func (s succession) removed(was *entry, synonyms, takers []*entry) {
	change := s.loss(was, Removed)
	change.Replacement = s.replaced[was.Name]
	if len(synonyms) == 1 || len(synonyms) > 1 && was.constant.Family != "" {
		change.Replacement = synonyms[0].Name
	}
	if len(takers) > 0 {
		change.Detail = "its value " + was.definition() + " now means " + takers[0].Name
	}
	s.add(was, change)
}

// withdrawn reports a constant whose value was a guess. Keeping it would keep a wrong value in programs.
func (s succession) withdrawn(was *entry) {
	change := s.about(was, nil, Removed)
	change.Withdrawn, change.Impact = true, ImpactCompile
	change.Detail = "it differs between systems, so it is not kept"
	s.paired[was] = true
	s.add(was, change)
}

func (s succession) loss(was *entry, verb Verb) Change {
	change := s.about(was, nil, verb)
	change.Breaking, change.Impact = true, ImpactDeprecated
	// Without a retired entry a manifest has lost the name. From headers, it will be kept as it was.
	if _, kept := s.after.Exports[was.Name]; (kept || s.after.IsManifest) && s.reshaped(was.Name) {
		change.Impact = ImpactCompile
	}
	return change
}

func (s succession) added(now *entry) {
	change := s.about(nil, now, Added)
	var notes []string
	if now.Beta {
		notes = append(notes, "beta")
	}
	for _, q := range now.rows {
		notes = append(notes, queryNote(q))
	}
	// A retired name is new to C when it comes back, but Go programs had it all along.
	was := s.before.byName[now.Name]
	if was != nil {
		d := s.definitions(was, now)
		if d.behavior {
			change.Impact = ImpactBehavior
		}
		if s.reshaped(now.Name) && !d.unstable {
			change.Impact = ImpactCompile
		}
		if notes = append(notes, "was retired"); change.Impact.Unshielded() {
			change.Old = was.definition()
			notes[len(notes)-1] += " as " + change.Old
		}
	}
	change.Detail = joinNotes(notes)
	s.add(was, change)
}
