package clc

import (
	"fmt"
	"maps"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/clbind/clbind/gen/internal/model"
)

const guarded = "// A comment.\n#ifndef G_H\n#define G_H\n#include \"cycle.h\"\nguarded __LINE__;\n#endif\n"

var includes = tree{
	"g.h":          guarded,
	"cycle.h":      "#pragma once\n#include \"g.h\"\n#include \"cycle.h\"\ncycle;",
	"once.h":       "_Pragma(\"once\")\nonce;",
	"maybe.h":      "#ifdef A\n#pragma once\n#endif\nmaybe;",
	"plain.h":      "plain T __LINE__;",
	"default.h":    "#ifndef U\n#define U 1\n#endif\ndefault U;",
	"second.h":     "#ifndef S\n#define S\nfirst;\n#else\nsecond;\n#endif",
	"self.h":       "#ifndef R\n#define R 1\n#endif\n#if R == 1\n#undef R\n#define R 2\n#include \"self.h\"\n#endif\nself R;",
	"sub/near.h":   "#include \"../g.h\"\n#include \"inner.h\"\n#include <far.h>",
	"sub/inner.h":  "inner;",
	"lib/far.h":    "far;\n#include_next <far.h>",
	"lib2/far.h":   "farther;",
	"broken.h":     "/* never closed",
	"unbalanced.h": "#endif",
}

// The embedded source must give the tokens and the lines that the files give, whichever branches the device takes.
func TestEmbedding(t *testing.T) {
	for name, source := range map[string]string{
		"guards":         "#include \"g.h\"\n#include \"./g.h\"\n#include \"once.h\"\n#include \"once.h\"\n#include \"cycle.h\"",
		"other branches": "#ifdef A\n#include \"g.h\"\n#include \"once.h\"\n#elif B\nb __LINE__;\n#include \"g.h\"\n#else\nc __LINE__;\n#endif\n#include \"g.h\"\n#include \"once.h\"",
		"read again":     "#define T 1\n#include \"plain.h\"\n#undef T\n#include \"plain.h\"\n#include \"maybe.h\"\n#include \"maybe.h\"\n#include \"self.h\"",
		"half guarded":   "#include \"default.h\"\n#include \"default.h\"\n#include \"second.h\"\n#include \"second.h\"",
		"guard lifted":   "#include \"g.h\"\n#ifdef A\n#undef G_H\n#endif\n#include \"g.h\"",
		"folders":        "#include \"sub/near.h\"",
		"never taken":    "#ifdef NEVER\n#include <absent.h>\n#include \"broken.h\"\n#include \"unbalanced.h\"\n#include NAME\n#endif",
		"computed":       "#define S_(x) #x\n#define S(x) S_(x)\n#define DIR sub\n#define IN(name) S(./DIR/name.h)\n#include IN(inner)",
		"asked":          "#if __has_include(\"g.h\") && defined(A) && !__has_include(<g.h>)\nyes __LINE__;\n#elif __has_include(<far.h>) \\\n&& B\nfar __LINE__;\n#endif",
		"long lines":     "/* a\n b */ #include \\\n \"plain.h\" /* c\n d */\n#define M a \\\n b\nM;\n// #include \"g.h\"",
	} {
		t.Run(name, func(t *testing.T) {
			f := maps.Clone(includes)
			f["a.cl"] = source + "\nend __LINE__ __COUNTER__ __COUNTER__;\n"
			dir := f.write(t)
			path, options := filepath.Join(dir, "a.cl"), Options{Include: []string{filepath.Join(dir, "lib"), filepath.Join(dir, "lib2")}}
			p, err := Read(path, options)
			if err != nil {
				t.Fatal(err)
			}
			for _, flag := range []string{"-DNONE", "-DA", "-DB"} {
				equal(t, flag, preprocessed(t, Options{}, "", p.Source, flag), preprocessed(t, options, path, "", flag))
			}
			equal(t, "the source from another folder", p.Source, f.program(t, Options{Include: []string{"lib", "lib2"}}).Source)
		})
	}
}

