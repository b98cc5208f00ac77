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
	prelude          string      // the part of the text that comes from BuildConfig.Prelude
	environ          [2][]string // see driverEnviron
	hasMarkerKernels bool        // see ProgramSource
}

func newProgramBuilder(context Context, devices []Device, source ProgramSource, config BuildConfig) (programBuilder, error) {
	b := programBuilder{context: context, devices: devices, environ: driverEnviron()}
	definitions, err := defineMacros(source)
	if err != nil {
		return b, err
	}
	b.prelude, b.hasMarkerKernels = framePrelude(config.Prelude, source.Name), source.HasMarkerKernels
	b.text = definitions + b.prelude + source.Text
	options := config.Options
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
	return b, nil
}

// framePrelude makes a compiler count the lines of a prelude apart from those of the source.
func framePrelude(prelude, sourceName string) string {
	if prelude == "" {
		return ""
	}
	prelude = strings.TrimRight(strings.TrimPrefix(prelude, "\uFEFF"), "\x00")
	// The empty line ends a last line that has a backslash.
	return fmt.Sprintf("#line 1 \"BuildConfig.Prelude\"\n%s\n\n#line 1 %q\n", prelude, sourceName)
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
