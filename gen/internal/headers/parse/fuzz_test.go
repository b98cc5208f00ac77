package parse

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/clbind/clbind/gen/internal/c/ccrun"
	"github.com/clbind/clbind/gen/internal/model"
	"github.com/clbind/clbind/internal/text"
)

// samples are valid headers with a space between every two tokens.
var samples = []string{
	"typedef struct _cl_m * m ; typedef enum e { A , B = A + 1 } E ; typedef struct s t ;\n#pragma pack(2)\n" +
		"struct s { union { m a ; const char c [ 4 ] ; } ; struct { t * p ; int b : 2 ; } n ; } ;",
	"typedef union { int __attribute__((aligned(8))) s [ 2 ] ; } v ; typedef int clF_t ( void ( * f ) ( const v * ) , v a [ ] ) ; " +
		"typedef clF_t * clF_fn ; extern int clG ( clF_fn , int ( * ) ( void ) , ... ) ;",
	"/*****\n* cl_a_b\n*****/\n typedef unsigned cl_e ; \n#define P(a, ...) a ## 1 __VA_ARGS__ \n/* cl_e */\n" +
		"#if defined ( P ) && 1 < 2 \n#define CL_A ( ( cl_e ) P ( 1 ) << sizeof ( int * ) ) /* deprecated */\n#else\n#endif\n" +
		"#define CL_F ( 1.5f * 'c' ? 1 : - 2L ) \n#define CL_S \"a\\n\" \"b\" \n",
}

// checkError requires one printable line that starts with a header's name.
func checkError(t *testing.T, h model.Headers, err error) {
	t.Helper()
	message := err.Error()
	for name := range h.Files {
		if strings.HasPrefix(message, h.Pos(name, 0).File+":") && text.Printable(message) == message {
			return
		}
	}
	t.Errorf("%q does not read file:line: cause", message)
}

// checkAnyInput requires a proper error, or a model that a manifest can store.
func checkAnyInput(t *testing.T, f files) (accepted bool) {
	t.Helper()
	h := f.headers()
	api, _, err := Headers(h, Settings{})
	if err != nil {
		if checkError(t, h, err); strings.Contains(err.Error(), ccrun.ErrPatience.Error()) {
			t.Fatalf("%q hangs the parser", f)
		}
		return false
	}
	for _, function := range api.Functions {
		if _, err := model.ParseSignature(function.String()); err != nil {
			t.Errorf("%q: %v", f, err)
		}
	}
	for _, c := range api.Constants {
		if v, err := model.ParseValue(string(c.Value)); err != nil || v != c.Value {
			t.Errorf("%q: %s has the value %s", f, c.Name, c.Value)
		}
	}
	return true
}

// Edits of whole tokens reach errors in the syntax that edits of bytes seldom do.
func TestTokenEdits(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	pool := strings.Fields(strings.Join(samples, " "))
	for _, sample := range samples {
		if !checkAnyInput(t, files{"cl.h": sample}) {
			t.Fatalf("%q is refused", sample)
		}
		for range 400 {
			tokens := strings.Split(sample, " ")
			for range 1 + random.IntN(2) {
				at := random.IntN(len(tokens))
				tokens = slices.Replace(tokens, at, at+random.IntN(2), pool[random.IntN(len(pool)):][:random.IntN(2)]...)
			}
			checkAnyInput(t, files{"cl.h": strings.Join(tokens, " ")})
		}
	}
}

func FuzzHeaders(f *testing.F) {
	for _, c := range damaged() {
		f.Add(c.files["cl.h"], c.files["a.h"]+"\n#pragma once")
	}
	for _, sample := range samples {
		f.Add(basics+versions, sample)
	}
	f.Fuzz(func(t *testing.T, cl, other string) { checkAnyInput(t, files{"cl.h": cl, "a.h": other}) })
}
