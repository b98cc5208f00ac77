package gen

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/clbind/clbind/gen/internal/model"
	"github.com/clbind/clbind/gen/internal/resolve"
	"github.com/clbind/clbind/gen/internal/source"
	"github.com/clbind/clbind/gen/internal/tables"
)

// inference is a run's search for the types that no built-in row gives.
type inference struct {
	// fetch is nil for a run that stays offline.
	fetch func() (resolve.Specification, error)

	found    []resolve.Inferred
	findings []model.Finding // why a query stays without a type; one with no name is about all
}

// fetchError is a download that failed, and that the run can do without.
type fetchError struct{ error }

// specificationFetcher returns nil if only the headers have a mirror, as the user then expects no other source to be asked.
func (d Download) specificationFetcher(ctx context.Context) func() (resolve.Specification, error) {
	if d.URL != "" && d.DocsURL == "" {
		return nil
	}
	return func() (specification resolve.Specification, err error) {
		texts, err := source.Fetcher{BaseURL: d.DocsURL, Notify: d.Notify, Progress: d.Progress}.Specification(ctx)
		if err == nil {
			specification, err = specificationOf(texts, "the download")
		}
		if err != nil && ctx.Err() == nil {
			err = fetchError{err}
		}
		return specification, err
	}
}

// inferTypes types what it can of the queries that have none: by promotion, and then from the specification.
func (r *run) inferTypes(api, previous *model.API) (*model.API, error) {
	user, _, _ := r.readUserRows() // rendering reports what is wrong with them
	search := resolve.Search{Previous: previous, Corrections: r.builtIn.corrections, User: user}
	api, promoted, err := search.Promote(api)
	if err != nil {
		return nil, err
	}
	specification, err := r.specification(api, search)
	if err != nil {
		return nil, err
	}
	var specified, promotedNext []resolve.Inferred
	if specification != nil {
		if api, specified, r.inference.findings, err = search.Fill(api, specification); err != nil {
			return nil, err
		}
		if api, promotedNext, err = search.Promote(api); err != nil {
			return nil, err
		}
	}
	r.inference.found = slices.Concat(promoted, specified, promotedNext)
	r.result.NewTypes = r.newTypes(api, search)
	return api, nil
}

// specification returns the one that the user names. Otherwise it downloads one if a new query needs it, or returns nil.
func (r *run) specification(api *model.API, search resolve.Search) (resolve.Specification, error) {
	if r.Docs != "" {
		return readSpecification(r.Docs)
	}
	if r.inference.fetch == nil || !search.NeedsSpecification(api) {
		return nil, nil
	}
	specification, err := r.inference.fetch()
	if failure := (fetchError{}); errors.As(err, &failure) {
		r.inference.findings = []model.Finding{{Kind: model.Notice, Message: fmt.Sprintf("the specification, which may have the types of the new queries, "+
			"could not be downloaded (%v). Run `clbind generate --docs DIR` with a checkout of KhronosGroup/OpenCL-Docs, or add the rows", failure)}}
		return nil, nil
	}
	return specification, err
}

func rowsByName(rows []tables.QueryRow) map[string]tables.QueryRow {
	byName := make(map[string]tables.QueryRow, len(rows))
	for _, row := range rows {
		byName[row.Name] = row
	}
	return byName
}

// newTypes says where the type of each query comes from that had none in the previous model.
func (r *run) newTypes(api *model.API, search resolve.Search) (types []QueryType) {
	known := model.MainQueries(search.Previous.Queries, model.Index(search.Previous.Functions))
	user, builtIn := rowsByName(slices.Concat(search.User.Tables.Queries, search.User.Types)), rowsByName(search.Corrections.Queries)
	for _, q := range api.Queries {
		old, isKnown := known[q.Name]
		if isKnown && (!old.Untyped() || q.Untyped()) {
			continue
		}
		row, hasRow := user[q.Name]
		from := FromUserRow
		if !hasRow {
			row, from = builtIn[q.Name], FromBuiltInRow
		}
		switch i := slices.IndexFunc(r.inference.found, func(found resolve.Inferred) bool { return found.Name == q.Name }); {
		case !hasRow && i >= 0:
			types = append(types, inferredType(r.inference.found[i]))
		case hasRow && row.Type != tables.NoQuery || !hasRow && !q.Untyped():
			types = append(types, QueryType{Function: row.Function, Name: q.Name, Type: row.Type, Input: row.Input, Source: from, File: row.Pos.File, Line: row.Pos.Line})
		}
	}
	return slices.Compact(types)
}

// explaining returns the findings of the search that concern a name which the package leaves undecided.
func (i inference) explaining(findings []model.Finding) []model.Finding {
	return slices.DeleteFunc(i.findings, func(why model.Finding) bool {
		return !slices.ContainsFunc(findings, func(f model.Finding) bool {
			return (f.Kind == model.UntypedQuery || f.Kind == model.Notice && f.Name != "") && (why.Name == "" || why.Name == f.Name)
		})
	})
}
