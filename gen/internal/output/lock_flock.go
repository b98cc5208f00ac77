//go:build unix && !aix && !solaris

package output

import (
	"errors"
	"io/fs"
	"os"
	"syscall"
)

// lockFolder waits for the folder's lock, which the system drops if the
// process dies. It gives fs.ErrNotExist if the folder went away meanwhile.
func lockFolder(path string) (unlock func(), err error) {
	dir, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	// Other errors come from file systems with no locks, such as some network
	// ones. Writing goes ahead there: each rename is still atomic.
	for errors.Is(syscall.Flock(int(dir.Fd()), syscall.LOCK_EX), syscall.EINTR) {
		continue
	}
	unlock = func() { _ = dir.Close() }
	locked, _ := dir.Stat()
	if current, _ := os.Stat(path); !os.SameFile(locked, current) {
		unlock()
		return nil, fs.ErrNotExist
	}
	return unlock, nil
}
