package clc

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/clbind/clbind/gen/internal/kernel"
	"github.com/clbind/clbind/internal/textfile"
)

// tree is a folder of files, by their paths with forward slashes. Its source is a.cl.
type tree map[string]string

func (f tree) identify(path string) string {
	if _, ok := f[filepath.ToSlash(path)]; ok {
		return path
	}
	return ""
}

func (f tree) read(path string) ([]byte, error) {
	return textfile.Decode([]byte(f[filepath.ToSlash(path)])), nil
}

// write puts the files on disk, and returns the folder.
func (f tree) write(t *testing.T) string {
	t.Helper()
	dir := t.TempDir()
	for name, content := range f {
		path := filepath.Join(dir, name)
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o777), os.WriteFile(path, []byte(content), 0o666)); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

func (f tree) program(t *testing.T, options Options) *kernel.Program {
	t.Helper()
	p, err := read(f, "a.cl", options)
	if err != nil {
		t.Fatalf("%v, in\n%.2000s", err, f["a.cl"])
	}
	return p
}

// describe writes a type with its size, and the offset of each member.
func describe(t *kernel.Type) string {
	switch {
	case t == nil:
		return "void"
	case t.Kind == kernel.Array:
		return fmt.Sprintf("[%d]%s", t.Len, describe(t.Elem))
	case t.Kind == kernel.Scalar || t.Kind == kernel.Vector:
		return t.Name
	}
	var parts []string
	for _, m := range t.Members {
		parts = append(parts, fmt.Sprintf("%s@%d %s", m.Name, m.Offset, describe(m.Type)))
	}
	for _, e := range t.Enumerators {
		parts = append(parts, fmt.Sprintf("%s=%d", e.Name, e.Value))
	}
	return fmt.Sprintf("%s:%d{%s}", t.Name, t.Size, strings.Join(parts, ", "))
}

// signatures writes the kernels of a program on one line.
func signatures(p *kernel.Program) string {
	var all []string
	for _, k := range p.Kernels {
		var params []string
		for _, param := range k.Params {
			params = append(params, param.Name+" "+map[kernel.Passing]string{
				kernel.ByValue: describe(param.Type), kernel.InBuffer: "*" + describe(param.Type),
				kernel.InLocalMemory: "local " + describe(param.Type), kernel.AsImage: "image", kernel.AsSampler: "sampler",
			}[param.Passing])
		}
		line := k.Name + "(" + strings.Join(params, ", ") + ")"
		if k.WorkGroup != [3]int{} {
			line += fmt.Sprint(k.WorkGroup)
		}
		all = append(all, line)
	}
	return strings.Join(all, " ")
}

func equal[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s:\n got %v\nwant %v", what, got, want)
	}
}
