package resolve

import (
	"slices"
	"strings"

	"github.com/clbind/clbind/gen/internal/model"
)

// OldHeaders takes from the pinned release what headers before 2019 do not say:
// the version that brought each core name, and each function's dispatch slot.
func OldHeaders(api, pinned *model.API) *model.API {
	api = api.Clone()
	if !slices.ContainsFunc(api.Functions, func(f model.Function) bool { return f.Slot != 0 }) {
		today := model.Index(pinned.Functions)
		for i, f := range api.Functions {
			if today[f.Name] != nil {
				api.Functions[i].Slot = today[f.Name].Slot
			}
		}
	}
	highest := model.Origin("1.0")
	for _, c := range api.Constants {
		if c.Origin.IsVersion() && c.Origin > "1.0" && !strings.HasPrefix(c.Name, "CL_VERSION_") {
			return api // these headers have conditions on the version
		} else if c.Origin.IsVersion() {
			highest = max(highest, c.Origin)
		}
	}
	date(api.Constants, pinned.Constants, highest, func(c *model.Constant) *model.Decl { return &c.Decl })
	date(api.Types, pinned.Types, highest, func(t *model.Type) *model.Decl { return &t.Decl })
	return api
}

func date[D model.Declared](decls, pinned []D, highest model.Origin, decl func(*D) *model.Decl) {
	today := model.Index(pinned)
	for i := range decls {
		if d := decl(&decls[i]); d.Origin == "1.0" && today[d.Name] != nil && decl(today[d.Name]).Origin.IsVersion() {
			d.Origin = min(decl(today[d.Name]).Origin, highest)
		}
	}
}
