package gen

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/clbind/clbind/gen/internal/binding/emit"
	"github.com/clbind/clbind/gen/internal/binding/subset"
	"github.com/clbind/clbind/gen/internal/changes/uses"
	"github.com/clbind/clbind/gen/internal/headers/tables"
	"github.com/clbind/clbind/gen/internal/model"
	"github.com/clbind/clbind/gen/internal/needs"
)

// NeedsOptions say which code Needs looks at, and what that may need.
type NeedsOptions struct {
	// Packages are patterns that the go command resolves in the working directory; by default "./...".
	Packages []string
	// Bindings are the options with which the module generates its own copies of the package.
	// Any other copy is judged by the embedded manifest.
	Bindings []Options
	// Kernels are the options with which it binds its kernels. Those count whose Out is among the packages.
	Kernels []KernelOptions

	OpenCL     string   // the highest version that is allowed, such as "1.2"; by default any
	Extensions []string // those that are allowed, as patterns for path.Match, or "none"; by default all
	Device     string   // a file with the output of clquery --json, in which one device must do

	// RelativeTo is the folder from which the result names files; by default the working directory.
	RelativeTo string
}

// NeedsResult is what a module needs.
type NeedsResult struct {
	OpenCL     string   // the oldest version with which it can work
	Extensions []string // sorted
	// Findings are the places that clbind could not judge with certainty.
	Findings []Finding

	report needs.Report
}

// Excess returns the number of uses that need more than NeedsOptions.OpenCL and NeedsOptions.Extensions allow.
func (r *NeedsResult) Excess() int { return r.report.Excess() }

// LacksDevice reports whether no device in NeedsOptions.Device will do. It is false if there is no such file.
func (r *NeedsResult) LacksDevice() bool { return r.report.LacksDevice() }

// Write prints the result with its lines, as Text, JSON or GitHub.
func (r *NeedsResult) Write(w io.Writer, format Format) error {
	switch format {
	case Text:
		return r.report.Text(w)
	case JSON:
		return r.report.JSON(w)
	case GitHub:
		return r.report.GitHub(w)
	default:
		return fmt.Errorf("needs cannot be printed in the format %q", format)
	}
}

// Needs finds the oldest OpenCL and the extensions with which some packages and their kernels can work,
// on any system and with any build tag. Code that does not load is an error.
func Needs(ctx context.Context, options NeedsOptions) (*NeedsResult, error) {
	if len(options.Packages) == 0 {
		options.Packages = []string{"./..."}
	}
	own, err := loadBuiltIn()
	if err != nil {
		return nil, err
	}
	copies, err := readCopies(options.Bindings)
	if err != nil {
		return nil, err
	}
	limits := needs.Limits{OpenCL: model.Origin(options.OpenCL), Extensions: options.Extensions}
	var devices []needs.Device
	if err = checkLimits(limits, copies, own.Docs.Extensions); err == nil && options.Device != "" {
		devices, err = needs.ReadDevices(options.Device)
	}
	if err != nil {
		return nil, err
	}
	search := uses.Search{Names: copies.demanding(), Patterns: options.Packages, Marker: emit.Marker, Strict: true}
	found := uses.Find(ctx, search)
	if len(found.Failures) > 0 {
		return nil, errors.New("the code does not load:\n" + strings.Join(found.Failures, "\n"))
	}
	all, findings := copies.usesIn(found)
	inKernels, err := kernelUses(options.Kernels, found.Folders, own.Docs.Extensions)
	if err != nil {
		return nil, err
	}
	all = append(all, inKernels...)
	for i := range all {
		all[i].Pos.File = options.relative(all[i].Pos.File)
	}
	for i := range findings {
		findings[i].File = options.relative(findings[i].File)
	}
	report := needs.Judge(all, limits, devices)
	return &NeedsResult{report.OpenCL, slices.Clone(report.Extensions), findings, report}, nil
}

// checkLimits refuses an unknown version and a malformed pattern.
func checkLimits(limits needs.Limits, copies copies, extensions tables.Extensions) error {
	for _, row := range extensions {
		if row.PromotedTo == limits.OpenCL { // the specification may know a later version than the headers
			return limits.Check()
		}
	}
	var apis []*model.API
	for _, c := range copies {
		apis = append(apis, c.api)
	}
	return cmp.Or(subset.Choice{OpenCL: string(limits.OpenCL)}.Check(apis...), limits.Check())
}

func (o NeedsOptions) relative(file string) string {
	file, _ = filepath.Abs(file)
	return relativeUses([]uses.Place{{File: file}}, o.RelativeTo)[0].File
}
