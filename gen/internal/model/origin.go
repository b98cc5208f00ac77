package model

import "strings"

// Origin is the OpenCL version ("1.2") or the extension ("cl_khr_fp16") that
// brings a declaration, or External.
type Origin string

// External is the origin of types that belong to other APIs, such as GLenum.
const External Origin = "external"

// IsVersion reports whether o is a core version: a digit, a dot and a digit.
// Versions therefore order as strings do.
func (o Origin) IsVersion() bool {
	return len(o) == 3 && isDigit(o[0]) && o[1] == '.' && isDigit(o[2])
}

// IsExtension reports whether o names an extension.
func (o Origin) IsExtension() bool { return o != "" && o != External && !o.IsVersion() }

// String gives "OpenCL 1.2" for a version, and otherwise the name.
func (o Origin) String() string {
	if o.IsVersion() {
		return "OpenCL " + string(o)
	}
	return string(o)
}

// IsIdentifier reports whether s is an ASCII C identifier. Every name in a
// model is one, which keeps the text of a header from becoming Go code.
func IsIdentifier(s string) bool {
	return s != "" && !isDigit(s[0]) && !strings.ContainsFunc(s, func(r rune) bool { return !isWordChar(r) })
}

// IsFunctionName reports whether a name is "cl" and a capital letter, as Khronos names functions.
func IsFunctionName(name string) bool {
	return len(name) > 2 && name[:2] == "cl" && 'A' <= name[2] && name[2] <= 'Z'
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

func isWordChar(r rune) bool {
	return r == '_' || '0' <= r && r <= '9' || 'a' <= r && r <= 'z' || 'A' <= r && r <= 'Z'
}
