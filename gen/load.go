package gen

import (
	"cmp"
	"errors"
	"io/fs"
	"strings"
	"sync"

	"github.com/clbind/clbind/gen/internal/binding/bind"
	"github.com/clbind/clbind/gen/internal/binding/goruntime"
	"github.com/clbind/clbind/gen/internal/headers/parse"
	"github.com/clbind/clbind/gen/internal/headers/pin"
	"github.com/clbind/clbind/gen/internal/headers/resolve"
	"github.com/clbind/clbind/gen/internal/headers/tables"
	"github.com/clbind/clbind/gen/internal/model"
	"github.com/clbind/clbind/gen/internal/model/manifest"
	"github.com/clbind/clbind/internal/textfile"
	"github.com/clbind/clbind/spec"
)

// builtIn is the tables and the runtime that are embedded in clbind.
type builtIn struct {
	bind.Basis
	corrections *tables.Corrections
}

// loadBuiltIn reads them, once.
var loadBuiltIn = sync.OnceValues(func() (builtIn, error) {
	corrections, correctionsErr := tables.LoadCorrections()
	rows, rowsErr := tables.LoadBinding()
	runtime, runtimeErr := goruntime.Load()
	docs, docsErr := tables.LoadDocs()
	return builtIn{bind.Basis{Tables: rows, Docs: docs, Runtime: runtime}, corrections}, cmp.Or(correctionsErr, rowsErr, runtimeErr, docsErr)
})

// stored is a manifest with its pin.
type stored struct {
	api    *model.API
	pin    pin.Pin
	stamp  pin.Stamp
	path   string
	exists bool // it is not the embedded one
}

func (s stored) label() string { return releaseLabel(s.pin, s.path) }

func releaseLabel(p pin.Pin, place string) string {
	if p.Release == "" || p.Release == pin.Unreleased {
		return place
	}
	return p.Release
}

// loadStored reads the manifest at path, or else the embedded one.
func loadStored(path string) (stored, error) {
	if path != "" {
		if s, err := readStored(path, textfile.Read); !errors.Is(err, fs.ErrNotExist) {
			return s, err
		}
	}
	return loadEmbedded()
}

// loadEmbedded reads the manifest in spec/, once. Runs share it, as no stage changes the model that it is given.
var loadEmbedded = sync.OnceValues(func() (stored, error) {
	const label = "(embedded) "
	s, err := readStored(label+"opencl.api", func(path string) ([]byte, error) { return spec.Read(strings.TrimPrefix(path, label)), nil })
	s.exists = false
	return s, err
})

// readStored reads a manifest, and its pin if it has one.
func readStored(path string, read func(path string) ([]byte, error)) (stored, error) {
	s := stored{path: path, exists: true}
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

// parsed is what the headers say by themselves.
type parsed struct {
	api      *model.API
	findings []model.Finding
}

// inBackground starts some work, and returns the function that waits for it.
func inBackground[T any](work func() (T, error)) (wait func() (T, error)) {
	wait = sync.OnceValues(work)
	go func() { _, _ = wait() }()
	return wait
}

// parseOnce returns a function that parses the headers on its first call, and keeps the result.
func parseOnce(headers model.Headers, settings parse.Settings) func() (parsed, error) {
	return sync.OnceValues(func() (p parsed, err error) {
		p.api, p.findings, err = parse.Headers(headers, settings)
		return p, err
	})
}

// applyTables completes the parsed headers with the built-in tables and the previous model.
func (b builtIn) applyTables(wait func() (parsed, error), previous *model.API) (*model.API, []model.Finding, error) {
	pinned, pinnedErr := loadEmbedded()
	p, err := wait()
	if err := cmp.Or(pinnedErr, err); err != nil {
		return nil, nil, err
	}
	// Signatures come first, as a parameter's name is what shows an info function.
	api := b.history(previous).SettleSignatures(resolve.OldHeaders(p.api, pinned.api))
	api, err = resolve.Headers(api, previous, pinned.api, b.corrections)
	return api, p.findings, err
}

func (b builtIn) history(previous *model.API) bind.History {
	pinned, _ := loadEmbedded() // it is embedded, and applyTables reports a fault in it
	return bind.History{Basis: b.Basis, Previous: previous, Pinned: pinned.api}
}
