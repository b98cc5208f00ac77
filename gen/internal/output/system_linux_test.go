package output

import (
	"errors"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
)

const childRoot = "OUTPUT_TEST_CHILD_ROOT"

// child returns a command that runs the current test again, with childRoot set.
func child(t *testing.T, root string) *exec.Cmd {
	cmd := exec.Command(os.Args[0], "-test.run=^"+t.Name()+"$")
	cmd.Env = append(os.Environ(), childRoot+"="+root)
	return cmd
}

func runChild(t *testing.T, cmd *exec.Cmd) {
	t.Helper()
	out, err := cmd.CombinedOutput()
	if errors.Is(err, syscall.EPERM) || strings.Contains(string(out), "--- SKIP") {
		t.Skipf("not permitted on this machine: %v %s", err, out)
	}
	if err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
}

// overflow writes small files and then one of 1 MiB, for which there is no room.
func overflow(t *testing.T, root string, cause syscall.Errno) error {
	_, err := Apply(version(1).dir(root))
	must(t, err)
	_, err = Apply(version(2).dir(root), tree{"big.go": marked + strings.Repeat("x", 1<<20)}.dir(filepath.Join(root, "new", "deep")))
	if !errors.Is(err, cause) {
		t.Errorf("got error %v, want %v", err, cause)
	}
	wantTree(t, root, version(1))
	return err
}

func TestFileSizeLimit(t *testing.T) {
	root := os.Getenv(childRoot)
	if root == "" {
		runChild(t, child(t, t.TempDir()))
		return
	}
	must(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &syscall.Rlimit{Cur: 256 << 10, Max: 256 << 10}))
	wantError(t, overflow(t, root, syscall.EFBIG), "big.go: cannot write")
}

func TestFullDisk(t *testing.T) {
	root := os.Getenv(childRoot)
	if root == "" {
		cmd := child(t, t.TempDir())
		cmd.Args = append(cmd.Args, "-test.v")                                    // to show a skip
		cmd.SysProcAttr = &syscall.SysProcAttr{Unshareflags: syscall.CLONE_NEWNS} // the mount ends with the child
		runChild(t, cmd)
		return
	}
	if err := syscall.Mount("tmpfs", root, "tmpfs", 0, "size=256k"); err != nil {
		t.Skip("cannot mount a small disk:", err)
	}
	wantError(t, overflow(t, root, syscall.ENOSPC), "big.go: cannot write", "free some space")
}

func TestReadOnlyFolder(t *testing.T) {
	root := os.Getenv(childRoot)
	if root == "" {
		root = version(1).create(t)
		must(t, os.Chmod(filepath.Dir(root), 0o755))
		must(t, os.Chmod(root, 0o555))
		t.Cleanup(func() { must(t, os.Chmod(root, 0o755)) })
		runChild(t, child(t, root))
		return
	}
	if os.Getuid() == 0 { // root may write anywhere
		const nobody = 65534
		must(t, syscall.Setuid(nobody))
	}
	if got, err := Apply(version(1).dir(root)); err != nil || len(got) > 0 {
		t.Errorf("a current folder gave %v, %v", got, err)
	}
	for want, dir := range map[string]Dir{
		"f0.go: cannot write":           version(2).dir(root),
		"f0.go: cannot remove":          tree{}.dir(root),
		"sub: cannot create the folder": version(2).dir(filepath.Join(root, "sub")),
	} {
		_, err := Apply(dir)
		wantError(t, err, want, "check the permissions")
	}
	wantTree(t, root, version(1))
}

func TestKilledRun(t *testing.T) {
	if root := os.Getenv(childRoot); root != "" {
		rename = func(from, to string) error {
			if filepath.Base(to) == "f5.go" {
				must(t, syscall.Kill(os.Getpid(), syscall.SIGKILL))
			}
			return os.Rename(from, to)
		}
		_, err := Apply(version(2).dir(root))
		t.Fatal("still alive:", err)
	}
	old, next := version(1), version(2)
	old["mine.go"], next["mine.go"] = "package p\n", "package p\n"
	root := old.create(t)
	wantError(t, child(t, root).Run(), "killed")
	left := snapshot(t, root)
	if !slices.ContainsFunc(slices.Collect(maps.Keys(left)), isTemp) || left["f4.go"] != next["f4.go"] {
		t.Fatal("the run was not killed halfway")
	}
	for name := range old {
		if left[name] != old[name] && left[name] != next[name] {
			t.Errorf("%s is neither old nor new", name)
		}
	}
	_, err := Apply(version(2).dir(root))
	must(t, err)
	wantTree(t, root, next)
}

func TestLinksAndModesAreKept(t *testing.T) {
	root := tree{"real/a.go": marked, "real/target.go": marked, "other/b.go": marked, "other/stale.go": marked}.create(t)
	t.Chdir(root)
	for link, target := range map[string]string{
		"out": "real", "later": "made/deep", "real/b.go": "../other/b.go", "real/c.go": "../other/c.go",
		"real/d.go": "target.go", "real/stale.go": "../other/stale.go",
	} {
		must(t, os.Symlink(target, link))
	}
	must(t, os.Chmod("real/a.go", 0o466))
	fresh := marked + "new\n"
	before := snapshot(t, root)
	for _, name := range []string{"b.go", "c.go"} { // one link leads to a file, and one to none
		_, err := Apply(tree{"a.go": fresh, name: fresh}.dir("out"))
		wantError(t, err, name+": not written", "outside out")
		wantTree(t, root, before)
	}
	unmarked := tree{"b.go": fresh, "c.go": fresh}.dir("out")
	unmarked.Marker = ""
	_, err := Apply(tree{"a.go": fresh, "d.go": fresh}.dir("out"), unmarked, tree{"e.go": fresh}.dir("later"), Dir{Path: "real"})
	must(t, err)
	wantTree(t, root, tree{
		"out": "link", "later": "link", "made/": "", "made/deep/": "", "made/deep/e.go": fresh,
		"real/": "", "real/a.go": fresh, "real/b.go": "link", "real/c.go": "link", "real/d.go": "link", "real/target.go": fresh,
		"other/": "", "other/b.go": fresh, "other/c.go": fresh, "other/stale.go": marked,
	})
	if info, err := os.Stat("real/a.go"); err != nil || info.Mode().Perm() != 0o466 {
		t.Errorf("the mode was not kept: %v, %v", info, err)
	}
}

func TestParentOfLinkedWorkingFolder(t *testing.T) {
	root := tree{"deep/wd/x": ""}.create(t)
	must(t, os.Symlink("deep/wd", filepath.Join(root, "link")))
	t.Chdir(filepath.Join(root, "link"))
	_, err := Apply(tree{"a.go": marked}.dir("../out"))
	must(t, err)
	wantTree(t, filepath.Join(root, "deep", "out"), tree{"a.go": marked})
}

func TestPipesAndLoopsDoNotHang(t *testing.T) {
	root := t.TempDir()
	must(t, syscall.Mkfifo(filepath.Join(root, "pipe.go"), 0o644))
	must(t, os.Symlink("absent/../loop", filepath.Join(root, "loop")))
	_, err := Apply(tree{"a.go": marked}.dir(root))
	must(t, err)
	_, err = Apply(tree{"pipe.go": marked}.dir(root))
	wantError(t, err, "not a regular file")
	_, err = Apply(tree{"a.go": marked}.dir(filepath.Join(root, "loop")))
	wantError(t, err, "symbolic links")
}
