package cl

import (
	"cmp"
	"errors"
	"fmt"
	"strings"
	"unicode"
)

// absenceMarkerPrefix starts the name of the kernel that stands for one which a condition has left out.
const absenceMarkerPrefix = "__clbind_lacks_"

// findKernel creates a kernel by its name in the source.
func (l *Launcher) findKernel(name string) (Kernel, error) {
	kernel, err := createKernel(l.program, name)
	var failed *CallError
	if !errors.As(err, &failed) {
		return kernel, err
	}
	isMarked := l.isMarked(name)
	if isMarked && l.hasKernel(absenceMarkerPrefix+name) {
		failed.unsupported = true
		failed.Detail = fmt.Sprintf("the program has no kernel %q, as a condition in the source leaves it out", name)
		return 0, err
	}
	if renamed := l.driverName(name); renamed != name {
		if kernel, renamedErr := createKernel(l.program, renamed); !isCode(renamedErr, _CL_INVALID_KERNEL_NAME) {
			return kernel, withSubject(renamedErr, fmt.Sprintf("kernel %q", name))
		}
	}
	// Where the source does not tell, only the driver can.
	failed.unsupported = !isMarked && (isCode(err, _CL_INVALID_KERNEL_NAME) || isCode(err, _CL_INVALID_KERNEL_DEFINITION))
	return 0, withSubject(err, fmt.Sprintf("kernel %q", name))
}

// isMarked reports whether the source would have a marker if it left out a kernel.
func (l *Launcher) isMarked(name string) bool {
	for i := range l.kernels {
		if l.kernels[i].Name == name {
			return l.build.hasMarkerKernels
		}
	}
	return false
}

// hasKernel reports whether any of the program's devices has a kernel. If only some do, the definition is invalid.
func (l *Launcher) hasKernel(name string) bool {
	err := tryKernel(l.program, name)
	return err == nil || isCode(err, _CL_INVALID_KERNEL_DEFINITION)
}

// driverName returns what the compiler makes of a kernel's name. PoCL, for one, has a macro for each
// built-in function, and so turns step into _cl_step. A source that has only that name shows the result.
func (l *Launcher) driverName(name string) string {
	const prefix = "__clbind_is_"
	if known, ok := l.driverNames.Load(name); ok {
		return known.(string)
	}
	if !isIdentifier(name) {
		return name
	}
	program := l.build.probe(l.build.prelude +
		"#define __clbind_join(a, b) a##b\n#define __clbind_expand(a, b) __clbind_join(a, b)\n" +
		"__kernel void __clbind_expand(" + prefix + ", " + name + ")(void) {}")
	if program == 0 {
		return name
	}
	names, _ := GetInfo(program, _CL_PROGRAM_KERNEL_NAMES)
	_ = ReleaseProgram(program)
	_, renamed, _ := strings.Cut(names, prefix)
	renamed, _, _ = strings.Cut(renamed, ";")
	renamed = cmp.Or(renamed, name)
	l.driverNames.Store(name, renamed)
	return renamed
}

func isIdentifier(name string) bool {
	return name != "" && !strings.ContainsFunc(name, func(r rune) bool {
		return r != '_' && !unicode.IsLetter(r) && !unicode.IsDigit(r)
	})
}

func createKernel(program Program, name string) (Kernel, error) {
	c := ownCreateKernel.beginWith(uintptr(program))
	defer c.end()
	c.text(name)
	return createHandle[Kernel](c)
}

// tryKernel returns the error that creating a kernel gives.
func tryKernel(program Program, name string) error {
	kernel, err := createKernel(program, name)
	if err == nil {
		_ = callOn(&ownReleaseKernel, kernel)
	}
	return err
}
