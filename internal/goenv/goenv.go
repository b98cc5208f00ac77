// Package goenv reads the settings of the go command.
package goenv

import (
	"encoding/json"
	"go/build"
	"os"
	"os/exec"
	"strings"
	"sync"
)

// Context says which files the go command builds. Unlike build.Default, it has the tags in GOFLAGS
// and what `go env -w` has stored. Where there is no go command, only the environment counts.
var Context = sync.OnceValue(func() build.Context {
	target := build.Default
	settings := map[string]string{"GOFLAGS": os.Getenv("GOFLAGS")}
	command := exec.Command("go", "env", "-json", "GOFLAGS", "GOOS", "GOARCH", "CGO_ENABLED")
	command.Env = append(os.Environ(), "GOTOOLCHAIN=local") // the settings are not worth a download
	if printed, err := command.Output(); err == nil && json.Unmarshal(printed, &settings) == nil {
		target.GOOS, target.GOARCH, target.CgoEnabled = settings["GOOS"], settings["GOARCH"], settings["CGO_ENABLED"] == "1"
	}
	for flag := range strings.FieldsSeq(settings["GOFLAGS"]) {
		if list, ok := strings.CutPrefix(strings.Trim(flag, `-"'`), "tags="); ok {
			target.BuildTags = strings.Split(list, ",")
		}
	}
	return target
})
