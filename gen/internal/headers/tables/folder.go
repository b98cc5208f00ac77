package tables

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/clbind/clbind/gen/internal/model"
	"github.com/clbind/clbind/internal/text"
	"github.com/clbind/clbind/internal/textfile"
	"github.com/clbind/clbind/spec"
)

// Folder holds the rows of a user's tables.
type Folder struct {
	Names    []NameRow
	Facts    []FactRow
	Families Families
	Queries  []QueryRow
}

var folderFiles = []string{queriesFormat.file, familiesFormat.file, functionsFormat.file, namesFormat.file}

// ReadFolder reads a user's tables, and reports files that look like tables and
// are not read. The user's types file may lie among them.
func ReadFolder(dir, typesFile string) (Folder, []model.Finding, error) {
	findings, err := checkFiles(dir, typesFile)
	if err != nil {
		return Folder{}, nil, err
	}
	f, err := ParseFolder(dir, func(path string) ([]byte, error) {
		if _, err := os.Lstat(path); errors.Is(err, fs.ErrNotExist) {
			return nil, nil
		}
		return textfile.Read(path)
	})
	for _, name := range folderFiles {
		path := filepath.Join(dir, name)
		if _, err := os.Stat(path); err == nil && !slices.ContainsFunc(f.Positions(), func(row model.Pos) bool { return row.File == path }) {
			findings = append(findings, model.Finding{Kind: model.UnusedRow, Pos: model.Pos{File: path, Line: 1}, Message: "the table has no rows"})
		}
	}
	return f, findings, err
}

// ParseFolder is ReadFolder for tables that need not be on the disk. For one that is absent, read returns nil.
func ParseFolder(dir string, read func(path string) ([]byte, error)) (f Folder, _ error) {
	var errs [4]error
	f.Names, errs[0] = namesFormat.readOver(dir, read)
	f.Facts, errs[1] = functionsFormat.readOver(dir, read)
	f.Families, errs[2] = familiesFormat.readOver(dir, read)
	f.Queries, errs[3] = queriesFormat.readOver(dir, read)
	return f, cmp.Or(cmp.Or(errs[:]...), checkAgreement(f.Facts))
}

// readOver reads a table if the folder has it, and marks the rows that are copies of built-in ones.
func (f format[R, P]) readOver(dir string, read func(path string) ([]byte, error)) ([]R, error) {
	path := filepath.Join(dir, f.file)
	data, err := read(path)
	if data == nil || err != nil {
		return nil, err
	}
	rows, err := f.parse(path, data)
	builtIn, builtInErr := f.readBuiltIn()
	isBuiltIn := map[R]bool{}
	for _, r := range builtIn {
		isBuiltIn[withoutSource[R, P](r)] = true
	}
	for i, r := range rows {
		P(&rows[i]).source().BuiltIn = isBuiltIn[withoutSource[R, P](r)]
	}
	return rows, cmp.Or(err, builtInErr)
}

func (f format[R, P]) readFile(path string) ([]R, error) {
	data, err := textfile.Read(path)
	if err != nil {
		return nil, err
	}
	return f.parse(path, data)
}

// checkFiles makes sure that no table is passed over because of its file's name.
func checkFiles(dir, typesFile string) (findings []model.Finding, err error) {
	expected := "--tables takes a folder with one or more of " + strings.Join(folderFiles, ", ")
	entries, err := os.ReadDir(dir)
	if err != nil {
		return nil, fmt.Errorf("%w; %s", textfile.Error(dir, err), expected)
	}
	absent := slices.DeleteFunc(slices.Clone(folderFiles), func(name string) bool {
		return slices.ContainsFunc(entries, func(e fs.DirEntry) bool { return e.Name() == name })
	})
	for _, entry := range entries {
		name, path := entry.Name(), filepath.Join(dir, entry.Name())
		isTable := slices.Contains([]string{".tsv", ".csv"}, strings.ToLower(filepath.Ext(name)))
		if entry.IsDir() || slices.Contains(folderFiles, name) || name[0] == '.' || isSameFile(path, typesFile) || isCopyFromSpec(path) {
			continue
		}
		stem, _, _ := strings.Cut(name, ".")
		if hint := text.Suggest(stem+".tsv", absent); hint != "" && (isTable || name == stem || strings.HasSuffix(name, ".txt")) {
			return nil, fmt.Errorf("%s: no table has this name%s", path, hint)
		}
		if isTable {
			findings = append(findings, model.Finding{Kind: model.UnusedRow, Pos: model.Pos{File: path, Line: 1}, Message: "this file is not read: " + expected})
		}
	}
	if len(absent) == len(folderFiles) {
		return nil, fmt.Errorf("%s: there is no table here; %s", dir, expected)
	}
	return findings, nil
}

func isSameFile(a, b string) bool {
	first, err := os.Stat(a)
	second, otherErr := os.Stat(b)
	return err == nil && otherErr == nil && os.SameFile(first, second)
}

// isCopyFromSpec recognises the other tables of spec/, which come along when a user starts from ours.
func isCopyFromSpec(path string) bool {
	name := filepath.Base(path)
	if !slices.Contains([]string{aliasesFile, "releases.tsv", linksFile, unitsFile, extensionsFile}, name) {
		return false
	}
	data, err := textfile.Read(path)
	return err == nil && bytes.Equal(data, textfile.Decode(spec.Read(name)))
}

// Positions lists the place of every row, in the order that First counts them.
func (f Folder) Positions() []model.Pos {
	return slices.Concat(positions(f.Names), positions(f.Facts), positions(f.Families), positions(f.Queries))
}

func positions[R any, P sourced[R]](rows []R) (all []model.Pos) {
	for i := range rows {
		all = append(all, P(&rows[i]).source().Pos)
	}
	return all
}

// First returns the folder with only its first n rows.
func (f Folder) First(n int) Folder {
	take := func(rows int) int {
		taken := min(rows, n)
		n -= taken
		return taken
	}
	return Folder{f.Names[:take(len(f.Names))], f.Facts[:take(len(f.Facts))], f.Families[:take(len(f.Families))], f.Queries[:take(len(f.Queries))]}
}
