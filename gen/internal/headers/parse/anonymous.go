package parse

import (
	"reflect"
	"slices"

	"modernc.org/cc/v4"

	"github.com/clbind/clbind/gen/internal/model"
)

// withAnonymousStructs returns the types with a type of its own for each
// anonymous struct, in the records whose flat list of members would be laid
// out wrongly on some target. The other records stay flat, as stored manifests
// have them. The types must be in the order of their definitions.
func withAnonymousStructs(flat []model.Type, compiled map[string]cc.Type) []model.Type {
	all := slices.Clone(flat)
	types := model.Index(all)
	layouts := model.LayoutsOf(types)
	var anonymous []model.Type
	for i, t := range all {
		names, _ := members(compiled[t.Name], 0)
		isNamed := func(f model.Field, name string) bool { return f.Name == name }
		if t.Kind != model.Struct || !slices.EqualFunc(t.Fields, names, isNamed) {
			continue
		}
		n := nesting{outer: t.Decl, rest: t.Fields}
		nested := n.fields(compiled[t.Name])
		for j := range n.structs {
			types[n.structs[j].Name] = &n.structs[j]
		}
		differs := func(l *model.Layouts) bool { return !reflect.DeepEqual(l.OfMembers(nested), l.OfMembers(t.Fields)) }
		if slices.ContainsFunc(layouts[:], differs) {
			all[i].Fields, anonymous = nested, append(anonymous, n.structs...)
		}
	}
	return append(all, anonymous...)
}

// nesting puts a record's flat list of members back into its anonymous structs.
type nesting struct {
	outer   model.Decl
	rest    []model.Field // the members that have no place yet
	structs []model.Type
}

// fields returns the fields of a struct or union. An anonymous union needs no
// type, because Overlaps describes it in full.
func (n *nesting) fields(record cc.Type) []model.Field {
	var fields []model.Field
	for _, f := range compiledFields(record) {
		var group []model.Field
		if f.Name() != "" {
			group, n.rest = []model.Field{n.rest[0]}, n.rest[1:]
		} else if group = n.fields(f.Type()); len(group) == 0 {
			continue
		} else if f.Type().Kind() == cc.Struct {
			anonymous, holder := model.NewAnonymous(n.outer, len(n.structs)+1, group)
			group, n.structs = []model.Field{holder}, append(n.structs, anonymous)
		}
		group[0].Overlaps = len(fields) > 0 && record.Kind() == cc.Union
		fields = append(fields, group...)
	}
	return fields
}
