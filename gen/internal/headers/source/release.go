package source

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/url"
	"os/exec"
	"regexp"
	"strings"
	"time"

	"github.com/clbind/clbind/gen/internal/model"
)

const khronosURL = "https://github.com/KhronosGroup/OpenCL-Headers"

var (
	releaseName = regexp.MustCompile(`^v?(\d{4}\.\d\d\.\d\d)$`)
	releaseTag  = regexp.MustCompile(`[ \t]refs/tags/v(\d{4}\.\d\d\.\d\d)[\n\x00]`)
)

// IsRelease reports whether name has the form of a Khronos release or of its
// tag, 2025.06.13 or v2025.06.13, and returns it without the v.
func IsRelease(name string) (release string, ok bool) {
	match := releaseName.FindStringSubmatch(name)
	if match == nil {
		return "", false
	}
	return match[1], true
}

// Fetcher gets Khronos releases. Every field may be left out.
type Fetcher struct {
	// BaseURL is a mirror of the Khronos repository, to use as the only source.
	BaseURL string
	// Progress follows a download. The total is -1 while it is unknown, and
	// equals done in the last call of a whole download.
	Progress func(done, total int64)
	// Notify is told of each source before it is tried.
	Notify func(message string)
	// Verify checks what a source gave. If it returns an error, the next source is tried.
	Verify func(model.Headers) error

	stall time.Duration // replaces stallTimeout in tests
}

// provider is one place that may have a release.
type provider struct {
	name string
	get  func(context.Context) (model.Headers, error)
}

// Release gets a release from conda-forge, where micromamba is on PATH and no
// mirror is set, or else as the repository's archive.
func (f Fetcher) Release(ctx context.Context, release string) (model.Headers, error) {
	name, ok := IsRelease(release)
	if !ok {
		return model.Headers{}, fmt.Errorf("%q is not a release; write one as 2025.06.13", release)
	}
	return f.firstOf(ctx, name, f.providers(name))
}

func (f Fetcher) providers(release string) []provider {
	var all []provider
	if program, err := exec.LookPath("micromamba"); err == nil && f.BaseURL == "" {
		all = append(all, provider{"conda-forge", func(ctx context.Context) (model.Headers, error) {
			return fromConda(ctx, program, release)
		}})
	}
	file := "v" + release + ".tar.gz"
	address := f.base(khronosURL) + "/archive/refs/tags/" + file
	return append(all, provider{redact(address), func(ctx context.Context) (model.Headers, error) {
		data, err := f.download(ctx, address)
		if err != nil {
			return model.Headers{}, err
		}
		return unpack(file, data)
	}})
}

func (f Fetcher) firstOf(ctx context.Context, release string, providers []provider) (model.Headers, error) {
	var tried []error
	for _, p := range providers {
		if f.Notify != nil {
			f.Notify(fmt.Sprintf("getting release %s from %s", release, p.name))
		}
		h, err := p.get(ctx)
		h.Dir = release
		if err == nil && f.Verify != nil {
			err = f.Verify(h)
		}
		if err == nil {
			return h, nil
		}
		if ctx.Err() != nil {
			return model.Headers{}, fmt.Errorf("getting release %s: %w", release, ctx.Err())
		}
		tried = append(tried, fmt.Errorf("  %s: %w", p.name, err))
	}
	return model.Headers{}, fmt.Errorf("cannot get release %s; check its name and the network, or name a folder or an archive of it. Tried:\n%w",
		release, errors.Join(tried...))
}

// Latest returns the newest release among the repository's tags.
func (f Fetcher) Latest(ctx context.Context) (string, error) {
	base := f.base(khronosURL)
	if u, err := url.Parse(base); err == nil && u.Path == "" {
		base += "/" // or ".git" would become part of the host's name
	}
	address := base + ".git/info/refs?service=git-upload-pack"
	f.Progress = nil
	refs, err := f.download(ctx, address)
	if err != nil {
		return "", fmt.Errorf("cannot list the releases at %s: %w; check the network, or name a release", redact(address), err)
	}
	latest := ""
	for _, match := range releaseTag.FindAllSubmatch(refs, -1) {
		latest = max(latest, string(match[1]))
	}
	if latest == "" {
		return "", fmt.Errorf("%s: no tag of the form v2025.06.13; check the address, or name a release", redact(address))
	}
	return latest, nil
}

// base is the address of the mirror, or else of the repository. It drops the ".git" of an address for cloning.
func (f Fetcher) base(repository string) string {
	return strings.TrimRight(strings.TrimSuffix(strings.TrimRight(cmp.Or(f.BaseURL, repository), "/"), ".git"), "/")
}

// redact keeps a mirror's password or token out of messages.
func redact(address string) string {
	if u, err := url.Parse(address); err == nil {
		u.User = nil
		return u.String()
	}
	return address
}
