package pin

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"maps"
	"slices"

	"github.com/clbind/clbind/gen/internal/model"
)

// sums maps a header's name to the SHA-256 of its decoded text, in hex.
type sums map[string]string

func sumsOf(h model.Headers) sums {
	s := make(sums, len(h.Files))
	for name, data := range h.Files {
		sum := sha256.Sum256(data)
		s[name] = hex.EncodeToString(sum[:])
	}
	return s
}

func (s sums) names() []string {
	return slices.Sorted(maps.Keys(s))
}

// digest is one checksum for the whole set: the hash of the lines that sha256sum prints.
func (s sums) digest() string {
	hash := sha256.New()
	for _, name := range s.names() {
		fmt.Fprintf(hash, "%s  %s\n", s[name], name)
	}
	return hex.EncodeToString(hash.Sum(nil))
}

// khronos returns the set without its vendor headers.
func (s sums) khronos() sums {
	kept := maps.Clone(s)
	maps.DeleteFunc(kept, func(name, _ string) bool { return !IsKhronos(name) })
	return kept
}
