package gen

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/clbind/clbind/gen/internal/headers/pin"
	"github.com/clbind/clbind/gen/internal/headers/source"
	"github.com/clbind/clbind/gen/internal/model"
	"github.com/clbind/clbind/gen/internal/output"
)

// Download says how to get a Khronos release. The zero value asks conda-forge
// where micromamba is installed, then the Khronos repository, and says nothing.
type Download struct {
	// URL is a mirror of the Khronos repository, to use as the only source.
	URL string
	// DocsURL is a mirror of KhronosGroup/OpenCL-Docs. An update to a release downloads
	// that specification if a new query has no type, unless only URL is set.
	DocsURL string
	// Notify is told of each source before it is tried.
	Notify func(message string)
	// Progress follows a download, in bytes. The total is -1 while it is unknown.
	Progress func(done, total int64)
}

func namesRelease(name string) bool {
	_, isRelease := source.IsRelease(name)
	return isRelease || name == "latest"
}

// release downloads and verifies the headers of a release, or of "latest".
func (d Download) release(ctx context.Context, name string, pinned pin.Pin) (headers model.Headers, release string, err error) {
	fetcher := source.Fetcher{BaseURL: d.URL, Notify: d.Notify, Progress: d.Progress}
	release, isRelease := source.IsRelease(name)
	if !isRelease {
		if release, err = fetcher.Latest(ctx); err != nil {
			return headers, "", err
		}
	}
	fetcher.Verify = func(h model.Headers) error { return pinned.Verify(release, h) }
	headers, err = fetcher.Release(ctx, release)
	return headers, release, err
}

// Update moves a module's manifest, pin and package to other headers: those of
// a release such as "2025.06.13", of "latest", of a folder or of an archive.
// They also replace the Khronos headers in Options.Headers, if that is set;
// other headers there are kept and read. If it is not set, the manifest keeps what
// a vendor's header declared. On an error nothing has changed. If it is killed
// while it writes, Generate refuses to run until an update has finished.
func Update(ctx context.Context, to string, options Options, download Download) (*Result, error) {
	if options.Manifest == "" {
		return nil, errors.New("an update needs a manifest to move: give --manifest, or run it in a module whose //go:generate line has that flag")
	}
	r, err := startRun(options, updateCommand(to))
	if err != nil {
		return nil, err
	}
	defer r.lock.Release()
	headers, err := r.getHeaders(ctx, to, download)
	if err != nil {
		return nil, err
	}
	if err := r.keepVendorHeaders(&headers); err != nil {
		return nil, err
	}
	result, err := r.generate(&headers)
	if err != nil || r.Headers == "" || !result.Written {
		return result, err
	}
	for i, f := range result.Findings { // point to the copy that can be opened
		if name := filepath.Base(f.File); f.File == headers.Pos(name, 0).File {
			result.Findings[i].File = filepath.Join(source.Folder(r.Headers), name)
		}
	}
	return result, nil
}

// keepVendorHeaders sees to it that an update replaces no header but those that it brings and Khronos's.
// In a module with no folder of headers, the manifest stands in for the others.
func (r *run) keepVendorHeaders(headers *model.Headers) error {
	if r.Headers == "" {
		r.keepsHeader = vendorHeadersBeside(*headers)
		return nil
	}
	folder, err := install(headers, r.Headers, r.command)
	r.dirs = append(r.dirs, folder)
	return err
}

// vendorHeadersBeside returns the test for a vendor's header that the given headers do not replace.
func vendorHeadersBeside(headers model.Headers) func(name string) bool {
	return func(name string) bool {
		_, isReplaced := headers.Files[name]
		return name != "" && !isReplaced && !pin.IsKhronos(name)
	}
}

// updateCommand words an update so that it can be repeated from any folder.
func updateCommand(to string) string {
	if _, err := os.Stat(to); err == nil {
		to, _ = filepath.Abs(to)
	}
	if strings.Contains(to, " ") {
		to = `"` + to + `"`
	}
	return "clbind update " + to
}

func (r *run) getHeaders(ctx context.Context, to string, download Download) (headers model.Headers, err error) {
	info, statErr := os.Stat(to)
	switch {
	case statErr == nil && info.IsDir():
		return source.Dir(to)
	case statErr == nil:
		return source.Archive(to)
	case !namesRelease(to):
		return headers, fmt.Errorf("%s: no such file or folder, and not \"latest\" or a release such as 2025.06.13", to)
	}
	r.fetchSpecification = download.specificationFetcher(ctx)
	headers, r.release, err = download.release(ctx, to, r.stored.pin)
	return headers, err
}

// install plans to put headers into a folder, and adds to them the vendor
// headers that are there. The command is the one to repeat if this run is killed.
func install(headers *model.Headers, folder, command string) (output.Dir, error) {
	present, err := source.Loose(source.Folder(folder))
	if err != nil {
		return output.Dir{}, err
	}
	// Any run replaces all Khronos headers, but only some replace a vendor's.
	names := slices.Sorted(maps.Keys(headers.Files))
	if err := source.CheckFinished(filepath.Join(present.Dir, source.UnfinishedName), names); err != nil {
		return output.Dir{}, err
	}
	flag := output.Flag{Name: source.UnfinishedName, Content: source.Unfinished(command, slices.DeleteFunc(names, pin.IsKhronos))}
	dir := output.Dir{Path: present.Dir, Files: maps.Clone(headers.Files), Flag: &flag}
	for name, text := range present.Files {
		if _, replaced := dir.Files[name]; !replaced && pin.IsKhronos(name) {
			dir.Remove = append(dir.Remove, name)
		} else if !replaced {
			headers.Files[name] = text
		}
	}
	return dir, nil
}

// FetchOptions say which headers to get, and where to put them.
type FetchOptions struct {
	Headers  string // the folder
	Manifest string // whose pin names the release; by default the embedded one
	Release  string // a release to get instead of the pinned one
}

// FetchHeaders puts the pinned release into a folder, checksums verified, and
// reports whether it had to. It replaces headers from an earlier pin, and the
// mix that a killed run has left. It leaves any others, which are on their way
// to become the pin.
func FetchHeaders(ctx context.Context, options FetchOptions, download Download) (release string, fetched bool, err error) {
	lock, err := output.Lock([]string{filepath.Dir(options.Manifest)}, []string{source.Folder(options.Headers)})
	if err != nil {
		return "", false, err
	}
	defer lock.Release()
	stored, err := loadManifest(options.Manifest)
	if err != nil {
		return "", false, err
	}
	present, err := source.Dir(options.Headers)
	isMix := errors.Is(err, source.ErrUnfinished)
	if err != nil && !isMix && !errors.Is(err, source.ErrNoHeaders) {
		return "", false, err
	}
	_, isEarlier := stored.pin.Earlier(present)
	release, isRelease := source.IsRelease(cmp.Or(options.Release, stored.pin.Release))
	switch {
	case err == nil && !isEarlier && options.Release == "":
		return stored.pin.MoveTo(present, "").Release, false, nil
	case !isRelease && options.Release != "":
		return "", false, fmt.Errorf("%q is not a release such as 2025.06.13", options.Release)
	case !isRelease && isMix:
		return "", false, err
	case !isRelease:
		return "", false, fmt.Errorf("%s pins no Khronos release, so there is none to get; copy the headers into %s", stored.path, options.Headers)
	}
	headers, _, err := download.release(ctx, release, stored.pin)
	if err != nil {
		return "", false, err
	}
	dir, err := install(&headers, options.Headers, "clbind headers")
	if err != nil {
		return "", false, err
	}
	changes, err := lock.Apply(dir)
	return release, len(changes) > 0, err
}
