//go:build linux && (!cgo || clbind_purego)

package drivers

const ownBackend = withPurego
