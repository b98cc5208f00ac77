package parse

import (
	"strings"
	"testing"
)

func TestAnonymousStructs(t *testing.T) {
	const views = "union { struct { int a, b; }; struct { int c; %s d; }; }"
	for text, want := range map[string]string{
		"typedef union { struct { int a, b; }; int c; } x;":                                                                                  "x x__anonymous_struct_1",
		"typedef union { int a; struct { int b, c; }; } x;":                                                                                  "x", // stored manifests have it flat
		"typedef struct { void *a; struct { int b; long long c; }; } x;":                                                                     "x x__anonymous_struct_1",
		"typedef struct { struct x_tag { int a; }; int b; } x;":                                                                              "!x",
		"typedef " + strings.Replace(views, "%s", "long double", 1) + " x;":                                                                  "!x",
		"typedef struct __attribute__((packed)) { char a; int b; } x_packed; typedef " + strings.Replace(views, "%s", "x_packed", 1) + " x;": "!x !x_packed",
	} {
		api, findings, err := Headers(core(text).headers(), Settings{})
		if err != nil {
			t.Fatal(err)
		}
		var got []string
		for _, declared := range api.Types {
			if strings.HasPrefix(declared.Name, "x") {
				got = append(got, declared.Name)
			}
		}
		for _, skipped := range findings {
			got = append(got, "!"+skipped.Name)
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%s\ngives %q, want %q", text, got, want)
		}
	}
}
