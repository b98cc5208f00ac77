package gen

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/clbind/clbind/gen/internal/changes/diff"
	"github.com/clbind/clbind/gen/internal/model"
	"github.com/clbind/clbind/gen/internal/model/manifest"
)

// everyRecord has each kind of record, in the headers, beta and retired.
const everyRecord = `clbind-manifest 3
extension cl_x header=x.h origin=cl_x formerly=1.0+cl_gone
extension cl_gone header=x.h origin=cl_gone retired
constant A value=0x1 family=cl_int header=x.h origin=cl_x
constant BETA value=0x2 origin=cl_x beta
constant GONE value=0x3 origin=cl_x retired
constant KEPT value=0x4 family=cl_int family-kept origin=cl_x
constant Q value=0x5 origin=cl_x formerly=1.2,1.0+cl_gone
constant R value=0x6 origin=cl_x
constant S value=0x7 origin=cl_x retired
query Q function=clGetA type=int*[] input=size_t
query R function=clGetA untyped
query S function=clGetA type=int
type cl_int kind=typedef is=int origin=1.0
type cl_t kind=typedef is=int[2] origin=1.0
type cl_h kind=handle origin=1.1 formerly=1.0+cl_gone
type cl_s kind=struct origin=1.0
field cl_s index=0 name=a type=int
field cl_s index=1 name=b type=int
type cl_old kind=struct origin=1.0 retired
field cl_old index=0 name=a type=int
function clGetA signature="cl_int(int param_name, size_t, void*, size_t*)" origin=1.0
function clGetB signature="cl_int(int param_name, size_t, void*, size_t*)" origin=1.0
function clF signature="int(void(*)(int x) f)" bound-as="int(int a)" slot=47 origin=1.1 formerly=1.0+cl_gone
function clGone signature="int(int a)" slot=48 origin=1.0 retired
exception A go=A old=0x0 new=0x1
`

// parseWithoutPos reads a manifest and clears Pos, the one field that is neither stored nor compared.
func parseWithoutPos(data []byte) (*model.API, error) {
	api, err := manifest.Parse("m", data)
	if err != nil {
		return nil, err
	}
	for lists, i := reflect.ValueOf(*api), 0; i < lists.NumField(); i++ {
		for _, record := range lists.Field(i).Seq2() {
			if pos := record.FieldByName("Pos"); pos.IsValid() {
				pos.SetZero()
			}
		}
	}
	return api, nil
}

// site is one value in a model, with a path such as ".Functions.Decl.Needs".
type site struct {
	path  string
	value reflect.Value
}

func sitesIn(path string, v reflect.Value) (sites []site) {
	switch v.Kind() {
	case reflect.Pointer:
		return sitesIn(path, v.Elem())
	case reflect.Slice:
		for i := range v.Len() {
			sites = append(sites, sitesIn(path, v.Index(i))...)
		}
	case reflect.Struct:
		for i := range v.NumField() {
			name := v.Type().Field(i).Name
			// A function pointer has no other fields, and only a pointer can be const.
			t, isCType := v.Interface().(model.CType)
			if name == "Pos" || isCType && (t.Func != nil && name != "Func" || t.Pointers == 0 && name == "Const") {
				continue
			}
			sites = append(append(sites, site{path + "." + name, v.Field(i)}), sitesIn(path+"."+name, v.Field(i))...)
		}
	}
	return sites
}

// otherValues gives values to try at a site. Those that make the model invalid are passed over.
func otherValues(t *testing.T, s site) []any {
	switch v := s.value; v.Kind() {
	case reflect.Bool:
		return []any{!v.Bool()}
	case reflect.Int:
		return []any{v.Int() + 1}
	case reflect.String:
		if v.Type() == reflect.TypeFor[model.Value]() {
			return []any{"0x9"}
		}
		return []any{"", "other", "2.0", "float", "cl_int", "opaque", "clGetB", "A"}
	case reflect.Pointer, reflect.Slice:
		return []any{reflect.Zero(v.Type()).Interface()}
	case reflect.Struct:
		return nil // its fields are sites of their own
	default:
		t.Fatalf("%s: the test cannot change a %s yet", s.path, v.Kind())
		return nil
	}
}

