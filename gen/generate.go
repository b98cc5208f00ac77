package gen

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/clbind/clbind/gen/internal/binding/emit"
	"github.com/clbind/clbind/gen/internal/changes/carry"
	"github.com/clbind/clbind/gen/internal/headers/parse"
	"github.com/clbind/clbind/gen/internal/headers/pin"
	"github.com/clbind/clbind/gen/internal/headers/source"
	"github.com/clbind/clbind/gen/internal/model"
	"github.com/clbind/clbind/gen/internal/model/manifest"
	"github.com/clbind/clbind/gen/internal/output"
)

// Generate brings a package up to date, and with it the manifest and its pin if
// there are headers. It writes all of them or, on an error, nothing.
func Generate(options Options) (*Result, error) {
	options, err := options.withDefaults()
	if err != nil {
		return nil, err
	}
	run := run{Options: options}
	if err := run.takeTurn(); err != nil {
		return nil, err
	}
	defer run.turn.Release()
	if options.Manifest != "" {
		if err := source.CheckFinished(unfinishedPath(options.Manifest), nil); err != nil {
			return nil, err
		}
	}
	if options.Headers != "" {
		headers, err := source.Dir(options.Headers)
		switch {
		case err == nil:
			run.headers = &headers
		case !options.AllowMissingHeaders || !errors.Is(err, source.ErrNoHeaders):
			return nil, err
		case options.Strict:
			return nil, fmt.Errorf("%w; a strict run needs them, and `clbind headers` gets them", err)
		}
	}
	return run.do()
}

// run is one generation, for Generate or Update.
type run struct {
	Options
	builtIn builtIn
	headers *model.Headers // nil to generate from the manifest

	// command is set for an update, whose headers were asked for and so may be earlier ones.
	command string
	release string // the headers' name, if it is known

	fetch     fetchFunc
	inference inference

	turn  *output.Hold
	dirs  []output.Dir      // to write, in order
	files map[string][]byte // the package's Go files

	result   Result
	findings []model.Finding
}

func (r *run) isUpdate() bool { return r.command != "" }

func (r *run) do() (*Result, error) {
	api, err := r.loadModel()
	if err != nil {
		return nil, err
	}
	if err := r.render(api); err != nil {
		return nil, err
	}
	r.dirs = append(r.dirs, output.Dir{Path: r.Out, Files: emit.Terms(), Marker: emit.Marker, KeepUnmarked: true})
	if err := r.checkDestination(); err != nil {
		return nil, err
	}
	for _, f := range slices.Concat(r.findings, r.inference.explaining(r.findings)) {
		r.result.Findings = append(r.result.Findings, newFinding(f))
	}
	if err := r.write(); err != nil {
		return nil, err
	}
	return &r.result, nil
}

