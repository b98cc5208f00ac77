package main

import (
	"os"
	"testing"

	"github.com/clbind/clbind/internal/exampletest"
	"github.com/clbind/clbind/internal/testenv"
)

func TestMain(m *testing.M) {
	exampletest.Main(m, func() {
		os.Args = append(os.Args, "-n", "37") // no tile size divides it
		main()
	})
}

func TestProduct(t *testing.T) {
	exampletest.Try(t, testenv.PoCL.Env(t)).Exits(0).Prints("matrices of 37×37\n",
		"float32, tile  4: correct", "float32, tile 32: correct", "float32 is fastest with tile ",
		"float64, tile  4: correct", "float64, tile 32: correct", "float64 is fastest with tile ")
}
