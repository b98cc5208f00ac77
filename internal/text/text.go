// Package text has helpers for writing messages: escaping, plurals and "did you mean".
package text

import (
	"cmp"
	"iter"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"
)

// Printable escapes every character that could steer a terminal or start a line.
func Printable(s string) string {
	var b strings.Builder
	for len(s) > 0 {
		r, size := utf8.DecodeRuneInString(s)
		if r != utf8.RuneError && strconv.IsPrint(r) {
			b.WriteRune(r)
		} else {
			b.WriteString(strings.Trim(strconv.Quote(s[:size]), `"`))
		}
		s = s[size:]
	}
	return b.String()
}

// Count gives "1 query" or "2 queries".
func Count(n int, one, many string) string {
	if n == 1 {
		return "1 " + one
	}
	return strconv.Itoa(n) + " " + many
}

// Suggest returns "; did you mean a or b?" with the known words nearest to a
// mistyped one, or "" where none is near.
func Suggest(word string, known []string) string {
	const most, longest = 3, 200
	if len(word) > longest {
		return ""
	}
	distances := map[string]int{}
	var near []string
	a, limit := strings.ToLower(word), 1+len(word)/4
	for _, k := range known {
		b := strings.ToLower(k)
		isPart := len(a) >= 3 && strings.Contains(b, a)
		if _, seen := distances[k]; seen || !isPart && max(len(a)-len(b), len(b)-len(a)) > limit {
			continue
		}
		if d := distance(a, b); d <= limit || isPart {
			distances[k], near = d, append(near, k)
		}
	}
	if len(near) == 0 {
		return ""
	}
	slices.SortFunc(near, func(a, b string) int { return cmp.Or(distances[a]-distances[b], cmp.Compare(a, b)) })
	near = slices.DeleteFunc(near[:min(len(near), most)], func(k string) bool { return distances[k] > distances[near[0]]+1 })
	return "; did you mean " + strings.Join(near, " or ") + "?"
}

// IsTypo reports whether one slip at most turns word into known.
func IsTypo(word, known string) bool { return len(word) <= len(known)+1 && distance(word, known) <= 1 }

// MaxHints is how many words one Hints looks up.
const MaxHints = 25

// Hints gives suggestions for the first mistyped words of an input only. Each
// compares a word with all known ones, and nobody reads thousands of them.
type Hints struct{ given int }

// Suggest is the function Suggest for the first MaxHints calls, and then returns "".
func (h *Hints) Suggest(word string, known iter.Seq[string]) string {
	if h.given++; h.given > MaxHints {
		return ""
	}
	return Suggest(word, slices.Collect(known))
}

// distance counts the insertions, deletions, changes and swaps that turn a into b.
func distance(a, b string) int {
	older, above, row := make([]int, len(b)+1), make([]int, len(b)+1), make([]int, len(b)+1)
	for j := range row {
		row[j] = j
	}
	for i := range len(a) {
		older, above, row = above, row, older
		row[0] = i + 1
		for j := range len(b) {
			row[j+1] = min(above[j], above[j+1], row[j]) + 1
			if a[i] == b[j] {
				row[j+1] = above[j]
			} else if i > 0 && j > 0 && a[i] == b[j-1] && a[i-1] == b[j] {
				row[j+1] = min(row[j+1], older[j-1]+1)
			}
		}
	}
	return row[len(b)]
}
