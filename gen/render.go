package gen

import (
	"errors"
	"sort"
	"strings"

	"github.com/clbind/clbind/gen/internal/binding/emit"
	"github.com/clbind/clbind/gen/internal/binding/subset"
	"github.com/clbind/clbind/gen/internal/binding/typecheck"
	"github.com/clbind/clbind/gen/internal/headers/resolve"
	"github.com/clbind/clbind/gen/internal/model"
)

// invalidGoError is the error for a package that would not compile.
type invalidGoError struct{ error }

// render makes the package of a model, and writes its Go files in memory.
func (p *pipeline) render(api *model.API, user resolve.User) (pkg goPackage, files map[string][]byte, err error) {
	api, unusedRows, err := user.Apply(api, p.builtIn.corrections, p.bindingRows(user), p.builtIn.Runtime.Declares)
	if err != nil {
		return pkg, nil, err
	}
	if pkg, err = p.packageOf(api, user, subset.Select); err != nil {
		return pkg, nil, err
	}
	pkg.findings = append(unusedRows, pkg.findings...)
	if pkg.binding.Invalid != nil {
		return pkg, nil, invalidGoError{pkg.binding.Invalid}
	}
	if files, err = emit.Files(&pkg.binding.Package, p.builtIn.Runtime, p.Package); err != nil || p.Tables == "" {
		return pkg, files, err
	}
	// A table can rename or retype anything that the rest of the package uses.
	if err := typecheck.Package(files); err != nil {
		return pkg, nil, invalidGoError{err}
	}
	return pkg, files, nil
}

// blameRow adds to an error of render the row of the user's tables with which the package stops compiling, if there is one.
func (p *pipeline) blameRow(api *model.API, err error) error {
	rows := p.user.Tables.Positions()
	if len(rows) == 0 || !errors.As(err, new(invalidGoError)) {
		return err
	}
	// Rows may be needed to mend a clash of names, so the search looks for this very error.
	count := sort.Search(len(rows), func(n int) bool {
		_, _, other := p.render(api, resolve.User{Tables: p.user.Tables.First(n), Types: p.user.Types})
		return other != nil && other.Error() == err.Error()
	})
	if count == 0 {
		return err
	}
	cause, _, _ := strings.Cut(err.Error(), "; ") // the remedy after it is for a fault of the headers
	return rows[count-1].Errorf("the package would not compile with this row: %s; change or remove the row", cause)
}
