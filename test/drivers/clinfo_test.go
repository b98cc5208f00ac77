//go:build linux

package drivers

import (
	"fmt"
	"os/exec"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/clbind/clbind/generated/cl"
	"github.com/clbind/clbind/internal/testenv"
)

var clinfoLine = regexp.MustCompile(`(?m)^(?:\[\S+\])? +(CL_(?:PLATFORM|DEVICE|DRIVER|ICDL)_\w+) *(.*)$`)

func TestDeviceQueriesAgreeWithClinfo(t *testing.T) {
	clinfo := testenv.Tool(t, "clinfo")
	if !inChild(t, everyDriver) {
		return
	}
	platform, device := firstDevice()
	ask := map[string]func() (any, error){}
	for _, owner := range []cl.Owner{platform, device, cl.Loader{}} {
		for _, q := range cl.Queries() {
			if q.Owner.Reflect() == reflect.TypeOf(owner) {
				ask[q.Name] = func() (any, error) { return q.Get(owner) }
			}
		}
	}

	compared := map[string]bool{}
	for _, line := range clinfoLine.FindAllStringSubmatch(testenv.Run(t, exec.Command(clinfo, "--raw")).Stdout, -1) {
		name, printed := line[1], strings.TrimSpace(line[2])
		switch {
		case name == "CL_DEVICE_MAX_CLOCK_FREQUENCY": // can differ between two processes
		case ask[name] == nil && strings.Contains(name, "_COMMAND_BUFFER_"): // beta
		case ask[name] == nil:
			t.Errorf("the table lacks %s", name)
		default:
			value, err := ask[name]()
			if config, ok := value.(cl.DeviceFPConfig); ok && name != "CL_DEVICE_SINGLE_FP_CONFIG" {
				value = config &^ cl.FP_CORRECTLY_ROUNDED_DIVIDE_SQRT // clinfo shows it for single precision alone
			}
			if err != nil || !printsAs(value, printed) {
				t.Errorf("%s: Go has %v, %v; clinfo has %q", name, value, err, printed)
			}
			compared[name] = true
		}
	}
	t.Logf("compared %d queries with clinfo", len(compared))
	if least := map[testenv.Driver]int{testenv.PoCL: 110, testenv.Oclgrind: 75, testenv.Intel: 120}[driver]; len(compared) < least {
		t.Errorf("want at least %d", least)
	}
}

// printsAs reports whether text is one of clinfo's ways to print a value.
func printsAs(value any, text string) bool {
	v := reflect.ValueOf(value)
	switch value := value.(type) {
	case string:
		return strings.TrimSpace(value) == text
	case bool:
		return text == "CL_"+strings.ToUpper(strconv.FormatBool(value))
	case [8]byte, [16]byte:
		return fmt.Sprintf("%x", value) == strings.ReplaceAll(text, "-", "")
	case []uint:
		return fmt.Sprint(value) == "["+text+"]"
	case []cl.NameVersion:
		var entries []string
		for _, entry := range value {
			entries = append(entries, fmt.Sprintf("%v:%#x", entry.Name, uint32(entry.Version)))
		}
		return strings.Join(entries, " ") == text
	case []cl.DevicePartitionProperty:
		if slices.Equal(value, []cl.DevicePartitionProperty{0}) {
			return text == "CL_NONE"
		}
		return fmt.Sprint(value) == "["+strings.ReplaceAll(text, " | ", " ")+"]"
	}
	if !v.CanUint() {
		return false
	}
	if number, err := strconv.ParseUint(text, 0, 64); err == nil {
		return number == v.Uint()
	}
	if text == "" {
		return v.Uint() == 0
	}
	return slices.Equal(sortedNames(fmt.Sprint(value)), sortedNames(text))
}

func sortedNames(flags string) []string {
	return slices.Sorted(strings.SplitSeq(strings.ReplaceAll(flags, " ", ""), "|"))
}
