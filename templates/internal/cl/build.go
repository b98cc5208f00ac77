package cl

import (
	"errors"
	"math"
	"slices"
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

// withBuildLogs adds the logs to an error from the driver. The result is a BuildError
// if there is a log, or if the code says that the compiler failed.
func withBuildLogs(err error, program Program, devices []Device) error {
	var failed *CallError
	if !errors.As(err, &failed) {
		return err
	}
	code, isFromDriver := failed.Err.(Error) //nolint:errorlint // the package wraps the code when it refuses a call itself
	if !isFromDriver {
		return err
	}
	if logs := buildLogs(program, devices); len(logs) > 0 || slices.Contains(compilerFailures[:], code) {
		return &BuildError{Err: err, Logs: logs}
	}
	return err
}

// compilerFailures are the codes that blame the compiler or the linker.
var compilerFailures = [...]Error{
	BUILD_PROGRAM_FAILURE, INVALID_BUILD_OPTIONS, INVALID_BINARY,
	_CL_COMPILE_PROGRAM_FAILURE, _CL_LINK_PROGRAM_FAILURE, _CL_INVALID_COMPILER_OPTIONS, _CL_INVALID_LINKER_OPTIONS,
}

// buildLogs returns the logs that can be read and are not blank. No devices means all of the program's.
func buildLogs(program Program, devices []Device) (logs []BuildLog) {
	if program == 0 {
		return nil
	}
	if len(devices) == 0 {
		devices, _ = GetInfo(program, _CL_PROGRAM_DEVICES)
	}
	for _, device := range devices {
		log, _ := GetInfo(ProgramBuild{Program: program, Device: device}, _CL_PROGRAM_BUILD_LOG)
		if strings.TrimSpace(log) != "" {
			logs = append(logs, BuildLog{Device: device, Log: log})
		}
	}
	return logs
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

// withoutFinalNULs drops the terminators that sources bring along from C arrays and from some tools.
func withoutFinalNULs(sources []string) []string {
	trimmed := make([]string, len(sources))
	for i, source := range sources {
		trimmed[i] = strings.TrimRight(source, "\x00")
	}
	return trimmed
}

// unwritten marks a status that the driver has not set. No OpenCL code has this value.
const unwritten Error = math.MinInt32

// passStatuses passes room for a status of each of n entries, such as a program's binaries.
func (c *call) passStatuses(n int) []Error {
	statuses := passResults[Error](c, n)
	for i := range statuses {
		statuses[i] = unwritten
	}
	return statuses
}

// settledStatuses copies statuses out of a call that ended with err. An entry that the
// driver did not write gets the status of the whole call.
func settledStatuses(statuses []Error, err error) []Error {
	var overall Error
	if err != nil && !errors.As(err, &overall) {
		overall = INVALID_VALUE // the call could not be made, so it has no code
	}
	settled := cloned(statuses)
	for i, status := range settled {
		if status == unwritten {
			settled[i] = overall
		}
	}
	return settled
}
