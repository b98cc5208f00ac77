//go:build !windows && (!unix || aix || solaris)

package output

// lockFolder does not lock on this system. If two runs overlap, one may fail, but each
// rename is still atomic, so no file is half-written.
func lockFolder(string) (unlock func(), err error) {
	return func() {}, nil
}
