package cl

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// Supports reports whether the platform has an extension, such as "cl_khr_icd", or at
// least a version of OpenCL, such as "2.1". It takes any [Query.Origin].
func (p Platform) Supports(origin string) (bool, error) {
	if namesVersion(origin) {
		return reachesVersion(p, _CL_PLATFORM_VERSION, origin)
	}
	return p.HasExtension(origin)
}

// Supports reports whether the device has an extension, such as "cl_khr_fp16", or at
// least a version of OpenCL, such as "2.1". It takes any [Query.Origin].
//
// OpenCL 3.0 made most features of 2.0 to 2.2 optional. A 3.0 device supports those
// versions in that it answers their queries, and the replies say which features it has.
func (d Device) Supports(origin string) (bool, error) {
	if namesVersion(origin) {
		return reachesVersion(d, _CL_DEVICE_VERSION, origin)
	}
	return d.HasExtension(origin)
}

// namesVersion reports whether an origin is meant as a version. The name of an extension
// is an identifier, so it has no dot and does not start with a digit.
func namesVersion(origin string) bool {
	return strings.Contains(origin, ".") || strings.IndexAny(origin, "0123456789") == 0
}

func reachesVersion[O Owner](owner O, param Param[O, string], version string) (bool, error) {
	want, ok := majorAndMinor(version)
	if !ok {
		return false, fmt.Errorf(`cl: %q is neither an extension's name nor a version such as "2.1"`, version)
	}
	reply, err := GetInfo(owner, param)
	if err != nil {
		return false, err
	}
	number, _, _ := strings.Cut(strings.TrimPrefix(reply, "OpenCL "), " ")
	has, ok := majorAndMinor(number)
	if !ok {
		return false, fmt.Errorf(`cl: the driver gives its version as %q, which does not start as "OpenCL 1.2" does`, reply)
	}
	return slices.Compare(has, want) >= 0, nil
}

func majorAndMinor(version string) ([]uint64, bool) {
	before, after, _ := strings.Cut(version, ".")
	major, majorErr := strconv.ParseUint(before, 10, 32)
	minor, minorErr := strconv.ParseUint(after, 10, 32)
	return []uint64{major, minor}, majorErr == nil && minorErr == nil
}
