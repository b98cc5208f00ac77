package testenv

import (
	"errors"
	"fmt"
	"os/exec"
	"strings"
	"testing"
)

// Outcome is how a program ended.
type Outcome struct {
	tb             testing.TB
	command        string
	Stdout, Stderr string
	Code           int
}

// Try runs a command, whatever its exit code. A program that is not on PATH counts as [Missing].
func Try(tb testing.TB, cmd *exec.Cmd) Outcome {
	tb.Helper()
	var stdout, stderr strings.Builder
	cmd.Stdout, cmd.Stderr = &stdout, &stderr
	if err := cmd.Run(); errors.Is(err, exec.ErrNotFound) {
		Missing(tb, cmd.Path)
	} else if err != nil && !errors.As(err, new(*exec.ExitError)) {
		tb.Fatal(err)
	}
	return Outcome{tb, cmd.String(), stdout.String(), stderr.String(), cmd.ProcessState.ExitCode()}
}

// Run runs a command that must succeed.
func Run(tb testing.TB, cmd *exec.Cmd) Outcome {
	tb.Helper()
	return Try(tb, cmd).Exits(0)
}

// String gives the exit code and both outputs. Of a long output it keeps the start and the end.
func (o Outcome) String() string {
	const kept = 4000
	shorten := func(s string) string {
		if len(s) <= 2*kept {
			return s
		}
		return s[:kept] + "\n...\n" + s[len(s)-kept:]
	}
	return fmt.Sprintf("exit code %d\n%s%s", o.Code, shorten(o.Stdout), shorten(o.Stderr))
}

// Exits ends the test unless the program had this exit code.
func (o Outcome) Exits(code int) Outcome {
	o.tb.Helper()
	if o.Code != code {
		o.tb.Fatalf("%s: want exit code %d, got %v", o.command, code, o)
	}
	return o
}

// Prints checks that stdout has each text.
func (o Outcome) Prints(texts ...string) Outcome {
	o.tb.Helper()
	Contains(o.tb, "stdout of "+o.command, o.Stdout, texts...)
	return o
}

// Says checks that stderr has each text.
func (o Outcome) Says(texts ...string) Outcome {
	o.tb.Helper()
	Contains(o.tb, "stderr of "+o.command, o.Stderr, texts...)
	return o
}

// Contains checks that content has each text.
func Contains(tb testing.TB, what, content string, texts ...string) {
	tb.Helper()
	for _, text := range texts {
		if !strings.Contains(content, text) {
			tb.Errorf("%s lacks %q; it has:\n%.3000s", what, text, content)
		}
	}
}
