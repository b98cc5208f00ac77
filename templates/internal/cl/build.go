package cl

import (
	"errors"
	"strings"
)

// BuildError is a failed build, compilation or link, with what the compiler said.
type BuildError struct {
	Err  error
	Logs []BuildLog // of the devices that have one
}

// BuildLog is the compiler's output for one device.
type BuildLog struct {
	Device Device
	Log    string
}

func (e *BuildError) Error() string {
	var b strings.Builder
	b.WriteString(e.Err.Error())
	for _, log := range e.Logs {
		b.WriteString("\n" + strings.TrimSpace(log.Log))
	}
	return b.String()
}

// Unwrap returns the failed call.
func (e *BuildError) Unwrap() error { return e.Err }

// withBuildLogs adds the logs to an error that comes from the compiler.
func withBuildLogs(err error, program Program, devices []Device) error {
	const compileFailure, linkFailure, badCompilerOptions, badLinkerOptions = -15, -17, -66, -67 // OpenCL 1.2
	var code Error
	if !errors.As(err, &code) {
		return err
	}
	switch code {
	case BUILD_PROGRAM_FAILURE, INVALID_BUILD_OPTIONS, INVALID_BINARY, compileFailure, linkFailure, badCompilerOptions, badLinkerOptions:
	default:
		return err
	}
	failure := &BuildError{Err: err}
	if program == 0 {
		return failure
	}
	if len(devices) == 0 {
		devices, _ = GetInfo(program, Param[Program, []Device](PROGRAM_DEVICES))
	}
	for _, device := range devices {
		log, _ := GetInfo(ProgramBuild{Program: program, Device: device}, Param[ProgramBuild, string](PROGRAM_BUILD_LOG))
		if strings.TrimSpace(log) != "" {
			failure.Logs = append(failure.Logs, BuildLog{Device: device, Log: log})
		}
	}
	return failure
}

// withLinkLogs is like withBuildLogs, for a program that the failed call created only
// to hold the logs.
func withLinkLogs(err error, program Program, devices []Device) error {
	err = withBuildLogs(err, program, devices)
	if program != 0 {
		_ = ReleaseProgram(program)
	}
	return err
}
