//go:build !windows && (!unix || aix || solaris)

package output

// lockFolder cannot make runs take turns here. One of two may then fail, but
// each rename is still atomic, so no file is half-written.
func lockFolder(string) (unlock func(), err error) {
	return func() {}, nil
}
