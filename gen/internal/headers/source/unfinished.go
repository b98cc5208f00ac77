package source

import (
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"github.com/clbind/clbind/internal/text"
	"github.com/clbind/clbind/internal/textfile"
)

// UnfinishedName names the marker file that is in a folder while clbind replaces its headers.
const UnfinishedName = ".clbind-unfinished"

// ErrUnfinished matches the error for a marker file that a killed run has left.
var ErrUnfinished = errors.New("did not finish")

// Unfinished returns the content of a marker file. It holds the running command, and
// the files that the command may change but that another run might not replace, such
// as vendor headers.
func Unfinished(command string, files []string) []byte {
	return []byte(strings.Join(append([]string{text.Printable(command)}, files...), "\n") + "\n")
}

// CheckFinished fails if a killed run has left a marker file at path. A caller that is
// about to replace files lists them in replacing. The check then passes if they
// include every file that the marker lists.
func CheckFinished(path string, replacing []string) error {
	content, err := textfile.Read(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return err
	}
	lines := strings.Split(strings.TrimSuffix(string(content), "\n"), "\n")
	if replacing != nil && !slices.ContainsFunc(lines[1:], func(file string) bool { return !slices.Contains(replacing, file) }) {
		return nil
	}
	return fmt.Errorf("%s: `%s` %w, so the files here may be a mix of old and new; "+
		"run that command again with the same flags, or restore the files and delete this one", path, lines[0], ErrUnfinished)
}
