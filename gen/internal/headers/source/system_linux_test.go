package source

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/clbind/clbind/gen/internal/model"
	"github.com/clbind/clbind/internal/testenv"
)

func TestDirLinksAndPipes(t *testing.T) {
	t.Chdir(files{"real/x": "", "store/main": "a\n"}.write(t, t.TempDir()))
	must(t, os.Symlink("real", "CL"))
	must(t, os.Symlink("../store/main", "real/cl.h"))
	h, err := Dir(".")
	wantHeaders(t, h, err, files{"cl.h": "a\n"})

	must(t, syscall.Mkfifo("real/pipe.h", 0o644))
	_, err = Dir(".")
	wantError(t, err, "CL/pipe.h: not a regular file")
	if IsArchive("real/pipe.h") {
		t.Error("a pipe is taken for an archive")
	}

	must(t, os.Remove("store/main"))
	_, err = Dir(".")
	wantError(t, err, "CL/cl.h: a link to a file that does not exist")
}

// fakeMicromamba puts a script on PATH, in which $6 is the prefix.
func fakeMicromamba(t *testing.T, script string) {
	testenv.Tool(t, "mkdir")
	testenv.Tool(t, "sed")
	bin := t.TempDir()
	must(t, os.WriteFile(filepath.Join(bin, "micromamba"), []byte("#!/bin/sh\n"+script+"\n"), 0o755))
	t.Setenv("PATH", bin+":"+os.Getenv("PATH"))
}

const installScript = `mkdir -p "$6/include/CL" && cd "$6/include/CL" && echo "$@" | sed "s|$6|PREFIX|" >cl.h`

// condaThenMirror is the default list of providers, with a local server for Khronos.
func condaThenMirror(t *testing.T) []provider {
	defaults := Fetcher{}.providers(someRelease)
	if len(defaults) != 2 || !strings.HasPrefix(defaults[1].name, khronosURL) {
		t.Fatalf("the default providers are %v", defaults)
	}
	return append(defaults[:1], serveRelease(t).providers(someRelease)...)
}

func TestCondaComesFirst(t *testing.T) {
	fakeMicromamba(t, installScript)
	providers, temp := condaThenMirror(t), t.TempDir()
	t.Setenv("TMPDIR", temp)
	h, err := Fetcher{}.firstOf(t.Context(), someRelease, providers)
	wantHeaders(t, h, err, files{"cl.h": "create -y -q --no-deps -p PREFIX --override-channels -c conda-forge opencl-headers=2025.06.13\n"})
	if left, _ := os.ReadDir(temp); len(left) > 0 {
		t.Errorf("left behind: %v", left)
	}
}

func TestMirrorReplacesConda(t *testing.T) {
	fakeMicromamba(t, installScript)
	h, err := serveRelease(t).Release(t.Context(), someRelease)
	wantHeaders(t, h, err, sampleHeaders)
}

func TestCondaFallsBack(t *testing.T) {
	for want, script := range map[string]string{
		"conda-forge: micromamba: exit status 1: no such package": "printf 'no such\\n  package\\n' >&2; exit 1",
		"conda-forge: micromamba installed no cl.h":               "true",
		"the channel may lack this release":                       "exit 1",
		"conda-forge: rejected":                                   installScript,
	} {
		fakeMicromamba(t, script)
		good := sampleHeaders["cl.h"]
		f := Fetcher{Verify: func(h model.Headers) error {
			if string(h.Files["cl.h"]) != good {
				return errors.New("rejected")
			}
			return nil
		}}
		h, err := f.firstOf(t.Context(), someRelease, condaThenMirror(t))
		wantHeaders(t, h, err, sampleHeaders)

		good = "neither"
		_, err = f.firstOf(t.Context(), someRelease, condaThenMirror(t))
		wantError(t, err, want, ".tar.gz: rejected")
	}
}

func TestGitFollowsLinks(t *testing.T) {
	root := files{"third/main": "a\n", "third/CL/z.h": "z\n", "bad/cl.h": "", "bad/z.h": ""}.write(t, t.TempDir())
	must(t, os.Symlink("third/CL", filepath.Join(root, "link")))
	must(t, os.Symlink("../main", filepath.Join(root, "third/CL/cl.h")))
	must(t, os.Symlink("../../outside", filepath.Join(root, "bad/out.h")))
	commit(t, root)
	h, err := GitHeaders(t.Context(), root, "HEAD", "link")
	wantHeaders(t, h, err, files{"cl.h": "a\n", "z.h": "z\n"})
	_, err = GitHeaders(t.Context(), root, "HEAD", "bad")
	wantError(t, err, "HEAD:bad/out.h: a link")
}
