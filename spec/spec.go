// Package spec embeds the data that the generator runs on: the manifest and its
// pin, and the tables of facts that the headers do not give. It serves package
// gen; the files' formats are stable, but which files there are is not.
package spec

import "embed"

//go:embed *.api *.pin *.tsv
var files embed.FS

// Read returns an embedded file. An unknown name is a bug in the caller, and panics.
func Read(name string) []byte {
	data, err := files.ReadFile(name)
	if err != nil {
		panic(err)
	}
	return data
}
