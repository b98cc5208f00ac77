package carry

import (
	"testing"

	"github.com/clbind/clbind/gen/internal/changes/diff"
	"github.com/clbind/clbind/gen/internal/model"
)

func TestExtensionsHaveNamesOfTheirOwn(t *testing.T) {
	extension, sameName := []model.Extension{{Decl: decl("cl_x")}}, []model.Type{typedef("cl_x", "int")}
	both := &model.API{Extensions: extension, Types: sameName}
	equal(t, "changes between equal models", len(compare(both, both)), 0)
	for lost, after := range map[diff.Kind]*model.API{diff.Type: {Extensions: extension}, diff.Extension: {Types: sameName}} {
		changes := compare(both, after)
		next := Forward(both, after, changes)
		if len(changes) != 1 || len(next.Extensions) != 1 || len(next.Types) != 1 {
			t.Fatalf("without the %s: changes %+v, and the model %+v", lost, changes, next)
		}
		equal(t, "the change", string(changes[0].Change)+" "+string(changes[0].Kind), "removed "+string(lost))
		equal(t, "the extension is retired", next.Extensions[0].Retired, lost == diff.Extension)
		equal(t, "the type is retired", next.Types[0].Retired, lost == diff.Type)
		equal(t, "replacements", next.Types[0].Replacement+next.Extensions[0].Replacement, "")
	}
}
