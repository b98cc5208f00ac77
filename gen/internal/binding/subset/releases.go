package subset

import (
	"slices"

	"github.com/clbind/clbind/gen/internal/model"
)

// Check reports a version or a pattern of the choice that none of the models knows.
func (c Choice) Check(apis ...*model.API) error {
	var all model.API
	for _, api := range apis {
		all.Extensions, all.Constants = append(all.Extensions, api.Extensions...), append(all.Constants, api.Constants...)
	}
	if _, err := chooseVersion(&all, c.OpenCL); err != nil {
		return err
	}
	_, err := chooseExtensions(&all, c)
	return err
}

// SelectKnown is Select for headers that may be older or newer than the choice: it
// passes over a version or a pattern that they do not know. It also lists the chosen extensions.
func SelectKnown(api *model.API, choice Choice) (*model.API, error) {
	if _, err := chooseVersion(api, choice.OpenCL); err != nil {
		choice.OpenCL = ""
	}
	if len(choice.Extensions) > 0 {
		choice.Extensions = append(slices.DeleteFunc(slices.Clone(choice.Extensions), func(pattern string) bool {
			return Choice{Extensions: []string{pattern}, Beta: choice.Beta}.Check(api) != nil
		}), noExtensions)
	}
	out, err := Select(api, choice)
	if err != nil {
		return nil, err
	}
	s := selector{beta: choice.Beta}
	s.extensions, err = chooseExtensions(api, choice)
	for _, e := range api.Extensions {
		if s.keep(&e.Decl) {
			out.Extensions = append(out.Extensions, e)
		}
	}
	return out, err
}
