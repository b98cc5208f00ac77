package gen

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/clbind/clbind/gen/internal/diff"
	"github.com/clbind/clbind/gen/internal/model"
	"github.com/clbind/clbind/gen/internal/parse"
	"github.com/clbind/clbind/gen/internal/pin"
	"github.com/clbind/clbind/gen/internal/source"
	"github.com/clbind/clbind/internal/textfile"
)

// DiffOptions adjust Diff.
type DiffOptions struct {
	// Manifest is the path that a bare git ref stands for; by default spec/opencl.api.
	Manifest string
}

// Diff compares two versions of the API. Each is a header folder, a release
// archive, a manifest, or a git REF or REF:PATH of the working directory's
// repository. A file or folder wins over a ref of the same name.
func Diff(ctx context.Context, before, after string, options DiffOptions) (*Report, error) {
	var versions [2]version
	for i, name := range []string{before, after} {
		var err error
		if versions[i], err = openVersion(ctx, name, cmp.Or(options.Manifest, "spec/opencl.api")); err != nil {
			return nil, err
		}
	}
	go parseInTurn(versions[0], versions[1])
	own, ownErr := loadBuiltIn()
	embedded, err := loadEmbedded()
	if err := cmp.Or(ownErr, err); err != nil {
		return nil, err
	}
	// Settling who keeps a Go name takes as long as binding does, and matters only in the rare case of a clash.
	report, err := own.compare(versions, embedded.api, false)
	if err == nil && report.clashes {
		return own.compare(versions, embedded.api, true)
	}
	return report, err
}

// compare reads headers as an update would read them: after the version before.
func (b builtIn) compare(versions [2]version, previous *model.API, settleNames bool) (report *Report, err error) {
	var findings []model.Finding // of the last headers read
	for i := range versions {
		if v := &versions[i]; !v.isManifest() {
			if v.api, findings, err = b.resolveParsed(v.parsing, previous, settleNames); err != nil {
				return nil, err
			}
		}
		previous = versions[i].api
	}
	if versions[1].isManifest() {
		return b.review(versions[0], versions[1]), nil
	}
	_, report, err = b.advance(versions[0].side, versions[1].side, findings)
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
func (b builtIn) review(before, after version) *Report {
	from, to, clashes := b.bindBoth(before.api, after.api)
	from.IsManifest, to.IsManifest = before.isManifest(), after.isManifest()
	return newReport(before.side, after.side, diff.Compare(from, to), clashes)
}

// version is a side whose headers may still be in the parser.
type version struct {
	side
	parsing func() (parsed, error)
}

func (v version) isManifest() bool { return v.parsing == nil }

func headersVersion(headers model.Headers, err error) (version, error) {
	if err != nil {
		return version{}, err
	}
	return version{side{label: releaseLabel(pin.Of(headers), headers.Dir)}, parseOnce(headers, parse.Settings{})}, nil
}

func storedVersion(s stored, err error) (version, error) {
	return version{side: side{s.api, s.label()}}, err
}

func openVersion(ctx context.Context, name, manifestPath string) (version, error) {
	info, err := os.Stat(name)
	switch {
	case err != nil:
		return openRevision(ctx, name, manifestPath)
	case info.IsDir():
		return headersVersion(source.Dir(name))
	case source.IsArchive(name):
		return headersVersion(source.Archive(name))
	default:
		return storedVersion(readStored(name, textfile.Read))
	}
}

func openRevision(ctx context.Context, name, manifestPath string) (version, error) {
	ref, path, _ := strings.Cut(name, ":")
	path = filepath.ToSlash(cmp.Or(path, manifestPath))
	isDir, err := source.GitIsDir(ctx, ".", ref, path)
	switch {
	case errors.Is(err, source.ErrUnknownRef):
		return version{}, fmt.Errorf("%s: no such file or folder, and %w", name, err)
	case err != nil:
		return version{}, err
	case isDir:
		return headersVersion(source.GitHeaders(ctx, ".", ref, path))
	default:
		return storedVersion(readStored(ref+":"+path, func(name string) ([]byte, error) {
			return source.GitFile(ctx, ".", ref, strings.TrimPrefix(name, ref+":"))
		}))
	}
}
