package needs

import (
	"bytes"
	"go/ast"
	"go/parser"
	"go/token"
	"os"
	"slices"
	"strings"

	"github.com/clbind/clbind/gen/internal/model"
)

// GoFile says which lines of a Go file count.
type GoFile struct {
	IsGenerated bool // it starts with the marker that ReadGoFile was given
	isTest      bool
	optional    [][2]int // ranges of lines
}

// ReadGoFile finds the marks in a file. One that cannot be read has none, which errs on the safe side.
func ReadGoFile(path, marker string) GoFile {
	source, _ := os.ReadFile(path)
	f := GoFile{IsGenerated: bytes.HasPrefix(source, []byte(marker)), isTest: strings.HasSuffix(path, "_test.go")}
	if !bytes.Contains(source, []byte(model.OptionalMark)) {
		return f
	}
	positions := token.NewFileSet()
	file, _ := parser.ParseFile(positions, path, source, parser.ParseComments|parser.SkipObjectResolution)
	cover := func(node ast.Node) {
		f.optional = append(f.optional, [2]int{positions.Position(node.Pos()).Line, positions.Position(node.End()).Line})
	}
	for _, group := range file.Comments {
		for i, comment := range group.List {
			// A mark at the end of a line of code is in a group of its own, so it never covers the line below.
			isBelowMark := i > 0 && isMark(group.List[i-1]) && strings.HasPrefix(comment.Text, "//go:generate")
			if isMark(comment) || isBelowMark {
				cover(comment)
			}
		}
	}
	for _, decl := range file.Decls {
		function, ok := decl.(*ast.FuncDecl)
		if ok && function.Doc != nil && slices.ContainsFunc(function.Doc.List, isMark) {
			cover(function)
		}
	}
	return f
}

// isMark allows a reason after the mark.
func isMark(comment *ast.Comment) bool { return strings.Fields(comment.Text)[0] == model.OptionalMark }

// IsOptional reports whether a line is marked. So are all those of a test, which meets no user's driver.
func (f GoFile) IsOptional(line int) bool {
	covers := func(lines [2]int) bool { return lines[0] <= line && line <= lines[1] }
	return f.isTest || slices.ContainsFunc(f.optional, covers)
}
