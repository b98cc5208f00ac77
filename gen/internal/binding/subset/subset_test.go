package subset

import (
	"strings"
	"testing"

	"github.com/clbind/clbind/gen/internal/model"
)

func example() *model.API {
	constant := func(d model.Decl, family string) model.Constant {
		return model.Constant{Decl: d, Value: "0x1", Family: family}
	}
	typedef := func(name string, origin model.Origin, underlying string) model.Type {
		return model.Type{
			Decl: model.Decl{Name: name, Origin: origin}, Kind: model.Typedef, Underlying: model.CType{Base: underlying},
		}
	}
	return &model.API{
		Constants: []model.Constant{
			constant(model.Decl{Name: "OLD", Origin: "1.0"}, ""),
			constant(model.Decl{Name: "NEW", Origin: "2.0"}, ""),
			constant(model.Decl{Name: "MOVED", Origin: "2.0", Formerly: model.Places{{Version: "1.0"}}}, ""),
			constant(model.Decl{Name: "KHR", Origin: "cl_khr_a"}, "late"),
			constant(model.Decl{Name: "NEEDY", Origin: "cl_khr_a", Needs: "2.0"}, ""),
			constant(model.Decl{Name: "BETA", Origin: "cl_ext_b", Beta: true}, ""),
		},
		Types: []model.Type{
			typedef("late", "2.0", "foreign"), typedef("foreign", model.External, "int"), typedef("unused", model.External, "int"),
		},
		Functions: []model.Function{{Decl: model.Decl{Name: "info", Origin: "1.0"}}},
		Queries:   []model.Query{{Function: "info", Name: "OLD"}, {Function: "info", Name: "NEW"}},
	}
}

// summary lists a model's names, with "(retired)" after a retired one and "?" before a query.
func summary(api *model.API, err error) string {
	if err != nil {
		return err.Error()
	}
	var names []string
	for _, e := range api.Entries() {
		if e.Retired {
			e.Name += "(retired)"
		}
		names = append(names, e.Name)
	}
	for _, q := range api.Queries {
		names = append(names, "?"+q.Name)
	}
	return strings.Join(names, " ")
}

func TestSelect(t *testing.T) {
	for _, test := range []struct {
		choice Choice
		want   string
	}{
		{Choice{}, "OLD NEW MOVED KHR NEEDY late foreign info ?OLD ?NEW"},
		{Choice{Beta: true}, "OLD NEW MOVED KHR NEEDY BETA late foreign info ?OLD ?NEW"},
		{Choice{OpenCL: "1.0"}, "OLD MOVED(retired) KHR late foreign info ?OLD"},
		{Choice{OpenCL: "1.0", Extensions: []string{"none"}}, "OLD MOVED(retired) info ?OLD"},
		{Choice{Extensions: []string{"cl_ext_*"}, Beta: true}, "OLD NEW MOVED BETA late foreign info ?OLD ?NEW"},
		{Choice{OpenCL: "1.5"}, `the headers know no OpenCL version "1.5"; they know 1.0, 2.0`},
		{Choice{Extensions: []string{"cl_khr_aa"}}, `no extension matches "cl_khr_aa"; did you mean cl_khr_a?`},
		{Choice{Extensions: []string{"cl_ext_b"}}, `"cl_ext_b" matches only beta extensions; add --beta`},
		{Choice{Extensions: []string{"["}}, `extension pattern "[": syntax error in pattern`},
	} {
		if got := summary(Select(example(), test.choice)); got != test.want {
			t.Errorf("%+v:\n got %s\nwant %s", test.choice, got, test.want)
		}
	}
}

func TestAChoiceMayFitOnlyOneOfTwoReleases(t *testing.T) {
	choice := Choice{OpenCL: "3.0", Extensions: []string{"cl_khr_new"}}
	newer := &model.API{Constants: []model.Constant{
		{Decl: model.Decl{Name: "A", Origin: "3.0"}}, {Decl: model.Decl{Name: "B", Origin: "cl_khr_new"}},
	}}
	if alone, both := choice.Check(example()), choice.Check(example(), newer); alone == nil || both != nil {
		t.Errorf("the older release alone gives %v, and both give %v", alone, both)
	}
	if got, want := summary(SelectKnown(example(), choice)), "OLD NEW MOVED late foreign info ?OLD ?NEW"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
