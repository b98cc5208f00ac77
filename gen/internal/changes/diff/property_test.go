package diff

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

// plant is one edit: lines of the old and the new model, and the findings they
// must give. In each, # stands for a number that no other plant has, and @ for
// an extension.
var plants = []example{
	{"steady", "constant k# 0x# / family=state in=@", "constant k# 0x# / family=state in=@", ""},
	{"steady struct", "struct s# int a#, s#* next / in=@", "struct s# int a#, s#* next / in=@", ""},
	{"steady function", "function f# int(char[#] a) / in=@", "function f# int(char[#] a) / in=@", ""},
	{"long retired", "constant k# 0x# / family=state in=@ retired", "", ""},
	{"added", "", "constant k# 0x# / family=state in=@", "added constant k# none"},
	{"added query", "", "constant k# 0x# / in=@ ¶ query k#", "added query k# none [query of getInfo: no type yet]"},
	{"removed", "constant k# 0x# / family=state in=@", "", "removed constant k# deprecated!"},
	{"removed function", "function f# int(char[#] a) / in=@", "", "removed function f# deprecated!"},
	{"added function", "", "function f# int(char[#] a) / in=@", "added function f# none"},
	{"value", "constant k# 0x# / in=@", "constant k# 0xA# / in=@", "changed constant k# behavior! 0x# => 0xA#"},
	{"renamed", "constant k# 0x# / family=state in=@", "constant n# 0x# / family=state in=@",
		"renamed constant k# deprecated! k# => n# use n# [value 0x#]"},
	{"reused", "constant k# 0x# / family=state in=@", "constant n# 0x# / family=state in=cl_z",
		"reused constant k# behavior! k# => n# [value 0x# now belongs to cl_z]"},
	{"renamed function", "function f# int(char[#] a) / in=@", "function g# int(char[#] a) / in=@", "renamed function f# deprecated! f# => g# use g#"},
	{"renamed struct", "struct s# int a# / in=@", "struct t# int a# / in=@", "renamed struct s# deprecated! s# => t# use t#"},
	{"replaced typedef", "typedef p# int[#] / in=@ ¶ struct s# p# a / in=@", "typedef q# int[#] / in=@ ¶ struct s# q# a / in=@",
		"removed type p# deprecated! use q# ¶ added type q# none ¶ changed struct s# none! [retyped field a: p# -> q#]"},
	{"query type", "constant k# 0x# / in=@ ¶ query k# int", "constant k# 0x# / in=@ shape=new ¶ query k# float",
		"changed query k# compile! [type: int -> float]"},
	{"parameter", "function f# int(int a) / in=@", "function f# int(char b, int a) / in=@ beta shape=new",
		"changed function f# compile! [added parameter b (char)] ¶ to-beta function f# deprecated!"},
	{"field", "struct s# int a, int b / in=@", "struct s# int a, float b / in=@", "changed struct s# behavior! [retyped field b: int -> float]"},
	{"from beta", "extension e# / beta", "extension e#", "from-beta extension e# none"},
	{"moved", "constant k# 0x# / in=@", "constant k# 0x# / in=3.0 deprecated=yes", "deprecated constant k# deprecated ¶ moved constant k# none @ => 3.0"},
}

func TestPlantedEditsComeBack(t *testing.T) {
	for seed := range uint64(200) {
		random := rand.New(rand.NewPCG(seed, 0))
		var before, after, want []string
		for n := range 1 + random.IntN(60) {
			p := plants[random.IntN(len(plants))]
			fill := strings.NewReplacer("#", fmt.Sprint(n+1), "@", fmt.Sprint("cl_", random.IntN(3)), " ¶ ", "\n").Replace
			before, after = append(before, fill(p.before)), append(after, fill(p.after))
			if p.want != "" {
				want = append(want, strings.Split(fill(p.want), "\n")...)
			}
		}
		shuffled := func(lines []string) Snapshot {
			random.Shuffle(len(lines), func(i, j int) { lines[i], lines[j] = lines[j], lines[i] })
			return build(t, strings.Join(lines, "\n"))
		}
		changes := Compare(shuffled(before), shuffled(after))
		got := slices.Sorted(strings.SplitSeq(brief(changes), "\n"))
		if slices.Sort(want); strings.Join(got, "\n") != strings.Join(want, "\n") {
			t.Fatalf("seed %d: got\n%s\nwant\n%s", seed, strings.Join(got, "\n"), strings.Join(want, "\n"))
		}
		if again := Compare(shuffled(before), shuffled(after)); brief(again) != brief(changes) {
			t.Fatalf("seed %d: the order of the declarations changed the result", seed)
		}
		if same := Compare(shuffled(before), shuffled(before)); len(same) > 0 {
			t.Fatalf("seed %d: a model differs from itself:\n%s", seed, brief(same))
		}
		checkOrder(t, changes)
	}
}

func checkOrder(t *testing.T, changes []Change) {
	t.Helper()
	var keys []string
	for _, c := range changes {
		group := "5"
		if c.Breaking || c.PackageImpact != ImpactNone {
			group = map[Impact]string{"compile": "1", "behavior": "2", "deprecated": "3", "none": "4"}[c.PackageImpact]
		}
		keys = append(keys, group+" "+c.Origin+" "+c.Name)
	}
	if !slices.IsSorted(keys) {
		t.Fatalf("out of order:\n%s", strings.Join(keys, "\n"))
	}
}
