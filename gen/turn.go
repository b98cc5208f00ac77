package gen

import (
	"path/filepath"

	"github.com/clbind/clbind/gen/internal/headers/source"
	"github.com/clbind/clbind/gen/internal/output"
)

// takeTurn waits for other runs that use the same folders. It comes before
// anything is read, since a run builds on the manifest that the last one wrote.
func (r *run) takeTurn() (err error) {
	var read []string
	write := []string{r.Out}
	if r.Manifest != "" {
		write = append(write, filepath.Dir(r.Manifest), output.FolderOf(r.Manifest))
	}
	if r.Headers != "" && r.isUpdate() {
		write = append(write, source.Folder(r.Headers))
	} else if r.Headers != "" {
		read = append(read, source.Folder(r.Headers))
	}
	if r.Check {
		read, write = append(read, write...), nil
	}
	r.turn, err = output.Lock(read, write)
	return err
}

// unfinishedPath is the file that stands beside a manifest while an update
// moves its pin. Without it, a killed update could leave a pin that names
// another release than the manifest holds, and no run would know.
func unfinishedPath(manifest string) string {
	return filepath.Join(filepath.Dir(manifest), "."+filepath.Base(manifest)+source.UnfinishedName)
}
