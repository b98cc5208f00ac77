// Package gen generates a Go binding from the OpenCL headers, moves it to other
// headers, and reports what changed. It is what the clbind command runs, and it
// neither prints nor exits.
package gen

import (
	"cmp"
	"fmt"
	"go/token"

	"github.com/clbind/clbind/gen/internal/model"
)

// Options say what to generate. The zero value generates package cl, in the
// folder cl, from the manifest that is embedded in this package.
type Options struct {
	// Headers is the folder that holds cl.h, or its parent.
	Headers string
	// AllowMissingHeaders generates from the manifest where Headers has no cl.h.
	// It has no effect under Strict.
	AllowMissingHeaders bool
	// Manifest is a module's own manifest, with its pin beside it. It is written
	// when there are headers, read when there are none, and started from the
	// embedded one where it does not exist yet.
	Manifest string
	// Fresh starts a new Manifest with no retired names and no exceptions.
	// It has no effect once the manifest exists.
	Fresh bool
	// Tables is a folder of tables whose rows win over the built-in ones.
	Tables string
	// Types is a file of query types whose rows win over all tables.
	Types string
	// Docs is a checkout of KhronosGroup/OpenCL-Docs, whose tables type the queries
	// that nothing else does. The manifest keeps those types.
	Docs string

	Define   []string // macros to read the headers with, as NAME or NAME=VALUE
	Undefine []string // macros to read the headers without
	Exclude  []string // header files to leave unread, as patterns for path.Match

	Out     string // the package's folder; by default its name
	Package string // the package's name; by default cl

	OpenCL     string   // the highest version to include, such as "1.2"; by default all
	Extensions []string // patterns as for path.Match, or "none"; by default all
	Beta       bool     // include beta extensions

	Check  bool // write nothing, and only report what is stale
	Strict bool // write nothing if a finding is strict
}

func (o Options) withDefaults() (Options, error) {
	o.Package = cmp.Or(o.Package, "cl")
	o.Out = cmp.Or(o.Out, o.Package)
	return o, checkPackageName(o.Package)
}

func checkPackageName(name string) error {
	if !token.IsIdentifier(name) || name == "_" {
		return fmt.Errorf("%q cannot be the name of a Go package; choose another --package", name)
	}
	if name == ignoredPackage {
		return fmt.Errorf("the go command never builds a package named %s; choose another --package", name)
	}
	return nil
}

// Result is what a run did.
type Result struct {
	Out          string // the package's folder
	Release      string // of the headers, such as "2025.06.13"; "unreleased" for any others
	FromManifest bool   // no headers were read
	NewManifest  bool   // the manifest was started from the embedded one
	Retired      int    // how many names the manifest keeps only so that programs go on building

	Constants, Queries, Functions int // in the package

	// Files are those that were stale. Written says whether they were brought up to date.
	Files   []FileChange
	Written bool

	Findings []Finding
	// NewTypes are those of the queries that had no type in the manifest, or were not in it.
	NewTypes []QueryType
	// Report has what the headers changed in the manifest. It is nil unless there were both.
	Report *Report
}

// FileChange is a file that a run changes.
type FileChange struct {
	Path   string
	Action string // "created", "updated" or "removed"
	Detail string // the first line that differs, for an updated file
}

// Finding is something in the input that needs a maintainer's eye.
type Finding struct {
	Name    string // C name
	File    string
	Line    int
	Message string // the cause and the remedy
	// Strict marks a query with no type and a declaration that was skipped.
	Strict bool
}

func newFindings(findings []model.Finding) (all []Finding) {
	for _, f := range findings {
		all = append(all, newFinding(f))
	}
	return all
}

func newFinding(f model.Finding) Finding {
	isStrict := f.Kind == model.Skipped || f.Kind == model.SystemBound || f.Kind == model.UntypedQuery
	return Finding{Name: f.Name, File: f.Pos.File, Line: f.Pos.Line, Message: f.Message, Strict: isStrict}
}

// String returns "file:line: message".
func (f Finding) String() string {
	if f.File == "" {
		return f.Message
	}
	return fmt.Sprintf("%s:%d: %s", f.File, f.Line, f.Message)
}
