package cl

import (
	"fmt"
	"strconv"
)

// Bool is cl_bool where its 4 bytes matter: in structs, property lists and
// values passed by size. Parameters and replies use Go's bool.
type Bool uint32

// Bool reports whether b is true, which is any value but 0.
func (b Bool) Bool() bool { return b != 0 }

// String returns "true" or "false".
func (b Bool) String() string { return strconv.FormatBool(b.Bool()) }

// Version is cl_version: a major, minor and patch number packed so that
// versions compare as integers.
type Version uint32

const (
	versionMinorBits = 10
	versionPatchBits = 12
	versionMinorMask = 1<<versionMinorBits - 1
	versionPatchMask = 1<<versionPatchBits - 1
)

// MakeVersion packs a version as CL_MAKE_VERSION does: it keeps 10, 10 and 12 bits.
func MakeVersion(major, minor, patch uint32) Version {
	return Version(major<<(versionMinorBits+versionPatchBits) | minor&versionMinorMask<<versionPatchBits | patch&versionPatchMask)
}

// Major returns the first number.
func (v Version) Major() uint32 { return uint32(v) >> (versionMinorBits + versionPatchBits) }

// Minor returns the second number.
func (v Version) Minor() uint32 { return uint32(v) >> versionPatchBits & versionMinorMask }

// Patch returns the third number.
func (v Version) Patch() uint32 { return uint32(v) & versionPatchMask }

// String returns the version as in "3.0.0".
func (v Version) String() string { return fmt.Sprintf("%d.%d.%d", v.Major(), v.Minor(), v.Patch()) }
