package cl

import (
	"slices"
	"testing"
)

func TestAndroidNames(t *testing.T) {
	for size, folder := range map[uintptr]string{4: "/vendor/lib/", 8: "/vendor/lib64/"} {
		names := usualNames("android", size)
		if names[0] != "libOpenCL.so" {
			t.Errorf("the search starts with %s, not with the name that an app may open", names[0])
		}
		for _, name := range []string{"libGLES_mali.so", "libPVROCL.so", folder + "libOpenCL.so", folder + "egl/libGLES_mali.so"} {
			if !slices.Contains(names, name) {
				t.Errorf("with %d-byte pointers, the names %v lack %s", size, names, name)
			}
		}
	}
}
