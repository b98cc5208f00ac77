//go:build linux

package drivers

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/ebitengine/purego"

	"github.com/clbind/clbind/generated/cl"
	"github.com/clbind/clbind/internal/testenv"
)

// oracle is testdata/oracle.c, which asks the same objects the same queries.
type oracle struct {
	t   *testing.T
	ask func(row string, handle, second uintptr, input []uint, rank uint) string

	values, failures int // that agreed
}

func buildOracle(t *testing.T) string {
	t.Helper()
	declared := declaredNames(t)
	var rows strings.Builder
	for _, q := range cl.Queries() {
		fmt.Fprintf(&rows, "#if defined ASK_%s && defined %s\nif (!strcmp(row, \"%[1]s %[2]s\")) { %s; return; }\n#endif\n",
			q.Owner, q.Name, statement(q, declared))
	}
	return compileC(t, "oracle", rows.String(), "-shared", "-fPIC", "-Werror=implicit-function-declaration")
}

// declaredNames returns the cl_ names in the code of the oracle's headers. A
// few types are only in the specification, or in a comment.
func declaredNames(t *testing.T) map[string]bool {
	commentOrName := regexp.MustCompile(`(?s:/\*.*?\*/)|\bcl_\w+`)
	names := map[string]bool{}
	for _, file := range []string{"cl.h", "cl_ext.h", "cl_platform.h"} {
		for _, name := range commentOrName.FindAll(must(os.ReadFile(filepath.Join(testenv.PinnedHeaders(t), file))), -1) {
			names[string(name)] = true
		}
	}
	return names
}

// targetVersion is the CL_TARGET_OPENCL_VERSION that the package was generated for.
func targetVersion() string {
	var highest string
	for _, q := range cl.Queries() {
		if !strings.HasPrefix(q.Origin, "cl_") {
			highest = max(highest, q.Origin)
		}
	}
	return strings.ReplaceAll(highest, ".", "") + "0"
}

// statement returns the C that answers a query.
func statement(q cl.Query, declared map[string]bool) string {
	element, count, isArray := strings.Cut(strings.TrimSuffix(q.CType, "]"), "[")
	switch {
	case q.Name == "CL_PROGRAM_BINARIES":
		return "binaries(handle)"
	case q.CType == "char[]":
		return fmt.Sprintf("TEXT(%s, %s)", q.Owner, q.Name)
	case strings.HasPrefix(element, "cl_") && !declared[element]:
		return fmt.Sprintf("STATUS(%s, %s)", q.Owner, q.Name)
	case q.Shape == cl.ShapeRaw:
		element, count = "unsigned char", "0"
	case !isArray:
		count = "1"
	case count == "":
		count = "0"
	}
	show := "number"
	if elem := q.Type.Elem().Reflect(); element == "cl_bool" || q.Shape == cl.ShapeStruct || elem != nil && elem.Kind() == reflect.Struct {
		show = element
	} else if element == "const char*" {
		show = "text"
	}
	// A struct of later headers needs a printer only once a driver answers with it.
	return fmt.Sprintf("\n#ifdef SHOW_%[5]s\nVALUES(%[1]s, %[2]s, %[3]s, %[4]s, SHOW_%[5]s)\n#else\nSTATUS(%[1]s, %[2]s)\n#endif\n",
		q.Owner, q.Name, element, count, show)
}

func loadOracle(t *testing.T, path string) *oracle {
	o := &oracle{t: t}
	purego.RegisterLibFunc(&o.ask, must(purego.Dlopen(path, purego.RTLD_NOW)), "oracle")
	return o
}

// compare asks an owner every query of its type but those named, in Go and in C.
func (o *oracle) compare(owner cl.Owner, except ...string) {
	o.t.Helper()
	handle, second, input := arguments(owner)
	before := o.values
	for _, q := range cl.Queries() {
		if q.Owner.Reflect() != reflect.TypeOf(owner) || slices.Contains(except, q.Name) {
			continue
		}
		want := o.ask(q.Owner.String()+" "+q.Name, handle, second, input, uint(len(input)))
		if want == "undeclared" { // retired, or from a header for Direct3D or the like
			continue
		}
		value, err := q.Get(owner)
		switch got := wording(value, err); {
		case got != want:
			o.t.Errorf("%v %s: Go has %.200q, C has %.200q", q.Owner, q.Name, got, want)
		case err == nil:
			o.values++
		default:
			o.failures++
		}
	}
	if o.values == before {
		o.t.Errorf("no value of a %T was compared", owner)
	}
}

// wantAtLeast fails a comparison that passed by comparing too little.
func (o *oracle) wantAtLeast(values, queries int) {
	o.t.Helper()
	o.t.Logf("%d values and %d errors agree with C", o.values, o.failures)
	if o.values < values || o.values+o.failures < queries {
		o.t.Errorf("want at least %d values in %d queries", values, queries)
	}
}

func arguments(owner cl.Owner) (handle, second uintptr, input []uint) {
	switch owner := owner.(type) {
	case cl.ProgramBuild:
		return uintptr(owner.Program), uintptr(owner.Device), nil
	case cl.KernelArg:
		return uintptr(owner.Kernel), uintptr(owner.Index), nil
	case cl.KernelWorkGroup:
		return uintptr(owner.Kernel), uintptr(owner.Device), nil
	case cl.KernelSubGroup:
		return uintptr(owner.Kernel), uintptr(owner.Device), owner.Input.Data()
	default:
		return uintptr(reflect.ValueOf(owner).Uint()), 0, nil
	}
}

// wording words an answer as the oracle does.
func wording(value any, err error) string {
	var code cl.Error
	var misfit *cl.SizeError
	switch {
	case errors.As(err, &code):
		return fmt.Sprintf("error %d", int32(code))
	case errors.As(err, &misfit):
		return fmt.Sprintf("size %d", misfit.Got)
	case err != nil:
		return err.Error()
	}
	var b strings.Builder
	writeValue(&b, reflect.ValueOf(value))
	return b.String()
}

func writeValue(b *strings.Builder, v reflect.Value) {
	switch value := v.Interface().(type) {
	case string, cl.Chars64:
		fmt.Fprintf(b, "<%s> ", value)
		return
	case cl.Extents:
		v = reflect.ValueOf(value.Data())
	case bool:
		v = reflect.ValueOf(map[bool]int{true: 1}[value])
	}
	switch {
	case v.CanInt():
		fmt.Fprintf(b, "%d ", v.Int())
	case v.CanUint():
		fmt.Fprintf(b, "%d ", int64(v.Uint()))
	case v.Kind() == reflect.UnsafePointer:
		fmt.Fprintf(b, "%d ", v.Pointer())
	case v.Kind() == reflect.Struct:
		for i := range v.NumField() {
			if v.Type().Field(i).IsExported() {
				writeValue(b, v.Field(i))
			}
		}
	default:
		for i := range v.Len() {
			writeValue(b, v.Index(i))
		}
	}
}
