package main

import (
	"bytes"
	"errors"
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/clbind/clbind/internal/testenv"
)

const childVariable = "CLBIND_TEST_RUN_MAIN"

func TestMain(m *testing.M) {
	if os.Getenv(childVariable) != "" {
		main()
	}
	m.Run()
}

type outcome struct {
	code           int
	stdout, stderr string
}

// clquery runs the command in a child process, because a process can load only one
// OpenCL library.
func clquery(t *testing.T, env string, args ...string) outcome {
	t.Helper()
	child := exec.CommandContext(t.Context(), os.Args[0], args...)
	child.Env = append(os.Environ(), childVariable+"=1", "CLBIND_LIBRARY=", env)
	got := testenv.Try(t, child)
	return outcome{got.Code, got.Stdout, got.Stderr}
}

func TestBadUsage(t *testing.T) {
	for _, c := range []struct {
		args []string
		want string
	}{
		{[]string{"--jsn"}, "unknown flag: --jsn; run 'clquery --help'"},
		{[]string{"--\x1b[2J"}, `--\x1b[2J`},
		{[]string{"name", "nmae"}, `no platform or device query matches "nmae"`},
		{[]string{"name*"}, `no platform or device query matches "name*"`},
		{[]string{"CL_KERNEL_NUM_ARGS"}, "no platform or device query matches"},
		{[]string{"device_[a"}, "syntax error in pattern"},
		{[]string{"--library", "no-such-library"}, "no-such-library"},
	} {
		var stdout, stderr bytes.Buffer
		if code := run(c.args, &stdout, &stderr); code != exitFailure || stdout.Len() > 0 || !strings.Contains(stderr.String(), c.want) {
			t.Errorf("%q: got %d, %q, %q; want a failure with %q", c.args, code, &stdout, &stderr, c.want)
		}
	}
}

func TestHelp(t *testing.T) {
	var stdout, stderr bytes.Buffer
	if code := run([]string{"--help"}, &stdout, &stderr); code != exitFine || stderr.Len() > 0 {
		t.Errorf("got %d, %q", code, &stderr)
	}
	for _, want := range []string{"-a, --all", "--json", "--library FILE", "Examples:"} {
		if !strings.Contains(stdout.String(), want) {
			t.Errorf("the help lacks %q:\n%s", want, &stdout)
		}
	}
}

type fullDisk struct{}

func (fullDisk) Write([]byte) (int, error) { return 0, errors.New("no space") }

func TestFailedWriteIsAnError(t *testing.T) {
	platforms := []platformReport{{}}
	if textErr, jsonErr := writeText(fullDisk{}, platforms), writeJSON(fullDisk{}, platforms); textErr == nil || jsonErr == nil {
		t.Errorf("got %v and %v, want two errors", textErr, jsonErr)
	}
}
