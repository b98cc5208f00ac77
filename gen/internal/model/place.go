package model

import (
	"cmp"
	"errors"
	"slices"
	"strings"
)

// Place is what a subset must include in order to have a name.
type Place struct {
	Version   Origin // the lowest one, which is at least 1.0
	Extension Origin // empty for core OpenCL
}

// PlaceOf returns the place of a name with this origin, and the version that it needs, if any.
func PlaceOf(origin, needs Origin) Place {
	p := Place{Version: max(needs, "1.0")}
	if origin.IsVersion() {
		p.Version = max(p.Version, origin)
	} else if origin.IsExtension() {
		p.Extension = origin
	}
	return p
}

// Compare orders places so that each comes after those that cover it.
func (p Place) Compare(other Place) int {
	return cmp.Or(cmp.Compare(p.Extension, other.Extension), cmp.Compare(p.Version, other.Version))
}

// Places are alternatives: a subset has a name if it includes any of them.
type Places []Place

// Covers reports whether every subset that includes p also includes one of ps.
func (ps Places) Covers(p Place) bool {
	return slices.ContainsFunc(ps, func(other Place) bool {
		return other.Version <= p.Version && (other.Extension == "" || other.Extension == p.Extension)
	})
}

// String gives the places as the manifest spells them, as in "1.2,1.0+cl_khr_fp16".
func (ps Places) String() string {
	var words []string
	for _, p := range ps {
		words = append(words, strings.TrimSuffix(string(p.Version+"+"+p.Extension), "+"))
	}
	return strings.Join(words, ",")
}

func parsePlaces(s string) (ps Places, _ error) {
	for word := range strings.SplitSeq(s, ",") {
		version, extension, hasExtension := strings.Cut(word, "+")
		if !Origin(version).IsVersion() || hasExtension && !IsIdentifier(extension) {
			return nil, errors.New("not a list such as 1.2,1.0+cl_khr_fp16")
		}
		ps = append(ps, Place{Origin(version), Origin(extension)})
	}
	return ps, nil
}
