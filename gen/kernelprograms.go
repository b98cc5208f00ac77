package gen

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/clbind/clbind/gen/internal/kernel"
	"github.com/clbind/clbind/gen/internal/kernel/clc"
)

// readPrograms reads the files of one line in parallel. Its error joins those of all the broken files.
func (o KernelOptions) readPrograms() ([]*kernel.Program, error) {
	paths, err := expandPatterns(o.Files)
	if err != nil {
		return nil, err
	}
	programs, errs := make([]*kernel.Program, len(paths)), make([]error, len(paths))
	var readers errgroup.Group
	readers.SetLimit(runtime.GOMAXPROCS(0))
	for i, path := range paths {
		readers.Go(func() error {
			programs[i], errs[i] = clc.Read(path, clc.Options{Include: o.Include, Define: o.Define, Std: o.CLStd})
			return errs[i]
		})
	}
	if readers.Wait() != nil {
		return nil, errors.Join(errs...)
	}
	return programs, nil
}

// expandPatterns does for go generate what a shell would.
// It returns each file once, in an order that depends only on their names.
func expandPatterns(patterns []string) (paths []string, err error) {
	if len(patterns) == 0 {
		return nil, errors.New("no OpenCL C file is named")
	}
	for _, pattern := range patterns {
		matches := []string{pattern}
		if _, err := os.Stat(pattern); err != nil && strings.ContainsAny(pattern, "*?[") {
			matches, _ = filepath.Glob(pattern) // a malformed pattern matches nothing
			isHidden := func(path string) bool { return filepath.Base(path)[0] == '.' }
			matches = slices.DeleteFunc(matches, func(path string) bool { return isHidden(path) && !isHidden(pattern) })
		}
		if len(matches) == 0 {
			return nil, fmt.Errorf("%s: no file matches; if the package has no kernels any more, "+
				"delete its line and the files that it generated", pattern)
		}
		paths = append(paths, matches...)
	}
	absolute := func(path string) string { path, _ = filepath.Abs(path); return path }
	slices.SortStableFunc(paths, func(a, b string) int {
		return cmp.Or(cmp.Compare(filepath.Base(a), filepath.Base(b)), cmp.Compare(absolute(a), absolute(b)))
	})
	return slices.CompactFunc(paths, func(a, b string) bool { return absolute(a) == absolute(b) }), nil
}
