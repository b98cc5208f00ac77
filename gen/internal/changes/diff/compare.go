package diff

import (
	"cmp"
	"slices"
	"strings"

	"github.com/clbind/clbind/gen/internal/model"
)

// Compare lists what changed in the C API: what breaks C or touches Go first, by impact,
// then the rest by origin and name. Names that a side's headers do not have
// count as absent, so either side may be a manifest with retired names. Between
// two manifests it also lists what only their packages differ in.
func Compare(before, after Snapshot) []Change {
	// An extension may have the name of another declaration, so each is compared with its own kind.
	changes := append(compare(newIndex(before), newIndex(after)), compare(extensionIndex(before), extensionIndex(after))...)
	slices.SortFunc(changes, compareChanges)
	return changes
}

func newComparison(before, after *index) *comparison {
	return &comparison{
		before: before, after: after, successors: after.API.Successors(),
		found: map[string][]int{}, withdrawn: map[string]bool{},
		paired: map[*entry]bool{}, sameMeaning: map[[2]string]bool{}, newLayouts: map[string]bool{},
	}
}

func compare(before, after *index) []Change {
	c := newComparison(before, after)
	c.withdraw()
	c.findReplacedTypes()
	for _, was := range c.before.entries {
		if was.InHeaders() && c.after.has(was.Name) {
			c.compareSurvivor(was, c.after.byName[was.Name])
		}
	}
	c.matchLostAndNew()
	if c.ofManifests() {
		c.compareDefaultPackages()
		c.exceptions(before, after, "dropped")
		c.exceptions(after, before, "recorded")
	}
	for _, was := range before.entries {
		if now := after.byName[was.Name]; now != nil {
			c.otherFacts(was, now)
		}
	}
	c.addPackageImpacts()
	if after.HasOtherOptions && after.ofPackage != nil {
		c.compareOptions()
	}
	return c.changes
}

type comparison struct {
	before, after *index
	changes       []Change
	found         map[string][]int  // the indexes of each name's changes
	successors    map[string]string // of the constants that the newer headers deprecate
	replaced      map[string]string // the new names of lost types
	withdrawn     map[string]bool   // lost names that an update does not keep
	paired        map[*entry]bool   // lost and new names that have a finding together, and withdrawn ones

	// Types nest, so without these the work would be exponential.
	sameMeaning map[[2]string]bool // by old and new type name
	newLayouts  map[string]bool
}

func (c *comparison) ofManifests() bool { return c.before.IsManifest && c.after.IsManifest }

// delta is how two definitions of one name differ.
type delta struct {
	old, new string // set where they are not the definitions
	notes    []string
	differs  bool
	breaking bool
	behavior bool // a program that still compiles may act differently
	unstable bool // the Go type was documented as subject to change
}

func (d *delta) note(note string) {
	d.differs, d.notes = true, append(d.notes, note)
}

// noteIf adds a note on something that may be breaking.
func (d *delta) noteIf(breaking bool, note string) {
	d.breaking = d.breaking || breaking
	d.note(note)
}

func (d *delta) breaks(note string) { d.noteIf(true, note) }

// became words the change of one aspect: "family: a -> b".
func became(what, was, now string) string {
	return what + ": " + cmp.Or(was, "none") + " -> " + cmp.Or(now, "none")
}

func joinNotes(notes []string) string {
	return strings.TrimPrefix(strings.Join(notes, DetailSeparator), DetailSeparator)
}

