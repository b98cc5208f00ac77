package diff

import (
	"cmp"
	"slices"

	"github.com/clbind/clbind/gen/internal/model"
)

// difference is a fact that two declarations of one name spell differently.
type difference struct {
	what, old, new string
	meaning        model.Meaning
}

func differ[R model.Record](facts []model.Fact[R], was, now *R) (all []difference) {
	for i := 0; i < len(facts) && was != nil && now != nil; i++ {
		if from, to := facts[i].Spell(was), facts[i].Spell(now); from != to {
			all = append(all, difference{facts[i].Key, from, to, facts[i].Change})
		}
	}
	return all
}

// differences pairs queries and fields by place. Custom comparisons report those that came or went.
func differences(was, now *entry) []difference {
	all := slices.Concat(differ(model.ExtensionFacts, was.extension, now.extension), differ(model.ConstantFacts, was.constant, now.constant),
		differ(model.TypeFacts, was.typ, now.typ), differ(model.FunctionFacts, was.function, now.function))
	for i := range min(len(was.rows), len(now.rows)) {
		all = append(all, differ(model.QueryFacts, &was.rows[i], &now.rows[i])...)
	}
	for i := 0; was.typ != nil && now.typ != nil && i < min(len(was.typ.Fields), len(now.typ.Fields)); i++ {
		all = append(all, differ(model.FieldFacts, &was.typ.Fields[i], &now.typ.Fields[i])...)
	}
	return all
}

// otherFacts reports each difference that no custom comparison has looked at.
func (c *comparison) otherFacts(was, now *entry) {
	isLive := was.InHeaders() && now.InHeaders()
	hasHistory := c.ofManifests() && was.InHeaders() == now.InHeaders()
	// Custom comparisons look at a retired name only as far as programs are affected.
	isUnreported := hasHistory && !isLive && len(c.found[was.Name]) == 0
	for _, d := range differences(was, now) {
		if !isLive && !c.ofManifests() || d.meaning == model.Custom && !isUnreported || d.meaning == model.History && !hasHistory {
			continue
		}
		change := c.newChange(was, now, Changed)
		change.Old, change.New, change.Detail = d.old, d.new, became(d.what, d.old, d.new)
		// Old headers leave some facts out, so a first value does not change how a program acts.
		if d.meaning == model.Compile || d.meaning == model.Behavior && d.old != "" {
			change.Breaking, change.DefaultImpact = isLive, Impact(d.meaning)
		}
		c.merge(was, change)
	}
}

// merge adds a Changed finding to the name's earlier one. A harmless one joins any finding on the name.
func (c *comparison) merge(was *entry, change Change) {
	for _, i := range c.found[change.Name] {
		if earlier := &c.changes[i]; earlier.Change == Changed || change.DefaultImpact == ImpactNone {
			if earlier.Change == Changed {
				earlier.Detail = cmp.Or(earlier.Detail, earlier.Old+" -> "+earlier.New) // a detail is printed in their place
			}
			earlier.Detail, earlier.Breaking = joinNotes([]string{earlier.Detail, change.Detail}), earlier.Breaking || change.Breaking
			if change.DefaultImpact == ImpactBehavior {
				earlier.impactIfUsed = ImpactBehavior
			}
			if change.DefaultImpact.Unshielded() && earlier.DefaultImpact != ImpactCompile && was.InDefaultPackage() {
				earlier.DefaultImpact = change.DefaultImpact
			}
			return
		}
	}
	c.add(was, change)
}
