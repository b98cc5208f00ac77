package gen

import "github.com/clbind/clbind/gen/internal/needs"

func kernelUses(lines []KernelOptions, folders []string) ([]needs.Use, error) { return nil, nil }
