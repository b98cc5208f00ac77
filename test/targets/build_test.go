// Package targets_test builds the generated package for each target, and runs it
// against the mock driver wherever this machine can.
package targets_test

import (
	"testing"

	"github.com/clbind/clbind/internal/mockdriver"
	"github.com/clbind/clbind/internal/testenv"
)

func TestMain(m *testing.M) {
	defer mockdriver.StopWine()
	m.Run()
}

func generatedPackage(t *testing.T) string {
	return mockdriver.Watch(t, testenv.Root("generated", "cl"))
}

func TestVet(t *testing.T) {
	tagged := mockdriver.Host(true)
	tagged.Tag = "clbind_purego"
	for _, target := range append(mockdriver.Runnable(), tagged) {
		t.Run(target.String(), func(t *testing.T) {
			target.SkipIfQuick(t)
			testenv.Run(t, target.Go(t, generatedPackage(t), "vet"))
		})
	}
}

func TestTargetsThatOnlyBuild(t *testing.T) {
	for _, target := range []mockdriver.Target{
		{OS: "darwin", Arch: "amd64"}, {OS: "darwin", Arch: "arm64"}, {OS: "windows", Arch: "arm64"}, {OS: "freebsd", Arch: "amd64"},
		// These have no back end.
		{OS: "js", Arch: "wasm"}, {OS: "windows", Arch: "386"},
	} {
		t.Run(target.String(), func(t *testing.T) {
			target.SkipIfQuick(t)
			probe(t, target)
			testenv.Run(t, target.Go(t, generatedPackage(t), "vet"))
		})
	}
}
