package gen

import (
	"slices"

	"github.com/clbind/clbind/gen/internal/bind"
	"github.com/clbind/clbind/gen/internal/emit"
	"github.com/clbind/clbind/gen/internal/model"
	"github.com/clbind/clbind/gen/internal/output"
	"github.com/clbind/clbind/gen/internal/resolve"
	"github.com/clbind/clbind/gen/internal/subset"
	"github.com/clbind/clbind/gen/internal/tables"
	"github.com/clbind/clbind/internal/text"
)

// render plans the package's files.
func (r *run) render(api *model.API) error {
	api, err := r.applyTypes(api)
	if err != nil {
		return err
	}
	if api, err = subset.Select(api, subset.Choice{OpenCL: r.OpenCL, Extensions: r.Extensions, Beta: r.Beta}); err != nil {
		return err
	}
	rows, err := tables.LoadBinding()
	if err != nil {
		return err
	}
	binding, err := bind.Bind(api, rows)
	if err != nil {
		return err
	}
	if binding.Invalid != nil {
		return binding.Invalid
	}
	files, err := emit.Files(&binding.Package, r.Package)
	if err != nil {
		return err
	}
	r.dirs = append(r.dirs, output.Dir{Path: r.Out, Files: files, Marker: emit.Marker})
	r.findings = slices.Concat(r.findings, resolve.Untyped(api), binding.Findings)
	r.result.Out, r.result.Constants, r.result.Queries = r.Out, len(api.Constants), len(api.Queries)
	r.result.Functions = len(binding.Package.Functions) + len(binding.Package.Owners)
	return nil
}

// applyTypes comes after the manifest is planned: like a subset, a types file shapes only the package.
func (r *run) applyTypes(api *model.API) (*model.API, error) {
	if r.Types == "" {
		return api, nil
	}
	data, err := text.ReadFile(r.Types)
	if err != nil {
		return nil, err
	}
	rows, err := tables.ParseQueryTypes(r.Types, data)
	if err != nil {
		return nil, err
	}
	if len(rows) == 0 {
		r.findings = append(r.findings, model.Finding{Kind: model.UnusedRow, Pos: model.Pos{File: r.Types, Line: 1}, Message: "the types file has no rows"})
	}
	corrections, err := tables.LoadCorrections()
	if err != nil {
		return nil, err
	}
	api, findings, err := resolve.TypesFile(api, rows, corrections)
	r.findings = append(r.findings, findings...)
	return api, err
}