// isValidChange reports whether after is another valid model, and if so checks the manifest and the diff.
func isValidChange(t *testing.T, edit string, before, after *model.API) bool {
	if after.Sort(); reflect.DeepEqual(before, after) || after.Validate() != nil {
		return false
	}
	written := manifest.Format(after)
	stored, err := parseWithoutPos(written)
	switch {
	case err != nil:
		return false
	case !reflect.DeepEqual(stored, after):
		t.Errorf("%s: the manifest does not keep it; give the field a fact tag", edit)
	case len(diff.Compare(diff.Snapshot{API: before, IsManifest: true}, diff.Snapshot{API: after, IsManifest: true})) == 0:
		old := strings.Split(string(manifest.Format(before)), "\n")
		lines := slices.DeleteFunc(strings.Split(string(written), "\n"), func(line string) bool { return slices.Contains(old, line) })
		t.Errorf("%s: the diff does not report %q", edit, lines)
	}
	return true
}

func TestEveryFieldIsStoredAndCompared(t *testing.T) {
	before, err := parseWithoutPos([]byte(everyRecord))
	if err != nil {
		t.Fatal(err)
	}
	edited, _ := parseWithoutPos([]byte(everyRecord))
	sites, isTried := sitesIn("", reflect.ValueOf(edited)), map[string]bool{}
	for _, s := range sites {
		original := reflect.ValueOf(s.value.Interface())
		for _, other := range otherValues(t, s) {
			s.value.Set(reflect.ValueOf(other).Convert(s.value.Type()))
			if isValidChange(t, fmt.Sprintf("%s = %v", s.path, other), before, edited.Clone()) {
				isTried[s.path] = true
			}
		}
		s.value.Set(original)
	}
	// A struct or a list is tried through its parts, and a function pointer's signature as a function's.
	for _, s := range sites {
		hasParts := s.value.Kind() == reflect.Struct || slices.ContainsFunc(sites, func(part site) bool { return strings.HasPrefix(part.path, s.path+".") })
		if !isTried[s.path] && !hasParts && !strings.Contains(s.path+".", ".Func.") {
			isTried[s.path] = true
			t.Errorf("%s: no change of it gave a valid manifest; add to everyRecord or otherValues", s.path)
		}
	}
}

func TestWhatAChangedFactMeans(t *testing.T) {
	const f = `function clF signature=int() origin=1.0 `
	for _, test := range []struct {
		before, after string
		impact        diff.Impact
		detail        string
	}{
		{f + "slot=47", f + "slot=4700", diff.ImpactBehavior, "slot: 47 -> 4700"},
		{f + "slot=47 beta", f + "slot=48 beta", diff.ImpactNone, "slot: 47 -> 48"},
		{f, f + "slot=47", diff.ImpactNone, "slot: none -> 47"},
		{f + "needs=1.2", f + "needs=2.0", diff.ImpactNone, "needs: 1.2 -> 2.0"},
		{f + "needs=1.2 slot=1", f + "slot=2", diff.ImpactBehavior, "slot: 1 -> 2; needs: 1.2 -> none"},
		{f + "needs=1.2", f + "header=cl.h", diff.ImpactNone, "needs: 1.2 -> none"},
		{"constant A value=NaN origin=1.0", "constant A value=NaN single origin=1.0", diff.ImpactCompile, "single: none -> yes"},
	} {
		var sides [2]diff.Snapshot
		for i, facts := range []string{test.before, test.after} {
			var err error
			if sides[i].API, err = manifest.Parse("m", []byte("clbind-manifest 1\n"+facts)); err != nil {
				t.Fatal(err)
			}
		}
		if got := diff.Compare(sides[0], sides[1]); len(got) != 1 || got[0].DefaultImpact != test.impact || got[0].Detail != test.detail {
			t.Errorf("%s to %s: got %+v", test.before, test.after, got)
		}
	}
}
