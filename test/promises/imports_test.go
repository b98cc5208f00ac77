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

const (
	stages   = "gen/internal/"
	cc       = "modernc.org/cc/v4"
	jennifer = "github.com/dave/jennifer/jen"
)

// stage lists what a package of the generator may import: the given paths, and what they all may.
// The path of another stage may leave out gen/internal.
func stage(paths ...string) []string {
	all := []string{stages + "model", "internal/text", "internal/textfile"}
	for _, path := range paths {
		all = append(all, path, stages+path)
	}
	return all
}

// mayImport gives, for a package and those below it, what they may import
// besides the standard library and each other. The longest match counts.
var mayImport = map[string][]string{
	"cmd/clbind":        {"gen", "internal/directive", "internal/oclgrind", "internal/text", pflag},
	"cmd/clquery":       {"generated/cl", "internal/text", pflag},
	"examples":          {"generated/cl"},
	"generated/cl":      {purego},
	"templates":         {purego},
	"spec":              nil,
	"internal/goenv":    nil,
	"internal/oclgrind": {"internal/text"},
	"internal/text":     nil,
	"internal/textfile": {"golang.org/x/text/encoding/unicode", "golang.org/x/text/transform"},

	"internal/directive": {"internal/goenv", "internal/textfile", pflag, "golang.org/x/mod/modfile"},

	"gen":          {"spec", "internal/goenv", "internal/text", "internal/textfile", "golang.org/x/mod/module", "golang.org/x/sync/errgroup"},
	"gen/internal": nil, // a new stage needs a row

	stages + "c": stage(cc),

	stages + "headers/source":   stage(),
	stages + "headers/pin":      stage("spec"),
	stages + "headers/outline":  stage("c/lex", "c/cpp", "c/csyntax", "headers/pin"),
	stages + "headers/parse":    stage("c/lex", "c/cpp", "c/csyntax", "c/ccrun", "headers/outline", "headers/pin", cc),
	stages + "headers/tables":   stage("spec", "model/manifest"),
	stages + "headers/asciidoc": stage(),
	stages + "headers/resolve":  stage("headers/asciidoc", "headers/tables"),

	stages + "model/manifest": stage(),

	stages + "changes/diff":   stage("gocode"),
	stages + "changes/carry":  stage("changes/diff"),
	stages + "changes/report": stage("changes/diff"),
	stages + "changes/uses":   {"internal/goenv", "golang.org/x/tools/go/packages", "golang.org/x/tools/go/ast/inspector"},

	stages + "binding/subset":    stage(),
	stages + "binding/goruntime": {"templates", "internal/textfile"},
	stages + "binding/bind":      stage("gocode", "headers/tables", "binding/goruntime"),
	stages + "binding/emit":      stage("binding/bind", "binding/goruntime", "gocode", "gocode/render", jennifer),

	stages + "kernel":      {stages + "model"},
	stages + "kernel/clc":  stage("kernel", "c/lex", "c/cpp", "c/csyntax", "c/ccrun", cc),
	stages + "kernel/bind": stage("kernel", "gocode"),
	stages + "kernel/emit": stage("kernel", "kernel/bind", "gocode", "gocode/render", jennifer),

	stages + "needs": stage("binding/bind", "changes/report", "headers/tables"),

	stages + "gocode":        stage(),
	stages + "gocode/render": stage("gocode", jennifer),
	stages + "output":        {"internal/text", "internal/textfile"},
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
			"./cmd/...", "./examples/...", "./gen/...", "./generated/...", "./spec", "./templates/...", "./internal/text", "./internal/textfile", "./internal/directive", "./internal/oclgrind")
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
	if checked < 100 || isAllowed("gen/internal/model", "gen/internal/binding/emit") || isAllowed("cmd/clbind", "generated/cl") || isAllowed("gen/internal/binding/bind", "modernc.org/cc/v4") {
		t.Errorf("the check is blind; it saw %d imports", checked)
	}
}
