package carry

import (
	"reflect"
	"testing"

	"github.com/clbind/clbind/gen/internal/changes/diff"
	"github.com/clbind/clbind/gen/internal/model"
)

func decl(name string) model.Decl { return model.Decl{Name: name, Origin: "cl_x"} }

func named(name string) model.CType { return model.CType{Base: name} }

func typedef(name, underlying string) model.Type {
	return model.Type{Decl: decl(name), Kind: model.Typedef, Underlying: named(underlying)}
}

func constant(name string, value uint64, family string) model.Constant {
	return model.Constant{Decl: decl(name), Value: model.Uint(value), Family: family}
}

func function(name, param string) model.Function {
	return model.Function{Decl: decl(name), Signature: model.Signature{
		Result: named("int"), Params: []model.Param{{Name: "a", Type: named(param)}},
	}}
}

func infoFunction(name string) model.Function {
	return model.Function{Decl: decl(name), Signature: model.Signature{Result: named("cl_int"), Params: []model.Param{
		{Name: "param_name", Type: named("int")}, {Type: named("size_t")},
		{Type: model.CType{Base: "void", Pointers: 1}}, {Type: model.CType{Base: "size_t", Pointers: 1}},
	}}}
}

func constants(list ...model.Constant) *model.API {
	return &model.API{Types: []model.Type{typedef("state", "int")}, Constants: list}
}

func compare(before, after *model.API) []diff.Change {
	return diff.Compare(diff.Snapshot{API: before}, diff.Snapshot{API: after})
}

// update carries a manifest through each of the later releases.
func update(t *testing.T, manifest *model.API, releases ...*model.API) *model.API {
	t.Helper()
	for _, release := range releases {
		manifest = Forward(manifest, release, compare(manifest, release))
		if err := manifest.Validate(); err != nil {
			t.Fatal(err)
		}
	}
	return manifest
}

func equal[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Errorf("%s: got %+v, want %+v", what, got, want)
	}
}

func TestReplacements(t *testing.T) {
	a, b, c := constant("a", 1, "state"), constant("b", 1, "state"), constant("c", 1, "state")
	elsewhere, beta := c, a
	elsewhere.Origin, beta.Beta = "cl_y", true
	for name, test := range map[string]struct {
		releases []*model.API
		want     model.Decl
	}{
		"renamed":      {[]*model.API{constants(b)}, model.Decl{Retired: true, Replacement: "b"}},
		"chain":        {[]*model.API{constants(b), constants(c)}, model.Decl{Retired: true, Replacement: "c"}},
		"dangling":     {[]*model.API{constants(b), constants()}, model.Decl{Retired: true}},
		"reused":       {[]*model.API{constants(elsewhere)}, model.Decl{Retired: true}},
		"back":         {[]*model.API{constants(b), constants(a)}, model.Decl{}},
		"beta":         {[]*model.API{constants(beta)}, model.Decl{Retired: true, Beta: true}},
		"beta, lost":   {[]*model.API{constants(beta), constants()}, model.Decl{Retired: true}},
		"back as beta": {[]*model.API{constants(b), constants(beta)}, model.Decl{Retired: true, Beta: true}},
	} {
		test.want.Name, test.want.Origin = "a", "cl_x"
		equal(t, name, update(t, constants(a), test.releases...).Constants[0].Decl, test.want)
	}
	equal(t, "beta-only constants left", len(update(t, constants(beta), constants()).Constants), 0)
}

func TestFamilies(t *testing.T) {
	release := func(family, underlying string) *model.API {
		return &model.API{Types: []model.Type{typedef(family, underlying)}, Constants: []model.Constant{constant("a", 1, family)}}
	}
	aliased := update(t, release("p", "int"), release("q", "int"), release("r", "int"))
	equal(t, "aliases", [2]string{aliased.Types[0].Alias, aliased.Types[1].Alias}, [2]string{"r", "r"})
	equal(t, "constant of an aliased family", aliased.Constants[0], constant("a", 1, "r"))

	back := update(t, release("p", "int"), release("q", "int"), release("p", "int"))
	equal(t, "aliases after a rename back", [2]string{back.Types[0].Alias, back.Types[1].Alias}, [2]string{"", "p"})

	widened := update(t, release("p", "int"), release("q", "int"), release("q", "int64_t"))
	equal(t, "alias of a type that changed", widened.Types[0].Alias, "")

	want := constant("a", 1, "p")
	want.FamilyKept = true
	equal(t, "constant of a lost family", update(t, release("p", "int"), release("q", "short"), release("r", "char")).Constants[0], want)

	familyBack := release("q", "short")
	familyBack.Types = append(familyBack.Types, typedef("p", "int"))
	// Resolve keeps a family that the headers have, so one that it has dropped must stay dropped.
	equal(t, "constant whose kept family is back", update(t, release("p", "int"), release("q", "short"), familyBack).Constants[0], familyBack.Constants[0])
}

func TestBetaTypeThatARetiredNameNeeds(t *testing.T) {
	after := &model.API{
		Types:     []model.Type{typedef("inner", "int"), typedef("outer", "inner"), typedef("unused", "int")},
		Functions: []model.Function{function("f", "outer")},
	}
	after.Functions[0].Beta = true
	for i := range after.Types {
		after.Types[i].Beta = true
	}
	for _, typ := range update(t, &model.API{Functions: []model.Function{function("f", "int")}}, after).Types {
		equal(t, typ.Name+" in the default package", typ.InDefaultPackage(), typ.Name != "unused")
	}
}

func TestQueries(t *testing.T) {
	row := func(function, name string) model.Query {
		return model.Query{Function: function, Name: name, Type: named("cl_int")}
	}
	before := &model.API{
		Types:     []model.Type{typedef("cl_int", "int")},
		Constants: []model.Constant{constant("lost", 1, ""), constant("stays", 2, "")},
		Functions: []model.Function{infoFunction("getLost"), infoFunction("getStays")},
		Queries:   []model.Query{row("getStays", "lost"), row("getLost", "stays"), row("getStays", "stays")},
	}
	after := &model.API{Types: before.Types, Constants: before.Constants[1:], Functions: before.Functions[1:]}
	if got := update(t, before, after, after).Queries; !reflect.DeepEqual(got, before.Queries[:2]) {
		t.Errorf("got %+v, want the rows of the lost constant and the lost function", got)
	}
}

func TestExceptions(t *testing.T) {
	one, two := constants(constant("a", 1, ""), constant("b", 5, "")), constants(constant("a", 2, ""))
	want := []model.Exception{{Name: "a", Old: "0x1", New: "0x2"}, {Name: "a", Old: "0x2", New: "0x1"}}
	if got := update(t, one, two, one, two).Exceptions; !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func TestWhatCannotBeWrittenIsDropped(t *testing.T) {
	holder := model.Type{Decl: decl("holder"), Kind: model.Struct, Fields: []model.Field{{Name: "a", Type: named("t")}}}
	before := &model.API{
		Types:     []model.Type{typedef("t", "int"), holder, typedef("user", "holder")},
		Constants: []model.Constant{constant("a", 1, "t")},
		Functions: []model.Function{function("f", "user")},
	}
	got := update(t, before, &model.API{Types: []model.Type{{Decl: decl("t"), Kind: model.Opaque}}})
	equal(t, "types and functions", [2]int{len(got.Types), len(got.Functions)}, [2]int{1, 0})
	equal(t, "family", got.Constants[0].Family, "")

	got = update(t, before, &model.API{Constants: []model.Constant{constant("t", 1, "")}})
	equal(t, "types and functions", [2]int{len(got.Types), len(got.Functions)}, [2]int{0, 0})
}
