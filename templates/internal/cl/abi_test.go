package cl

import (
	"fmt"
	"math/rand/v2"
	"os/exec"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/clbind/clbind/internal/testenv"
)

// signature has the width of each argument, in bits.
type signature []int

func mixedSignatures() []signature {
	var signatures []signature
	random := rand.New(rand.NewPCG(6, 6))
	for length := 9; length <= 16; length++ {
		signatures = append(signatures, slices.Repeat(signature{32}, length), slices.Repeat(signature{64}, length))
		for range 10 {
			s := make(signature, length)
			for i := range s {
				s[i] = 32 << random.IntN(2)
			}
			signatures = append(signatures, s)
		}
	}
	return signatures
}

// argumentValue differs for each argument, and between the halves of a wide one.
func argumentValue(i, width int) uint64 {
	return (0xA000_0000_B000_0000 + uint64(i)*(1<<32+1)) & (1<<width - 1)
}

func (s signature) addTo(a *arguments, conv convention) {
	for i, width := range s {
		if width == 32 {
			a.add32(conv, uint32(argumentValue(i, width)))
		} else {
			a.add64(conv, argumentValue(i, width))
		}
	}
}

// pickerBody matches an arm64 function that returns one of its arguments: from
// a register, from the stack, or from where it already is.
var pickerBody = regexp.MustCompile(`pick_(\d+)_(\d+):.*\n(?:\s*[.;/].*\n)*\s*(?:mov\s+[wx]0, [wx](\d)|ldr\s+[wx]0, \[(sp)(?:, #(\d+))?\]|ret)`)

// clangWords returns the registers and the stack that clang's code expects for each signature.
func clangWords(t *testing.T, target string, signatures []signature) [][]uintptr {
	t.Helper()
	var source strings.Builder
	for n, s := range signatures {
		params := make([]string, len(s))
		for i, width := range s {
			params[i] = fmt.Sprintf("__UINT%d_TYPE__ a%d", width, i)
		}
		for i, width := range s {
			fmt.Fprintf(&source, "__UINT%d_TYPE__ pick_%d_%d(%s) { return a%[3]d; }\n", width, n, i, strings.Join(params, ", "))
		}
	}
	cmd := exec.Command(testenv.Tool(t, "clang-15"), "--target="+target, "-O1", "-S", "-x", "c", "-", "-o", "-")
	cmd.Stdin = strings.NewReader(source.String())
	assembly, err := cmd.CombinedOutput()
	if err != nil {
		t.Fatalf("%v\n%.2000s", err, assembly)
	}
	number := func(s string) int { n, _ := strconv.Atoi(s); return n }
	words := make([][]uintptr, len(signatures))
	for _, m := range pickerBody.FindAllStringSubmatch(string(assembly), -1) {
		n, i, offset := number(m[1]), number(m[2]), 8*number(m[3])
		if m[4] == "sp" {
			offset = 8*8 + number(m[5])
		}
		for len(words[n]) <= offset/8 {
			words[n] = append(words[n], 0)
		}
		words[n][offset/8] |= uintptr(argumentValue(i, signatures[n][i]) << (offset % 8 * 8))
	}
	return words
}

func TestArm64ArgumentsAgreeWithClang(t *testing.T) {
	if wordSize != 8 {
		t.Skip("needs 64-bit words")
	}
	signatures := mixedSignatures()
	for target, conv := range map[string]convention{"arm64-apple-macos": {packsStack: true}, "aarch64-linux-gnu": {}} {
		for n, want := range clangWords(t, target, signatures) {
			var a arguments
			if signatures[n].addTo(&a, conv); !slices.Equal(a.words[:a.count], want) {
				t.Fatalf("%s, widths %v:\ngot  %x\nwant %x", target, signatures[n], a.words[:a.count], want)
			}
		}
	}
}

func TestWideArgumentsAreSplit(t *testing.T) {
	if wordSize != 4 {
		t.Skip("needs 32-bit words")
	}
	const low, high = 0xB000_0000, 0xA000_0000
	for conv, want := range map[convention][]uintptr{
		{}:                {low, low + 1, high + 1, low + 2, high + 2, low + 3},
		{evenPairs: true}: {low, 0, low + 1, high + 1, low + 2, high + 2, low + 3},
	} {
		var a arguments
		if (signature{32, 64, 64, 32}).addTo(&a, conv); !slices.Equal(a.words[:a.count], want) {
			t.Errorf("%+v: got %x, want %x", conv, a.words[:a.count], want)
		}
	}
}
