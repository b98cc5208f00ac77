package directive

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime/debug"
	"slices"

	"github.com/spf13/pflag"
)

// receipt tells a line that an earlier one has done its work.
//
// go generate starts a process for each line, but a package is generated as a whole. So the first line does that,
// and leaves a receipt in the user's cache for each later line, which uses it up. A line that finds none, or finds
// that anything on it has changed, generates the whole package. A receipt that is lost therefore costs only time.
type receipt struct {
	Command string
	Files   map[string]string // the digest of each, by its absolute path
}

// LeaveReceipts is for after a package has been written. It gets its lines, and the paths that each has used.
func LeaveReceipts(lines []Line, paths [][]string) {
	running := slices.IndexFunc(lines, func(l Line) bool { return l.Place == Running().Place })
	if running < 0 {
		return
	}
	var holders []string // if a line is changed or deleted, one of these changes
	for _, l := range lines {
		holders = append(holders, l.File)
	}
	holders = slices.Compact(holders)
	digests := map[string]string{}
	for i := running + 1; i < len(lines); i++ {
		r := receipt{lines[i].command(), map[string]string{}}
		for _, path := range slices.Concat(paths[i], holders) {
			if path, _ = filepath.Abs(path); digests[path] == "" {
				digests[path] = digest(path)
			}
			r.Files[path] = digests[path]
		}
		content, _ := json.Marshal(r)
		if path, err := lines[i].receiptPath(); err == nil && os.MkdirAll(filepath.Dir(path), 0o700) == nil {
			_ = os.WriteFile(path, content, 0o600)
		}
	}
}

// UseReceipt reports whether an earlier line has done this one's work, and nothing has changed since.
func (l Line) UseReceipt() bool {
	path, err := l.receiptPath()
	if err != nil {
		return false
	}
	var r receipt
	content, err := os.ReadFile(path)
	if err != nil || os.Remove(path) != nil || json.Unmarshal(content, &r) != nil || r.Command != l.command() {
		return false
	}
	for path, want := range r.Files {
		if digest(path) != want {
			return false
		}
	}
	return true
}

func (l Line) receiptPath() (string, error) {
	cache, err := os.UserCacheDir()
	place, _ := filepath.Abs(l.Place)
	return filepath.Join(cache, "clbind", "lines", fmt.Sprintf("%x", sha256.Sum256([]byte(place)))), err
}

// command describes the version of clbind, the line's flags, and the files that its patterns match.
func (l Line) command() string {
	version, _ := debug.ReadBuildInfo()
	words := []string{fmt.Sprint(version)}
	l.Flags.Visit(func(f *pflag.Flag) { words = append(words, f.Name, f.Value.String()) })
	for _, path := range l.Sources() {
		path, _ = filepath.Abs(path)
		words = append(words, path)
	}
	return fmt.Sprintf("%x", sha256.Sum256(fmt.Appendf(nil, "%q", words)))
}

func digest(path string) string {
	file, err := openRegular(path)
	if err != nil {
		return "absent"
	}
	defer file.Close()
	sum := sha256.New()
	_, _ = io.Copy(sum, file) // a part of the file has another sum than the whole
	return fmt.Sprintf("%x", sum.Sum(nil))
}
