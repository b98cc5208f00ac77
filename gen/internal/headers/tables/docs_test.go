package tables

import (
	"slices"
	"testing"
)

func TestEveryUnitIsOfAQuery(t *testing.T) {
	docs, err := LoadDocs()
	if err != nil || len(docs.Units) == 0 {
		t.Fatalf("read no units: %v", err)
	}
	corrections, err := LoadCorrections()
	if err != nil {
		t.Fatal(err)
	}
	for name := range docs.Units {
		if !slices.ContainsFunc(corrections.Queries, func(r QueryRow) bool { return r.Name == name }) {
			t.Errorf("units.tsv has a row for %s, and query-types.tsv has none", name)
		}
	}
}
