package main

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/clbind/clbind/generated/cl"
)

// question is a query to ask.
type question struct {
	cl.Query
	// evenIfUnknown asks to print the error even if the driver does not know the query.
	evenIfUnknown bool
}

// selection is what to ask each platform and each device.
type selection struct{ platform, device []question }

// selectQueries returns the queries that match any filter, or all of them if there is no filter.
func selectQueries(filters []string, all bool) (selection, error) {
	platform, device := cl.QueriesOf[cl.Platform](), cl.QueriesOf[cl.Device]()
	for _, text := range filters {
		if _, err := path.Match(text, ""); err != nil {
			return selection{}, fmt.Errorf("%q: %w", text, err)
		}
		if !slices.ContainsFunc(slices.Concat(platform, device), filter(text).matches) {
			return selection{}, fmt.Errorf("no platform or device query matches %q; 'clquery --all' shows every name", text)
		}
	}
	return selection{platform: pick(platform, filters, all), device: pick(device, filters, all)}, nil
}

func pick(queries []cl.Query, filters []string, all bool) []question {
	var picked []question
	for _, query := range queries {
		matched, named := len(filters) == 0, false
		for _, text := range filters {
			matched = matched || filter(text).matches(query)
			named = named || filter(text).names(query)
		}
		if matched {
			picked = append(picked, question{Query: query, evenIfUnknown: all || named})
		}
	}
	return picked
}

// filter is either a substring of a query's name or a pattern for the whole name.
type filter string

func (f filter) matches(query cl.Query) bool {
	pattern, name := strings.ToUpper(string(f)), strings.ToUpper(query.Name)
	if !strings.ContainsAny(pattern, "*?[") {
		return strings.Contains(name, pattern)
	}
	whole, _ := path.Match(pattern, name) // selectQueries has checked the syntax
	short, _ := path.Match("CL_"+pattern, name)
	return whole || short
}

func (f filter) names(query cl.Query) bool {
	return strings.EqualFold(string(f), query.Name) || strings.EqualFold("CL_"+string(f), query.Name)
}
