package output

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"strings"
	"syscall"
	"time"
	"unsafe"
)

// lockFolder waits for the folder's lock. It gives fs.ErrNotExist if the folder
// went away meanwhile.
//
// Windows cannot lock a folder, so the lock is a kernel object named after the folder,
// and it is held while that object exists. Such a lock is not tied to a thread, and it
// ends if the process dies.
func lockFolder(path string) (unlock func(), err error) {
	name, err := syscall.UTF16PtrFromString(fmt.Sprintf(`Local\clbind-%x`, sha256.Sum256([]byte(strings.ToLower(path)))))
	if err != nil {
		return nil, err
	}
	createMutex := syscall.NewLazyDLL("kernel32.dll").NewProc("CreateMutexW")
	for {
		handle, _, status := createMutex.Call(0, 0, uintptr(unsafe.Pointer(name)))
		if handle == 0 {
			return nil, status
		}
		unlock = func() { _ = syscall.CloseHandle(syscall.Handle(handle)) }
		if !errors.Is(status, syscall.ERROR_ALREADY_EXISTS) {
			break
		}
		unlock()
		time.Sleep(10 * time.Millisecond)
	}
	if _, err := os.Stat(path); err != nil {
		unlock()
		return nil, err
	}
	return unlock, nil
}
