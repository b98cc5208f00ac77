package needs

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"strings"

	"github.com/clbind/clbind/gen/internal/model"
	"github.com/clbind/clbind/internal/textfile"
)

// Device is what clquery printed of a device and its platform.
type Device struct {
	name, platform           string
	version, platformVersion model.Origin
	extensions               []string
	answers                  answers
}

// answers are by query. One that failed has no value.
type answers map[string]struct{ Value json.RawMessage }

// reply returns the zero value if there is no answer of that type.
func reply[T any](a answers, query string) (value T, ok bool) {
	err := json.Unmarshal(a[query].Value, &value)
	return value, err == nil
}

var versionReply = regexp.MustCompile(`^OpenCL (\d\.\d)\b`)

func (a answers) version(query string) model.Origin {
	text, _ := reply[string](a, query)
	if match := versionReply.FindStringSubmatch(text); match != nil {
		return model.Origin(match[1])
	}
	return ""
}

// ReadDevices reads a file that holds the output of clquery --json.
func ReadDevices(path string) ([]Device, error) {
	data, err := textfile.Read(path)
	if err != nil {
		return nil, err
	}
	devices, err := parseDevices(data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w; give the whole output of `clquery --json`", path, err)
	}
	return devices, nil
}

func parseDevices(data []byte) (devices []Device, _ error) {
	type object struct {
		Name    string
		Queries answers
		Devices []object
	}
	var file struct{ Platforms []object }
	if err := json.Unmarshal(data, &file); err != nil {
		return nil, fmt.Errorf("this is not clquery's JSON (%w)", err)
	}
	for _, platform := range file.Platforms {
		for _, device := range platform.Devices {
			all := answers{}
			maps.Copy(all, platform.Queries)
			maps.Copy(all, device.Queries)
			d := Device{name: device.Name, platform: platform.Name, answers: all}
			d.version, d.platformVersion = all.version("CL_DEVICE_VERSION"), all.version("CL_PLATFORM_VERSION")
			own, hasList := reply[string](all, "CL_DEVICE_EXTENSIONS")
			shared, _ := reply[string](all, "CL_PLATFORM_EXTENSIONS")
			if d.extensions = strings.Fields(own + " " + shared); d.version == "" || !hasList {
				return nil, fmt.Errorf("the device %q has no CL_DEVICE_VERSION or no CL_DEVICE_EXTENSIONS", d.name)
			}
			devices = append(devices, d)
		}
	}
	if len(devices) == 0 {
		return nil, errors.New("it lists no device")
	}
	return devices, nil
}
