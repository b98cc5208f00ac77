package main

import (
	"testing"

	"github.com/clbind/clbind/internal/exampletest"
	"github.com/clbind/clbind/internal/testenv"
)

func TestMain(m *testing.M) { exampletest.Main(m, main) }

func TestSort(t *testing.T) {
	exampletest.Try(t, testenv.PoCL.Env(t)).Exits(0).Prints(
		"3003 cl_float keys run from -3.4028235e+38 to 3.4028235e+38\n",
		"3003 cl_long keys run from -9223372036854775808 to 9223372036854775807\n")
}
