// Package parse reads a set of OpenCL headers into the model, with no C
// compiler and no file system.
//
// The packages below it preprocess and outline the headers within fixed limits.
// This one has modernc.org/cc parse and evaluate what they pass on, once for
// each word size and for each system that the headers treat differently.
package parse

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/clbind/clbind/gen/internal/headers/outline"
	"github.com/clbind/clbind/gen/internal/headers/pin"
	"github.com/clbind/clbind/gen/internal/model"
	"github.com/clbind/clbind/internal/text"
)

// Settings are what a user adds to the way in which headers are read.
type Settings = outline.Settings

// Headers returns what the headers declare, sorted and valid but without
// queries, and a finding for each declaration that the model cannot hold.
// It is safe for concurrent use.
func Headers(h model.Headers, settings Settings) (*model.API, []model.Finding, error) {
	sources, err := outline.Prepare(h, settings)
	if err != nil {
		return nil, nil, withExclude(h, err)
	}
	r, err := readSystems(sources)
	if err != nil {
		return nil, nil, withExclude(h, err)
	}
	r.dropUnfitFamilies()
	if err := r.api.Validate(); err != nil {
		return nil, nil, withExclude(h, err)
	}
	r.api.Sort()
	slices.SortStableFunc(r.findings, func(x, y model.Finding) int { return cmp.Compare(x.Name, y.Name) })
	return &r.api, append(sources.Notices, r.findings...), nil
}

// withExclude adds the remedy that any error in a vendor's header has.
func withExclude(h model.Headers, err error) error {
	for name := range h.Files {
		printable := text.Printable(name)
		if !pin.IsKhronos(name) && strings.HasPrefix(err.Error(), h.Pos(printable, 0).File+":") {
			return fmt.Errorf("%w (or leave the header out with --exclude %s)", err, printable)
		}
	}
	return err
}
