package gen

import (
	"errors"
	"slices"
	"sort"
	"strings"

	"github.com/clbind/clbind/gen/internal/binding/bind"
	"github.com/clbind/clbind/gen/internal/binding/emit"
	"github.com/clbind/clbind/gen/internal/binding/subset"
	"github.com/clbind/clbind/gen/internal/binding/typecheck"
	"github.com/clbind/clbind/gen/internal/headers/resolve"
	"github.com/clbind/clbind/gen/internal/headers/tables"
	"github.com/clbind/clbind/gen/internal/model"
	"github.com/clbind/clbind/gen/internal/output"
)

// render plans the package's files. It comes after the manifest is planned: like
// a subset, a user's rows shape only the package.
func (r *run) render(api *model.API) error {
	user, findings, err := r.readUserRows()
	if err != nil {
		return err
	}
	r.findings = append(r.findings, findings...)
	p, err := r.build(api, user)
	if err != nil {
		return r.blameRow(api, user, err)
	}
	r.files = p.files
	r.dirs = append(r.dirs, output.Dir{Path: r.Out, Files: p.files, Marker: emit.Marker})
	r.findings = append(r.findings, p.findings...)
	r.result.Out, r.result.Constants, r.result.Queries = r.Out, len(p.api.Constants), len(p.api.Queries)
	r.result.Functions = len(p.binding.Package.Functions) + len(p.binding.Package.Owners)
	return nil
}

func (o Options) readUserRows() (user resolve.User, findings []model.Finding, err error) {
	if o.Tables != "" {
		if user.Tables, findings, err = tables.ReadFolder(o.Tables, o.Types); err != nil {
			return user, nil, err
		}
	}
	if o.Types == "" {
		return user, findings, nil
	}
	if user.Types, err = tables.ReadTypes(o.Types); len(user.Types) == 0 {
		findings = append(findings, model.Finding{Kind: model.UnusedRow, Pos: model.Pos{File: o.Types, Line: 1}, Message: "the types file has no rows"})
	}
	return user, findings, err
}

// built is a package that is ready to be written.
type built struct {
	api      *model.API // the part of the model that it has
	binding  *bind.Binding
	files    map[string][]byte
	findings []model.Finding
}

// invalidGoError is the error for a package that would not compile.
type invalidGoError struct{ error }

func (r *run) build(api *model.API, user resolve.User) (p built, err error) {
	rows := r.builtIn.Tables.With(user.Tables.Names, user.Tables.Facts)
	if api, p.findings, err = user.Apply(api, r.builtIn.corrections, rows, r.builtIn.Runtime.Declares); err != nil {
		return p, err
	}
	if p.api, err = subset.Select(api, r.choice()); err != nil {
		return p, err
	}
	p.binding = r.builtIn.Bind(p.api, rows)
	if p.binding.Invalid != nil {
		return p, invalidGoError{p.binding.Invalid}
	}
	p.findings = slices.Concat(p.findings, user.Undecided(p.api, r.builtIn.corrections), p.binding.Findings)
	if p.files, err = emit.Files(&p.binding.Package, r.builtIn.Runtime, r.Package); err != nil || r.Tables == "" {
		return p, err
	}
	// A table can rename or retype anything that the rest of the package uses.
	if err := typecheck.Package(p.files); err != nil {
		return p, invalidGoError{err}
	}
	return p, nil
}

// blameRow adds to an error the row of the user's tables with which the package stops compiling, if there is one.
func (r *run) blameRow(api *model.API, user resolve.User, err error) error {
	rows := user.Tables.Positions()
	if len(rows) == 0 || !errors.As(err, new(invalidGoError)) {
		return err
	}
	// Rows may be needed to mend a clash of names, so the search looks for this very error.
	count := sort.Search(len(rows), func(n int) bool {
		_, other := r.build(api, resolve.User{Tables: user.Tables.First(n), Types: user.Types})
		return other != nil && other.Error() == err.Error()
	})
	if count == 0 {
		return err
	}
	cause, _, _ := strings.Cut(err.Error(), "; ") // the remedy after it is for a fault of the headers
	return rows[count-1].Errorf("the package would not compile with this row: %s; change or remove the row", cause)
}
