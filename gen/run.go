package gen

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/clbind/clbind/gen/internal/headers/pin"
	"github.com/clbind/clbind/gen/internal/headers/source"
	"github.com/clbind/clbind/gen/internal/model"
	"github.com/clbind/clbind/gen/internal/model/manifest"
	"github.com/clbind/clbind/gen/internal/output"
)

// run is a call of Generate or Update: the stored files that it starts from, and those that it will write.
type run struct {
	pipeline
	lock   *output.Hold
	stored storedManifest
	dirs   []output.Dir // to write, in order

	// These are set only for an update, whose headers were asked for and so may be earlier ones.
	command string // to repeat if the run is killed
	release string // the headers' name, if it is known
}

func (r *run) isUpdate() bool { return r.command != "" }

// startRun locks the run's folders before it reads them, since it builds on the manifest that the last run wrote.
// If it succeeds, the caller must release the lock.
func startRun(options Options, updateCommand string) (r *run, err error) {
	r = &run{command: updateCommand}
	if options, err = options.withDefaults(); err != nil {
		return nil, err
	}
	if r.pipeline, err = newPipeline(options); err != nil {
		return nil, err
	}
	if r.lock, err = output.Lock(r.folders()); err != nil {
		return nil, err
	}
	if r.Manifest != "" && !r.isUpdate() {
		err = source.CheckFinished(unfinishedPath(r.Manifest), nil)
	}
	if err == nil {
		r.stored, err = loadManifest(r.Manifest)
	}
	if err != nil {
		r.lock.Release()
	}
	return r, err
}

// folders returns those that the run only reads, and those that it may write.
func (r *run) folders() (read, write []string) {
	write = []string{r.Out}
	if r.Manifest != "" {
		write = append(write, filepath.Dir(r.Manifest), output.FolderOf(r.Manifest))
	}
	if r.Headers != "" && r.isUpdate() {
		write = append(write, source.Folder(r.Headers))
	} else if r.Headers != "" {
		read = append(read, source.Folder(r.Headers))
	}
	if r.Check {
		return append(read, write...), nil
	}
	return read, write
}

// pinFor moves the stored pin to the headers. It refuses those that an update has left behind.
func (r *run) pinFor(headers *model.Headers) (pin.Pin, error) {
	stored, pinPath := r.stored.pin, pin.PathFor(r.stored.path)
	if headers == nil {
		if err := stored.Check(r.stored.stamp); err != nil {
			return stored, fmt.Errorf("%s: %w; restore it and %s from one commit, or run `clbind update` with the headers that you want",
				pinPath, err, r.stored.path)
		}
		return stored, nil
	}
	if r.stored.isEmbedded {
		return pin.Pin{}.MoveTo(*headers, r.release), nil
	}
	switch release, isEarlier := stored.Earlier(*headers); {
	case !isEarlier || r.isUpdate():
		return stored.MoveKeeping(*headers, cmp.Or(r.release, stored.TrueRelease(*headers, r.stored.stamp)), r.keepsHeader), nil
	case release == stored.Release && release != pin.Unreleased:
		return stored, fmt.Errorf("%s: the vendor headers here are those from before an update, not those that %s pins; "+
			"restore them, or run `clbind update %[1]s --headers %[1]s` to go back on purpose", headers.Dir, pinPath)
	default:
		return stored, fmt.Errorf("%s: these headers (%s) are from before an update, and %s now pins %s; "+
			"run `make generate` or `clbind headers` to replace them, or `clbind update %[1]s` to go back on purpose",
			headers.Dir, release, pinPath, stored.Release)
	}
}

// planManifest puts the pin first: if the run is killed, that already refuses the earlier headers.
func (r *run) planManifest(api *model.API, pinned pin.Pin) {
	dirWith := func(path string, content []byte) output.Dir {
		return output.Dir{Path: filepath.Dir(path), Files: map[string][]byte{filepath.Base(path): content}}
	}
	pinDir := dirWith(pin.PathFor(r.Manifest), pinned.Format())
	if r.isUpdate() {
		pinDir.Flag = &output.Flag{Name: filepath.Base(unfinishedPath(r.Manifest)), Content: source.Unfinished(r.command, nil)}
	}
	r.dirs = append(r.dirs, pinDir, dirWith(r.Manifest, pinned.Stamped(manifest.Format(api))))
}

func (r *run) write(result *Result) error {
	apply := output.Plan
	if result.Written = mayWrite(r.Check, r.Strict, result.Findings); result.Written {
		apply = r.lock.Apply
	}
	changes, err := apply(r.dirs...)
	result.Files = fileChanges(changes)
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
