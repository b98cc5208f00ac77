package promises_test

import (
	"flag"
	"fmt"
	"go/importer"
	"go/token"
	"go/types"
	"io"
	"maps"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/clbind/clbind/internal/testenv"
	"github.com/clbind/clbind/internal/testuser"
)

var record = flag.Bool("record", false, "add new exports to the lists in testdata")

// exports maps a name, or Type.Member, to its type.
type exports map[string]string

func TestExportsStay(t *testing.T) {
	sh := testuser.NewShell(t).In(testenv.Root())
	excused := exceptions(sh.Read("spec/opencl.api"))
	for list, current := range map[string]exports{"cl": exportsOf(sh, "generated/cl"), "gen": exportsOf(sh, "gen"), "commands": commandLine(sh)} {
		file := "test/promises/testdata/" + list + ".txt"
		promised := exports{}
		for line := range strings.Lines(sh.Read(file)) {
			name, kind, _ := strings.Cut(strings.TrimSpace(line), " ")
			promised[name] = kind
		}
		for _, fault := range broken(promised, current, excused) {
			t.Errorf("%s: %s", list, fault)
		}
		// An update may add to the package with no hand edit. Anything else is added on purpose.
		if *record && !t.Failed() {
			lines := slices.Collect(strings.Lines(current.String()))
			if list == "commands" { // a flag that gains a choice keeps its earlier line too
				lines = slices.AppendSeq(lines, strings.Lines(sh.Read(file)))
				slices.Sort(lines)
			}
			sh.Check(os.WriteFile(sh.Path(file), []byte(strings.Join(slices.Compact(lines), "")), 0o666))
		} else if len(promised) == 0 || list != "cl" && len(current) != len(promised) {
			t.Errorf("%s has %d exports, and %d are promised; `make api` records them", list, len(current), len(promised))
		}
	}
}

