package resolve

import (
	"cmp"
	"fmt"
	"strings"
	"testing"

	"github.com/clbind/clbind/gen/internal/headers/tables"
	"github.com/clbind/clbind/gen/internal/model"
)

const getInfo = "clGetDeviceInfo"

// headers returns a model with one info function, and the constants.
func headers(t *testing.T, constants ...model.Constant) *model.API {
	t.Helper()
	signature, err := model.ParseSignature("cl_int(cl_device_info param_name, size_t room, void* value, size_t* size)")
	if err != nil {
		t.Fatal(err)
	}
	api := &model.API{Constants: constants}
	api.Functions = []model.Function{{Decl: model.Decl{Name: getInfo, Origin: "1.0"}, Signature: signature}}
	for _, name := range []string{"cl_int", "cl_uint", "cl_device_info", "cl_mode"} {
		api.Types = append(api.Types, model.Type{
			Decl: model.Decl{Name: name, Origin: "1.0"}, Kind: model.Typedef, Underlying: model.CType{Base: "uint32_t"},
		})
	}
	return api
}

func constant(name string, value uint64, family string, origin model.Origin) model.Constant {
	return model.Constant{Decl: model.Decl{Name: name, Origin: origin}, Value: model.Uint(value), Family: family}
}

func row(name, ctype string) tables.QueryRow {
	return tables.QueryRow{Function: getInfo, Name: name, Type: ctype}
}

// outcome gives "NAME:family" for each constant, with "=type" after a query. Otherwise it gives the error.
func outcome(api *model.API, err error) string {
	if err != nil {
		return err.Error()
	}
	replies := map[string]string{}
	for _, q := range api.Queries {
		replies[q.Name] = "=" + cmp.Or(q.Type.String(), "untyped")
	}
	var words []string
	for _, c := range api.Constants {
		words = append(words, c.Name+":"+c.Family+replies[c.Name])
	}
	return strings.Join(words, " ")
}

func expect(t *testing.T, got, want string) {
	t.Helper()
	if got != want {
		t.Errorf("\n got %s\nwant %s", got, want)
	}
}

func TestHeadersFindQueriesAndFamilies(t *testing.T) {
	parsed := headers(t,
		constant("CL_DEVICE_A_ROW", 0x1000, "", "1.0"),
		constant("CL_DEVICE_B_COMMENT", 0x4000, "cl_device_info", "cl_acme"),
		constant("CL_DEVICE_C_BLOCK", 0x1001, "", "1.0"),
		constant("CL_DEVICE_D_LOOKALIKE", 0x4001, "", "cl_acme"),
		constant("CL_MODE_FAST", 1, "", "1.0"),
		constant("CL_WAS_A_MODE", 2, "cl_uint", "1.0"))
	previous := headers(t, constant("CL_WAS_A_MODE", 2, "cl_mode", "1.0"))
	corrections := &tables.Corrections{
		Queries:  []tables.QueryRow{row("CL_DEVICE_A_ROW", "char[]")},
		Families: tables.Families{{Constant: "CL_MODE_*", Family: "cl_mode"}},
	}
	api, err := Headers(parsed, previous, &model.API{}, corrections)
	expect(t, outcome(api, err), "CL_DEVICE_A_ROW:cl_device_info=char[] CL_DEVICE_B_COMMENT:cl_device_info=untyped "+
		"CL_DEVICE_C_BLOCK:cl_device_info=untyped CL_DEVICE_D_LOOKALIKE: CL_MODE_FAST:cl_mode CL_WAS_A_MODE:cl_mode")

	var undecided []string
	for _, f := range (User{}).Undecided(api, corrections) {
		undecided = append(undecided, f.Name)
	}
	expect(t, fmt.Sprint(undecided), "[CL_DEVICE_B_COMMENT CL_DEVICE_C_BLOCK CL_DEVICE_D_LOOKALIKE]")
}

