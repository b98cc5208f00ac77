// Package templates embeds the hand-written runtime of the generated package. It
// serves package gen. README.md has a map of the runtime.
package templates

import (
	"embed"
	"io/fs"
)

//go:embed internal/cl/*.go
var files embed.FS

// Files returns the runtime's Go files, with its tests and standin.go.
func Files() fs.FS {
	dir, err := fs.Sub(files, "internal/cl")
	if err != nil {
		panic(err)
	}
	return dir
}
