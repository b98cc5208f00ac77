package tables

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/clbind/clbind/gen/internal/model"
	"github.com/clbind/clbind/internal/text"
)

// Fact is something about a function, or one of its parameters, that its
// signature does not give. The comments in spec/functions.tsv explain each.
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
	Finishes       Fact = "finishes"
	ReadsBack      Fact = "reads-back"
	ReleasesQueue  Fact = "releases-queue"
	Waits          Fact = "waits"

	Bytes        Fact = "bytes"
	Value        Fact = "value"
	Need         Fact = "need"
	Input        Fact = "input"
	Output       Fact = "output"
	Kept         Fact = "kept"
	Lent         Fact = "lent"
	Optional     Fact = "optional"
	Each         Fact = "each"
	Statuses     Fact = "statuses"
	Sizes        Fact = "sizes"
	NativeKernel Fact = "native-kernel"
	Name         Fact = "name"
)

var (
	functionFacts  = []Fact{Exported, Global, Lists, StartsCompiler, BuildLog, Owner, Prefix, Address, Maps, Finishes, ReadsBack, ReleasesQueue, Waits}
	parameterFacts = []Fact{Bytes, Value, Need, Input, Output, Kept, Lent, Optional, Each, Statuses, Sizes, NativeKernel, Name}

	// Of the facts in one of these sets, only one can hold.
	exclusiveFacts = [][]Fact{{Exported, Global}, {Bytes, Value, Input, Output, Each, Sizes, NativeKernel}, {Output, Optional}}
)

// argument is what may follow a fact's name and "=".
type argument struct {
	form   *regexp.Regexp
	wanted string
}

var sizeArgument = argument{regexp.MustCompile(`^\w+\(\w+(\.\w+)?(,\w+(\.\w+)?)*\)$`), "a call such as bufferBytes(size)"}

var arguments = map[Fact]argument{
	Owner:  {regexp.MustCompile(`^[A-Z]\w*$`), "an exported Go name"},
	Prefix: {regexp.MustCompile(`^\w+$`), "the first words of the queries' names, after CL_"},
	Name:   {regexp.MustCompile(`^[A-Za-z_]\w*$`), "a C name"},
	Sizes:  {regexp.MustCompile(`^[123]$`), "1, 2 or 3"},
	Value:  {regexp.MustCompile(`^(|kernelArgument|specializationConstant|fillPattern|imageColor)$`), "kernelArgument, specializationConstant, fillPattern, imageColor or nothing"},
	Maps:   sizeArgument,
	Need:   sizeArgument,
}

// WholeFunction stands for the parameter in a fact about the function itself.
const WholeFunction = "-"

// FactRow is a row of functions.tsv.
type FactRow struct {
	Function Pattern
	Param    string
	Fact     Fact
	Argument string
	Source
}

var functionsFormat = format[FactRow, *FactRow]{
	file:      "functions.tsv",
	columns:   []column{titled("function"), titled("parameter", "param"), titled("fact")},
	unheaded:  []int{0, 1, 2},
	keywords:  factNames(),
	keywordAt: 2,
	needs:     "a function, a parameter and a fact, as in: clReadACME data bytes",
	row: func(cells []string) (FactRow, string, error) {
		fact, argument, _ := strings.Cut(cells[2], "=")
		r := FactRow{Function: Pattern(cells[0]), Param: cells[1], Fact: Fact(strings.ToLower(fact)), Argument: argument}
		return r, cells[0] + " " + r.Param + " " + string(r.Fact), cmp.Or(r.Function.check(), r.check())
	},
}

func factNames() (names []string) {
	for _, fact := range slices.Concat(functionFacts, parameterFacts) {
		names = append(names, string(fact))
	}
	return names
}

func (r FactRow) check() error {
	argument, takesOne := arguments[r.Fact]
	switch isOfFunction := slices.Contains(functionFacts, r.Fact); {
	case !isOfFunction && !slices.Contains(parameterFacts, r.Fact):
		return notOneOf("a fact", string(r.Fact), factNames())
	case isOfFunction && r.Param != WholeFunction:
		return fmt.Errorf("%s is a fact about the whole function; write - in place of %.60q", r.Fact, r.Param)
	case !isOfFunction && !model.IsIdentifier(r.Param):
		return fmt.Errorf("%s is a fact about one parameter; write its name in place of %.60q", r.Fact, r.Param)
	case !takesOne && r.Argument != "":
		return fmt.Errorf("%s takes no argument; remove %.60q", r.Fact, "="+r.Argument)
	case takesOne && !argument.form.MatchString(r.Argument):
		return fmt.Errorf("%s= must be followed by %s, not by %.60q", r.Fact, argument.wanted, r.Argument)
	}
	return nil
}

// contradicts reports whether two rows about one function cannot both hold.
func (r FactRow) contradicts(other FactRow) bool {
	return r.Param == other.Param && r.Fact != other.Fact && (!r.BuiltIn || !other.BuiltIn) &&
		slices.ContainsFunc(exclusiveFacts, func(set []Fact) bool { return slices.Contains(set, r.Fact) && slices.Contains(set, other.Fact) })
}

// checkAgreement refuses two rows of a user's that say contrary things of one parameter.
func checkAgreement(rows []FactRow) error {
	earlier := map[[2]string][]FactRow{}
	for _, r := range rows {
		key := [2]string{string(r.Function), r.Param}
		if i := slices.IndexFunc(earlier[key], r.contradicts); i >= 0 {
			return r.Pos.Errorf("this row contradicts the one on line %d; keep one", earlier[key][i].Pos.Line)
		}
		earlier[key] = append(earlier[key], r)
	}
	return nil
}

// Facts are the facts about one function.
type Facts []FactRow

// Get returns the argument of a fact about a parameter.
func (f Facts) Get(param string, fact Fact) (argument string, ok bool) {
	for _, r := range f {
		if r.Param == param && r.Fact == fact {
			return r.Argument, true
		}
	}
	return "", false
}

// Has reports whether a parameter has the fact.
func (f Facts) Has(param string, fact Fact) bool {
	_, ok := f.Get(param, fact)
	return ok
}

func notOneOf(what, cell string, known []string) error {
	if hint := text.Suggest(cell, known); hint != "" {
		return fmt.Errorf("%.60q is not %s%s", cell, what, hint)
	}
	return fmt.Errorf("%.60q is not %s; it must be one of %s", cell, what, strings.Join(known, ", "))
}
