package gen

import (
	"slices"

	"github.com/clbind/clbind/gen/internal/binding/subset"
	"github.com/clbind/clbind/gen/internal/changes/diff"
	"github.com/clbind/clbind/gen/internal/headers/resolve"
	"github.com/clbind/clbind/gen/internal/headers/tables"
	"github.com/clbind/clbind/gen/internal/model"
)

func (o Options) choice() subset.Choice {
	return subset.Choice{OpenCL: o.OpenCL, Extensions: o.Extensions, Beta: o.Beta}
}

// shapesPackage reports whether the options make another package of a model than the default one.
func (o Options) shapesPackage() bool {
	return o.Beta || o.OpenCL != "" || len(o.Extensions) > 0 || o.Types != "" || o.Tables != ""
}

// shapeBoth gives two sides the packages that the options make of them, unless those are the default ones.
func (b builtIn) shapeBoth(from, to *diff.Side, options Options) error {
	if !options.shapesPackage() {
		return nil
	}
	user, _, err := options.readUserRows()
	if err != nil {
		return err
	}
	earlier := inBackground(func() (*diff.Package, error) { return b.shape(from.API, user, options.choice()) })
	if to.Package, err = b.shape(to.API, user, options.choice()); err != nil {
		return err
	}
	from.Package, err = earlier()
	return err
}

func (b builtIn) shape(api *model.API, user resolve.User, choice subset.Choice) (*diff.Package, error) {
	rows := b.Tables.With(user.Tables.Names, user.Tables.Facts)
	typed, err := b.applyFitting(api, user, rows)
	if err != nil {
		return nil, err
	}
	if api, err = subset.SelectKnown(typed, choice); err != nil {
		return nil, err
	}
	return &diff.Package{Side: boundSide(api, b.Bind(api, rows)), Queries: typed.Queries}, nil
}

// applyFitting applies the rows that fit a model. Rows are written for one set of
// headers, so they may name a type or a value that the other side of a diff lacks.
func (b builtIn) applyFitting(api *model.API, user resolve.User, binding *tables.Binding) (*model.API, error) {
	apply := func(folder tables.Folder, types ...tables.QueryRow) (*model.API, error) {
		typed, _, err := resolve.User{Tables: folder, Types: types}.Apply(api, b.corrections, binding, b.Runtime.Declares)
		return typed, err
	}
	folder := tables.Folder{Queries: user.Tables.Queries, Families: user.Tables.Families}
	if typed, err := apply(folder, user.Types...); err == nil {
		return typed, nil
	}
	isUnfit := func(row tables.QueryRow) bool {
		_, err := apply(tables.Folder{}, row)
		return err != nil
	}
	folder.Queries = slices.DeleteFunc(slices.Clone(folder.Queries), isUnfit)
	folder.Families = slices.DeleteFunc(slices.Clone(folder.Families), func(row tables.FamilyRow) bool {
		_, err := apply(tables.Folder{Families: tables.Families{row}})
		return err != nil
	})
	return apply(folder, slices.DeleteFunc(slices.Clone(user.Types), isUnfit)...)
}
