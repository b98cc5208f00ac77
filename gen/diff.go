package gen

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/clbind/clbind/gen/internal/changes/diff"
	"github.com/clbind/clbind/gen/internal/headers/parse"
	"github.com/clbind/clbind/gen/internal/headers/pin"
	"github.com/clbind/clbind/gen/internal/headers/source"
	"github.com/clbind/clbind/gen/internal/model"
	"github.com/clbind/clbind/internal/textfile"
)

// DiffOptions adjust Diff.
type DiffOptions struct {
	// Manifest is the path that a bare git ref stands for; by default spec/opencl.api.
	Manifest string
	// Package has the options of the package to judge the changes by. Those that say how
	// to read headers apply too, and those that say where to read or write do not.
	// If it is nil, the default package is judged.
	Package *Options
	// Download says how to get a release that is given by name. It may be nil.
	Download *Download
}

// Diff compares two versions of the API. Each is a header folder, a release
// archive, a manifest, a git REF or REF:PATH of the working directory's
// repository, or a release as for Update. A file or folder wins over a ref
// of the same name, and a ref wins over a release.
func Diff(ctx context.Context, before, after string, options DiffOptions) (*Report, error) {
	options.Package, options.Download = cmp.Or(options.Package, &Options{}), cmp.Or(options.Download, &Download{})
	loading := inBackground(loadBuiltIn)
	var versions [2]version
	for i, name := range []string{before, after} {
		var err error
		if versions[i], err = options.openVersion(ctx, name); err != nil {
			return nil, err
		}
	}
	go parseInTurn(versions[0], versions[1])
	own, ownErr := loading()
	embedded, err := loadEmbedded()
	if err := cmp.Or(ownErr, err); err != nil {
		return nil, err
	}
	// Settling who keeps a Go name takes as long as binding does, and matters only in the rare case of a clash.
	report, err := own.compare(versions, embedded.api, *options.Package, false)
	if err == nil && report.clashes {
		return own.compare(versions, embedded.api, *options.Package, true)
	}
	return report, err
}

// compare reads headers as an update would read them: after the version before.
// Without settleNames, the report holds only if no Go names clash.
func (b builtIn) compare(versions [2]version, previous *model.API, options Options, settleNames bool) (report *Report, err error) {
	pinned := previous
	// These two are of the last headers read.
	var findings []model.Finding
	var inferred inference
	for i := range versions {
		if v := &versions[i]; !v.isManifest() {
			if v.api, findings, err = b.applyTables(v.parsing, previous); err != nil {
				return nil, err
			}
			if v.api, inferred, err = b.inferTypes(v.api, previous, options, nil); err != nil {
				return nil, err
			}
			if settleNames {
				v.api = b.history(previous).SettleNames(v.api)
			}
		}
		previous = versions[i].api
	}
	if options.shapesPackage() {
		if err := options.choice().Check(versions[0].api, versions[1].api, pinned); err != nil {
			return nil, err
		}
	}
	if versions[1].isManifest() {
		return b.review(versions[0], versions[1], options)
	}
	if _, report, err = b.judge(versions[0].side, versions[1].side, findings, options); err == nil {
		inferred.noteSources(report)
	}
	return report, err
}

// parseInTurn parses one version at a time. That takes less memory than both at
// once, and the first can be resolved while the second is parsed.
func parseInTurn(versions ...version) {
	for _, v := range versions {
		if !v.isManifest() {
			_, _ = v.parsing() // the result is kept for the next call
		}
	}
}

// review takes the newer version as it is: a manifest keeps only what it lists,
// whatever an update would have kept.
func (b builtIn) review(before, after version, options Options) (*Report, error) {
	from, to, clashes := bindBoth(b.bindLater(before.api), b.bindLater(after.api))
	if err := b.shapeBoth(&from, &to, options); err != nil {
		return nil, err
	}
	from.IsManifest, to.IsManifest = before.isManifest(), after.isManifest()
	return newReport(before.side, after.side, diff.Compare(from, to), clashes), nil
}

// version is a side whose headers may still be in the parser.
type version struct {
	side
	parsing func() (parsed, error)
}

func (v version) isManifest() bool { return v.parsing == nil }

func (o DiffOptions) headersVersion(headers model.Headers, err error) (version, error) {
	if err != nil {
		return version{}, err
	}
	settings := parse.Settings{Define: o.Package.Define, Undefine: o.Package.Undefine, Exclude: o.Package.Exclude}
	return version{side{label: releaseLabel(pin.Of(headers), headers.Dir)}, parseOnce(headers, settings)}, nil
}

func storedVersion(s stored, err error) (version, error) {
	return version{side: side{s.api, s.label()}}, err
}

func (o DiffOptions) openVersion(ctx context.Context, name string) (version, error) {
	info, err := os.Stat(name)
	switch {
	case err != nil:
		return o.openRevision(ctx, name)
	case info.IsDir():
		return o.headersVersion(source.Dir(name))
	case source.IsArchive(name):
		return o.headersVersion(source.Archive(name))
	default:
		return storedVersion(readStored(name, textfile.Read))
	}
}

func (o DiffOptions) openRevision(ctx context.Context, name string) (version, error) {
	ref, path, _ := strings.Cut(name, ":")
	path = filepath.ToSlash(cmp.Or(path, o.Manifest, "spec/opencl.api"))
	isDir, err := source.GitIsDir(ctx, ".", ref, path)
	switch _, isRelease := source.IsRelease(name); {
	case errors.Is(err, source.ErrUnknownRef) && (isRelease || name == "latest"):
		return o.openRelease(ctx, name)
	case errors.Is(err, source.ErrUnknownRef):
		return version{}, fmt.Errorf("%s: no such file or folder, and %w", name, err)
	case err != nil:
		return version{}, err
	case isDir:
		return o.headersVersion(source.GitHeaders(ctx, ".", ref, path))
	default:
		return storedVersion(readStored(ref+":"+path, func(name string) ([]byte, error) {
			return source.GitFile(ctx, ".", ref, strings.TrimPrefix(name, ref+":"))
		}))
	}
}

// openRelease downloads a release, and verifies it as an update would.
func (o DiffOptions) openRelease(ctx context.Context, name string) (version, error) {
	stored, err := loadStored(o.Manifest)
	if err != nil {
		return version{}, err
	}
	release, isRelease := source.IsRelease(name)
	if !isRelease {
		if release, err = o.Download.fetcher().Latest(ctx); err != nil {
			return version{}, err
		}
	}
	v, err := o.headersVersion(o.Download.release(ctx, release, stored.pin))
	v.label = release
	return v, err
}
