// Package model describes one set of OpenCL headers as plain data. Every other
// stage reads or writes it; it knows nothing of C syntax trees or of Go.
package model

import (
	"cmp"
	"slices"
)

// API is everything that a set of headers declares.
type API struct {
	Extensions []Extension
	Constants  []Constant
	Types      []Type
	Functions  []Function
	Queries    []Query
	Exceptions []Exception
}

// Decl is what all declarations have in common. Fact explains the tags.
type Decl struct {
	Name string
	// Header is a file name. It is empty for what the headers use but do not declare.
	Header string `fact:"header" change:"custom"`
	// Needs is the lowest OpenCL version at which an extension's declaration is visible, if any.
	Needs Origin `fact:"needs" check:"version"`
	// Deprecated is the last OpenCL version in which the name was current, or
	// DeprecatedUndated where the header gives none.
	Deprecated string `fact:"deprecated" check:"deprecation" change:"custom"`
	Origin     Origin `fact:"origin" check:"origin" required:"yes" change:"custom"`
	Beta       bool   `fact:"beta" change:"custom"`

	// Retired marks a name that stays in the default package only so that
	// programs keep building. With Beta, the headers have it behind the beta
	// switch; without, they do not have it.
	Retired bool `fact:"retired" change:"custom"`
	// Replacement is the C name to use instead of a retired one, if there is one.
	Replacement string `fact:"replacement" check:"name" change:"history"`
	// Yields marks a name that came after another with the same Go name, and so
	// leaves that Go name to it.
	Yields bool `fact:"yields" since:"2" change:"history"`
	// Formerly are places that earlier headers gave the name. A subset that has only those keeps it, as retired.
	Formerly Places `fact:"formerly" since:"3" change:"history"`

	Pos Pos // for diagnostics; never stored or compared
}

// DeprecatedUndated is Decl.Deprecated for a name deprecated with no version.
const DeprecatedUndated = "yes"

// Declaration gives generic code the common part of any declaration.
func (d Decl) Declaration() Decl { return d }

// InHeaders reports whether the headers still have the name.
func (d Decl) InHeaders() bool { return !d.Retired || d.Beta }

// InDefaultPackage reports whether a package generated without beta has the name.
func (d Decl) InDefaultPackage() bool { return !d.Beta || d.Retired }

// Declared is any declaration: Extension, Constant, Type or Function.
type Declared interface{ Declaration() Decl }

// Extension is a named extension. Its Origin is its own name.
type Extension struct{ Decl }

// Constant is an object-like macro with a value, or an enumerator.
type Constant struct {
	Decl
	Value   Value `fact:"value" required:"yes" change:"custom"` // on 64-bit targets
	Value32 Value `fact:"value32" change:"custom"`              // on 32-bit targets; empty where it equals Value
	Single  bool  `fact:"single" change:"compile"`              // a NaN or an infinity is a float, not a double

	// Family is the typedef that gives the constant its Go type, ErrorFamily, or
	// empty. A query's family is the type of its function's param_name.
	Family string `fact:"family" check:"name" change:"custom"`
	// FamilyKept says that Family comes from an earlier manifest, against the
	// header's comment, so that the Go type does not change.
	FamilyKept bool `fact:"family-kept" change:"history"`
	// Also is an extension that defines the same name for older OpenCL versions.
	Also Origin `fact:"also" check:"origin"`
}

// Successors maps each constant that the headers deprecate to the one that took over from it: the only
// current constant with its family and value, in the core or in its own extension.
func (a *API) Successors() map[string]string {
	meaning := func(c Constant) [3]string { return [3]string{c.Family, string(c.Value), string(c.Value32)} }
	current := map[[3]string][]*Constant{}
	for i, c := range a.Constants {
		if c.Deprecated == "" && !c.Retired && c.Family != "" {
			current[meaning(c)] = append(current[meaning(c)], &a.Constants[i])
		}
	}
	successors := map[string]string{}
	for _, c := range a.Constants {
		if c.Deprecated != "" && !c.Retired {
			isForeign := func(other *Constant) bool { return !other.Origin.IsVersion() && other.Origin != c.Origin }
			if alike := slices.DeleteFunc(slices.Clone(current[meaning(c)]), isForeign); len(alike) == 1 {
				successors[c.Name] = alike[0].Name
			}
		}
	}
	return successors
}

// ErrorFamily is the family of status codes, which have no typedef in C.
const ErrorFamily = "error"

