package model

import (
	"fmt"
	"slices"
	"strings"
)

// OptionalMark is the comment that keeps a line of Go or OpenCL C from raising what a module needs.
const OptionalMark = "//clbind:optional"

// Requirement is what a driver must have. Any one of its ways will do, and an empty one asks for nothing.
type Requirement []Way

// Way is a set of versions and extensions that are needed together.
type Way []Origin

// ParseRequirement reads what Requirement.Format writes.
func ParseRequirement(s string) (r Requirement, _ error) {
	if s == "" {
		return nil, nil
	}
	for alternative := range strings.SplitSeq(s, ",") {
		var way Way
		for word := range strings.SplitSeq(alternative, "+") {
			if !Origin(word).IsVersion() && !IsIdentifier(word) {
				return nil, fmt.Errorf("%q is neither a version nor an extension", word)
			}
			way = append(way, Origin(word))
		}
		r = append(r, way)
	}
	return r, nil
}

// Format writes a requirement as in "3.0,2.0+cl_khr_extended_versioning".
func (r Requirement) Format() string {
	return r.join(func(o Origin) string { return string(o) }, "+", ",")
}

// String writes a requirement as in "OpenCL 3.0, or OpenCL 2.0 and cl_khr_extended_versioning".
func (r Requirement) String() string { return r.join(Origin.String, " and ", ", or ") }

func (r Requirement) join(spell func(Origin) string, and, or string) string {
	var ways []string
	for _, way := range r {
		var words []string
		for _, origin := range way {
			words = append(words, spell(origin))
		}
		ways = append(ways, strings.Join(words, and))
	}
	return strings.Join(ways, or)
}

// And returns the requirement that is met where both are.
func (r Requirement) And(other Requirement) (both Requirement) {
	if len(r) == 0 || len(other) == 0 {
		return slices.Concat(r, other)
	}
	for _, x := range r {
		for _, y := range other {
			both = append(both, slices.Concat(x, y))
		}
	}
	return both
}

// Version returns the highest version of a way, which is at least 1.0.
func (w Way) Version() Origin {
	version := Origin("1.0")
	for _, origin := range w {
		if origin.IsVersion() {
			version = max(version, origin)
		}
	}
	return version
}

// Extensions returns the extensions of a way, sorted.
func (w Way) Extensions() []Origin {
	extensions := slices.DeleteFunc(slices.Clone(w), func(o Origin) bool { return !o.IsExtension() })
	slices.Sort(extensions)
	return slices.Compact(extensions)
}