// compareSurvivor reports on a name that both sides' headers have.
func (c *comparison) compareSurvivor(was, now *entry) {
	first := len(c.changes)
	d := c.definitions(was, now)
	external := was.Origin == model.External && now.Origin == model.External
	if !external && was.Deprecated != "" && was.Deprecated != now.Deprecated {
		d.note(became("deprecated", was.Deprecated, now.Deprecated))
	}
	if d.differs {
		change := c.newChange(was, now, Changed)
		change.Old, change.New = cmp.Or(d.old, change.Old), cmp.Or(d.new, change.New)
		change.Detail, change.Breaking = joinNotes(d.notes), d.breaking
		if d.behavior {
			change.DefaultImpact = ImpactBehavior
		}
		c.add(was, change)
	}
	if !external {
		c.compareStatus(was, now)
		c.comparePlace(was, now)
	}
	// Only a name's first change is marked as a compile break, so that the summary counts the name once.
	if first < len(c.changes) && !d.unstable && was.InDefaultPackage() && c.breaksBuild(was.Name) {
		c.changes[first].DefaultImpact = ImpactCompile
	}
}

func (c *comparison) definitions(was, now *entry) delta {
	switch {
	case was.constant != nil && now.constant != nil:
		return c.constants(was, now)
	case was.typ != nil && now.typ != nil:
		return c.types(was.typ, now.typ)
	case was.function != nil && now.function != nil:
		return c.signatures(was.function.Signature, now.function.Signature)
	}
	var d delta
	if was.kind() != now.kind() {
		d.breaks(became("kind", string(was.kind()), string(now.kind())))
	}
	return d
}

func (c *comparison) compareStatus(was, now *entry) {
	if now.Beta && !was.Beta {
		change := c.newChange(was, now, ToBeta)
		change.Breaking, change.DefaultImpact = true, ImpactDeprecated
		c.add(was, change)
	}
	if was.Beta && !now.Beta {
		c.add(was, c.newChange(was, now, FromBeta))
	}
	if was.Deprecated == "" && now.Deprecated != "" {
		change := c.newChange(was, now, Deprecated)
		change.DefaultImpact, change.Replacement = ImpactDeprecated, c.successors[now.Name]
		if now.Deprecated != model.DeprecatedUndated {
			change.Detail = "last current in OpenCL " + now.Deprecated
		}
		c.add(was, change)
	}
}

func (c *comparison) comparePlace(was, now *entry) {
	if was.Origin == now.Origin && (was.Header == now.Header || c.movedWithExtension(was, now)) {
		return
	}
	change := c.newChange(was, now, Moved)
	change.Old, change.New = was.Header, now.Header
	if was.Origin != now.Origin {
		change.Old, change.New = string(was.Origin), string(now.Origin)
		if was.Header != now.Header {
			change.Detail = became("header", was.Header, now.Header)
		}
	}
	c.add(was, change)
}

func (c *comparison) movedWithExtension(was, now *entry) bool {
	from, to := c.before.extensions[string(now.Origin)], c.after.extensions[string(now.Origin)]
	return from != nil && to != nil && from.InHeaders() && to.InHeaders() && from.Header == was.Header && to.Header == now.Header
}

// newChange starts a change that has no impact yet. Either entry may be nil.
func (c *comparison) newChange(was, now *entry, verb Verb) Change {
	e := cmp.Or(now, was)
	change := Change{
		Name: e.Name, Go: cmp.Or(c.before.Exports[e.Name].Name, c.after.Exports[e.Name].Name),
		Kind: e.kind(), Change: verb, Origin: string(e.Origin), DefaultImpact: ImpactNone, Beta: e.Beta,
	}
	if was != nil {
		change.Old = was.definition()
		if change.Kind == Constant && was.kind() == Query {
			change.Kind = Query
		}
	}
	if now != nil {
		change.New = now.definition()
	}
	if entry := c.after.byName[e.Name]; entry != nil {
		change.Pos = entry.Pos
	}
	return change
}

// add records a finding. No program can be using a name that the default package lacked.
func (c *comparison) add(was *entry, change Change) {
	change.impactIfUsed = cmp.Or(change.impactIfUsed, change.DefaultImpact)
	if was == nil || !was.InDefaultPackage() {
		change.DefaultImpact = ImpactNone
	}
	c.found[change.Name], c.changes = append(c.found[change.Name], len(c.changes)), append(c.changes, change)
}
