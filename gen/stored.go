package gen

import (
	"cmp"
	"errors"
	"io/fs"
	"path/filepath"
	"strings"

	"github.com/clbind/clbind/gen/internal/headers/pin"
	"github.com/clbind/clbind/gen/internal/headers/source"
	"github.com/clbind/clbind/gen/internal/model"
	"github.com/clbind/clbind/gen/internal/model/manifest"
	"github.com/clbind/clbind/internal/textfile"
	"github.com/clbind/clbind/spec"
)

// storedManifest is a manifest with its pin.
type storedManifest struct {
	api        *model.API
	pin        pin.Pin
	stamp      pin.Stamp
	path       string
	isEmbedded bool
}

func (s storedManifest) version() version {
	return version{api: s.api, label: releaseLabel(s.pin, s.path), isManifest: true}
}

// releaseLabel names some headers by their release, or else by their place.
func releaseLabel(p pin.Pin, place string) string {
	if p.Release == "" || p.Release == pin.Unreleased {
		return place
	}
	return p.Release
}

// loadManifest reads the manifest at path. If there is none, it returns the embedded one.
func loadManifest(path string) (storedManifest, error) {
	if path != "" {
		if s, err := readManifest(path, textfile.Read); !errors.Is(err, fs.ErrNotExist) {
			return s, err
		}
	}
	own, err := loadBuiltIn()
	return own.embedded, err
}

func readEmbedded() (storedManifest, error) {
	const label = "(embedded) "
	s, err := readManifest(label+"opencl.api", func(path string) ([]byte, error) {
		return spec.Read(strings.TrimPrefix(path, label)), nil
	})
	s.isEmbedded = true
	return s, err
}

// readManifest reads a manifest, and its pin if it has one.
func readManifest(path string, read func(path string) ([]byte, error)) (storedManifest, error) {
	s := storedManifest{path: path}
	data, err := read(path)
	if err != nil {
		return s, err
	}
	if s.api, err = manifest.Parse(path, data); err != nil {
		return s, err
	}
	s.stamp = pin.ReadStamp(textfile.Decode(data))
	if data, err = read(pin.PathFor(path)); err == nil {
		s.pin, err = pin.Parse(pin.PathFor(path), data)
	} else if errors.Is(err, fs.ErrNotExist) {
		err = nil
	}
	s.pin.Release = cmp.Or(s.pin.Release, pin.Unreleased)
	return s, err
}

// unfinishedPath is the file that stands beside a manifest while an update
// moves its pin. Without it, a killed update could leave a pin that names
// another release than the manifest holds, and no run would know.
func unfinishedPath(manifest string) string {
	return filepath.Join(filepath.Dir(manifest), "."+filepath.Base(manifest)+source.UnfinishedName)
}
