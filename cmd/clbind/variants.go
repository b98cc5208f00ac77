package main

import (
	"errors"
	"strings"

	"github.com/clbind/clbind/gen"
	"github.com/clbind/clbind/internal/directive"
)

// variants is the value of --variant.
type variants []gen.KernelVariant

func (v *variants) String() string { return strings.Join(v.GetSlice(), " ") }
func (v *variants) Type() string   { return "stringArray" }

func (v *variants) GetSlice() (values []string) {
	for _, variant := range *v {
		values = append(values, variant.Name+":"+strings.Join(variant.Define, ","))
	}
	return values
}

func (v *variants) Set(value string) error {
	name, macros, hasColon := strings.Cut(directive.Unquote(value), ":")
	if !hasColon || name == "" {
		return errors.New("write a name, a colon and the macros, as in Float:REAL=float")
	}
	*v = append(*v, gen.KernelVariant{Name: name, Define: splitMacros(macros)})
	return nil
}

// splitMacros splits at the commas that are outside brackets, so that MAX(a,b)=max(a,b) stays whole.
func splitMacros(list string) (macros []string) {
	depth, start := 0, 0
	for i, r := range list {
		switch {
		case strings.ContainsRune("([{", r):
			depth++
		case strings.ContainsRune(")]}", r):
			depth--
		case r == ',' && depth == 0:
			macros, start = append(macros, list[start:i]), i+1
		}
	}
	if list != "" {
		macros = append(macros, list[start:])
	}
	return macros
}
