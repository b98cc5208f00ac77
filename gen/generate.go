package gen

import (
	"errors"
	"fmt"
	"slices"

	"github.com/clbind/clbind/gen/internal/binding/emit"
	"github.com/clbind/clbind/gen/internal/changes/carry"
	"github.com/clbind/clbind/gen/internal/changes/report"
	"github.com/clbind/clbind/gen/internal/headers/pin"
	"github.com/clbind/clbind/gen/internal/headers/source"
	"github.com/clbind/clbind/gen/internal/model"
	"github.com/clbind/clbind/gen/internal/output"
)

// Generate brings a package up to date, and with it the manifest and its pin if
// there are headers. It writes all of them or, on an error, nothing.
func Generate(options Options) (*Result, error) {
	r, err := startRun(options, "")
	if err != nil {
		return nil, err
	}
	defer r.lock.Release()
	headers, err := r.findHeaders()
	if err != nil {
		return nil, err
	}
	return r.generate(headers)
}

// generate runs the stages, for Generate and Update. With no headers, the model is the stored one.
func (r *run) generate(headers *model.Headers) (*Result, error) {
	pinned, err := r.pinFor(headers)
	if err != nil {
		return nil, err
	}
	next, err := r.nextVersion(headers, pinned)
	if err != nil {
		return nil, err
	}
	api, changes, err := r.keepHistory(next)
	if err != nil {
		return nil, err
	}
	pkg, files, err := r.render(api, r.user)
	if err != nil {
		return nil, r.blameRow(api, err)
	}
	notices, err := r.checkDestination(files)
	if err != nil {
		return nil, err
	}
	result := r.describe(next, pkg, notices)
	result.Release, result.Report = pinned.Release, changes
	if r.Manifest != "" {
		result.Retired = countRetired(api)
	}
	if r.Manifest != "" && (headers != nil || len(next.inference.found) > 0 || r.stored.isEmbedded) {
		r.planManifest(api, pinned)
	}
	r.dirs = append(r.dirs,
		output.Dir{Path: r.Out, Files: files, Marker: emit.Marker},
		output.Dir{Path: r.Out, Files: emit.Terms(), Marker: emit.Marker, KeepUnmarked: true})
	if err := r.write(result); err != nil {
		return nil, err
	}
	return result, nil
}

// findHeaders returns nil if the package is to come from the manifest.
func (r *run) findHeaders() (*model.Headers, error) {
	if r.Headers == "" {
		return nil, nil
	}
	switch headers, err := source.Dir(r.Headers); {
	case err == nil:
		return &headers, nil
	case !r.AllowMissingHeaders || !errors.Is(err, source.ErrNoHeaders):
		return nil, err
	case r.Strict:
		return nil, fmt.Errorf("%w; a strict run needs them, and `clbind headers` gets them", err)
	default:
		return nil, nil
	}
}

func (r *run) nextVersion(headers *model.Headers, pinned pin.Pin) (next version, err error) {
	if headers != nil {
		next, err = r.modelOf(*headers, r.stored.api)
		next.label = releaseLabel(pinned, headers.Dir)
		return next, err
	}
	if next = r.stored.version(); r.Docs != "" {
		next.api, next.inference, err = r.completeModel(next.api, next.api)
	}
	return next, err
}

// keepHistory returns the model for the manifest. If there are both headers and a manifest, it reports how they differ.
func (r *run) keepHistory(next version) (*model.API, *Report, error) {
	switch isFresh := r.Fresh && r.stored.isEmbedded; {
	case r.Manifest == "" || next.isManifest && !isFresh:
		return next.api, nil, nil
	case next.isManifest:
		return carry.WithoutHistory(next.api), nil, nil
	case isFresh:
		return next.api, &Report{report: report.Report{Old: next.label, New: next.label}}, nil
	default:
		return compare(&r.pipeline, &r.pipeline, r.stored.version(), next)
	}
}

func (r *run) describe(next version, pkg goPackage, notices []model.Finding) *Result {
	findings := slices.Concat(next.findings, r.userFindings, pkg.findings, notices)
	return &Result{
		Out:          r.Out,
		FromManifest: next.isManifest,
		NewManifest:  r.Manifest != "" && r.stored.isEmbedded,
		Constants:    len(pkg.api.Constants),
		Queries:      len(pkg.api.Queries),
		Functions:    len(pkg.binding.Package.Functions) + len(pkg.binding.Package.Owners),
		Findings:     newFindings(slices.Concat(findings, next.inference.explaining(findings))),
		NewTypes:     next.inference.newTypes,
	}
}

func countRetired(api *model.API) (n int) {
	for _, e := range api.Entries() {
		if e.Retired {
			n++
		}
	}
	for _, e := range api.Extensions {
		if e.Retired {
			n++
		}
	}
	return n
}
