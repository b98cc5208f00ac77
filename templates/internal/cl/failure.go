package cl

import (
	"errors"
	"fmt"
	"strings"
)

// failure makes the error of a call. For some calls it asks the driver what the caller
// needs to know, so a call that succeeds pays nothing for that.
func (c *call) failure(cause error) error {
	if _, ok := cause.(*LoadError); ok { //nolint:errorlint // only a bare one would say "cl:" twice
		return cause
	}
	err := &CallError{Function: c.fn.name, Err: cause}
	if c.isQuery {
		err.Query = formatEnum(uint64(c.query), c.fn.queries)
	}
	var code Error
	if !errors.As(cause, &code) {
		return err
	}
	words := &c.args.words
	switch c.fn.name {
	case "clGetPlatformInfo":
		err.explainQuery("platform", Platform(words[0]).Supports, c.queryOrigins())
	case "clGetDeviceInfo":
		err.explainQuery("device", Device(words[0]).Supports, c.queryOrigins())
	case "clCreateKernel":
		err.Detail = explainKernelName(code, Program(words[0]), words[1])
	case "clSetKernelArg", "clSetKernelArgSVMPointer", "clSetKernelArgSVMPointerARM",
		"clSetKernelArgMemPointerINTEL", "clSetKernelArgDevicePointerEXT":
		err.Detail = explainArgument(code, Kernel(words[0]), uint32(words[1]))
	case "clEnqueueNDRangeKernel":
		rank := uint32(words[2])
		err.Detail = explainLaunch(code, CommandQueue(words[0]), Kernel(words[1]), passedExtents(words[4], rank), passedExtents(words[5], rank))
	case "clEnqueueTask":
		err.Detail = explainLaunch(code, CommandQueue(words[0]), Kernel(words[1]), Dim(1), Dim(1))
	}
	return err
}

// withSubject says what a failed call was about, unless its Detail does.
func withSubject(err error, subject string) error {
	var failed *CallError
	if errors.As(err, &failed) && failed.Detail == "" {
		failed.Detail = subject
	}
	return err
}

// queryOrigins returns the versions and extensions of which any one brings the call's query.
func (c *call) queryOrigins() (origins []string) {
	switch c.query {
	case uint32(_CL_PLATFORM_VERSION), uint32(_CL_PLATFORM_EXTENSIONS),
		uint32(_CL_DEVICE_VERSION), uint32(_CL_DEVICE_EXTENSIONS):
		return nil // Supports asks these, and must not come back here
	}
	for _, row := range c.fn.origins {
		if row.value == uint64(c.query) {
			origins = append(origins, row.name)
		}
	}
	return origins
}

// explainQuery marks a query as unsupported if its owner is known to lack all of its origins.
func (e *CallError) explainQuery(owner string, supports func(string) (bool, error), origins []string) {
	for i, origin := range origins {
		if has, err := supports(origin); has || err != nil {
			return
		}
		if namesVersion(origin) {
			origins[i] = "OpenCL " + origin
		}
	}
	if len(origins) > 0 {
		e.Detail, e.unsupported = fmt.Sprintf("needs %s, which the %s lacks", strings.Join(origins, " or "), owner), true
	}
}

// passedExtents reads back a list of sizes that a call was given.
func passedExtents(address uintptr, rank uint32) Extents {
	if address == 0 || rank > maxRank {
		return Extents{}
	}
	return Dim(foreignList[uint](address, uintptr(rank))...)
}
