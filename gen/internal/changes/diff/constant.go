package diff

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/clbind/clbind/gen/internal/model"
)

// NoTypeYet is what a change says of a query that lacks a type.
const NoTypeYet = "no type yet"

const noFamily = "no family"

func isVersionMacro(name string) bool { return strings.HasSuffix(name, "_EXTENSION_VERSION") }

// DescribesExtension reports whether a macro gives an extension's name or version. An equal value shows no rename there.
func DescribesExtension(name string) bool {
	return isVersionMacro(name) || strings.HasSuffix(name, "_EXTENSION_NAME")
}

// constants compares value, query types and family. The first of these that
// differs is the finding's old and new value.
func (c *comparison) constants(was, now *entry) delta {
	d := c.queries(was.rows, now.rows)
	from, to := was.constant, now.constant
	// A kept family hides the header's own, and an update keeps a family whose typedef is gone.
	isRetired := c.before.types[from.Family] != nil && !c.after.has(from.Family) && !c.withdrawn[from.Family]
	isHidden := to.FamilyKept || from.FamilyKept && isRetired
	if from.Family != to.Family && (!isHidden || c.ofManifests()) {
		if !d.differs {
			d.old, d.new = cmp.Or(from.Family, noFamily), cmp.Or(to.Family, noFamily)
		}
		d.note(became("family", from.Family, to.Family))
	}
	if from.Value == to.Value && from.Value32 == to.Value32 {
		return d
	}
	d.differs, d.old, d.new = true, "", ""
	if isVersionMacro(now.Name) {
		d.note(became("version", versionText(from.Value), versionText(to.Value)))
		return d
	}
	d.breaking, d.behavior = true, true
	if len(d.notes) > 0 {
		d.notes = slices.Insert(d.notes, 0, became("value", was.definition(), now.definition()))
	}
	return d
}

// versionText undoes CL_MAKE_VERSION.
func versionText(v model.Value) string {
	n, ok := v.Uint()
	if !ok || n > math.MaxUint32 {
		return string(v)
	}
	return fmt.Sprintf("%d.%d.%d", n>>22, n>>12&0x3FF, n&0xFFF)
}

func (c *comparison) queries(was, now []model.Query) delta {
	var d delta
	unmatched := make(map[string]model.Query, len(was))
	for _, q := range was {
		unmatched[q.Function] = q
	}
	firstTypes := 0
	for _, to := range now {
		from, known := unmatched[to.Function]
		delete(unmatched, to.Function)
		what := "type"
		if len(now) > 1 {
			what = "type for " + to.Function
		}
		switch {
		case !known:
			d.note("now a " + c.queryNote(to))
		case replyText(from) == replyText(to) || to.Untyped() && c.keepsType(from):
			if base := from.Type.Base; c.before.has(base) && !c.after.has(base) && c.after.has(from.Name) {
				d.note("keeps its " + what + " " + replyText(from) + ", which the new headers lack")
			}
		case from.Untyped():
			firstTypes++
			d.note("first " + what + ": " + replyText(to))
		default:
			d.noteIf(!c.interchangeable(from.Type, to.Type) || !c.interchangeable(from.Input, to.Input) || from.Raw != to.Raw,
				became(what, replyText(from), replyText(to)))
		}
	}
	for _, from := range was {
		// The loss of the function itself has a finding of its own.
		if _, lost := unmatched[from.Function]; lost && c.after.has(from.Function) {
			d.breaks("no longer a query of " + from.Function)
		}
	}
	if d.differs {
		d.old, d.new = rowsText(was), rowsText(now)
		d.unstable = firstTypes == len(d.notes)
	}
	return d
}

// keepsType reports whether an update gives a query its type back where the new headers leave it none.
func (c *comparison) keepsType(q model.Query) bool {
	base := q.Type.Base
	isNoTypeNow := c.withdrawn[base] || c.after.has(base) && c.after.types[base] == nil
	return !c.after.IsManifest && c.before.byName[q.Name].InDefaultPackage() && !isNoTypeNow
}

func replyText(q model.Query) string {
	reply := q.Type.String()
	if q.Raw {
		reply = "raw bytes"
	} else if q.Untyped() {
		reply = NoTypeYet
	}
	if !q.Input.IsZero() {
		reply += " given " + q.Input.String()
	}
	return reply
}

func rowsText(rows []model.Query) string {
	switch len(rows) {
	case 0:
		return "no query"
	case 1:
		return replyText(rows[0])
	}
	var replies []string
	for _, q := range rows {
		replies = append(replies, replyText(q)+" from "+q.Function)
	}
	return strings.Join(replies, ", ")
}

func (c *comparison) queryNote(q model.Query) string {
	reply := replyText(q)
	if c.after.Package != nil {
		if row, isQuery := c.after.userQueries[[2]string{q.Function, q.Name}]; !isQuery {
			reply = "not a query by your rows"
		} else if own := replyText(row); own != reply {
			reply = own + " by your rows"
		}
	}
	return "query of " + q.Function + ": " + reply
}
