package cli_test

import (
	"fmt"
	"os"
	"regexp"
	"sync"
	"testing"

	"github.com/clbind/clbind/internal/testenv"
	"github.com/clbind/clbind/internal/testuser"
)

func TestFreshStartsWithNoHistory(t *testing.T) {
	sh := newShell(t)
	old := testenv.Headers(t, "2023.02.06")
	count := func(pattern string) int { return len(regexp.MustCompile(pattern).FindAllString(sh.Read("m.api"), -1)) }
	const retired, history = `(?m)^(extension|constant|type|function) .* retired\b`, `(?m) retired\b|^exception `
	sh.Write("generate.go", "package p\n\n//go:generate clbind generate --manifest m.api --opencl 1.0 --headers "+old+"\n")

	first := sh.Run(clbind, "generate")
	first.Says(fmt.Sprintf("m.api starts with %d retired names", count(retired)), "delete it", "--fresh")
	sh.Run(clbind, "generate", "--fresh").Prints("up to date")

	sh.Check(os.Remove(sh.Path("m.api")))
	sh.Run(clbind, "generate", "--fresh")
	if n := count(history); n > 0 {
		t.Errorf("a fresh manifest has %d retired names and exceptions", n)
	}
	sh.Run(clbind, "generate", "--check")

	user := sh.In(t.TempDir())
	user.Run(clbind, "update", old, "--manifest", "kept.api", "--opencl", "1.0").Says("--fresh")
	user.Run(clbind, "update", old, "--manifest", "m.api", "--opencl", "1.0", "--fresh")
	if user.Read("m.api") != sh.Read("m.api") {
		t.Error("update and generate start different manifests")
	}
	user.Run(clbind, "update", testenv.Headers(t, "2025.06.13"), "--manifest", "m.api", "--opencl", "1.0", "--fresh")
	testuser.Contains(t, "the manifest after a later update", user.Read("m.api"), " retired", "\nexception ")

	sh.Check(os.Remove(sh.Path("m.api")))
	small(sh, "--manifest", "m.api", "--fresh").Exits(0)
	if n := count(history); n > 0 {
		t.Errorf("a fresh manifest from no headers has %d retired names and exceptions", n)
	}
}

func TestUpdatesAtOnceLoseNothing(t *testing.T) {
	sh := withModule(t, "2025.06.13")
	var group sync.WaitGroup
	var names []string
	for i := range 3 {
		sdk := sh.In(t.TempDir())
		sdk.WriteTree(".", sh.Tree(testenv.Headers(t, "2025.06.13")))
		names = append(names, fmt.Sprintf("cl_acme_part%d", i))
		sdk.Write(names[i]+".h", "#define "+names[i]+" 1\n")
		group.Go(func() {
			if o := sh.Try(clbind, "update", sdk.Dir); o.Code != 0 {
				t.Error(o.Stderr)
			}
		})
	}
	group.Wait()
	testuser.Contains(t, "the manifest", sh.Read("api spec/m.api"), names...)
	sh.Run(clbind, "generate", "--check")
}
