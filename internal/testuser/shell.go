// Package testuser lets a test do what a user does: run programs in a folder,
// handle files, and download releases from a mirror on loopback.
package testuser

import (
	"bytes"
	"errors"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"
)

// Shell runs programs in one folder.
type Shell struct {
	T   *testing.T
	Dir string
	Env []string // added to the test's own
}

// NewShell returns a shell in an empty folder. Git there knows who commits, and
// clbind's mirror is a closed port of this machine, so nothing is ever downloaded.
func NewShell(t *testing.T) Shell {
	return Shell{T: t, Dir: t.TempDir(), Env: []string{
		"GIT_AUTHOR_NAME=test", "GIT_AUTHOR_EMAIL=test@example.com", "GIT_COMMITTER_NAME=test", "GIT_COMMITTER_EMAIL=test@example.com",
		"GIT_CONFIG_GLOBAL=" + os.DevNull, "GOFILE=", "GOWORK=off", "GITHUB_STEP_SUMMARY=", "MAKEFLAGS=", "MAKELEVEL=", "CLBIND_MIRROR=" + closedMirror(),
	}}
}

// In returns the shell in another folder, relative to its own.
func (s Shell) In(dir string) Shell {
	s.Dir = s.Path(dir)
	return s
}

// With returns the shell with more environment entries.
func (s Shell) With(env ...string) Shell {
	s.Env = slices.Concat(s.Env, env)
	return s
}

// Outcome is how a program ended.
type Outcome struct {
	t              *testing.T
	command        string
	Stdout, Stderr string
	Code           int
}

// Try runs a program, whatever its exit code.
func (s Shell) Try(program string, args ...string) Outcome {
	s.T.Helper()
	var stdout, stderr bytes.Buffer
	cmd := exec.CommandContext(s.T.Context(), program, args...)
	cmd.Dir, cmd.Stdout, cmd.Stderr = s.Dir, &stdout, &stderr
	cmd.Env = append(cmd.Environ(), s.Env...)
	if err := cmd.Run(); err != nil && !errors.As(err, new(*exec.ExitError)) {
		s.T.Fatal(err)
	}
	return Outcome{s.T, cmd.String(), stdout.String(), stderr.String(), cmd.ProcessState.ExitCode()}
}

// Run runs a program that must succeed.
func (s Shell) Run(program string, args ...string) Outcome {
	s.T.Helper()
	return s.Try(program, args...).Exits(0)
}

// Exits ends the test unless the program had this exit code.
func (o Outcome) Exits(code int) Outcome {
	o.t.Helper()
	if o.Code != code {
		o.t.Fatalf("%s: exit code %d, want %d\n%.4000s%.4000s", o.command, o.Code, code, o.Stdout, o.Stderr)
	}
	return o
}

// Prints checks that stdout has each text.
func (o Outcome) Prints(texts ...string) Outcome {
	o.t.Helper()
	Contains(o.t, "stdout of "+o.command, o.Stdout, texts...)
	return o
}

// Says checks that stderr has each text.
func (o Outcome) Says(texts ...string) Outcome {
	o.t.Helper()
	Contains(o.t, "stderr of "+o.command, o.Stderr, texts...)
	return o
}

// Contains checks that content has each text.
func Contains(t *testing.T, what, content string, texts ...string) {
	t.Helper()
	for _, text := range texts {
		if !strings.Contains(content, text) {
			t.Errorf("%s lacks %q; it has:\n%.3000s", what, text, content)
		}
	}
}
