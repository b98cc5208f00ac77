// Package testuser lets a test do what a user does: run programs in a folder,
// handle files, and download releases from a mirror on loopback.
package testuser

import (
	"os"
	"os/exec"
	"slices"
	"testing"

	"github.com/clbind/clbind/internal/testenv"
)

// Shell runs programs in one folder.
type Shell struct {
	T   *testing.T
	Dir string
	Env []string // added to the test's own
}

// NewShell returns a shell in an empty folder. Git there knows who commits, and
// clbind's mirror is an empty server on this machine, so nothing is ever downloaded.
func NewShell(t *testing.T) Shell {
	return Shell{T: t, Dir: t.TempDir(), Env: []string{
		"GIT_AUTHOR_NAME=test", "GIT_AUTHOR_EMAIL=test@example.com", "GIT_COMMITTER_NAME=test", "GIT_COMMITTER_EMAIL=test@example.com",
		"GIT_CONFIG_GLOBAL=" + os.DevNull, "GOFILE=", "GOWORK=off", "GITHUB_STEP_SUMMARY=", "MAKEFLAGS=", "MAKELEVEL=", "CLBIND_DOCS_MIRROR=", "CLBIND_MIRROR=" + closedMirror(),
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
type Outcome = testenv.Outcome

// Try runs a program, whatever its exit code.
func (s Shell) Try(program string, args ...string) Outcome {
	s.T.Helper()
	cmd := exec.CommandContext(s.T.Context(), program, args...)
	cmd.Dir = s.Dir
	cmd.Env = append(cmd.Environ(), s.Env...)
	if program == "go" {
		cmd.Env = append(cmd.Env, "GOGC=400") // the compiler is faster when it collects garbage less often
	}
	return testenv.Try(s.T, cmd)
}

// Run runs a program that must succeed.
func (s Shell) Run(program string, args ...string) Outcome {
	s.T.Helper()
	return s.Try(program, args...).Exits(0)
}

// Contains checks that content has each text.
func Contains(t *testing.T, what, content string, texts ...string) {
	t.Helper()
	testenv.Contains(t, what, content, texts...)
}
