// Package promises_test guards what later releases must keep: exports, commands
// and flags, stored files, and the direction of imports.
package promises_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/clbind/clbind/internal/testenv"
	"github.com/clbind/clbind/internal/testuser"
)

const (
	module = "github.com/clbind/clbind/"
	purego = "github.com/ebitengine/purego"
	pflag  = "github.com/spf13/pflag"
)

// stage is what every package of the generator may import.
var stage = []string{"gen/internal/model", "internal/text", "internal/textfile"}

// mayImport gives, for a package and those below it, what they may import
// besides the standard library and each other. The longest match counts.
var mayImport = map[string][]string{
	"cmd/clbind":               {"gen", "internal/goenv", "internal/text", "internal/textfile", pflag, "golang.org/x/mod/modfile"},
	"cmd/clquery":              {"generated/cl", "internal/text", pflag},
	"examples":                 {"generated/cl"},
	"generated/cl":             {purego},
	"templates":                {purego},
	"spec":                     nil,
	"internal/goenv":           nil,
	"internal/text":            nil,
	"internal/textfile":        nil,
	"gen":                      {"spec", "internal/goenv", "internal/text", "internal/textfile", "golang.org/x/mod/module"},
	"gen/internal":             nil, // a new stage needs a row
	"gen/internal/source":      stage,
	"gen/internal/pin":         append([]string{"spec"}, stage...),
	"gen/internal/parse":       append([]string{"gen/internal/pin", "gen/internal/kernel", "modernc.org/cc/v4"}, stage...),
	"gen/internal/manifest":    stage,
	"gen/internal/tables":      append([]string{"spec", "gen/internal/manifest"}, stage...),
	"gen/internal/asciidoc":    stage,
	"gen/internal/resolve":     append([]string{"gen/internal/asciidoc", "gen/internal/tables"}, stage...),
	"gen/internal/gocode":      stage,
	"gen/internal/kernel":      stage,
	"gen/internal/diff":        append([]string{"gen/internal/gocode"}, stage...),
	"gen/internal/carry":       append([]string{"gen/internal/diff"}, stage...),
	"gen/internal/report":      append([]string{"gen/internal/diff"}, stage...),
	"gen/internal/uses":        {"internal/goenv", "golang.org/x/tools/go/packages", "golang.org/x/tools/go/ast/inspector"},
	"gen/internal/subset":      stage,
	"gen/internal/goruntime":   {"templates", "internal/textfile"},
	"gen/internal/bind":        append([]string{"gen/internal/gocode", "gen/internal/tables", "gen/internal/goruntime"}, stage...),
	"gen/internal/emit":        append([]string{"gen/internal/bind", "gen/internal/gocode", "gen/internal/goruntime", "github.com/dave/jennifer/jen"}, stage...),
	"gen/internal/emit/render": append([]string{"gen/internal/gocode", "github.com/dave/jennifer/jen"}, stage...),
	"gen/internal/kernelbind":  append([]string{"gen/internal/kernel", "gen/internal/gocode"}, stage...),
	"gen/internal/kernelemit":  append([]string{"gen/internal/kernelbind", "gen/internal/gocode", "gen/internal/emit/render", "github.com/dave/jennifer/jen"}, stage...),
	"gen/internal/output":      {"internal/text", "internal/textfile"},
}

func isAllowed(pkg, imported string) bool {
	for owner := pkg; ; owner = owner[:max(strings.LastIndex(owner, "/"), 0)] {
		if allowed, ok := mayImport[owner]; ok || owner == "" {
			isOwn := ok && owner != "gen/internal" && (imported == owner || strings.HasPrefix(imported, owner+"/"))
			return isOwn || slices.Contains(allowed, imported)
		}
	}
}

func TestImportsRunOneWay(t *testing.T) {
	checked := 0
	for _, env := range []string{"CGO_ENABLED=1", "CGO_ENABLED=0", "GOOS=windows", "GOOS=darwin"} {
		list := testuser.NewShell(t).In(testenv.Root()).With(env).Run("go", "list", "-f", `{{.ImportPath}} {{join .Imports " "}}`,
			"./cmd/...", "./examples/...", "./gen/...", "./generated/...", "./spec", "./templates/...", "./internal/text", "./internal/textfile")
		for line := range strings.Lines(list.Stdout) {
			paths := strings.Fields(line)
			pkg := strings.TrimPrefix(paths[0], module)
			for _, path := range paths[1:] {
				if host, _, _ := strings.Cut(path, "/"); strings.Contains(host, ".") {
					if checked++; !isAllowed(pkg, strings.TrimPrefix(path, module)) {
						t.Errorf("%s imports %s", pkg, path)
					}
				}
			}
		}
	}
	if checked < 100 || isAllowed("gen/internal/model", "gen/internal/emit") || isAllowed("cmd/clbind", "generated/cl") || isAllowed("gen/internal/bind", "modernc.org/cc/v4") {
		t.Errorf("the check is blind; it saw %d imports", checked)
	}
}
