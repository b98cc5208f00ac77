package main

import (
	"testing"

	"github.com/clbind/clbind/internal/exampletest"
	"github.com/clbind/clbind/internal/testenv"
)

func TestMain(m *testing.M) { exampletest.Main(m, main) }

func TestLongestChainBelowAMillion(t *testing.T) {
	exampletest.Try(t, testenv.PoCL.Env(t)).Exits(0).Prints("up to 1000000, 837799 needs the most steps, 524\n")
}
