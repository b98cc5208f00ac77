package cl

import (
	"fmt"
	"slices"
	"strings"
	"time"
)

var (
	ownCreateProgram = function{name: "clCreateProgramWithSource", slot: 26, startsCompiler: true}
	ownBuildProgram  = function{name: "clBuildProgram", slot: 30, startsCompiler: true}
)

// programBuilder holds all that decides what a build gives.
type programBuilder struct {
	context          Context
	devices          []Device
	traits           driverTraits
	text, options    string
	environ          [2][]string // see driverEnviron
	hasMarkerKernels bool        // see ProgramSource
}

func newProgramBuilder(context Context, devices []Device, source ProgramSource, options string) programBuilder {
	b := programBuilder{context: context, devices: devices, environ: driverEnviron()}
	b.text, b.hasMarkerKernels = source.Text, source.HasMarkerKernels
	if platform, err := devices[0].platform(); err == nil {
		b.traits = traitsOf(platform)
	}
	// An older device refuses CL1.2. With no -cl-std, each device takes the latest 1.x that it has.
	isTooNew := source.Standard == "CL1.2" && slices.ContainsFunc(devices, isBefore12)
	if source.Standard != "" && !isTooNew && !strings.Contains(options, "-cl-std=") {
		options = "-cl-std=" + source.Standard + " " + options
	}
	if b.traits.hidesImages && !slices.ContainsFunc(devices, lacksImages) {
		options = "-D__opencl_c_images=1 " + options
	}
	b.options = strings.TrimSpace(options)
	return b
}

func isBefore12(device Device) bool {
	has, err := device.Supports("1.2")
	return err == nil && !has
}

func lacksImages(device Device) bool {
	const imageSupport Param[Device, bool] = 0x1016
	has, _ := GetInfo(device, imageSupport)
	return !has
}

// probe builds a small source with the program's options, to learn how the driver treats it.
// It returns 0 if that fails. The caller must release any other result.
func (b programBuilder) probe(text string) Program {
	b.text = text
	program, _ := b.fromSource()
	return program
}

func (b programBuilder) fromSource() (Program, error) {
	if b.traits.overlooksFiles && (strings.Contains(b.text, fileMarker) || !b.isRepeatable()) {
		b.options += fmt.Sprint(" -D__clbind_build=", time.Now().UnixNano()) // which its cache cannot have seen
	}
	c := ownCreateProgram.begin()
	defer c.end()
	texts := []string{b.text}
	c.word(uintptr(b.context))
	c.count(len(texts))
	c.texts(texts)
	passLengths(c, texts)
	return b.finish(c.create(passResult[Error](c)))
}

// finish builds a program that has just been created, and releases it if that fails.
func (b programBuilder) finish(created uintptr, err error) (Program, error) {
	if err != nil {
		return 0, err
	}
	c := ownBuildProgram.begin()
	defer c.end()
	c.word(created)
	c.count(len(b.devices))
	passList(c, b.devices)
	c.text(b.options)
	c.word(0) // no callback
	c.word(0)
	if err := c.status(); err != nil {
		return 0, withLinkLogs(err, Program(created), b.devices)
	}
	return Program(created), nil
}
