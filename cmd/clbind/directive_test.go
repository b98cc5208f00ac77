package main

import (
	"io"
	"reflect"
	"strings"
	"testing"

	"github.com/clbind/clbind/gen"
	"github.com/clbind/clbind/internal/testuser"
)

func inherit(t *testing.T, line string, args ...string) (gen.Options, error) {
	sh := testuser.NewShell(t)
	sh.WriteTree(".", testuser.Tree{"go.mod": "module example.com/user\n", "gpu/generate.go": "package gpu\n\n//go:generate " + line + "\n"})
	t.Chdir(sh.Dir)
	t.Setenv("GOFILE", "")
	flags := newFlagSet("update")
	options := optionFlags(flags)
	sh.Check(parseFlags(flags, args))
	err := inheritFlags(console{io.Discard, io.Discard}, flags)
	return *options, err
}

func TestFlagsAreInherited(t *testing.T) {
	const line = `clbind generate -DA=1 -D B --define "C=f(1, 2)" -D D='x' -UE -U F --exclude 'cl_d3d*.h' --exclude=[a,b].h --tables tables --fresh`
	want := gen.Options{
		Define: []string{"A=1", "B", "C=f(1, 2)", "D='x'"}, Undefine: []string{"E", "F"}, Exclude: []string{"cl_d3d*.h", "[a,b].h"},
		Tables: "gpu/tables", Fresh: true, Out: "gpu/cl", Package: "cl",
	}
	if got, err := inherit(t, line); err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, %v\nwant %+v", got, err, want)
	}
	want.Define, want.Tables = []string{"G"}, "mine"
	if got, err := inherit(t, line, "-DG", "--tables", "mine"); err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, %v\nwant %+v", got, err, want)
	}
}

func TestBadQuotesMatterOnlyInOurLine(t *testing.T) {
	for _, line := range []string{`clbind generate --out "a`, `clbind generate --out "a"b`} {
		if _, err := inherit(t, line); err == nil || !strings.Contains(err.Error(), "generate.go:3: a quoted argument") {
			t.Errorf("%s: got %v", line, err)
		}
	}
	if _, err := inherit(t, `stringer "a`); err != nil {
		t.Error(err)
	}
}
