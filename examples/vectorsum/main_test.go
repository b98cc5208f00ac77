package main

import (
	"testing"

	"github.com/clbind/clbind/internal/exampletest"
	"github.com/clbind/clbind/internal/testenv"
)

func TestMain(m *testing.M) { exampletest.Main(m, main) }

func TestSum(t *testing.T) {
	exampletest.Try(t, testenv.Oclgrind.Env(t)).Exits(0).Prints("Oclgrind Simulator gives [11 22 33 44]\n")
}
