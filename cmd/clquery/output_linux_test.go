package main

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/clbind/clbind/generated/cl"
	"github.com/clbind/clbind/internal/testenv"
)

// mockDriver builds testdata/driver.c, and returns the flag that loads it.
func mockDriver(t *testing.T) string {
	t.Helper()
	library := filepath.Join(t.TempDir(), "libmock.so")
	testenv.Run(t, exec.Command("cc", "-shared", "-fPIC", "-o", library, "testdata/driver.c"))
	return "--library=" + library
}

func TestFaultyDriver(t *testing.T) {
	library := mockDriver(t)
	// Later headers give some queries a second name. These filters match none of those.
	filters := strings.Fields("platform_name device_name device_type vendor_id compute_units work_item_sizes " +
		"single_fp global_mem_size local_mem_type device_platform all_versions luid_khr 8bit_khr")
	for golden, args := range map[string][]string{
		"faulty.txt":  append([]string{library}, filters...),
		"faulty.json": append([]string{library, "--json"}, filters...),
	} {
		stdout, err := os.ReadFile(filepath.Join("testdata", golden))
		if err != nil {
			t.Fatal(err)
		}
		want := outcome{exitFailure, string(stdout),
			"clquery: cannot list the devices of platform 1: cl: clGetDeviceIDs: CL_OUT_OF_HOST_MEMORY (-6)\n"}
		if got := clquery(t, "PLATFORMS=3", args...); got != want {
			t.Errorf("%s: got %+v\nwant %+v", golden, got, want)
		}
	}
}

func TestFilters(t *testing.T) {
	library := mockDriver(t)
	shown := func(args ...string) []string {
		got := clquery(t, "PLATFORMS=1", append(args, library)...)
		if got.code != exitFine {
			t.Errorf("%q: %+v", args, got)
		}
		return strings.Fields(strings.Join(regexp.MustCompile(`(?m)^  CL_\w+`).FindAllString(got.stdout, -1), ""))
	}
	for args, want := range map[string]string{
		"Mem_Size":                 "CL_DEVICE_GLOBAL_MEM_SIZE",
		"*_name":                   "CL_PLATFORM_NAME CL_DEVICE_NAME",
		"device_?ame cl_device_n*": "CL_DEVICE_NAME",
		"vendor":                   "CL_DEVICE_VENDOR_ID",
		"device_vendor":            "CL_DEVICE_VENDOR_ID CL_DEVICE_VENDOR",
		"CL_DRIVER_VERSION":        "CL_DRIVER_VERSION",
		"driver_vers":              "",
		"driver_vers --all":        "CL_DRIVER_VERSION",
	} {
		if got := shown(strings.Fields(args)...); !slices.Equal(got, strings.Fields(want)) {
			t.Errorf("%s: got %v, want %s", args, got, want)
		}
	}
	if got, want := len(shown("-a")), len(cl.QueriesOf[cl.Platform]())+len(cl.QueriesOf[cl.Device]()); got != want {
		t.Errorf("-a shows %d queries, want %d", got, want)
	}
}

func TestNoPlatforms(t *testing.T) {
	const said = "clquery: there are no OpenCL platforms: the library loads, but finds no driver\n"
	library := mockDriver(t)
	if got, want := clquery(t, "PLATFORMS=0", library), (outcome{exitFine, "", said}); got != want {
		t.Errorf("got %+v, want %+v", got, want)
	}
	if got, want := clquery(t, "PLATFORMS=0", library, "--json"), (outcome{exitFine, "{\n  \"platforms\": []\n}\n", said}); got != want {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func TestAllShowsWhatAQueryNeeds(t *testing.T) {
	const want = "CL_INVALID_VALUE (-30): needs cl_nv_device_attribute_query, which the device lacks"
	for _, format := range []string{"--json=false", "--json"} {
		if got := clquery(t, testenv.PoCL.Env(t), "--all", format, "warp_size"); !strings.Contains(got.stdout, want) {
			t.Errorf("%s: got %+v, want %q", format, got, want)
		}
	}
}

func TestRealDrivers(t *testing.T) {
	for _, driver := range []testenv.Driver{testenv.PoCL, testenv.Oclgrind, testenv.Intel} {
		t.Run(string(driver), func(t *testing.T) {
			got := clquery(t, driver.Env(t), "--json")
			var document struct {
				Platforms []struct {
					Devices []struct {
						Name    string
						Queries map[string]struct{ Value any }
					}
				}
			}
			if err := json.Unmarshal([]byte(got.stdout), &document); err != nil || got.code != exitFine {
				t.Fatalf("%v: %+v", err, got)
			}
			device := document.Platforms[0].Devices[0]
			units, _ := device.Queries["CL_DEVICE_MAX_COMPUTE_UNITS"].Value.(float64)
			if len(device.Queries) < 100 || units < 1 || device.Queries["CL_DEVICE_NAME"].Value != device.Name {
				t.Errorf("want 100 answers, with compute units and the name:\n%s", got.stdout)
			}
		})
	}
}
