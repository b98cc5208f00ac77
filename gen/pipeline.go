package gen

import (
	"cmp"
	"slices"
	"sync"

	"github.com/clbind/clbind/gen/internal/binding/bind"
	"github.com/clbind/clbind/gen/internal/binding/goruntime"
	"github.com/clbind/clbind/gen/internal/binding/subset"
	"github.com/clbind/clbind/gen/internal/changes/carry"
	"github.com/clbind/clbind/gen/internal/headers/parse"
	"github.com/clbind/clbind/gen/internal/headers/resolve"
	"github.com/clbind/clbind/gen/internal/headers/tables"
	"github.com/clbind/clbind/gen/internal/model"
)

// pipeline has the stages that all commands share, and what those need besides their input.
type pipeline struct {
	Options
	builtIn      builtIn
	user         resolve.User // the rows of Options.Tables and Options.Types
	userFindings []model.Finding

	// These are for an update, or for a diff that foretells one.
	fetchSpecification fetchFunc
	keepsHeader        func(name string) bool // the previous model stands in for this file
}

// builtIn is what is embedded in clbind. Runs share it, as no stage changes the model that it is given.
type builtIn struct {
	bind.Basis
	corrections *tables.Corrections
	embedded    storedManifest
}

var loadBuiltIn = sync.OnceValues(func() (builtIn, error) {
	corrections, correctionsErr := tables.LoadCorrections()
	rows, rowsErr := tables.LoadBinding()
	runtime, runtimeErr := goruntime.Load()
	docs, docsErr := tables.LoadDocs()
	embedded, embeddedErr := readEmbedded()
	return builtIn{bind.Basis{Tables: rows, Docs: docs, Runtime: runtime}, corrections, embedded},
		cmp.Or(correctionsErr, rowsErr, runtimeErr, docsErr, embeddedErr)
})

func newPipeline(options Options) (p pipeline, err error) {
	p = pipeline{Options: options, keepsHeader: func(string) bool { return false }}
	if p.builtIn, err = loadBuiltIn(); err != nil {
		return p, err
	}
	if p.Tables != "" {
		if p.user.Tables, p.userFindings, err = tables.ReadFolder(p.Tables, p.Types); err != nil {
			return p, err
		}
	}
	if p.Types != "" {
		if p.user.Types, err = tables.ReadTypes(p.Types); len(p.user.Types) == 0 {
			empty := model.Finding{Kind: model.UnusedRow, Pos: model.Pos{File: p.Types, Line: 1}, Message: "the types file has no rows"}
			p.userFindings = append(p.userFindings, empty)
		}
	}
	return p, err
}

// version is one version of the API.
type version struct {
	api        *model.API
	label      string // its name in a report
	isManifest bool   // it is as a manifest has it, and so has its retired names already
	findings   []model.Finding
	inference  inference
}

// modelOf turns headers into a model that follows on from the previous one.
func (p *pipeline) modelOf(headers model.Headers, previous *model.API) (v version, err error) {
	if v.api, v.findings, err = p.readHeaders(headers, previous); err != nil {
		return v, err
	}
	v.api = carry.Vendors(previous, v.api, p.keepsHeader)
	v.api, v.inference, err = p.completeModel(v.api, previous)
	return v, err
}

// readHeaders parses headers, and adds what the built-in tables and the previous model know of their names.
func (p *pipeline) readHeaders(headers model.Headers, previous *model.API) (*model.API, []model.Finding, error) {
	api, findings, err := parse.Headers(headers, parse.Settings{Define: p.Define, Undefine: p.Undefine, Exclude: p.Exclude})
	if err != nil {
		return nil, nil, err
	}
	// Signatures come first, as a parameter's name is what shows an info function.
	api = p.history(previous).SettleSignatures(resolve.OldHeaders(api, p.builtIn.embedded.api))
	api, err = resolve.Headers(api, previous, p.builtIn.embedded.api, p.builtIn.corrections)
	return api, findings, err
}

// completeModel finds types for the queries that have none, and decides who gets a Go name that several want.
func (p *pipeline) completeModel(api, previous *model.API) (*model.API, inference, error) {
	api, inferred, err := p.inferTypes(api, previous)
	if err != nil {
		return nil, inferred, err
	}
	return p.history(previous).SettleNames(api), inferred, nil
}

func (p *pipeline) history(previous *model.API) bind.History {
	return bind.History{Basis: p.builtIn.Basis, Previous: previous, Pinned: p.builtIn.embedded.api}
}

// goPackage is the part of a model that a package has, with its Go names and types.
type goPackage struct {
	api      *model.API
	binding  *bind.Binding
	findings []model.Finding
}

// selectFunc is subset.Select or subset.SelectKnown.
type selectFunc func(*model.API, subset.Choice) (*model.API, error)

// packageOf turns a model, to which the user's rows have been applied, into the package that the options ask for.
func (p *pipeline) packageOf(api *model.API, user resolve.User, selectSubset selectFunc) (pkg goPackage, err error) {
	if pkg.api, err = selectSubset(api, p.choice()); err != nil {
		return pkg, err
	}
	pkg.binding = p.builtIn.Bind(pkg.api, p.bindingRows(user))
	pkg.findings = slices.Concat(user.Undecided(pkg.api, p.builtIn.corrections), pkg.binding.Findings)
	return pkg, nil
}

func (p *pipeline) bindingRows(user resolve.User) *tables.Binding {
	return p.builtIn.Tables.With(user.Tables.Names, user.Tables.Facts)
}

func (o Options) choice() subset.Choice {
	return subset.Choice{OpenCL: o.OpenCL, Extensions: o.Extensions, Beta: o.Beta}
}
