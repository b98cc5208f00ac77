package needs

import (
	"cmp"
	"fmt"
	"path"
	"slices"

	"github.com/clbind/clbind/gen/internal/model"
)

// Use is a line that has a need.
type Use struct {
	Need
	Name     string // as the line spells it
	Pos      model.Pos
	Optional bool
}

// Limits say what a module may need. An empty field allows anything.
type Limits struct {
	OpenCL     model.Origin
	Extensions []string // patterns for path.Match, "none" or "all"
}

// Check refuses a malformed pattern. One that matches nothing is harmless, as it allows nothing.
func (l Limits) Check() error {
	for _, pattern := range l.Extensions {
		if _, err := path.Match(pattern, ""); err != nil {
			return fmt.Errorf("extension pattern %q: %w", pattern, err)
		}
	}
	return nil
}

func (l Limits) allows(origin model.Origin) bool {
	if origin.IsVersion() {
		return l.OpenCL == "" || origin <= l.OpenCL
	}
	return len(l.Extensions) == 0 || slices.ContainsFunc(l.Extensions, func(pattern string) bool {
		matches, _ := path.Match(pattern, string(origin))
		return matches || pattern == "all"
	})
}

// Report is what a module needs. It is also the JSON format.
type Report struct {
	OpenCL     string   `json:"opencl"`
	Extensions []string `json:"extensions"`
	Lines      []Line   `json:"uses"`
	Devices    []Fit    `json:"devices,omitempty"`
}

// Line is one version or extension that a use needs.
type Line struct {
	Origin   string `json:"origin"`
	Name     string `json:"name"`
	File     string `json:"file"`
	Line     int    `json:"line"`
	Optional bool   `json:"optional"`
	Exceeds  bool   `json:"exceeds,omitempty"` // the limits do not allow it
	Twins    []Twin `json:"twins,omitempty"`
}

// Judge sums up the uses, and holds them against the limits and the devices.
func Judge(uses []Use, limits Limits, devices []Device) Report {
	// The version comes first, because a module that needs it anyway can do without the extensions that it includes.
	version := model.Origin("1.0")
	for _, use := range uses {
		if !use.Optional {
			version = max(version, bestWay(use.Requirement, limits, "1.0").Version())
		}
	}
	r := Report{OpenCL: string(version), Extensions: []string{}, Lines: []Line{}}
	for _, use := range uses {
		for _, origin := range originsOf(bestWay(use.Requirement, limits, version)) {
			r.add(use, origin, limits)
		}
	}
	slices.Sort(r.Extensions)
	r.Extensions = slices.Compact(r.Extensions)
	r.Lines = inOrder(r.Lines)
	for _, device := range devices {
		r.Devices = append(r.Devices, device.fit(uses))
	}
	return r
}

func (r *Report) add(use Use, origin model.Origin, limits Limits) {
	line := use.line(string(origin))
	line.Exceeds = !use.Optional && !limits.allows(origin)
	if r.Lines = append(r.Lines, line); origin.IsExtension() && !use.Optional {
		r.Extensions = append(r.Extensions, string(origin))
	}
}

func (u Use) line(origin string) Line {
	return Line{Origin: origin, Name: u.Name, File: u.Pos.File, Line: u.Pos.Line, Optional: u.Optional, Twins: u.Twins}
}

// inOrder sorts lines and lists each once, though several programs may share a file.
func inOrder(lines []Line) []Line {
	compare := func(x, y Line) int {
		return cmp.Or(compareOrigins(model.Origin(x.Origin), model.Origin(y.Origin)), cmp.Compare(x.File, y.File),
			cmp.Compare(x.Line, y.Line), cmp.Compare(x.Name, y.Name), cmp.Compare(x.state(), y.state()))
	}
	slices.SortFunc(lines, compare)
	return slices.CompactFunc(lines, func(x, y Line) bool { return compare(x, y) == 0 })
}

// compareOrigins puts versions first, and the latest of them at the top.
func compareOrigins(x, y model.Origin) int {
	if x.IsVersion() && y.IsVersion() {
		return cmp.Compare(y, x)
	}
	return cmp.Compare(x, y)
}

// originsOf lists what a way needs beyond OpenCL 1.0.
func originsOf(way model.Way) []model.Origin {
	if way.Version() == "1.0" {
		return way.Extensions()
	}
	return append([]model.Origin{way.Version()}, way.Extensions()...)
}

// bestWay prefers a way that the limits allow, then one that asks for the least beyond a version,
// and then one with fewer extensions.
func bestWay(r model.Requirement, limits Limits, version model.Origin) model.Way {
	excess := func(way model.Way) int { return len(slices.DeleteFunc(originsOf(way), limits.allows)) }
	return slices.MinFunc(r, func(x, y model.Way) int {
		return cmp.Or(cmp.Compare(excess(x), excess(y)), cmp.Compare(max(x.Version(), version), max(y.Version(), version)),
			cmp.Compare(len(x.Extensions()), len(y.Extensions())))
	})
}

// Excess counts the lines that the limits do not allow.
func (r Report) Excess() (n int) {
	for _, line := range r.Lines {
		if line.Exceeds {
			n++
		}
	}
	return n
}

// LacksDevice reports whether there are devices, and none of them will do.
func (r Report) LacksDevice() bool {
	return len(r.Devices) > 0 && !slices.ContainsFunc(r.Devices, func(f Fit) bool { return len(f.Lacks) == 0 })
}
