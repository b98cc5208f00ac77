package gen

import (
	"github.com/clbind/clbind/gen/internal/binding/subset"
	"github.com/clbind/clbind/gen/internal/changes/diff"
	"github.com/clbind/clbind/gen/internal/headers/resolve"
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
func (b builtIn) shapeBoth(from, to *diff.Snapshot, options Options) error {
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
	typed, err := user.ApplyFitting(api, b.corrections)
	if err != nil {
		return nil, err
	}
	if api, err = subset.SelectKnown(typed, choice); err != nil {
		return nil, err
	}
	return &diff.Package{Snapshot: boundSide(api, b.Bind(api, rows)), Queries: typed.Queries}, nil
}
