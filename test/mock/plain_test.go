//go:build cgo && !clbind_purego && !race

package mock_test

func init() { builtPlainly = true }
