package tables

import (
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/clbind/clbind/internal/text"
)

// Binding are the tables that shape the Go package.
type Binding struct {
	Words   map[string]string // a lower-case word to its Go spelling, anywhere in a name
	Vendors map[string]string // the same, as the last word only
	Names   map[string]string // a whole C name to its Go name
	facts   []row
}

// Fact is something about a function, or one of its parameters, that its
// signature does not give. spec/functions.tsv explains each.
type Fact string

// The facts.
const (
	Exported       Fact = "exported"
	Global         Fact = "global"
	Lists          Fact = "lists"
	StartsCompiler Fact = "starts-compiler"
	BuildLog       Fact = "build-log"
	Owner          Fact = "owner"
	Prefix         Fact = "prefix"
	Address        Fact = "address"
	Maps           Fact = "maps"

	Bytes        Fact = "bytes"
	Value        Fact = "value"
	Need         Fact = "need"
	Input        Fact = "input"
	Output       Fact = "output"
	Kept         Fact = "kept"
	Optional     Fact = "optional"
	Each         Fact = "each"
	Statuses     Fact = "statuses"
	Sizes        Fact = "sizes"
	NativeKernel Fact = "native-kernel"
	Name         Fact = "name"
)

var knownFacts = []Fact{
	Exported, Global, Lists, StartsCompiler, BuildLog, Owner, Prefix, Address, Maps,
	Bytes, Value, Need, Input, Output, Kept, Optional, Each, Statuses, Sizes, NativeKernel, Name,
}

// Facts are the facts about one function.
type Facts []factRow

type factRow struct {
	param    string
	fact     Fact
	argument string
}

// WholeFunction stands for the parameter in a fact about the function itself.
const WholeFunction = "-"

// Get returns the argument of a fact about a parameter.
func (f Facts) Get(param string, fact Fact) (argument string, ok bool) {
	for _, r := range f {
		if r.param == param && r.fact == fact {
			return r.argument, true
		}
	}
	return "", false
}

// Has reports whether a parameter has the fact.
func (f Facts) Has(param string, fact Fact) bool {
	_, ok := f.Get(param, fact)
	return ok
}

// Facts returns the facts about a function.
func (b *Binding) Facts(function string) Facts {
	var facts Facts
	for _, r := range b.facts {
		if matches(r.cells[0], function) {
			fact, argument, _ := strings.Cut(r.cells[2], "=")
			facts = append(facts, factRow{r.cells[1], Fact(fact), argument})
		}
	}
	return facts
}

// LoadBinding reads them from spec/, once.
var LoadBinding = sync.OnceValues(func() (*Binding, error) {
	b := &Binding{Words: map[string]string{}, Vendors: map[string]string{}, Names: map[string]string{}}
	byKind := map[string]map[string]string{"word": b.Words, "vendor": b.Vendors, "name": b.Names}
	err := eachRow("names.tsv", 3, func(r row) error {
		if byKind[r.cells[0]] == nil {
			return fmt.Errorf("%q is not word, vendor or name", r.cells[0])
		}
		byKind[r.cells[0]][r.cells[1]] = r.cells[2]
		return nil
	})
	if err != nil {
		return nil, err
	}
	return b, eachRow("functions.tsv", 3, func(r row) error {
		if fact, _, _ := strings.Cut(r.cells[2], "="); !slices.Contains(knownFacts, Fact(fact)) {
			return fmt.Errorf("unknown fact %q%s", fact, text.Suggest(fact, factNames()))
		}
		b.facts = append(b.facts, r)
		return nil
	})
})

func factNames() (names []string) {
	for _, fact := range knownFacts {
		names = append(names, string(fact))
	}
	return names
}