func TestGuardedFileIsEmbeddedOnce(t *testing.T) {
	f := tree{"a.cl": `#include "0.h"`, "40.h": "last;"}
	for i := range 40 {
		f[strconv.Itoa(i)+".h"] = fmt.Sprintf("#ifndef H%d\n#define H%[1]d\n#include \"%d.h\"\n#include \"%[2]d.h\"\n#endif", i, i+1)
	}
	equal(t, "copies of the unguarded file", strings.Count(f.program(t, Options{}).Source, "last;"), 2)
}

func TestTemplates(t *testing.T) {
	f := tree{
		"a.cl":   "#include \"sum.cl\"\n#undef T\n#ifndef SMALL\n#define T double\n#include \"sum.cl\"\n#endif",
		"sum.cl": "#ifndef T\n#define T float\n#endif\n#define N_(t) sum_##t\n#define N(t) N_(t)\n\nkernel void N(T)(global T *p) {}",
	}
	p := f.program(t, Options{})
	equal(t, "the kernels", signatures(p), "sum_float(p *float) sum_double(p *double)")
	equal(t, "the place", p.Kernels[1].Pos, model.Pos{File: "sum.cl", Line: 7})
	clang(t, Options{}, "", p.Source+p.Checks, "-fsyntax-only", "-DSMALL", "-Xclang", "-cl-ext=-cl_khr_fp64").Exits(0)
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	clean := tree{"a.cl": "#include \"a.h\"\n// Größe\nkernel void k(T t) {}\n", "a.h": "#define N \\\n 4\ntypedef struct { int a[N]; } T;\n"}
	want := clean.program(t, Options{})
	for name, save := range map[string]func(string) string{
		"a byte order mark": func(s string) string { return "\ufeff" + s },
		"CRLF":              func(s string) string { return strings.ReplaceAll(s, "\n", "\r\n") },
		"no last line end":  strings.TrimSpace,
		"empty last lines":  func(s string) string { return s + "\n \t\n\n" },
		"no-break spaces":   strings.NewReplacer(" ", "\u00a0").Replace,
		"UTF-16": func(s string) string {
			data := []byte{0xFF, 0xFE}
			for _, r := range s {
				data = append(data, byte(r), 0)
			}
			return string(data)
		},
	} {
		p, err := Read(filepath.Join(tree{"a.cl": save(clean["a.cl"]), "a.h": save(clean["a.h"])}.write(t), "a.cl"), Options{})
		if err != nil {
			t.Fatal(name, err)
		}
		equal(t, name, p.Source+p.Checks+p.Kernels[0].Comment[0], want.Source+want.Checks+"Größe")
	}
}

func TestStringsKeepTheirSpaces(t *testing.T) {
	const source = "printf(\"%c%s\u00a0\\\"\u3000\", '\"',\u2003\"\u00a0\");\n"
	equal(t, "the source", string(tidy([]byte(source))), strings.Replace(source, "\u2003", " ", 1))
}

func TestFileWithNoKernelIsNoticed(t *testing.T) {
	for _, source := range []string{"", "\n", "#if 0\nkernel void k(void) {}\n#endif"} {
		findings := tree{"a.cl": source}.program(t, Options{}).Findings
		if len(findings) != 1 || !strings.HasPrefix(findings[0].Message, "the file has no kernel") {
			t.Errorf("%q has the findings %v", source, findings)
		}
	}
}

func TestFileNamesStayText(t *testing.T) {
	for name, shown := range map[string]string{
		"a\n#error\r.cl": `a\n#error\r.cl`, `a"\b.cl`: `a"\b.cl`, "a???=??.cl": "a???=??.cl", "%d\u2028.cl": `%d\u2028.cl`,
	} {
		p, err := read(tree{name: "#ifndef N\n#define N 1\n#endif\nkernel void k(size_t n) {}"}, name, Options{})
		if err != nil {
			t.Fatal(err)
		}
		equal(t, "the finding's place", p.Findings[0].Pos.String(), shown+":4")
		clang(t, Options{}, "", p.Source+p.Checks, "-fsyntax-only", "-DN=2").Says("as the build: " + shown + ":2:")
	}
}
