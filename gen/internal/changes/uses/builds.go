package uses

import (
	"go/build"
	"go/parser"
	"go/token"
	"go/types"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/tools/go/packages"

	"github.com/clbind/clbind/internal/goenv"
)

// leftOutFiles returns the files that this machine's build leaves out. The go command lists
// those of a package, but a pattern for many packages passes over a folder that has no others.
func (f *finder) leftOutFiles(searched []*packages.Package) (files []string) {
	listed := map[string]bool{}
	for _, pkg := range searched {
		files, listed[pkg.Dir] = append(files, pkg.IgnoredFiles...), true
	}
	for _, root := range f.wildcardTrees(searched) {
		root, _ = filepath.Abs(root)
		root += string(filepath.Separator) // in case it is a link
		// The go command has reported any folder that cannot be read.
		_ = filepath.WalkDir(root, func(path string, entry fs.DirEntry, _ error) error {
			switch {
			case path == root:
			case entry.IsDir() && (isHidden(path) || entry.Name() == "testdata" || entry.Name() == "vendor" || isModule(path)):
				return fs.SkipDir
			case !isHidden(path) && !listed[filepath.Dir(path)]:
				files = append(files, path)
			}
			return nil
		})
	}
	return slices.DeleteFunc(files, func(name string) bool {
		info, err := os.Stat(name)
		return filepath.Ext(name) != ".go" || err != nil || !info.Mode().IsRegular() || f.isGenerated(name)
	})
}

// wildcardTrees returns the folders below which the patterns match any package.
func (f *finder) wildcardTrees(searched []*packages.Package) (trees []string) {
	for _, pattern := range f.Patterns {
		start, _, hasWildcard := strings.Cut(filepath.ToSlash(pattern), "...")
		if hasWildcard && (build.IsLocalImport(start) || filepath.IsAbs(start)) {
			trees = append(trees, filepath.Dir(start))
		} else if hasWildcard || pattern == "all" || pattern == "work" {
			for _, pkg := range searched {
				if pkg.Module != nil && pkg.Module.Main && !slices.Contains(trees, pkg.Module.Dir) {
					trees = append(trees, pkg.Module.Dir)
				}
			}
		}
	}
	return trees
}

func isHidden(path string) bool { return strings.IndexAny(filepath.Base(path), "._") == 0 }

func isModule(dir string) bool {
	_, err := os.Stat(filepath.Join(dir, "go.mod"))
	return err == nil
}

// target is what selects the files of a build. The zero value is this machine's own build.
type target struct {
	system, architecture string
	cgo                  bool
	tags                 string // as -tags takes them
}

// maxTags bounds the tags of one file whose combinations are tried.
const maxTags = 8

// targetFor finds a build that has the file, with as few changes to this machine's tags as it can.
func targetFor(file string) (_ target, found bool) {
	c := goenv.Context()
	systems, architectures, tags := conditionsOf(file)
	// A constraint such as !unix does not name what it selects.
	systems = slices.Concat([]string{c.GOOS}, systems, []string{"linux", "windows", "darwin", "freebsd", "plan9"})
	architectures = slices.Concat([]string{c.GOARCH}, architectures, []string{"amd64", "arm64", "386", "riscv64"})
	own := c.BuildTags
	for flipped := range 1 << min(len(tags), maxTags) {
		c.BuildTags = slices.DeleteFunc(slices.Clone(own), func(tag string) bool { return slices.Contains(tags, tag) })
		for i, tag := range tags {
			if isFlipped := flipped>>i&1 == 1; isFlipped != slices.Contains(own, tag) {
				c.BuildTags = append(c.BuildTags, tag)
			}
		}
		for _, c.GOOS = range systems {
			for _, c.GOARCH = range architectures {
				for _, c.CgoEnabled = range []bool{true, false} { // a file that imports "C" needs cgo without saying so
					if matches, _ := c.MatchFile(filepath.Split(file)); matches {
						return target{c.GOOS, c.GOARCH, c.CgoEnabled, strings.Join(c.BuildTags, ",")}, true
					}
				}
			}
		}
	}
	return target{}, false
}

var word = regexp.MustCompile(`[\pL\pN_.]+`)

// conditionsOf returns what a file's name and its //go:build line depend on.
func conditionsOf(file string) (systems, architectures, tags []string) {
	stem, _, _ := strings.Cut(filepath.Base(file), ".")
	var inLine []string
	if head, _ := parser.ParseFile(token.NewFileSet(), file, nil, parser.PackageClauseOnly|parser.ParseComments); head != nil {
		for _, group := range head.Comments {
			for _, comment := range group.List {
				if line, ok := strings.CutPrefix(comment.Text, "//go:build"); ok {
					inLine = word.FindAllString(line, -1)
				}
			}
		}
	}
	for _, name := range append(strings.Split(stem, "_"), inLine...) {
		switch {
		case types.SizesFor("gc", name) != nil:
			architectures = append(architectures, name)
		case isPlatform(name):
			systems = append(systems, name)
		// The tag "ignore" would bring the standard library's own programs into its packages.
		case name != "ignore" && slices.Contains(inLine, name) && !slices.Contains(tags, name):
			tags = append(tags, name)
		}
	}
	return systems, architectures, tags
}

// isPlatform reports whether the name, at the end of a file's name, keeps that file out of other builds.
func isPlatform(name string) bool {
	nowhere := build.Context{OpenFile: func(string) (io.ReadCloser, error) {
		return io.NopCloser(strings.NewReader("package p")), nil
	}}
	matches, _ := nowhere.MatchFile("", "file_"+name+".go")
	return !matches && !strings.Contains(name, "_")
}
