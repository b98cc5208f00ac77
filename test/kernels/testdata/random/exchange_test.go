package gpu

import (
	"reflect"
	"strconv"
	"strings"
	"testing"

	"github.com/clbind/clbind/generated/cl"
)

// visit calls use with the number at a path of C, through fields or through a member's two methods.
func visit(v reflect.Value, path string, use func(number reflect.Value)) {
	if path == "" {
		use(v)
		return
	}
	end := 1 + strings.IndexAny(path[1:]+".", ".[")
	step, rest := path[1:end], path[end:]
	if v.Kind() == reflect.Array { // "2]" in an array, or "sf" in a vector
		visit(v.Index(int(must(strconv.ParseInt(strings.Trim(step, "s]"), 16, 0)))), rest, use)
		return
	}
	name := strings.ToUpper(step)
	if field := v.FieldByName(name); field.IsValid() {
		visit(field, rest, use)
		return
	}
	got := v.MethodByName(name).Call(nil)[0]
	member := reflect.New(got.Type()).Elem()
	member.Set(got)
	visit(member, rest, use)
	v.Addr().MethodByName("Set" + name).Call([]reflect.Value{member})
}

// fill gives each number a value unlike its neighbours', and returns the values as a kernel should see them.
func fill(record any, paths []string) (values []int32) {
	for i, path := range paths {
		visit(reflect.ValueOf(record).Elem(), path, func(number reflect.Value) {
			value := int32(i%120 + 2)
			if number.CanInt() || number.CanFloat() {
				value = -value
			}
			if number.Kind() == reflect.Bool {
				value = 1
				number.SetBool(true)
			} else {
				number.Set(reflect.ValueOf(value).Convert(number.Type()))
			}
			values = append(values, value)
		})
	}
	return values
}

func TestExchange(t *testing.T) {
	var small Small
	var large Large
	want := append(fill(&small, smallPaths), fill(&large, largePaths)...)
	pair, seen := bufferOf(Large{}, large), bufferOf(make([]int32, len(want))...)
	check(must(BuildRandom(context, cl.BuildConfig{})).Exchange(queue, once, small, pair, seen))
	for i, got := range contents(seen) {
		if got != want[i] {
			t.Errorf("the kernel read %d at %s, want %d", got, append(smallPaths, largePaths...)[i], want[i])
		}
	}
	back := contents(pair)[0]
	for _, path := range largePaths {
		var got, sent any
		visit(reflect.ValueOf(&back).Elem(), path, func(number reflect.Value) { got = number.Interface() })
		visit(reflect.ValueOf(&large).Elem(), path, func(number reflect.Value) { sent = number.Interface() })
		if got != sent {
			t.Errorf("%s came back as %v, want %v", path, got, sent)
		}
	}
	t.Log(len(want), "numbers")
}
