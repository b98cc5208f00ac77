// Package diff finds what changed between two models of the OpenCL API, and
// what each change means for C programs and for Go programs.
package diff

import (
	"cmp"
	"slices"

	"github.com/clbind/clbind/gen/internal/gocode"
	"github.com/clbind/clbind/gen/internal/model"
)

// Snapshot is one of the two versions that are compared, with its Go names. Its API must pass Validate.
type Snapshot struct {
	API     *model.API
	Exports map[string]gocode.Export // by C name, beta and retired names included
	Aliases gocode.Aliases
	GoNames map[string][]string // by C name, methods and fields included

	// Package is the package that the user's flags make of this snapshot. It is nil for the default package.
	Package *Package

	// HasOtherOptions says that other flags or rows made this snapshot's Package than the earlier one's.
	HasOtherOptions bool

	// IsManifest says that API is a stored manifest: its package has the retired
	// names that it lists, and no others.
	IsManifest bool
	// DiffersBySystem has the names that the headers declare differently on each system. API lacks them.
	DiffersBySystem map[string]bool
}

// Package is a snapshot as a user's flags shape it.
type Package struct {
	// Snapshot has only what the package has.
	Snapshot
	// Queries have the types that the user's rows give them. Those outside the package are listed too.
	Queries []model.Query
}

// Change is one difference. There is at most one for each name and verb,
// and one more where an extension has that name too.
type Change struct {
	Name   string `json:"name"` // the C name; the old one for Renamed and Reused
	Go     string `json:"go"`
	Kind   Kind   `json:"kind"`
	Change Verb   `json:"change"`
	// Old and New are names for Renamed and Reused, places for Moved, and
	// otherwise the value, type, signature or definition.
	Old      string `json:"old"`
	New      string `json:"new"`
	Origin   string `json:"origin"`
	Breaking bool   `json:"breaking"` // for the C API
	// DefaultImpact is the impact on a program that uses the package generated with no flags.
	// It decides the manifest's exceptions, and no report shows it.
	DefaultImpact Impact `json:"-"`

	// Detail says what Old and New do not make plain, in clauses joined by DetailSeparator.
	Detail      string `json:"detail,omitempty"`
	Replacement string `json:"replacement,omitempty"` // C name to use instead of a lost or deprecated one

	// PackageImpact is the impact on a program that uses the package that the user's flags give.
	PackageImpact Impact `json:"impact"`
	// GoNames are the names that Name has or had in that package, such as DEVICE_NAME
	// and Device.Name. Of a struct's fields, they include those that changed.
	GoNames []string `json:"goNames"`
	// NewGoNames are those of the new name, for Renamed and Reused.
	NewGoNames []string `json:"newGoNames,omitempty"`
	// OldGoType and NewGoType are a changed function's Go signature, or a retyped constant's Go type.
	OldGoType string `json:"oldGoType,omitempty"`
	NewGoType string `json:"newGoType,omitempty"`
	// TypeSource is set for a query that gets its first type from headers, and not from a manifest.
	TypeSource *TypeSource `json:"typeSource,omitempty"`
	// Uses are the places in the user's code that use one of GoNames.
	Uses []Use `json:"uses,omitempty"`
	// Accepted says that the user has reviewed how the change makes programs behave.
	Accepted bool `json:"accepted,omitempty"`

	// Beta marks a name that is beta, or was when it was lost.
	Beta bool `json:"-"`
	// Withdrawn marks the removal of a name that differs between systems, or needs one that does. It is not kept.
	Withdrawn bool `json:"-"`
	// Pos is the new declaration, or the new side's retired entry of a lost name.
	Pos model.Pos `json:"-"`

	// impactIfUsed is the impact on a program that uses the name, provided that it still builds.
	// PackageImpact starts from it, as the user's package may have names that the default one lacks.
	impactIfUsed Impact
}

// Use is a line of the user's code that uses a changed Go name.
type Use struct {
	File string `json:"file"`
	Line int    `json:"line"`
	Name string `json:"name"`
	// Compiles says that the line is known to compile with a change whose impact is ImpactCompile.
	Compiles bool `json:"compiles,omitempty"`
}

// ChangesBehavior reports whether a program that compiles with the change may act differently.
func (c Change) ChangesBehavior() bool {
	return c.PackageImpact == ImpactBehavior || c.PackageImpact == ImpactCompile && c.impactIfUsed == ImpactBehavior
}

// IsSettled reports whether the change is accepted, and cannot stop a program from compiling.
func (c Change) IsSettled() bool { return c.Accepted && c.PackageImpact != ImpactCompile }

// MayBreak reports whether a use may stop compiling, or behave in a way that nobody has accepted.
func (c Change) MayBreak(use Use) bool {
	return c.PackageImpact == ImpactCompile && !use.Compiles || c.ChangesBehavior() && !c.Accepted
}

// DetailSeparator stands between the clauses of Change.Detail.
const DetailSeparator = "; "

// Kind is the sort of thing that a name stands for.
type Kind string

// The kinds. A constant that an info function accepts is a Query.
const (
	Constant  Kind = "constant"
	Type      Kind = "type"
	Struct    Kind = "struct"
	Function  Kind = "function"
	Query     Kind = "query"
	Extension Kind = "extension"
)

// Verb is what happened to a name.
type Verb string

// The verbs.
const (
	Added      Verb = "added"
	Removed    Verb = "removed"
	Changed    Verb = "changed"
	Renamed    Verb = "renamed"
	Deprecated Verb = "deprecated"
	ToBeta     Verb = "to-beta"
	FromBeta   Verb = "from-beta"
	Moved      Verb = "moved"
	Reused     Verb = "reused"
)

// Impact is what a change does to a Go program.
type Impact string

// The impacts, most severe first.
const (
	ImpactCompile    Impact = "compile"
	ImpactBehavior   Impact = "behavior"
	ImpactDeprecated Impact = "deprecated"
	ImpactNone       Impact = "none"
)

// Unshielded reports whether a program can break, although the package keeps old names.
func (i Impact) Unshielded() bool { return i == ImpactCompile || i == ImpactBehavior }

var bySeverity = []Impact{ImpactCompile, ImpactBehavior, ImpactDeprecated, ImpactNone}

func (c Change) rank() int {
	if !c.Breaking && c.PackageImpact == ImpactNone {
		return len(bySeverity)
	}
	return slices.Index(bySeverity, c.PackageImpact)
}

func compareChanges(x, y Change) int {
	return cmp.Or(x.rank()-y.rank(),
		cmp.Compare(x.Origin, y.Origin), cmp.Compare(x.Name, y.Name), cmp.Compare(x.Change, y.Change), cmp.Compare(x.Kind, y.Kind))
}