func TestUserRows(t *testing.T) {
	api := headers(t, constant("CL_A", 0x4000, "cl_device_info", "cl_acme"))
	api.Queries = []model.Query{{Function: getInfo, Name: "CL_A"}}
	withValue := func(row tables.QueryRow, value model.Value) tables.QueryRow {
		row.Value = value
		return row
	}
	const unchanged = "CL_A:cl_device_info=untyped"
	for _, test := range []struct {
		row           tables.QueryRow
		want, fitting string // fitting is empty where it equals want
	}{
		{row: row("CL_A", "cl_uint"), want: "CL_A:cl_device_info=cl_uint"},
		{row: row("CL_A", tables.NoQuery), want: "CL_A:"},
		{row: row("CL_B", "cl_uint"), want: unchanged},
		{row: withValue(row("CL_B", "cl_uint"), "0x4001"), want: unchanged + " CL_B:cl_device_info=cl_uint"},
		{withValue(row("CL_B", "void"), "0x4001"), "CL_B: a reply cannot be void, which has no size", unchanged},
		{row("CL_A", "cl_mdoe"), "CL_A: the headers have no type cl_mdoe; did you mean cl_mode?", unchanged},
		{
			tables.QueryRow{Function: "clGetDevInfo", Name: "CL_A", Type: "cl_uint"},
			"clGetDevInfo is no info function; did you mean clGetDeviceInfo?", unchanged,
		},
	} {
		user := User{Types: []tables.QueryRow{test.row}}
		applied, _, err := user.Apply(api, &tables.Corrections{}, &tables.Binding{}, nil)
		expect(t, outcome(applied, err), test.want)
		expect(t, outcome(user.ApplyFitting(api, &tables.Corrections{})), cmp.Or(test.fitting, test.want))
	}
	expect(t, outcome(api, nil), unchanged)
}

func TestOnlyKhronosPromotesAnotherName(t *testing.T) {
	api := headers(t,
		constant("CL_CORE", 0x4000, "", "3.0"),
		constant("CL_OTHER_ACME", 0x4000, "", "cl_acme"),
		constant("CL_SIZE_EXT", 0x4000, "", "cl_ext_size"))
	previous := headers(t, constant("CL_SIZE_NV", 0x4000, "", "cl_nv_size"))
	previous.Queries = []model.Query{{Function: getInfo, Name: "CL_SIZE_NV", Type: model.CType{Base: "size_t"}}}
	for _, c := range api.Constants {
		api.Queries = append(api.Queries, model.Query{Function: getInfo, Name: c.Name})
	}
	promoted, _, err := Search{Previous: previous, Corrections: &tables.Corrections{}}.Promote(api)
	expect(t, outcome(promoted, err), "CL_CORE:=size_t CL_OTHER_ACME:=untyped CL_SIZE_EXT:=size_t")
}

func TestTheSpecificationCountsWhereItsRowsAgree(t *testing.T) {
	api := headers(t, constant("CL_A", 0x4000, "", "cl_acme"), constant("CL_B", 0x4001, "", "cl_acme"))
	api.Queries = []model.Query{{Function: getInfo, Name: "CL_A"}, {Function: getInfo, Name: "CL_B"}}
	specification := Specification{"CL_A": {{Type: "size_t"}, {Type: "size_t"}}, "CL_B": {{Type: "size_t"}, {Type: "cl_uint"}}}
	filled, _, findings, err := Search{Previous: &model.API{}, Corrections: &tables.Corrections{}}.Fill(api, specification)
	expect(t, outcome(filled, err), "CL_A:cl_device_info=size_t CL_B:cl_device_info=untyped")
	if len(findings) != 1 || findings[0].Name != "CL_B" {
		t.Errorf("the findings are %+v", findings)
	}
}

func TestOldHeadersTakeVersionsAndSlotsFromThePinnedRelease(t *testing.T) {
	old := headers(t, constant("CL_VERSION_1_2", 1, "", "1.2"), constant("CL_A", 2, "", "1.0"), constant("CL_B", 3, "", "1.0"))
	pinned := headers(t, constant("CL_A", 2, "", "1.1"), constant("CL_B", 3, "", "2.0"))
	pinned.Functions[0].Slot = 3
	dated := OldHeaders(old, pinned)
	expect(t, fmt.Sprintf("%s, %s, slot %d", dated.Constants[1].Origin, dated.Constants[2].Origin, dated.Functions[0].Slot),
		"OpenCL 1.1, OpenCL 1.2, slot 3")
}
