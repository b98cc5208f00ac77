// Copyexamples writes the Example functions of generated/cl to the file that it is given.
//
// The generator does not write them, because they name this module's import path and use
// the whole API. A user's copy has another path, and may be a subset.
package main

import (
	_ "embed"
	"log"
	"os"
)

// heading must differ from the generator's marker, or the generator would remove the file as stale.
const heading = "// Code generated from internal/copyexamples/testdata/example_test.go. DO NOT EDIT.\n\n"

//go:embed testdata/example_test.go
var examples string

func main() {
	if len(os.Args) != 2 {
		log.Fatal("usage: copyexamples FILE")
	}
	if err := os.WriteFile(os.Args[1], []byte(heading+examples), 0o644); err != nil {
		log.Fatal(err)
	}
}
