//go:build linux

package main

import (
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
	"time"
)

// job is a command to time, with what it measured in each round.
type job struct {
	title, goal  string
	words        []string
	against      *job
	millis, mibs []float64
}

func generatorTable() {
	const rounds = 21
	clbind, out, big := built("clbind", nil, "go", "build", "./cmd/clbind"), scratch("out"), scratch("big")
	multiplyHeaders("spec/CL", big, 10)
	// bindgen gets the headers that need no other SDK. clbind also reads those for Direct3D and VA.
	wrapper := "#define CL_TARGET_OPENCL_VERSION 300\n" +
		"#include <CL/opencl.h>\n#include <CL/cl_egl.h>\n#include <CL/cl_layer.h>\n"
	check(os.WriteFile(scratch("wrapper.h"), []byte(wrapper), 0o666))
	bindgen := &job{title: "bindgen on the pinned headers",
		words: []string{"bindgen", scratch("wrapper.h"), "-o", out, "--", "-Ispec"}}
	if _, err := exec.LookPath("rustfmt"); err != nil {
		bindgen.title += ", with no rustfmt to format its output"
	}
	generate := &job{title: "`clbind generate` from the headers", goal: "0.45×, 96 MiB", against: bindgen,
		words: []string{clbind, "generate", "--headers", "spec/CL", "--out", out}}
	kernels, _ := filepath.Glob(".tools/darktable/*.cl")
	if len(kernels) == 0 {
		log.Fatal("darktable's kernels are not in .tools/darktable; run scripts/install-tools")
	}
	clang := &job{title: "`clang -fsyntax-only` on darktable's kernels",
		words: append([]string{"clang-15", "-fsyntax-only", "-w", "-cl-std=CL1.2", "--target=spir64"}, kernels...)}
	jobs := []*job{
		bindgen, generate,
		{title: "`clbind generate` from the manifest", goal: "0.45×, 96 MiB", against: bindgen,
			words: []string{clbind, "generate", "--manifest", "spec/opencl.api", "--out", out}},
		{title: "`clbind diff` of two header folders", goal: "0.65×", against: bindgen,
			words: []string{clbind, "diff", ".tools/headers/2024.10.24", "spec/CL"}},
		{title: "`clbind generate`, 10 times the declarations", goal: "12× the second row", against: generate,
			words: []string{clbind, "generate", "--headers", big, "--types", big + "/types.tsv", "--out", out}},
		clang,
		{title: "`clbind kernels` on the same", goal: "1×", against: clang,
			words: append([]string{clbind, "kernels", "--out", out, "--package", "darktable"}, kernels...)},
	}
	env := []string{"CLANG_PATH=" + must(exec.LookPath("clang-15"))} // for bindgen
	for round := range rounds + 1 {
		for _, j := range jobs {
			check(os.RemoveAll(out))
			start := time.Now()
			if _, _, state := execute(env, j.words...); round > 0 { // the first round warms the file cache
				j.millis = append(j.millis, time.Since(start).Seconds()*1000)
				j.mibs = append(j.mibs, float64(state.SysUsage().(*syscall.Rusage).Maxrss)/1024)
			}
		}
	}
	header("work", "time", "peak memory", "ratio", "goal")
	for _, j := range jobs {
		ratio := ""
		if j.against != nil {
			ratio = fmt.Sprintf("%.2f× time, %.2f× memory",
				median(j.millis)/median(j.against.millis), median(j.mibs)/median(j.against.mibs))
		}
		row(j.title, fmt.Sprintf("%.0f ms", median(j.millis)), fmt.Sprintf("%.0f MiB", median(j.mibs)), ratio, j.goal)
	}
}
