package gen

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/clbind/clbind/gen/internal/headers/pin"
	"github.com/clbind/clbind/gen/internal/headers/source"
	"github.com/clbind/clbind/gen/internal/headers/tables"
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
	// OldPackage and NewPackage, if set, replace Package and Manifest for one side. The report
	// then also has the names that the other options add, remove or change.
	OldPackage, NewPackage *Options
	// Download says how to get a release that is given by name. It may be nil.
	Download *Download
}

// Diff compares two versions of the API. Each is a header folder, a release
// archive, a manifest, a git REF or REF:PATH of the working directory's
// repository, or a release as for Update. A file or folder wins over a ref
// of the same name, and a ref wins over a release. For a ref, the package's
// Types and Tables are read from that commit, if it has them. A ref with no
// manifest is an error, unless the package has an Out. It then stands for what
// Generate would read: the package's Headers, or else the embedded manifest.
func Diff(ctx context.Context, before, after string, options DiffOptions) (*Report, error) {
	own, err := loadBuiltIn()
	if err != nil {
		return nil, err
	}
	from, older, err := options.withPackage(options.OldPackage).open(ctx, before, version{api: own.embedded.api})
	if err != nil {
		return nil, err
	}
	to, newer, err := options.withPackage(options.NewPackage).open(ctx, after, older)
	if err != nil {
		return nil, err
	}
	apis := []*model.API{older.api, newer.api, own.embedded.api}
	if err := cmp.Or(from.choice().Check(apis...), to.choice().Check(apis...)); err != nil {
		return nil, err
	}
	_, report, err := compare(&from, &to, older, newer)
	return report, err
}

// withPackage returns the options for one side, which may have a package of its own.
func (o DiffOptions) withPackage(own *Options) DiffOptions {
	if own != nil {
		o.Manifest = cmp.Or(own.Manifest, o.Manifest)
	}
	o.Package, o.Download = cmp.Or(own, o.Package, &Options{}), cmp.Or(o.Download, &Download{})
	return o
}

// open reads one operand of Diff. It reads headers as an update from the previous model would.
func (o DiffOptions) open(ctx context.Context, name string, previous version) (p pipeline, v version, err error) {
	found, err := o.find(ctx, name)
	if err != nil {
		return p, v, err
	}
	if p, err = pipelineAt(ctx, found.ref, *o.Package); err != nil || found.manifest.api != nil {
		return p, found.manifest.version(), err
	}
	// The package's own folder has all its headers. Any others would come by an update, which keeps a vendor's names.
	if previous.isManifest && (p.Headers == "" || absolutePath(source.Folder(p.Headers)) != absolutePath(found.headers.Dir)) {
		p.keepsHeader = vendorHeadersBeside(found.headers)
	}
	v, err = p.modelOf(found.headers, previous.api)
	v.label = cmp.Or(found.release, releaseLabel(pin.Of(found.headers), found.headers.Dir))
	return p, v, err
}

// pipelineAt takes the user's rows from a commit. Files that are not committed there come from the disk.
func pipelineAt(ctx context.Context, ref string, options Options) (pipeline, error) {
	isCommitted := func(path string) bool {
		if ref == "" || path == "" {
			return false
		}
		_, err := source.GitIsDir(ctx, ".", ref, path)
		return !errors.Is(err, fs.ErrNotExist)
	}
	read := func(path string) ([]byte, error) {
		data, err := source.GitFile(ctx, ".", ref, path)
		if errors.Is(err, fs.ErrNotExist) {
			return nil, nil
		}
		return data, err
	}
	onDisk := options
	if isCommitted(options.Tables) {
		onDisk.Tables = ""
	}
	if isCommitted(options.Types) {
		onDisk.Types = ""
	}
	p, err := newPipeline(onDisk)
	if err != nil {
		return p, err
	}
	if p.Options = options; options.Tables != onDisk.Tables {
		p.user.Tables, err = tables.ParseFolder(options.Tables, read)
	}
	if options.Types != onDisk.Types && err == nil {
		var data []byte
		if data, err = read(options.Types); err == nil {
			p.user.Types, err = tables.ParseTypes(options.Types, data)
		}
	}
	if err != nil {
		return p, fmt.Errorf("at %s: %w", ref, err)
	}
	return p, nil
}

// operand is either headers or a manifest.
type operand struct {
	headers  model.Headers
	ref      string // if it comes from git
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
	mayLackManifest := path == "" && o.Manifest == "" && o.Package.Out != ""
	path = filepath.ToSlash(cmp.Or(path, o.Manifest, "spec/opencl.api"))
	isDir, err := source.GitIsDir(ctx, ".", ref, path)
	if mayLackManifest && errors.Is(err, fs.ErrNotExist) {
		if o.Package.Headers != "" {
			return o.findRevision(ctx, ref+":"+o.Package.Headers)
		}
		found.ref = ref
		found.manifest, err = loadManifest("")
		return found, err
	}
	if err == nil {
		found.ref = ref
	}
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
