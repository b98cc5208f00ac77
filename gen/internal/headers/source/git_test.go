package source

import (
	"errors"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/clbind/clbind/internal/testenv"
)

func git(t *testing.T, dir string, args ...string) {
	t.Helper()
	// When the tests run from a git hook, these variables would point git at the real repository.
	for _, variable := range os.Environ() {
		if name, _, _ := strings.Cut(variable, "="); strings.HasPrefix(name, "GIT_") {
			t.Setenv(name, "")
			must(t, os.Unsetenv(name))
		}
	}
	t.Setenv("GIT_CONFIG_GLOBAL", os.DevNull)
	cmd := exec.Command(testenv.Tool(t, "git"), append([]string{"-C", dir, "-c", "user.name=Test", "-c", "user.email=test@example.com"}, args...)...)
	if out, err := cmd.CombinedOutput(); err != nil {
		t.Fatalf("git %v: %v\n%s", args, err, out)
	}
}

func commit(t *testing.T, root string) {
	t.Helper()
	git(t, root, "init")
	git(t, root, "add", ".")
	git(t, root, "commit", "-m", "Change")
}

func TestGit(t *testing.T) {
	root := files{"my é/x.api": "old\r\n", "CL/cl.h": "a", "CL/cl_ext.h": "b\n", "CL/x.txt": "", "CL/sub.h/x": ""}.write(t, t.TempDir())
	commit(t, root)
	git(t, root, "tag", "-a", "-m", "One", "v1")
	commit(t, files{"my é/x.api": "new\n", "CL/cl.h": "changed"}.write(t, root))
	sub := filepath.Join(root, "my é")

	for _, path := range []string{"x.api", "../my é/x.api", filepath.Join(sub, "x.api")} {
		if got, err := GitFile(t.Context(), sub, "HEAD~1", path); err != nil || string(got) != "old\n" {
			t.Errorf("GitFile(%q) = %q, %v", path, got, err)
		}
	}
	for _, path := range []string{"..", "../CL/"} {
		h, err := GitHeaders(t.Context(), sub, "v1", path)
		wantHeaders(t, h, err, sampleHeaders)
		if h.Dir != "v1:../CL" {
			t.Errorf("Dir = %q", h.Dir)
		}
	}
	for path, want := range map[string]bool{"": true, "..": true, "x.api": false} {
		if got, err := GitIsDir(t.Context(), sub, "v1", path); err != nil || got != want {
			t.Errorf("GitIsDir(%q) = %v, %v", path, got, err)
		}
	}
	if _, err := GitHeaders(t.Context(), sub, "v1", "."); !errors.Is(err, ErrNoHeaders) {
		t.Errorf("a folder with no cl.h gave %v", err)
	}
	_, err := GitFile(t.Context(), root, "v1", "CL")
	wantError(t, err, "v1:CL: not a file")
}

func TestGitErrors(t *testing.T) {
	root := files{"x": ""}.write(t, t.TempDir())
	commit(t, root)
	for _, ref := range []string{"nope", "", "--git-dir", "-h", "^HEAD", "HEAD~5", "HEAD..HEAD", strings.Repeat("a", 40)} {
		if _, err := GitFile(t.Context(), root, ref, "x"); !errors.Is(err, ErrUnknownRef) || errors.Is(err, fs.ErrNotExist) {
			t.Errorf("ref %q: got error %v", ref, err)
		}
	}
	for _, path := range []string{"y", "x/y", "../x", "a blob 1"} {
		if _, err := GitIsDir(t.Context(), root, "HEAD", path); !errors.Is(err, fs.ErrNotExist) || errors.Is(err, ErrUnknownRef) {
			t.Errorf("path %q: got error %v", path, err)
		}
	}
	outside := t.TempDir()
	t.Setenv("GIT_CEILING_DIRECTORIES", filepath.Dir(outside))
	t.Setenv("LC_ALL", "C")
	_, err := GitFile(t.Context(), outside, "HEAD", "x")
	wantError(t, err, "unknown git ref", "not a git repository")
	t.Setenv("PATH", "")
	_, err = GitFile(t.Context(), root, "HEAD", "x")
	wantError(t, err, "git is not on PATH")
}
