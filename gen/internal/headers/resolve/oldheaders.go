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
	today := model.Index(pinned.Entries())
	for _, e := range (&model.API{Constants: api.Constants, Types: api.Types}).Entries() {
		if known := today[e.Name]; e.Origin == "1.0" && known != nil && known.Origin.IsVersion() {
			e.Origin = min(known.Origin, highest)
		}
	}
	return api
}