func TestBrokenExportsAreSeen(t *testing.T) {
	promised := exports{"A": "func()", "B": "const int", "S.F": "field int", "T.F": "field int", "Device.Old": "method func() (int, error)"}
	excused := exceptions("exception cl_s go=S old=a new=b\nexception CL_DEVICE_OLD go=DEVICE_OLD old=a new=b\n")
	got := broken(promised, exports{"A": "func(int)", "New": "func()", "Device.Old": "method func() (uint, error)"}, excused)
	want := []string{"A was func() and is now func(int)", "B is gone", "T.F is gone"}
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestAFlagMayOnlyGainChoices(t *testing.T) {
	for now, isBroken := range map[string]bool{"flag a|b|c": false, "flag a|c|b": false, "flag a|c": true, "flag c|a|b": true, "flag a": true, "flag a|bc": true} {
		if faults := broken(exports{"x.--f": "flag a|b"}, exports{"x.--f": now}, nil); len(faults) > 0 != isBroken {
			t.Errorf("from a|b to %s: got %q", now, faults)
		}
	}
}

// exceptions returns the exports that updates recorded as changed by Khronos.
func exceptions(manifest string) (names []string) {
	for _, match := range regexp.MustCompile(`(?m)^exception \w+ go=(\w+)`).FindAllStringSubmatch(manifest, -1) {
		names = append(names, match[1])
	}
	return names
}

func broken(promised, current exports, excused []string) (faults []string) {
	for _, name := range slices.Sorted(maps.Keys(promised)) {
		owner, member, _ := strings.Cut(name, ".")
		isExcused := slices.ContainsFunc(excused, func(exception string) bool {
			// A query's method goes with its constant, and an owner's fields with its function.
			squeezed := strings.ReplaceAll(exception, "_", "")
			return exception == owner || strings.Replace(exception, "Info", "", 1) == "Get"+owner ||
				strings.HasSuffix(promised[name], ", error)") && member != "" && strings.HasSuffix(squeezed, strings.ToUpper(member))
		})
		switch now, exists := current[name]; {
		case isExcused || now == promised[name] || gainsChoices(promised[name], now):
		case !exists:
			faults = append(faults, name+" is gone")
		case !sameThroughAliases(promised[name], now, current):
			faults = append(faults, fmt.Sprintf("%s was %s and is now %s", name, promised[name], now))
		}
	}
	return faults
}

// gainsChoices reports whether a flag still takes every word that it did, with the same default, which is the first.
func gainsChoices(was, now string) bool {
	old, current := strings.Split(was, "|"), strings.Split(now, "|")
	return strings.HasPrefix(was, "flag ") && len(old) > 1 && old[0] == current[0] &&
		!slices.ContainsFunc(old, func(word string) bool { return !slices.Contains(current, word) })
}

// sameThroughAliases allows for a type that Khronos replaced, and whose name is now an alias.
func sameThroughAliases(was, now string, current exports) bool {
	resolve := func(kind string) string {
		if target, isAlias := strings.CutPrefix(kind, "alias "); isAlias && current[target] != "" {
			kind = current[target]
		}
		return regexp.MustCompile(`\w+`).ReplaceAllStringFunc(kind, func(word string) string {
			if target, isAlias := strings.CutPrefix(current[word], "alias "); isAlias {
				return target
			}
			return word
		})
	}
	return resolve(was) == resolve(now)
}

func (e exports) String() string {
	var b strings.Builder
	for _, name := range slices.Sorted(maps.Keys(e)) {
		b.WriteString(name + " " + e[name] + "\n")
	}
	return b.String()
}

func exportsOf(sh testuser.Shell, dir string) exports {
	compiled := strings.TrimSpace(sh.Run("go", "list", "-export", "-f", "{{.Export}}", "./"+dir).Stdout)
	pkg, err := importer.ForCompiler(token.NewFileSet(), "gc", func(string) (io.ReadCloser, error) { return os.Open(compiled) }).Import(module + dir)
	sh.Check(err)
	found := exports{}
	for _, name := range pkg.Scope().Names() {
		switch object := pkg.Scope().Lookup(name); object.(type) {
		case *types.TypeName:
			found.addType(pkg, object)
		case *types.Const:
			found[name] = "const " + spell(pkg, object.Type())
		default:
			found[name] = spell(pkg, object.Type())
		}
	}
	maps.DeleteFunc(found, func(name, _ string) bool {
		owner, member, isMember := strings.Cut(name, ".")
		return !token.IsExported(owner) || isMember && !token.IsExported(member) && !strings.HasPrefix(member, "~")
	})
	return found
}

func (e exports) addType(pkg *types.Package, object types.Object) {
	name, t := object.Name(), types.Unalias(object.Type())
	switch underlying := t.Underlying().(type) {
	case *types.Struct:
		e[name] = "type struct, comparable " + strconv.FormatBool(types.Comparable(t))
		for field := range underlying.Fields() {
			e[name+"."+field.Name()] = "field " + spell(pkg, field.Type())
		}
	case *types.Interface: // a constraint may gain terms
		e[name] = "type interface"
		for embedded := range underlying.EmbeddedTypes() {
			for term := range strings.SplitSeq(spell(pkg, embedded), " | ") {
				e[name+".~"+strings.TrimPrefix(term, "~")] = "term " + term
			}
		}
	default:
		e[name] = "type " + spell(pkg, underlying)
	}
	if t != object.Type() {
		e[name] = "alias " + spell(pkg, t)
	}
	for method := range types.NewMethodSet(types.NewPointer(t)).Methods() {
		e[name+"."+method.Obj().Name()] = "method " + spell(pkg, method.Type())
	}
}

// Callers do not depend on the names of parameters and results, nor on the brackets that a name brings.
var (
	parameterName = regexp.MustCompile(`([(]|, )[a-z_]\w* `)
	loneResult    = regexp.MustCompile(`\) \(([^,()]+)\)$`)
)

func spell(pkg *types.Package, t types.Type) string {
	return loneResult.ReplaceAllString(parameterName.ReplaceAllString(types.TypeString(t, types.RelativeTo(pkg)), "$1"), ") $1")
}

// commandLine lists the commands and flags that the help shows.
func commandLine(sh testuser.Shell) exports {
	found := exports{}
	flags := func(command, help string) {
		found[command] = "command"
		for _, match := range regexp.MustCompile(`(?m)^ +(?:-\w, )?(--[\w-]+)(?: (\S+))?  `).FindAllStringSubmatch(help, -1) {
			found[command+"."+match[1]] = strings.TrimSpace("flag " + match[2])
		}
	}
	for _, match := range regexp.MustCompile(`(?m)^    (\w+)  +\w`).FindAllStringSubmatch(sh.Run("go", "tool", "clbind", "help").Stdout, -1) {
		flags("clbind-"+match[1], sh.Run("go", "tool", "clbind", "help", match[1]).Stdout)
	}
	flags("clquery", sh.Run("go", "run", "./cmd/clquery", "--help").Stdout)
	return found
}
