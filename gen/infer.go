package gen

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/clbind/clbind/gen/internal/changes/diff"
	"github.com/clbind/clbind/gen/internal/headers/resolve"
	"github.com/clbind/clbind/gen/internal/headers/source"
	"github.com/clbind/clbind/gen/internal/headers/tables"
	"github.com/clbind/clbind/gen/internal/model"
)

// inference is what came of a search for the types that no built-in row gives.
type inference struct {
	found    []resolve.Inferred
	newTypes []QueryType
	findings []model.Finding // why a query stays without a type; one with no name is about all
}

// fetchFunc downloads the specification. It is nil for a run that stays offline.
type fetchFunc func() (resolve.Specification, error)

// fetchError is a download that failed, and that the run can do without.
type fetchError struct{ error }

// specificationFetcher returns nil if only the headers have a mirror, as the user then expects no other source to be asked.
func (d Download) specificationFetcher(ctx context.Context) fetchFunc {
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
func (p *pipeline) inferTypes(api, previous *model.API) (_ *model.API, i inference, err error) {
	search := resolve.Search{Previous: previous, Corrections: p.builtIn.corrections, User: p.user}
	if api, i.found, err = search.Promote(api); err != nil {
		return nil, i, err
	}
	var specification resolve.Specification
	if p.Docs != "" {
		specification, err = readSpecification(p.Docs)
	} else if p.fetchSpecification != nil && search.NeedsSpecification(api) {
		specification, err = i.download(p.fetchSpecification)
	}
	if err != nil {
		return nil, i, err
	}
	if specification != nil {
		var specified, promoted []resolve.Inferred
		if api, specified, i.findings, err = search.Fill(api, specification); err != nil {
			return nil, i, err
		}
		if api, promoted, err = search.Promote(api); err != nil { // from the types just found
			return nil, i, err
		}
		i.found = slices.Concat(i.found, specified, promoted)
	}
	i.newTypes = newTypes(api, search, i.found)
	return api, i, nil
}

// download turns a failed download into a finding, and then returns no specification.
func (i *inference) download(fetch fetchFunc) (resolve.Specification, error) {
	specification, err := fetch()
	if failure := (fetchError{}); errors.As(err, &failure) {
		i.findings = []model.Finding{{Kind: model.Notice, Message: fmt.Sprintf("the specification, which may have the types of the new queries, "+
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
func newTypes(api *model.API, search resolve.Search, inferred []resolve.Inferred) (types []QueryType) {
	known := model.MainQueries(search.Previous.Queries, model.Index(search.Previous.Functions))
	user, builtIn := rowsByName(slices.Concat(search.User.Tables.Queries, search.User.Types)), rowsByName(search.Corrections.Queries)
	found := map[string]resolve.Inferred{}
	for _, q := range slices.Backward(inferred) {
		found[q.Name] = q
	}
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
		switch inferred, isInferred := found[q.Name]; {
		case !hasRow && isInferred:
			types = append(types, inferredType(inferred))
		case hasRow && row.Type != tables.NoQuery || !hasRow && !q.Untyped():
			types = append(types, QueryType{
				Function: row.Function, Name: q.Name, Type: row.Type, Input: row.Input,
				Source: from, File: row.Pos.File, Line: row.Pos.Line,
			})
		}
	}
	return slices.Compact(types)
}

// noteSources has a report say where each new type came from.
func (i inference) noteSources(r *Report) {
	brings := map[string]*diff.Change{} // the first change that brings or alters each name
	for at := range slices.Backward(r.report.Changes) {
		if c := &r.report.Changes[at]; c.Change == diff.Added || c.Change == diff.Changed {
			brings[c.Name] = c
		} else if c.Change == diff.Renamed || c.Change == diff.Reused {
			brings[c.New] = c
		}
	}
	for _, t := range i.newTypes {
		if source := t.source(); brings[t.Name] != nil {
			brings[t.Name].TypeSource = &source
		}
	}
}

// explaining returns the findings of the search that concern a name which the package leaves undecided.
func (i inference) explaining(findings []model.Finding) []model.Finding {
	undecided := map[string]bool{}
	for _, f := range findings {
		if f.Kind == model.UntypedQuery || f.Kind == model.Notice && f.Name != "" {
			undecided[f.Name], undecided[""] = true, true
		}
	}
	return slices.DeleteFunc(i.findings, func(why model.Finding) bool { return !undecided[why.Name] })
}
