package tables

import (
	"strings"
	"testing"
)

func checkFirstLines[R comparable, P sourced[R]](t *testing.T, f format[R, P], header, row string, misspelt, titles []string) {
	t.Helper()
	for _, line := range misspelt {
		if err := faultOf(f, "# ours\n"+line+"\n"+row); err == nil || !strings.HasPrefix(err.Error(), "t:2: ") {
			t.Errorf("%s: %q gives %v", f.file, line, err)
		}
	}
	for _, line := range []string{"DeviceInfo and KernelInfo queries", "Extra DeviceInfo, short list", "acme_sdk device_info queries"} {
		if rows, err := f.parse("t", []byte(line+"\n"+header+"\n"+row)); err != nil || len(rows) != 1 {
			t.Errorf("%s: %q above a header row gives %d rows, %v", f.file, line, len(rows), err)
		}
	}
	for _, table := range []string{row, header + "\n" + row} {
		for _, line := range append(titles, "Tables", "Exported from the ACME_SDK guide", "names of our own things",
			"Name of this table: ours", "GeForce and Quadro cards only", "Made by gen_tables from acme_sdk", "some things from ACME") {
			if rows, err := f.parse("t", []byte(line+"\n"+table)); err != nil || len(rows) != 1 {
				t.Errorf("%s: %q above %q gives %d rows, %v", f.file, line, table, len(rows), err)
			}
		}
	}
}

func TestAMisspeltFirstRowIsNoTitle(t *testing.T) {
	checkFirstLines(t, queriesFormat, "function param type", "clGetDeviceInfo CL_A cl_uint", []string{
		"GetDeviceInfo DEVICE_BUS_NV 0x4008 uint", "ckGetDeviceInfo,CK_DEVICE_BUS,,size_t", "getdeviceinfo\tbus\tchar[]",
		"lcGetDeviceInfo LC_DEVICE_BUS", "Device BUS_ID 0x4008 uint",
	}, []string{"Device info", "acme_sdk queries", "function_name,query_name,return_type", "Exported;2024-01-31;by ACME"})
	checkFirstLines(t, familiesFormat, "constant family", "CL_A cl_a", []string{
		"COMMAND_POKE command_type our own", "CK_* eror why", "POKE_ACME command_type*",
	}, []string{"Families of error-prone constants", "Vendor constants", "our families"})
	checkFirstLines(t, functionsFormat, "function parameter fact", "clF p bytes", []string{
		"acmeRead p byts", "acmeRead p byts the data", "acme_read p ned=f(a) why", "acmeRead nme=p", "Poke data_ptr ouput note",
	}, []string{"Functions that wait for ACME"})
	checkFirstLines(t, namesFormat, "kind C Go", "word rpm RPM", []string{
		"vendr acme ACME", "wrod gpu GPU our own", "vendr acme", "nmae,acmeRead,Read,note",
	}, []string{"Vendor names", "words and their Go spelling"})
}
