//go:build linux

package main

import (
	"fmt"
	"os"
	"strings"
	"time"
)

var onPoCL = []string{"OCL_ICD_VENDORS=/etc/OpenCL/vendors/pocl.icd"}

func callTable(s scratch) error {
	header("call, on PoCL", "time", "allocations", "ratio", "goal")
	if _, _, err := execute(nil, "g++", "-O2", "-o", s.path("native"), "internal/bench/testdata/native.cpp", "-l:libOpenCL.so.1"); err != nil {
		return err
	}
	rows, _, err := execute(onPoCL, s.path("native"))
	fmt.Print(rows)
	for _, cgo := range []string{"CGO_ENABLED=1", "CGO_ENABLED=0"} {
		if err == nil {
			rows, _, err = execute(append([]string{cgo}, onPoCL...), "go", "run", "./internal/bench/calls")
			fmt.Print(rows)
		}
	}
	return err
}

// importTable measures what importing the package costs. It builds without cgo, so
// that a program's size counts only Go code.
func importTable(s scratch) error {
	const pkg = "github.com/clbind/clbind/generated/cl"
	noCgo := []string{"CGO_ENABLED=0"}
	programs := []struct{ title, imports, body string }{
		{"prints a line", `"fmt"`, `fmt.Println()`},
		{"also imports the package", `"fmt"; _ "` + pkg + `"`, `fmt.Println()`},
		{"also prints a device's name", `"fmt"; "` + pkg + `"`,
			`p, _ := cl.Platforms(); d, _ := p[0].Devices(cl.DEVICE_TYPE_ALL); fmt.Println(d[0].Name())`},
	}
	header("a program that", "size", "start-up work of the package")
	for _, p := range programs {
		source := fmt.Sprintf("package main\nimport (%s)\nfunc main() { %s }\n", p.imports, p.body)
		if err := os.WriteFile(s.path("program.go"), []byte(source), 0o666); err != nil {
			return err
		}
		if _, _, err := execute(noCgo, "go", "build", "-o", s.path("program"), s.path("program.go")); err != nil {
			return err
		}
		trace, _, err := execute(append([]string{"GODEBUG=inittrace=1"}, onPoCL...), s.path("program"))
		if err != nil {
			return err
		}
		info, err := os.Stat(s.path("program"))
		if err != nil {
			return err
		}
		work := "none"
		if strings.Contains(trace, "init "+pkg+" ") {
			work = "some"
		}
		row(p.title, fmt.Sprintf("%d KiB", info.Size()>>10), work)
	}
	start := time.Now()
	// A flag that no earlier build had makes the package, and only the package, compile again.
	if _, _, err := execute(noCgo, "go", "build", fmt.Sprintf("-gcflags=-D=/%d", start.UnixNano()), pkg); err != nil {
		return err
	}
	fmt.Printf("\nThe package compiles in %.1f s.\n", time.Since(start).Seconds())
	return nil
}
