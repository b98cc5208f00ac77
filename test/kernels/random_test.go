package kernels_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/clbind/clbind/internal/mockdriver"
	"github.com/clbind/clbind/internal/testenv"
)

// randomType is a type of OpenCL C. Each of its numbers is reached by a path such as ".m1[2].m7.s3".
// Of a union's members, only one has paths.
type randomType struct {
	name  string
	paths []string
}

// inventor declares random structs and unions.
type inventor struct {
	*rand.Rand
	source  *strings.Builder
	names   int
	records []randomType
	byValue bool // the types must be fit for a parameter
}

func pick[T any](r *rand.Rand, choices ...T) T { return choices[r.IntN(len(choices))] }

func (v *inventor) newName(prefix string) string {
	v.names++
	return fmt.Sprint(prefix, v.names)
}

func (v *inventor) memberType() randomType {
	number := pick(v.Rand, "char", "uchar", "short", "ushort", "int", "uint", "long", "ulong", "float", "double")
	switch kind := v.IntN(10); {
	case kind < 2 && len(v.records) > 0:
		if record := pick(v.Rand, v.records...); len(record.paths) < 12 {
			return record
		}
	case kind < 5:
		n := pick(v.Rand, 2, 3, 4, 8, 16)
		if v.byValue {
			n = min(n, 3)
		}
		return randomType{fmt.Sprint(number, n), []string{".s0", fmt.Sprintf(".s%x", n-1)}}
	case kind == 5 && !v.byValue:
		number = pick(v.Rand, "bool", "level")
	}
	return randomType{number, []string{""}}
}

// body returns the definition of a struct or a union, up to its closing brace.
func (v *inventor) body(depth int) (code string, paths []string) {
	keyword, count := pick(v.Rand, "struct", "struct", "union"), 1+v.IntN(4)
	inUse := v.IntN(count)
	code = keyword + pick(v.Rand, "", "", "", " __attribute__((packed))") + " {"
	for i := range count {
		member, memberPaths := v.member(depth)
		if code += " " + member + ";"; keyword == "struct" || i == inUse {
			paths = append(paths, memberPaths...)
		}
	}
	return code + " }", paths
}

func (v *inventor) member(depth int) (code string, paths []string) {
	if depth < 2 && v.IntN(6) == 0 {
		return v.body(depth + 1) // an anonymous member
	}
	t, name := v.memberType(), v.newName("m")
	code, start := t.name+" "+name, "."+name
	for depth < 2 && v.IntN(5) == 0 {
		n := 1 + v.IntN(3)
		code, start, depth = fmt.Sprintf("%s[%d]", code, n), fmt.Sprintf("%s[%d]", start, n-1), depth+1
	}
	if v.IntN(10) == 0 {
		code += " __attribute__((aligned(16)))"
	}
	for _, path := range t.paths {
		paths = append(paths, start+path)
	}
	return code, paths
}

// all declares count types, and a struct with the given name that has one of each.
func (v *inventor) all(name string, count int) (paths []string) {
	var members string
	for range count {
		code, own := v.body(0)
		record, member := randomType{v.newName("t"), own}, v.newName("m")
		declaration := "typedef " + code + " " + record.name + ";\n"
		if v.IntN(6) == 0 {
			declaration = fmt.Sprintf("#pragma pack(push, %d)\n%s#pragma pack(pop)\n", pick(v.Rand, 1, 2, 4), declaration)
		}
		v.source.WriteString(declaration)
		v.records, members = append(v.records, record), members+record.name+" "+member+"; "
		for _, path := range own {
			paths = append(paths, "."+member+path)
		}
	}
	fmt.Fprintf(v.source, "typedef struct { %s} %s;\n", members, name)
	return paths
}

// The kernels read and write each number by its name, so only the device's compiler decides where it is.
func TestRandomStructs(t *testing.T) {
	sh := newModule(t, testdata(t, "rig", "random"))
	v := inventor{Rand: rand.New(rand.NewPCG(12, 1)), source: new(strings.Builder), byValue: true}
	v.source.WriteString("typedef enum { LOW, HIGH = 127 } level;\n")
	small := v.all("small", 8)
	v.byValue = false
	large := v.all("large", 120)

	v.source.WriteString("kernel void exchange(small value, global large *pair, global int *seen) {\n")
	for _, path := range small {
		fmt.Fprintf(v.source, "*seen++ = value%s;\n", path)
	}
	for _, path := range large {
		fmt.Fprintf(v.source, "*seen++ = pair[1]%s;\npair[0]%[1]s = pair[1]%[1]s;\n", path)
	}
	sh.Write("random.cl", v.source.String()+"}\n")
	sh.Write("paths_test.go", fmt.Sprintf("package gpu\n\nvar smallPaths, largePaths = %#v, %#v\n", small, large))
	kernels(sh, "random.cl", "--strict").Exits(0)
	runTests(sh, testenv.PoCL, testenv.PoCL7, testenv.Intel)
	for _, arch := range []string{"386", "arm"} { // the generated file has the compiler check every size and offset
		t.Run(arch, func(t *testing.T) {
			target := mockdriver.Target{OS: "linux", Arch: arch}
			target.SkipIfQuick(t)
			testenv.Run(t, target.Go(t, sh.Dir, "build"))
		})
	}
}
