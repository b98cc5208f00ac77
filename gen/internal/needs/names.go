// Package needs works out which OpenCL version and extensions the uses of a binding need,
// and whether given limits or devices meet that.
package needs

import (
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/clbind/clbind/gen/internal/binding/bind"
	"github.com/clbind/clbind/gen/internal/headers/tables"
	"github.com/clbind/clbind/gen/internal/model"
)

// Need is what one name asks of a driver.
type Need struct {
	CName       string
	Requirement model.Requirement
	Twins       []Twin
	// alike are the origins of constants with the same meaning and value. A driver cannot tell those from this one.
	alike []model.Origin
}

// Twin is a name that does the same job on older drivers.
type Twin struct {
	Name   string `json:"name"`
	Origin string `json:"origin"`
}

// Names has the Go names of a binding that can reach a driver, such as "SVMAlloc" and "Device.Name".
type Names map[string]Need

// runtimeCalls maps the runtime's own API to the C function that it cannot do without.
// The rest of it needs only OpenCL 1.0, or falls back on that.
var runtimeCalls = map[string]string{
	"Buffer.Part": "clCreateSubBuffer", "NewImage2D": "clCreateImage2D", "NewImage3D": "clCreateImage3D",
}

// namer holds what NamesOf works from.
type namer struct {
	extensions tables.Extensions
	binding    *bind.Binding
	goNames    map[string][]string // by C name
	constants  map[string]*model.Constant
	functions  map[string]*model.Function
	byValue    map[[2]string][]*model.Constant // of the core, by family and value
}

// NamesOf lists the names of a binding. The model is the whole one, of which the binding may have a subset.
func NamesOf(api *model.API, binding *bind.Binding, extensions tables.Extensions) Names {
	n := namer{
		extensions: extensions, binding: binding, goNames: binding.GoNames(),
		constants: model.Index(api.Constants), functions: model.Index(api.Functions),
		byValue: map[[2]string][]*model.Constant{},
	}
	for i, c := range api.Constants {
		if c.Origin.IsVersion() && c.Family != "" && !c.Retired {
			n.byValue[meaningOf(&c)] = append(n.byValue[meaningOf(&c)], &api.Constants[i])
		}
	}
	names := Names{}
	for cName, export := range binding.Exports {
		if c := n.constants[cName]; c != nil && !describesExtension(cName) {
			names[export.Name] = n.ofConstant(c, "")
		} else if f := n.functions[cName]; f != nil {
			names[export.Name] = n.ofFunction(f)
		}
	}
	for _, handle := range binding.Package.Handles {
		for _, method := range handle.Methods {
			names[handle.Name+"."+method.Name] = names[method.Function]
		}
	}
	for _, owner := range binding.Package.Owners {
		getter := names[owner.Getter.Name]
		for _, query := range owner.Queries {
			if query.Name != "" {
				names[owner.Name+"."+query.Name] = n.ofConstant(n.constants[query.CName], owner.Name+".").through(getter)
			}
			if query.IsTyped {
				names[query.Constant] = names[query.Constant].through(getter)
			}
		}
	}
	for name, cName := range runtimeCalls {
		if f := n.functions[cName]; f != nil {
			names[name] = Need{CName: cName, Requirement: n.requirement(f.Decl)}
		}
	}
	return names
}

// through adds to the need of a query that of the function which asks it.
func (n Need) through(getter Need) Need {
	if !getter.IsBasic() {
		n.Requirement, n.alike = n.Requirement.And(getter.Requirement), nil
	}
	return n
}

// Demanding lists the names that some device may lack.
func (names Names) Demanding() []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(names)), func(name string) bool { return names[name].IsBasic() })
}

// IsBasic reports whether any device of OpenCL 1.0 is enough.
func (n Need) IsBasic() bool {
	if slices.ContainsFunc(features, func(f feature) bool { return f.isNeededBy(n.CName) }) {
		return false
	}
	isBasic := func(way model.Way) bool { return len(originsOf(way)) == 0 }
	return len(n.Requirement) == 0 || slices.ContainsFunc(n.Requirement, isBasic)
}

// describesExtension holds for the constants with which a program asks whether an extension is there.
func describesExtension(cName string) bool {
	return strings.HasSuffix(cName, "_EXTENSION_NAME") || strings.HasSuffix(cName, "_EXTENSION_VERSION")
}

func meaningOf(c *model.Constant) [2]string { return [2]string{c.Family, string(c.Value)} }

func (n namer) requirement(d model.Decl) model.Requirement {
	return n.extensions.Requirement(d.Origin).And(model.Requirement{{d.Needs}})
}

// ofConstant names twins as methods of the owner, if it is given as in "Device.".
func (n namer) ofConstant(c *model.Constant, owner string) Need {
	need := Need{CName: c.Name, Requirement: n.requirement(c.Decl)}
	if c.Also != "" {
		need.Requirement = append(need.Requirement, n.extensions.Requirement(c.Also)...)
	}
	if promoted := n.constants[strings.TrimSuffix(c.Name, "_KHR")]; promoted != nil && promoted.Value == c.Value &&
		promoted.Origin == n.extensions.Of(c.Origin).PromotedTo {
		need.alike = append(need.alike, promoted.Origin)
	}
	if !c.Origin.IsVersion() {
		return need
	}
	inExtensions := []*model.Constant{n.constants[c.Name+"_KHR"], n.constants[c.Name+"_EXT"]}
	for _, twin := range slices.Concat(n.byValue[meaningOf(c)], inExtensions) {
		if twin != nil && isOlder(twin.Decl, c.Decl) {
			need.Twins = append(need.Twins, Twin{n.goName(twin.Name, owner), string(twin.Origin)})
			if twin.Value == c.Value {
				need.alike = append(need.alike, twin.Origin)
			}
		}
	}
	return need
}

// ofFunction finds twins by their names: clCreateCommandQueueWithProperties has
// clCreateCommandQueue and clCreateCommandQueueWithPropertiesKHR.
func (n namer) ofFunction(f *model.Function) Need {
	need := Need{CName: f.Name, Requirement: n.requirement(f.Decl)}
	plain, _, _ := strings.Cut(strings.TrimSuffix(f.Name, "ForPlatform"), "With")
	for _, name := range []string{plain, f.Name + "2D", f.Name + "3D", f.Name + "KHR", f.Name + "EXT"} {
		if twin := n.functions[name]; twin != nil && f.Origin.IsVersion() && isOlder(twin.Decl, f.Decl) {
			need.Twins = append(need.Twins, Twin{n.goName(name, ""), string(twin.Origin)})
		}
	}
	return need
}

// isOlder reports whether a driver from before a core name may have its twin.
func isOlder(twin, core model.Decl) bool {
	return !twin.Retired && !twin.Beta && model.Way{twin.Origin, twin.Needs}.Version() < core.Origin
}

// goName returns the C name if the binding was generated without it.
func (n namer) goName(cName, owner string) string {
	for _, name := range n.goNames[cName] {
		if owner != "" && strings.HasPrefix(name, owner) {
			return name
		}
	}
	if export, ok := n.binding.Exports[cName]; ok {
		return export.Name
	}
	return cName
}

// HasBasicNamesake reports whether a method is spelled like one that needs only OpenCL 1.0, as Release is.
func (names Names) HasBasicNamesake(method string) bool {
	for name, need := range names {
		if path.Ext(name) != "" && path.Ext(name) == path.Ext(method) && need.IsBasic() {
			return true
		}
	}
	return false
}
