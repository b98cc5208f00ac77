package bind

import (
	"cmp"
	"fmt"
	"go/token"
	"maps"
	"slices"
	"strings"

	"github.com/clbind/clbind/gen/internal/model"
)

// claimant is a C declaration, or a field as "struct.field", that wants a Go name.
type claimant struct {
	name string
	pos  model.Pos
}

func (c claimant) declName() string {
	name, _, _ := strings.Cut(c.name, ".")
	return name
}

// claim asks for a Go name, or a member as "Type.Member", for a declaration.
func (b *binder) claim(name string, d model.Decl) {
	first, isTaken := b.claims[name]
	if !isTaken {
		b.claims[name] = claimant{d.Name, d.Pos}
	} else if b.contests[name] == nil {
		b.contests[name] = []claimant{first}
	}
	if isTaken || b.whyUnusable(name) != "" {
		b.contests[name] = append(b.contests[name], claimant{d.Name, d.Pos})
	}
}

// whyUnusable says why no declaration can have a Go name.
func (b *binder) whyUnusable(name string) string {
	switch {
	case b.runtime.Declares[name] || name == "Handle": // emit declares that one
		return "it maps to the Go name " + name + ", which the runtime declares"
	case !token.IsExported(lastPart(name)):
		return fmt.Sprintf("it maps to %q, which is no exported Go name", name)
	default:
		return ""
	}
}

func lastPart(goName string) string { return goName[strings.LastIndexByte(goName, '.')+1:] }

// ranked returns the claimants of a contested Go name, the winner first. It goes
// only by what a manifest stores, so every later run picks the same winner.
func (b *binder) ranked(name string) []claimant {
	drawbacks := func(c claimant) (bits int) {
		d := b.decls[c.declName()]
		if d == nil { // clbind itself adds it
			return -1
		}
		for _, has := range []bool{ // the gravest first
			!d.InHeaders(),
			d.Yields,
			b.functions[d.Name] != nil && !model.IsFunctionName(d.Name), // it is not named as Khronos would
			b.constants[d.Name] != nil && d.Header == "",                // a row declares it
			!d.Origin.IsVersion(),
			!strings.HasPrefix(strings.ToLower(d.Name), "cl"),
		} {
			if bits <<= 1; has {
				bits++
			}
		}
		return bits
	}
	return slices.SortedStableFunc(slices.Values(b.contests[name]), func(x, y claimant) int { return cmp.Compare(drawbacks(x), drawbacks(y)) })
}

// loss is why a declaration is left out, and the row of names.tsv that brings it back.
type loss struct{ reason, row string }

// losers settles the contests, and returns the losses by C name.
func (b *binder) losers() map[string]loss {
	names := slices.Sorted(maps.Keys(b.contests))
	// Members wait for the next round: their rivals may go with a type that loses now.
	if whole := slices.DeleteFunc(slices.Clone(names), func(name string) bool { return strings.Contains(name, ".") }); len(whole) > 0 {
		names = whole
	}
	losses := map[string]loss{}
	for _, name := range names {
		losers, reason := b.ranked(name), b.whyUnusable(name)
		if reason == "" {
			winner := losers[0].name
			if losers[0].pos.File != "" {
				winner += " (" + losers[0].pos.String() + ")"
			}
			losers, reason = losers[1:], "it and "+winner+" both map to the Go name "+name
		}
		for _, c := range losers {
			l := loss{reason, row("name", c.name, b.spareName(c, name))}
			if c.name != c.declName() {
				l.reason = "its field " + lastPart(c.name) + strings.TrimPrefix(reason, "it")
			}
			losses[c.declName()] = l
		}
	}
	return losses
}

// spareName makes up a free Go name for a loser, and reserves it.
func (b *binder) spareName(c claimant, contested string) string {
	prefix, name := "Other", lastPart(contested)
	switch {
	case b.constants[c.name] != nil:
		prefix, name = "OTHER_", b.constantName(c.name)
	case b.functions[c.name] != nil:
		name = b.functionName(c.name)
	case b.types[c.name] != nil:
		name = b.typeName(c.name)
	}
	for isTaken := true; isTaken; _, isTaken = b.claims[name] {
		name = prefix + name
	}
	b.claims[name] = c
	return name
}

// without returns a model that lacks the losers and whatever uses them, and a finding for each.
func without(api *model.API, losses map[string]loss) (*model.API, []model.Finding) {
	loseUsers(api, losses)
	api = api.Clone()
	var findings []model.Finding
	leavesOut := func(kind string, d model.Decl) bool {
		l, isLost := losses[d.Name]
		if _, isAnonymous := model.Outer(d.Name); isLost && !isAnonymous {
			findings = append(findings, model.Finding{Kind: model.Skipped, Name: d.Name, Pos: d.Pos,
				Message: fmt.Sprintf("%s %s is skipped: %s; add the row %s to %s", kind, d.Name, l.reason, l.row, inNames)})
		}
		return isLost
	}
	api.Types = slices.DeleteFunc(api.Types, func(t model.Type) bool { return leavesOut("type", t.Decl) })
	api.Functions = slices.DeleteFunc(api.Functions, func(f model.Function) bool { return leavesOut("function", f.Decl) })
	api.Constants = slices.DeleteFunc(api.Constants, func(c model.Constant) bool { return leavesOut("constant", c.Decl) })
	api.Queries = slices.DeleteFunc(api.Queries, func(q model.Query) bool { return losses[q.Name] != loss{} || losses[q.Function] != loss{} })
	return api, findings
}

// loseUsers adds to losses every declaration that mentions a lost one.
func loseUsers(api *model.API, losses map[string]loss) {
	users := api.Users()
	for lost := slices.Sorted(maps.Keys(losses)); len(lost) > 0; lost = lost[1:] {
		for _, user := range users[lost[0]] {
			if _, isLost := losses[user]; !isLost {
				losses[user] = loss{"it uses " + lost[0] + ", which is skipped", losses[lost[0]].row}
				lost = append(lost, user)
			}
		}
	}
}
