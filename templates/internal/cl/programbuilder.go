package cl

import (
	"fmt"
	"slices"
	"strings"
	"time"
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
	has, _ := GetInfo(device, _CL_DEVICE_IMAGE_SUPPORT)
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
	c := ownCreateProgram.beginWith(uintptr(b.context))
	defer c.end()
	texts := []string{b.text}
	c.count(len(texts))
	c.texts(texts)
	passLengths(c, texts)
	return b.finish(createHandle[Program](c))
}

// finish builds a program that has just been created, and releases it if that fails.
func (b programBuilder) finish(program Program, err error) (Program, error) {
	if err != nil {
		return 0, err
	}
	c := ownBuildProgram.beginWith(uintptr(program))
	defer c.end()
	c.count(len(b.devices))
	passList(c, b.devices)
	c.text(b.options)
	c.words(0, 0) // no callback
	if err := c.status(); err != nil {
		return 0, withLinkLogs(err, program, b.devices)
	}
	return program, nil
}
