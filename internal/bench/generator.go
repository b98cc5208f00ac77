//go:build linux

package main

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
	"time"
)

const rounds = 21

// job is a command to time, with what it measured in each round.
type job struct {
	title, goal  string
	words        []string
	against      *job
	millis, mibs []float64
}

func generatorTable(s scratch) error {
	clbind, out := s.path("clbind"), s.path("out")
	if _, _, err := execute(nil, "go", "build", "-o", clbind, "./cmd/clbind"); err != nil {
		return err
	}
	if err := multiplyHeaders("spec/CL", s.path("big"), 10); err != nil {
		return err
	}
	// bindgen gets the headers that need no other SDK. clbind also reads those for Direct3D and VA.
	wrapper := "#define CL_TARGET_OPENCL_VERSION 300\n#include <CL/opencl.h>\n#include <CL/cl_egl.h>\n#include <CL/cl_layer.h>\n"
	if err := os.WriteFile(s.path("wrapper.h"), []byte(wrapper), 0o666); err != nil {
		return err
	}
	bindgen := &job{title: "bindgen on the pinned headers", words: []string{"bindgen", s.path("wrapper.h"), "-o", out, "--", "-Ispec"}}
	if _, err := exec.LookPath("rustfmt"); err != nil {
		bindgen.title += ", with no rustfmt to format its output"
	}
	generate := &job{title: "`clbind generate` from the headers", goal: "0.3×, 64 MiB", against: bindgen,
		words: []string{clbind, "generate", "--headers", "spec/CL", "--out", out}}
	kernels, _ := filepath.Glob(".tools/darktable/*.cl")
	if len(kernels) == 0 {
		return errors.New("darktable's kernels are not in .tools/darktable; run scripts/install-tools")
	}
	clang := &job{title: "`clang -fsyntax-only` on darktable's kernels",
		words: append([]string{"clang-15", "-fsyntax-only", "-w", "-cl-std=CL1.2", "--target=spir64"}, kernels...)}
	jobs := []*job{
		bindgen, generate,
		{title: "`clbind generate` from the manifest", goal: "0.2×", against: bindgen,
			words: []string{clbind, "generate", "--manifest", "spec/opencl.api", "--out", out}},
		{title: "`clbind diff` of two header folders", goal: "0.25×, 64 MiB", against: bindgen,
			words: []string{clbind, "diff", ".tools/headers/2024.10.24", "spec/CL"}},
		{title: "`clbind generate`, 10 times the declarations", goal: "12× the second row", against: generate,
			words: []string{clbind, "generate", "--headers", s.path("big"), "--types", s.path("big", "types.tsv"), "--out", out}},
		clang,
		{title: "`clbind kernels` on the same", goal: "1×", against: clang,
			words: append([]string{clbind, "kernels", "--out", out, "--package", "darktable"}, kernels...)},
	}
	for round := range rounds + 1 {
		for _, j := range jobs {
			if err := os.RemoveAll(out); err != nil {
				return err
			}
			if err := j.run(round > 0); err != nil { // the first round warms the file cache
				return err
			}
		}
	}
	header("work", "time", "peak memory", "ratio", "goal")
	for _, j := range jobs {
		ratio := ""
		if j.against != nil {
			ratio = fmt.Sprintf("%.2f× time, %.2f× memory", median(j.millis)/median(j.against.millis), median(j.mibs)/median(j.against.mibs))
		}
		row(j.title, fmt.Sprintf("%.0f ms", median(j.millis)), fmt.Sprintf("%.0f MiB", median(j.mibs)), ratio, j.goal)
	}
	return nil
}

func (j *job) run(record bool) error {
	clang, err := exec.LookPath("clang-15")
	if err != nil {
		return err
	}
	start := time.Now()
	_, state, err := execute([]string{"CLANG_PATH=" + clang}, j.words...)
	if err == nil && record {
		j.millis = append(j.millis, time.Since(start).Seconds()*1000)
		j.mibs = append(j.mibs, float64(state.SysUsage().(*syscall.Rusage).Maxrss)/1024)
	}
	return err
}
