package carry

import (
	"github.com/clbind/clbind/gen/internal/changes/diff"
	"github.com/clbind/clbind/gen/internal/model"
)

// WithExceptions returns what Forward gave, with the exceptions of changes whose effect on Go is now known.
func WithExceptions(next, before *model.API, changes []diff.Change) *model.API {
	next = next.Clone()
	next.Exceptions = exceptions(before.Exceptions, changes)
	next.Sort()
	return next
}
