package report

import (
	"slices"
	"strings"

	"github.com/clbind/clbind/gen/internal/changes/diff"
	"github.com/clbind/clbind/internal/text"
)

// manyMoves is how many names must move together to be one entry.
const manyMoves = 4

// entry is an item of a list: one change, or several that have one cause.
type entry struct {
	diff.Change
	members []diff.Change // the changes that it stands for, but for an extension's own
	counts  string        // of a whole extension's names, including those with entries of their own
	group   grouping
}

// grouping is why changes share an entry. Entries are listed in this order.
type grouping int

const (
	wholeExtension  grouping = iota // an extension with its names
	extensionMacros                 // the name and version constants of other extensions
	alone
	movedTogether
)

func (e entry) size() int {
	if e.group == wholeExtension {
		return 1 + len(e.members)
	}
	return max(1, len(e.members))
}

// place is the origin that the entry is listed under. It is empty for those about extensions as a whole.
func (e entry) place() string {
	if e.group < alone {
		return ""
	}
	return originName(e.Origin)
}

// entries returns the items of a section, which are its changes unless they are folded.
func (r Report) entries(s section) []entry {
	keys, sizes := make([]foldKey, len(s.changes)), map[foldKey]int{}
	if !r.Verbose {
		keys = foldKeys(s.changes)
	}
	ofExtension := map[foldKey][]diff.Change{}
	for i, c := range s.changes {
		sizes[keys[i]]++
		if !diff.DescribesExtension(c.Name) {
			ofExtension[extensionKey(c)] = append(ofExtension[extensionKey(c)], c)
		}
	}
	var entries []entry
	places := map[foldKey]int{}
	for i, c := range s.changes {
		if !r.Verbose {
			c.GoNames = otherThan(c.Name, c.GoNames)
		}
		key := keys[i]
		if key == (foldKey{}) || key.group == movedTogether && sizes[key] < manyMoves || key.group == extensionMacros && sizes[key] == 1 {
			entries = append(entries, entry{Change: c, group: alone})
			continue
		}
		if _, ok := places[key]; !ok {
			places[key], entries = len(entries), append(entries, entry{Change: c, group: key.group})
		}
		if e := &entries[places[key]]; key.group == wholeExtension && c.Kind == diff.Extension {
			e.Change, e.counts = c, countKinds(ofExtension[key])
		} else {
			e.members = append(e.members, c)
		}
	}
	slices.SortStableFunc(entries, func(x, y entry) int { return int(min(x.group, alone) - min(y.group, alone)) })
	return entries
}

// foldKey is equal for changes that may share an entry, and zero for one that must not.
type foldKey struct {
	group            grouping
	verb             diff.Verb
	origin, from, to string
}

func extensionKey(c diff.Change) foldKey {
	return foldKey{group: wholeExtension, verb: c.Change, origin: c.Origin}
}

func foldKeys(changes []diff.Change) []foldKey {
	whole := map[foldKey]bool{}
	for _, c := range changes {
		if c.Kind == diff.Extension && slices.Contains([]diff.Verb{diff.Added, diff.Removed, diff.ToBeta, diff.FromBeta}, c.Change) {
			whole[extensionKey(c)] = true
		}
	}
	keys := make([]foldKey, len(changes))
	for i, c := range changes {
		switch key := extensionKey(c); {
		case needsAttention(c):
		case whole[key]:
			keys[i] = key
		case c.Change == diff.Added && diff.DescribesExtension(c.Name):
			keys[i] = foldKey{group: extensionMacros, verb: c.Change}
		case c.Change == diff.Moved && c.Kind != diff.Extension:
			keys[i] = foldKey{group: movedTogether, verb: c.Change, origin: c.Origin, from: c.Old, to: c.New}
		}
	}
	return keys
}

// needsAttention reports whether a change asks something of the reader, and so is never folded.
func needsAttention(c diff.Change) bool {
	isTypeInDoubt := len(c.GoNames) > 0 && (strings.Contains(c.Detail, diff.NoTypeYet) || c.TypeSource.IsInferred())
	return c.PackageImpact.Unshielded() || len(c.Uses) > 0 || c.Replacement != "" || isTypeInDoubt || c.Change == diff.Removed && c.Detail != ""
}

// headline gives what follows the entry's verb.
func (e entry) headline(quote func(string) string) string {
	switch e.group {
	case wholeExtension:
		line := "extension " + quote(e.Name)
		if e.Beta && (e.Change.Change == diff.Added || e.Change.Change == diff.Removed) {
			line += " (beta)"
		}
		if e.counts != "" {
			line += " with " + e.counts
		}
		return line
	case extensionMacros:
		extensions := map[string]bool{}
		for _, c := range e.members {
			extensions[c.Origin] = true
		}
		return text.Count(len(e.members), "constant", "constants") + " for the name or version of " + text.Count(len(extensions), "extension", "extensions")
	case movedTogether:
		return countKinds(e.members) + route(e.Change, quote)
	default:
		return headline(e.Change, quote)
	}
}

// clauses returns the lines below the entry: the details of a change, and then its Go types.
func (e entry) clauses() (details []string, goTypes []goType) {
	if e.group != alone {
		return nil, nil
	}
	return clauses(e.Change), goTypesOf(e.Change)
}

func countKinds(changes []diff.Change) string {
	counts := map[diff.Kind]int{}
	for _, c := range changes {
		counts[c.Kind]++
	}
	var parts []string
	for _, kind := range []diff.Kind{diff.Function, diff.Query, diff.Constant, diff.Struct, diff.Type} {
		plural := string(kind) + "s"
		if kind == diff.Query {
			plural = "queries"
		}
		if counts[kind] > 0 {
			parts = append(parts, text.Count(counts[kind], string(kind), plural))
		}
	}
	return strings.Join(parts, ", ")
}
