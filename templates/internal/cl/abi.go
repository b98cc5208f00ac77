package cl

import (
	"math/bits"
	"runtime"
)

const (
	wordSize = bits.UintSize / 8

	// maxWords is enough for the longest argument list, even with each 64-bit value split in two.
	maxWords = 24
)

// arguments is a C argument list laid out as machine words. OpenCL passes only
// integers and pointers, so every back end can call every function this way.
type arguments struct {
	words [maxWords]uintptr
	count int
	// halfFree says that the last word has room for another 32-bit argument.
	halfFree bool
}

// convention describes how a target's C calling convention passes integers.
type convention struct {
	packsStack  bool // past the 8 registers, an argument takes only its own size
	evenPairs   bool // a split 64-bit argument starts at an even word
	signExtends bool // a 32-bit argument fills its word with its top bit, even if it is unsigned
}

func hostConvention() convention {
	return convention{
		packsStack:  runtime.GOARCH == "arm64" && (runtime.GOOS == "darwin" || runtime.GOOS == "ios"),
		evenPairs:   runtime.GOARCH == "arm",
		signExtends: runtime.GOARCH == "riscv64",
	}
}

// widen returns the word that holds a 32-bit argument.
func (conv convention) widen(v uint32) uintptr {
	if conv.signExtends {
		return uintptr(int32(v))
	}
	return uintptr(v)
}

func (a *arguments) addWord(v uintptr) {
	a.words[a.count] = v
	a.count++
	a.halfFree = false
}

func (a *arguments) add32(conv convention, v uint32) {
	const registers = 8
	if conv.packsStack && a.halfFree {
		a.words[a.count-1] |= uintptr(uint64(v) << 32)
		a.halfFree = false
		return
	}
	a.addWord(conv.widen(v))
	a.halfFree = conv.packsStack && a.count > registers
}

func (a *arguments) add64(conv convention, v uint64) {
	if wordSize == 8 {
		a.addWord(uintptr(v))
		return
	}
	if conv.evenPairs && a.count%2 == 1 {
		a.addWord(0)
	}
	a.addWord(uintptr(v))
	a.addWord(uintptr(v >> 32))
}
