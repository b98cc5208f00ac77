//go:build linux

package main

import (
	"fmt"
	"os"
	"strings"
	"time"
)

// importTable measures what importing the package costs. It builds without cgo, so
// that a program's size counts only Go code.
func importTable() {
	const pkg = "github.com/clbind/clbind/generated/cl"
	header("a program that", "size", "start-up work of the package")
	for _, p := range []struct{ title, imports, body string }{
		{"prints a line", `"fmt"`, `fmt.Println()`},
		{"also imports the package", `"fmt"; _ "` + pkg + `"`, `fmt.Println()`},
		{"also prints a device's name", `"fmt"; "` + pkg + `"`,
			`p, _ := cl.Platforms(); d, _ := p[0].Devices(cl.DEVICE_TYPE_ALL); fmt.Println(d[0].Name())`},
	} {
		source := fmt.Appendf(nil, "package main\nimport (%s)\nfunc main() { %s }\n", p.imports, p.body)
		check(os.WriteFile(scratch("program.go"), source, 0o666))
		execute(withoutCgo, "go", "build", "-o", scratch("program"), scratch("program.go"))
		_, trace, _ := execute([]string{"GODEBUG=inittrace=1", onPoCL}, scratch("program"))
		work := "none"
		if strings.Contains(trace, "init "+pkg+" ") {
			work = "some"
		}
		row(p.title, fmt.Sprintf("%d KiB", must(os.Stat(scratch("program"))).Size()>>10), work)
	}
	start := time.Now()
	// A flag that no earlier build had makes the package, and only the package, compile again.
	execute(withoutCgo, "go", "build", fmt.Sprintf("-gcflags=-D=/%d", start.UnixNano()), pkg)
	fmt.Printf("\nThe package compiles in %.1f s.\n", time.Since(start).Seconds())
}
