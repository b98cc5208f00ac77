package gen

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/clbind/clbind/gen/internal/headers/tables"
	"github.com/clbind/clbind/gen/internal/kernel/clc"
	kernelemit "github.com/clbind/clbind/gen/internal/kernel/emit"
	"github.com/clbind/clbind/gen/internal/model"
	"github.com/clbind/clbind/gen/internal/needs"
)

// kernelUses lists the needs of the kernels that are bound into some folders.
func kernelUses(packages []KernelOptions, folders []string, extensions tables.Extensions) (all []needs.Use, _ error) {
	for _, pkg := range packages {
		if !slices.ContainsFunc(folders, func(folder string) bool { return isSameFolder(folder, cmp.Or(pkg.Out, ".")) }) {
			continue
		}
		for _, line := range append([]KernelOptions{pkg}, pkg.More...) {
			found, err := line.uses(extensions)
			if err != nil {
				return nil, err
			}
			all = append(all, found...)
		}
	}
	return all, nil
}

// uses lists the needs of one line. They are optional if it is for tests, or has the mark above it.
func (o KernelOptions) uses(extensions tables.Extensions) (all []needs.Use, _ error) {
	preludes, sources, err := o.sources()
	if err != nil {
		return nil, err
	}
	place := model.Pos{File: sources[0][0], Line: 1}
	isOptional := o.Scope != PackageScope
	if colon := strings.LastIndexByte(o.Place, ':'); colon > 0 {
		place.File = o.Place[:colon]
		place.Line, _ = strconv.Atoi(o.Place[colon+1:])
		isOptional = isOptional || needs.ReadGoFile(place.File, kernelemit.Marker).IsOptional(place.Line)
	}
	for _, files := range sources {
		for _, variant := range o.variants() {
			found, err := clc.Needs(files[0], o.readOptions(preludes, files, variant))
			if err != nil {
				return nil, err
			}
			for _, n := range found {
				need := needs.OfKernelExtension(n.Extension, extensions)
				all = append(all, needs.Use{Need: need, Name: n.Name, Pos: n.Pos, Optional: isOptional || n.Optional})
			}
		}
	}
	if need := needs.OfLanguage(o.CLStd); !need.IsBasic() {
		all = append(all, needs.Use{Need: need, Name: "--cl-std " + o.CLStd, Pos: place, Optional: isOptional})
	}
	return all, nil
}
