package directive

import (
	"os"
	"path/filepath"
)

// ModuleRoot returns the folder of the go.mod that is nearest above start.
func ModuleRoot(start string) (root string, found bool) {
	dir, _ := filepath.Abs(start)
	for root = start; !hasFile(dir, "go.mod"); dir, root = filepath.Dir(dir), filepath.Join(root, "..") {
		if dir == filepath.Dir(dir) {
			return "", false
		}
	}
	return root, true
}

// Folders returns dir and the folders below it that the go command would search for packages.
func Folders(dir string) []string {
	dirs := []string{dir}
	entries, _ := os.ReadDir(dir) // a folder that cannot be read holds no package
	for _, entry := range entries {
		name, path := entry.Name(), filepath.Join(dir, entry.Name())
		isIgnored := name == "vendor" || name == "testdata" || name[0] == '.' || name[0] == '_'
		if entry.IsDir() && !isIgnored && !hasFile(path, "go.mod") {
			dirs = append(dirs, Folders(path)...)
		}
	}
	return dirs
}

func hasFile(dir, name string) bool {
	_, err := os.Stat(filepath.Join(dir, name))
	return err == nil
}

// relativePath returns the way from one folder to another, with slashes. It is empty if there is none.
func relativePath(from, to string) string {
	from, _ = filepath.Abs(from)
	to, _ = filepath.Abs(to)
	way, _ := filepath.Rel(from, to)
	return filepath.ToSlash(way)
}

// IsSamePath reports whether two paths lead to one file or folder, which need not exist.
func IsSamePath(a, b string) bool {
	if a == b && a != "" {
		return true
	}
	first, _ := os.Stat(a)
	second, _ := os.Stat(b)
	return relativePath(a, b) == "." || os.SameFile(first, second)
}
