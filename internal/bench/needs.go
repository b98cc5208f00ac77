//go:build linux

package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"
)

// needsTable times clbind needs beside go vet, on a module of 100,000 lines in which each function uses OpenCL.
// The build cache has what the module imports, but not the module itself, as after a pull.
func needsTable() {
	const rounds = 3
	clbind, module := built("clbind", nil, "go", "build", "./cmd/clbind"), scratch("module")
	cpuSeconds := func(words ...string) float64 {
		inModule := []string{"env", "-C", module, "GOWORK=off", "GOFLAGS=-mod=mod"}
		_, _, state := execute(nil, append(inModule, words...)...)
		return (state.UserTime() + state.SystemTime()).Seconds()
	}
	writeModule(module, 1)
	cpuSeconds("go", "vet", "./...")
	var needs, vet []float64
	for range rounds {
		writeModule(module, 100)
		needs, vet = append(needs, cpuSeconds(clbind, "needs")), append(vet, cpuSeconds("go", "vet", "./..."))
	}
	header("work", "CPU time", "`go vet`", "ratio", "goal")
	row("`clbind needs` on 100,000 lines", fmt.Sprintf("%.1f s", median(needs)), fmt.Sprintf("%.1f s", median(vet)),
		fmt.Sprintf("%.2f×", median(needs)/median(vet)), "2×")
}

// tenLines is a function that uses three versions of OpenCL.
const tenLines = `
func F%d(c cl.Context, d cl.Device, b *cl.Buffer[int32]) error {
	name, err := d.Name()
	if err != nil {
		return fmt.Errorf("%d %%s: %%w", name, err)
	}
	_, err = cl.SVMAlloc(c, cl.MEM_READ_WRITE, 64, 0)
	part, _ := b.Part(0, len(name))
	return errors.Join(err, part.Release())
}
`

// writeModule writes packages of 1,000 lines, which differ from those of any earlier call.
func writeModule(dir string, packages int) {
	const clbind = "github.com/clbind/clbind"
	write := func(name, content string) {
		check(os.MkdirAll(filepath.Dir(filepath.Join(dir, name)), 0o777))
		check(os.WriteFile(filepath.Join(dir, name), []byte(content), 0o666))
	}
	own := string(must(os.ReadFile("go.mod")))
	write("go.mod", strings.Replace(own, clbind, "example.com/big", 1)+
		fmt.Sprintf("require %s v0.0.0\nreplace %[1]s => %q\n", clbind, must(os.Getwd())))
	write("go.sum", string(must(os.ReadFile("go.sum"))))
	for i := range packages {
		var source strings.Builder
		source.WriteString(`package p; import ("errors"; "fmt"; "` + clbind + `/generated/cl")`)
		for j := range 100 {
			fmt.Fprintf(&source, tenLines, j, time.Now().UnixNano())
		}
		write(fmt.Sprintf("p%d/p.go", i), source.String())
	}
}
