package directive

import (
	"errors"
	"go/build"
	"go/parser"
	"go/token"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/clbind/clbind/internal/goenv"
)

// Origin is where a line is written.
type Origin struct {
	Place      string // file:line
	File       string
	Package    string // of the file, which is what $GOPACKAGE is when the line runs
	isExcluded bool   // a build constraint keeps go generate from the file, unless it gets other tags or the file's name
}

// Running returns the origin of the line that started this process. Its File is empty if none did.
func Running() Origin {
	file := os.Getenv("GOFILE")
	return Origin{Place: file + ":" + os.Getenv("GOLINE"), File: file, Package: os.Getenv("GOPACKAGE")}
}

// call is a command that go generate would run.
type call struct {
	Origin
	words []string
	err   error // why go generate would stop after these words
}

// packageIn returns the package in a folder as go generate sees it.
func packageIn(dir string) *build.Package {
	target := goenv.Context()
	target.BuildTags = append([]string{"generate"}, target.BuildTags...)
	target.OpenFile = openRegular
	pkg, _ := target.ImportDir(dir, 0) // go generate also runs in a package that does not build
	return pkg
}

// callsIn returns the commands that go generate would run in one folder, and perhaps those that it would pass over.
func callsIn(dir string, withExcluded bool) ([]call, error) {
	pkg := packageIn(dir)
	names := slices.Concat(pkg.GoFiles, pkg.CgoFiles, pkg.TestGoFiles)
	if withExcluded {
		names = append(names, pkg.IgnoredGoFiles...)
	}
	slices.Sort(names)
	var calls []call
	for _, name := range append(names, pkg.XTestGoFiles...) {
		origin := Origin{File: filepath.Join(dir, name), isExcluded: slices.Contains(pkg.IgnoredGoFiles, name)}
		if info, err := os.Stat(origin.File); origin.isExcluded && (err != nil || !info.Mode().IsRegular()) {
			continue
		}
		source, err := os.ReadFile(origin.File)
		if err != nil {
			return nil, err
		}
		if clause, err := parser.ParseFile(token.NewFileSet(), name, source, parser.PackageClauseOnly); err == nil {
			origin.Package = clause.Name.Name
		}
		calls = append(calls, callsOf(origin, string(source))...)
	}
	return calls, nil
}

// openRegular refuses to open a pipe or a device, since reading one might never end.
func openRegular(path string) (io.ReadCloser, error) {
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		return nil, errors.New("not a regular file")
	}
	return os.Open(path)
}

func callsOf(origin Origin, source string) []call {
	var calls []call
	aliases := map[string][]string{}
	for i, line := range strings.Split(source, "\n") {
		rest, ok := strings.CutPrefix(line, "//go:generate")
		if !ok || strings.IndexAny(rest, " \t") != 0 {
			continue
		}
		words, err := splitWords(strings.TrimSuffix(rest, "\r"))
		if len(words) > 0 && aliases[words[0]] != nil {
			words = slices.Concat(aliases[words[0]], words[1:])
		}
		expandVariables(words, origin, i+1)
		if err == nil && len(words) > 1 && words[0] == "-command" {
			aliases[words[1]] = words[2:]
		} else {
			origin.Place = origin.File + ":" + strconv.Itoa(i+1)
			calls = append(calls, call{origin, words, err})
		}
	}
	return calls
}

// splitWords splits at blanks and tabs, except inside a Go string in double quotes.
func splitWords(line string) (words []string, err error) {
	for {
		if line = strings.TrimLeft(line, " \t"); line == "" {
			return words, nil
		}
		end := strings.IndexAny(line+" ", " \t")
		word := line[:end]
		if line[0] == '"' {
			quoted, err := strconv.QuotedPrefix(line)
			if end = len(quoted); err != nil || strings.IndexAny(line[end:]+" ", " \t") != 0 {
				return words, errors.New("a quoted argument must be a Go string with a blank after it")
			}
			word, _ = strconv.Unquote(quoted)
		}
		words, line = append(words, word), line[end:]
	}
}

// expandVariables gives $NAME the value that it would have under go generate.
func expandVariables(words []string, origin Origin, line int) {
	own := map[string]string{
		"GOFILE": filepath.Base(origin.File), "GOLINE": strconv.Itoa(line), "GOPACKAGE": origin.Package, "DOLLAR": "$",
		"GOOS": goenv.Context().GOOS, "GOARCH": goenv.Context().GOARCH, "GOROOT": build.Default.GOROOT,
	}
	own["PWD"], _ = filepath.Abs(filepath.Dir(origin.File))
	for i, word := range words {
		words[i] = os.Expand(word, func(name string) string {
			if value, ok := own[name]; ok {
				return value
			}
			return os.Getenv(name)
		})
	}
}
