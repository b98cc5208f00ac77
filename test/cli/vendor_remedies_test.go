package cli_test

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/clbind/clbind/internal/testuser"
)

// paste puts the rows in a run's findings that match a pattern into a table, and runs again with it.
func paste(sh testuser.Shell, table, pattern string) (findings string) {
	sh.T.Helper()
	var rows []string
	for _, match := range regexp.MustCompile("`("+pattern+")`").FindAllStringSubmatch(sh.Run(clbind, fromHeaders...).Stderr, -1) {
		rows = append(rows, match[1])
	}
	slices.Sort(rows)
	sh.Write("tables/"+table, strings.Join(slices.Compact(rows), "\n"))
	return sh.Run(clbind, append(slices.Clip(fromHeaders), "--tables", "tables", "--strict")...).Stderr
}

func TestPastedRowsBindLists(t *testing.T) {
	sh := withHeaders(t)
	sh.Write("CL/cl_acme.h", outputsHeader)
	paste(sh, "functions.tsv", `\w+ \w+ each|clPluralACME \w+ output|clBytesACME \w+ input`)
	testuser.Contains(t, "the package", sh.Tree("cl").Text(),
		"func CreateProgramACME(context Context, deviceList []Device) (_ Program, deviceSupport []int32, _ error)",
		"func StructsACME(device Device, numThings uint32) ([]ThingAcme, error)", "passResults[ThingAcme](c, max(int(numThings), 0))",
		"func PluralACME(context Context) (Device, error)",
		"func BytesACME(device Device, uuid *byte) error")
}

func TestPastedRowsEndKeptSignatures(t *testing.T) {
	sh := withFirstReleaseCopy(t)
	if findings := paste(sh, "functions.tsv", `\w+ \w+ (?:each|name=\w+)`); findings != "" {
		t.Error(findings)
	}
	testuser.Contains(t, "the package", sh.Tree("cl").Text(),
		"deviceSupport []int32", "func EnqueuePokeACME(queue CommandQueue, event *Event) error")
}

func TestRowsNameParametersByPlace(t *testing.T) {
	sh := withHeaders(t)
	sh.Write("CL/cl_acme.h", acmeStart+"cl_int clWaitACME(cl_command_queue, cl_uint, const cl_event *);\n")
	sh.Run(clbind, fromHeaders...).Says("`clWaitACME arg0 name=NAME`")
	sh.Write("tables/functions.tsv", "clWaitACME arg1 name=num_events\nclWaitACME arg2 name=events\n")
	sh.Run(clbind, append(slices.Clip(fromHeaders), "--tables", "tables")...)
	testuser.Contains(t, "the package", sh.Tree("cl").Text(), "func WaitACME(arg0 CommandQueue, events []Event) error")
}

func TestPastedRowsSettleClashes(t *testing.T) {
	sh := withHeaders(t)
	sh.Write("CL/cl_acme.h", clashingHeader)
	if findings := paste(sh, "names.tsv", `name \S+ \w+`); findings != "" {
		t.Error(findings)
	}
	testuser.Contains(t, "the package", sh.Tree("cl").Text(),
		"OTHER_DEVICE_NAME = 1\n", "Size OtherExtents", "OtherString uint32", "func PackACME(")
}
