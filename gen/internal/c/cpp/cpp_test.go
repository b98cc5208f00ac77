package cpp

import (
	"strings"
	"testing"

	"github.com/clbind/clbind/gen/internal/c/lex"
)

// transcript keeps the expanded code.
type transcript struct{ tokens []string }

func (*transcript) Comment(Site, lex.Comment)   {}
func (*transcript) Define(*Macro)               {}
func (*transcript) Pack(Site, []lex.Token)      {}
func (*transcript) Refuse(Site, string)         {}
func (*transcript) Find(Site, Include) *File    { return nil }
func (*transcript) Missing(Site, Include) error { return nil }
func (*transcript) EndFile(*File) error         { return nil }

func (v *transcript) Code(_ Site, _, expanded []lex.Token) error {
	for _, t := range expanded {
		v.tokens = append(v.tokens, t.Text)
	}
	return nil
}

func preprocess(text string) (string, error) {
	source, err := lex.Source("a.h", []byte(text))
	if err != nil {
		return "", err
	}
	var v transcript
	err = New(func(string) bool { return false }, &v).Read(&File{Path: "a.h", Source: source})
	return strings.Join(v.tokens, " "), err
}

func TestExpansion(t *testing.T) {
	for text, want := range map[string]string{
		"#define A B\n#define B A\nA B":                           "A B",
		"#define A (x)\nA(1)":                                     "( x ) ( 1 )",
		"#define F(x) [x]\nF F(F(1)) F\n((2,\n3))":                "F [ [ 1 ] ] [ ( 2 , 3 ) ]",
		"#define F(x) [x]\n#define G F\nG(1)":                     "[ 1 ]",
		"#define F(x) x\n#define A F(A)\nF(A)":                    "A",
		"#define F() 1\n#define G(x) [x]\nF() G()":                "1 [ ]",
		"#define N 1\n#define S(x) #x\nS(N  \"a\"+b)":             `"N \"a\"+b"`,
		"#define N 1\n#define S(x) #x\n#define T(x) S(x)\nT(N)":   `"1"`,
		"#define N 1\n#define NN 2\n#define P(a, b) a##b\nP(N,N)": "2",
		"#define P(a, b, c) x a##b##c\nP(,,) P(1,,3) P(,2,)":      "x x 13 x 2",
		"#define A a ## b\nA":                                     "ab",
		"#define V(a, ...) a: __VA_ARGS__\nV(1) V(1, 2, 3)":       "1 : 1 : 2 , 3",
		"#define V(a, ...) (a, ##__VA_ARGS__)\nV(1) V(1, 2)":      "( 1 ) ( 1 , 2 )",
		"#define D defined(D)\n#if D\na\n#endif":                  "a",
		"#define A\n#if 0\n#elifndef A\na\n#elifdef A\nb\n#endif": "b",
		"# 12 \"a.h\"\na _Pragma(\"GCC diagnostic push\") b":      "a b",
		"#define V(rest...) rest\nV(1, 2)":                        "1 , 2",
		"#define A 1 /* two\nlines */ 2 // end\nA":                "1 2",
		"#def\\\nine A\\\nB 1\nAB":                                "1",
		"#if 0\na\n#elif 1\nb\n#elif 1/0\nc\n#else\nd\n#endif":    "b",
		"#if 0\n#if 1\na\n#else\nb\n#endif\n#else\nc\n#endif":     "c",
	} {
		if got, err := preprocess(text); err != nil || got != want {
			t.Errorf("%q gives %q, %v; want %q", text, got, err, want)
		}
	}
}

func TestConditions(t *testing.T) {
	for _, condition := range []string{
		"1 + 2 * 3 == 7", "10 - 3 - 2 == 5", "-7 / 2 == -3", "7 % 4 == 3", "(6 & 3 | 8 ^ 1) == 11",
		"1 << 62 > 0", "-8 >> 1U == -4", "-1 < 0", "-1 > 0U", "~0 == -1", "0xFFFFFFFFFFFFFFFF > 0",
		"2 >= 2 && 2 <= 2 && 1 != 2", "1 || 1 / 0", "!(0 && 1 / 0)", "0 ? 1 / 0 : +1", "(1 ? -1 : 0U) > 0",
		"defined A && defined(A) && !defined B", "A == 5", "UNKNOWN == 0", "'a' == 97", "010 == 8L",
		`'\0' == 0`, `'\377' == -1`, `'\xa' == '\n'`, `'\?' == 63`, `'\"' == '"'`, `'\'' == 39`,
		`L'\0' - 1 < 0`, `L'\377' == 255`, `L'\xffffffff' == -1`, `L'€' == L'\u20ac'`, `u'\xffff' == 65535`, `U'a' - 98 > 0`,
	} {
		text := "#define A 5\n#if " + condition + "\nyes\n#endif\n#if !(" + condition + ")\nno\n#endif"
		if got, err := preprocess(text); err != nil || got != "yes" {
			t.Errorf("%s gives %q, %v", condition, got, err)
		}
	}
	for _, condition := range []string{
		"", "(1", "1 2", "1 / 0", "1.5", `"a"`, "defined", "defined(", "defined 1", "1 ? 2",
		"''", "L''", "L'a", "L 'a'", "'é'", `'\400'`, `u'\x10000'`,
	} {
		if _, err := preprocess("#if " + condition + "\n#endif"); err == nil {
			t.Errorf("%q is accepted", condition)
		}
	}
}