// loadModel returns the whole API, and plans the manifest and the pin where they are to be written.
func (r *run) loadModel() (*model.API, error) {
	var parsing func() (parsed, error)
	if r.headers != nil {
		parsing = inBackground(parseOnce(*r.headers, parse.Settings{Define: r.Define, Undefine: r.Undefine, Exclude: r.Exclude}))
	}
	loading := inBackground(loadBuiltIn)
	stored, err := loadStored(r.Manifest)
	if err != nil {
		return nil, err
	}
	if r.builtIn, err = loading(); err != nil {
		return nil, err
	}
	api, pinned := stored.api, stored.pin
	if r.headers != nil {
		if pinned, err = r.movePin(stored); err != nil {
			return nil, err
		}
		if api, r.findings, err = r.builtIn.applyTables(parsing, stored.api); err != nil {
			return nil, err
		}
		api = carry.Vendors(stored.api, api, r.keepsHeader)
	} else if err := pinned.Check(stored.stamp); err != nil {
		return nil, fmt.Errorf("%s: %w; restore it and %s from one commit, or run `clbind update` with the headers that you want",
			pin.PathFor(stored.path), err, stored.path)
	}
	if r.headers != nil || r.Docs != "" {
		if api, r.inference, err = r.builtIn.inferTypes(api, stored.api, r.Options, r.fetch); err != nil {
			return nil, err
		}
		r.result.NewTypes = r.inference.newTypes
	}
	isNew := r.headers != nil || len(r.inference.found) > 0
	if isNew {
		api = r.builtIn.history(stored.api).SettleNames(api)
	}
	r.result.Release, r.result.FromManifest, r.result.NewManifest = pinned.Release, r.headers == nil, r.Manifest != "" && !stored.exists
	switch isFresh := r.Fresh && r.result.NewManifest; {
	case r.Manifest == "":
		return api, nil
	case r.headers == nil && isFresh:
		api = withoutHistory(api)
	case r.headers == nil:
	case isFresh:
		start := side{api, releaseLabel(pinned, r.headers.Dir)}
		r.result.Report = newReport(start, start, nil, false)
	default:
		if api, r.result.Report, err = r.builtIn.advance(side{stored.api, stored.label()}, side{api, releaseLabel(pinned, r.headers.Dir)}, r.findings, r.Options); err != nil {
			return nil, err
		}
		noteKeptSides(r.findings, api)
		r.inference.noteSources(r.result.Report)
	}
	if isNew || !stored.exists {
		r.planManifest(api, pinned)
	}
	r.result.Retired = countRetired(api)
	return api, nil
}

// planManifest puts the pin first: if the run is killed, that already refuses the earlier headers.
func (r *run) planManifest(api *model.API, pinned pin.Pin) {
	folder := filepath.Dir(r.Manifest)
	pinDir := output.Dir{Path: folder, Files: map[string][]byte{filepath.Base(pin.PathFor(r.Manifest)): pinned.Format()}}
	if r.isUpdate() {
		pinDir.Flag = &output.Flag{Name: filepath.Base(unfinishedPath(r.Manifest)), Content: source.Unfinished(r.command, nil)}
	}
	text := pinned.Stamped(manifest.Format(api))
	r.dirs = append(r.dirs, pinDir, output.Dir{Path: folder, Files: map[string][]byte{filepath.Base(r.Manifest): text}})
}

func (r *run) movePin(stored stored) (pin.Pin, error) {
	if !stored.exists {
		return pin.Pin{}.MoveTo(*r.headers, r.release), nil
	}
	release, isEarlier := stored.pin.Earlier(*r.headers)
	if isEarlier && !r.isUpdate() && release == stored.pin.Release && release != pin.Unreleased {
		return pin.Pin{}, fmt.Errorf("%s: the vendor headers here are those from before an update, not those that %s pins; "+
			"restore them, or run `clbind update %[1]s --headers %[1]s` to go back on purpose", r.headers.Dir, pin.PathFor(r.Manifest))
	}
	if isEarlier && !r.isUpdate() {
		return pin.Pin{}, fmt.Errorf("%s: these headers (%s) are from before an update, and %s now pins %s; "+
			"run `make generate` or `clbind headers` to replace them, or `clbind update %[1]s` to go back on purpose",
			r.headers.Dir, release, pin.PathFor(r.Manifest), stored.pin.Release)
	}
	release = cmp.Or(r.release, stored.pin.TrueRelease(*r.headers, stored.stamp))
	return stored.pin.MoveKeeping(*r.headers, release, r.keepsHeader), nil
}

func (r *run) write() error {
	apply := output.Plan
	if r.result.Written = mayWrite(r.Check, r.Strict, r.result.Findings); r.result.Written {
		apply = r.turn.Apply
	}
	changes, err := apply(r.dirs...)
	r.result.Files = fileChanges(changes)
	return err
}

func mayWrite(isCheck, isStrict bool, findings []Finding) bool {
	return !isCheck && (!isStrict || !slices.ContainsFunc(findings, func(f Finding) bool { return f.Strict }))
}

func fileChanges(changes []output.Change) (files []FileChange) {
	for _, c := range changes {
		files = append(files, FileChange{Path: c.Path, Action: c.Kind.String(), Detail: c.Detail})
	}
	return files
}