// Function is a C function.
type Function struct {
	Decl
	Signature `fact:"signature" required:"yes" change:"custom"`

	// BoundAs is the signature of an earlier manifest, where its parameter names
	// gave another Go signature than those of the headers would.
	BoundAs *Signature `fact:"bound-as" since:"2" change:"history"`
	// NoGuess has no effect. A manifest that has the mark keeps it.
	NoGuess bool `fact:"no-guess" since:"2" change:"history"`
	// Slot is the function's place in a driver's ICD dispatch table, or 0. The runtime reads the table there.
	Slot int `fact:"slot" change:"behavior"`
}

// Bases lists the named types that the function mentions.
func (f Function) Bases() []string {
	if f.BoundAs == nil {
		return f.Signature.Bases()
	}
	return append(f.Signature.Bases(), f.BoundAs.Bases()...)
}

// Query says that an info function accepts the constant Name. The constant
// holds the value and the origin.
type Query struct {
	Function string `fact:"function" check:"name" required:"yes" change:"custom"`
	Name     string
	Type     CType `fact:"type" change:"custom"`  // zero while no type is known
	Raw      bool  `fact:"raw" change:"custom"`   // no single type exists: raw bytes on purpose
	Input    CType `fact:"input" change:"custom"` // the extra input of a sub-group query; zero otherwise
}

// Untyped reports whether the query still lacks a row in the types table.
func (q Query) Untyped() bool { return q.Type.IsZero() && !q.Raw }

// Bases lists the named types that the query mentions.
func (q Query) Bases() []string { return append(q.Type.Bases(), q.Input.Bases()...) }

// Exception records a change that Go programs cannot be shielded from.
type Exception struct {
	Name string // C name
	Go   string `fact:"go"` // the export that changed
	Old  string `fact:"old"`
	New  string `fact:"new"`
}

// Index maps declarations by name. The pointers are into decls.
func Index[D Declared](decls []D) map[string]*D {
	index := make(map[string]*D, len(decls))
	for i := range decls {
		index[decls[i].Declaration().Name] = &decls[i]
	}
	return index
}

// Entry is what constants, types and functions have in common.
type Entry struct {
	*Decl
	Bases []string // the named types that a type or a function mentions
}

// Entries lists the declarations that have C names, which extensions do not. The pointers are into a.
func (a *API) Entries() []Entry {
	all := make([]Entry, 0, len(a.Constants)+len(a.Types)+len(a.Functions))
	for i := range a.Constants {
		all = append(all, Entry{Decl: &a.Constants[i].Decl})
	}
	for i, t := range a.Types {
		all = append(all, Entry{&a.Types[i].Decl, t.Bases()})
	}
	for i, f := range a.Functions {
		all = append(all, Entry{&a.Functions[i].Decl, f.Bases()})
	}
	return all
}

// Users maps the name of each type to the declarations that need it: the types and
// functions that mention it, the constants of its family, and the queries that reply with it.
func (a *API) Users() map[string][]string {
	users := map[string][]string{}
	for _, e := range a.Entries() {
		for _, base := range e.Bases {
			users[base] = append(users[base], e.Name)
		}
	}
	for _, c := range a.Constants {
		users[c.Family] = append(users[c.Family], c.Name)
	}
	for _, q := range a.Queries {
		users[q.Type.Base] = append(users[q.Type.Base], q.Name)
	}
	return users
}

// Clone returns a copy whose lists can be edited. Fields and parameters stay shared.
func (a *API) Clone() *API {
	return &API{
		Extensions: slices.Clone(a.Extensions),
		Constants:  slices.Clone(a.Constants),
		Types:      slices.Clone(a.Types),
		Functions:  slices.Clone(a.Functions),
		Queries:    slices.Clone(a.Queries),
		Exceptions: slices.Clone(a.Exceptions),
	}
}

// Sort puts every list in the order of the manifest, so that no later stage
// can depend on the order of the headers.
func (a *API) Sort() {
	slices.SortFunc(a.Extensions, func(x, y Extension) int { return cmp.Compare(x.Name, y.Name) })
	slices.SortFunc(a.Constants, func(x, y Constant) int { return cmp.Compare(x.Name, y.Name) })
	slices.SortFunc(a.Types, func(x, y Type) int { return cmp.Compare(x.Name, y.Name) })
	slices.SortFunc(a.Functions, func(x, y Function) int { return cmp.Compare(x.Name, y.Name) })
	slices.SortFunc(a.Queries, func(x, y Query) int {
		return cmp.Or(cmp.Compare(x.Name, y.Name), cmp.Compare(x.Function, y.Function))
	})
	slices.SortStableFunc(a.Exceptions, func(x, y Exception) int { return cmp.Compare(x.Name, y.Name) })
}
