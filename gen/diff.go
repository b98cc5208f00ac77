package gen

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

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
	p, err := newPipeline(*options.Package)
	if err != nil {
		return nil, err
	}
	older, err := options.open(ctx, before, &p, p.builtIn.embedded.api)
	if err != nil {
		return nil, err
	}
	newer, err := options.open(ctx, after, &p, older.api)
	if err != nil {
		return nil, err
	}
	if err := p.choice().Check(older.api, newer.api, p.builtIn.embedded.api); err != nil {
		return nil, err
	}
	_, report, err := p.compare(older, newer)
	return report, err
}

// open reads one operand of Diff. It reads headers as an update from the previous model would.
func (o DiffOptions) open(ctx context.Context, name string, p *pipeline, previous *model.API) (version, error) {
	found, err := o.find(ctx, name)
	if err != nil || found.manifest.api != nil {
		return found.manifest.version(), err
	}
	v, err := p.modelOf(found.headers, previous)
	v.label = cmp.Or(found.release, releaseLabel(pin.Of(found.headers), found.headers.Dir))
	return v, err
}

// operand is either headers or a manifest.
type operand struct {
	headers  model.Headers
	release  string // if the headers were asked for by that
	manifest storedManifest
}

func (o DiffOptions) find(ctx context.Context, name string) (found operand, err error) {
	switch info, statErr := os.Stat(name); {
	case statErr != nil:
		return o.findRevision(ctx, name)
	case info.IsDir():
		found.headers, err = source.Dir(name)
	case source.IsArchive(name):
		found.headers, err = source.Archive(name)
	default:
		found.manifest, err = readManifest(name, textfile.Read)
	}
	return found, err
}

func (o DiffOptions) findRevision(ctx context.Context, name string) (found operand, _ error) {
	ref, path, _ := strings.Cut(name, ":")
	path = filepath.ToSlash(cmp.Or(path, o.Manifest, "spec/opencl.api"))
	isDir, err := source.GitIsDir(ctx, ".", ref, path)
	switch {
	case errors.Is(err, source.ErrUnknownRef) && namesRelease(name):
		var own storedManifest // whose pin may know the release's checksums
		if own, err = loadManifest(o.Manifest); err == nil {
			found.headers, found.release, err = o.Download.release(ctx, name, own.pin)
		}
	case errors.Is(err, source.ErrUnknownRef):
		err = fmt.Errorf("%s: no such file or folder, and %w", name, err)
	case err != nil:
	case isDir:
		found.headers, err = source.GitHeaders(ctx, ".", ref, path)
	default:
		found.manifest, err = readManifest(ref+":"+path, func(name string) ([]byte, error) {
			return source.GitFile(ctx, ".", ref, strings.TrimPrefix(name, ref+":"))
		})
	}
	return found, err
}
