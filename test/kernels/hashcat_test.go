package kernels_test

import (
	"testing"

	"github.com/clbind/clbind/internal/testenv"
)

func TestHashcat(t *testing.T) {
	args, macros := testenv.HashcatKernels(t)
	for _, macro := range macros {
		args = append(args, "-D", macro)
	}
	sh := newModule(t, testdata(t, "rig"))
	kernels(sh, append(args, "--strict")...).Exits(0).Prints("21 kernels")
	sh.Write("sample_test.go", `package gpu

import (
	"testing"

	"`+module+`/generated/cl"
)

func TestSample(t *testing.T) {
	must(must(BuildMarkovLe(context, cl.BuildConfig{})).NewKernel("l_markov"))
}
`)
	runTests(sh, testenv.PoCL)
}
