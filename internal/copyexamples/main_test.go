package main

import (
	"os"
	"testing"

	"github.com/clbind/clbind/internal/testenv"
)

func TestCopyIsCurrent(t *testing.T) {
	path := testenv.Root("generated", "cl", "example_test.go")
	if copied, err := os.ReadFile(path); err != nil || string(copied) != heading+examples {
		t.Errorf("%s is out of date (%v); run go generate ./...", path, err)
	}
}
