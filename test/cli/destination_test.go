package cli_test

import (
	"os"
	"testing"

	"github.com/clbind/clbind/internal/testenv"
	"github.com/clbind/clbind/internal/testuser"
)

// small generates a package that is quick to write and to build.
func small(sh testuser.Shell, args ...string) testuser.Outcome {
	sh.T.Helper()
	return sh.Try(clbind, append([]string{"generate", "--opencl", "1.0", "--extensions", "none"}, args...)...)
}

func TestFolderOfAnotherPackageIsRefused(t *testing.T) {
	sh := newShell(t)
	for name, clause := range map[string]string{"mine.go": "gpu", "mine_test.go": "gpu_test", "tested.go": "cl_test"} {
		user := sh.In(t.TempDir())
		user.Write("cl/"+name, "package "+clause+"\n")
		before := user.Tree(".")
		small(user, "--manifest", "m.api").Exits(2).Says("cl/"+name+": belongs to package "+clause[:3], "--package")
		user.Holds(".", before)
	}
}

func TestFilesThatGoLeavesOutMayBeOfAnyPackage(t *testing.T) {
	sh := newShell(t)
	small(sh, "--out", "cl", "--package", "earlier").Exits(0)
	sh.WriteTree("cl", testuser.Tree{
		"gen.go": "//go:build ignore\n\npackage main\n", "_old.go": "package old\n", "mine_plan9.go": "package other\n",
		"notes.go": "package documentation\n", "mine_test.go": "package cl_test\n", "sub/sub.go": "package sub\n",
	})
	small(sh).Exits(0)
	sh.MakeModule()
	sh.Run("go", "list", "-f", "{{.Name}}", "./cl").Prints("cl\n")
}

func TestPackageNamesThatGoTreatsApart(t *testing.T) {
	sh := newShell(t)
	small(sh, "--package", "documentation").Exits(2).Says("never builds a package named documentation")
	sh.Holds(".", nil)
	small(sh, "--package", "main", "--strict").Exits(0).Says("once you add a main function to main")
	sh.Write("main/main.go", "package main\n\nfunc main() {}\n")
	if said := small(sh, "--package", "main").Exits(0).Stderr; said != "" {
		t.Errorf("a whole program gets the finding %s", said)
	}
}

func TestLinkOutOfTheFolderIsRefused(t *testing.T) {
	sh := newShell(t)
	sh.WriteTree(".", testuser.Tree{"cl/mine.go": "package cl\n", "other/runtime_half.go": marker})
	for link, target := range map[string]string{"runtime_half.go": "../other/runtime_half.go", "runtime_doc.go": "../new/doc.go", "NOTICE-clbind.txt": "../NOTICE"} {
		before := sh.Tree(".")
		sh.Check(os.Symlink(target, sh.Path("cl/"+link)))
		small(sh, "--manifest", "m.api").Exits(2).Says("cl/"+link+": not written", "outside cl")
		sh.Holds(".", before)
		sh.Check(os.Remove(sh.Path("cl/" + link)))
	}
	sh.Check(os.Symlink("cl", sh.Path("link")))
	small(sh, "--out", "link").Exits(0)
}

func TestCopyCarriesItsTerms(t *testing.T) {
	sh := newShell(t)
	own := testuser.Tree{"LICENSE": "mine\n", "NOTICE": "mine\n"}
	sh.WriteTree("cl", own)
	small(sh).Exits(0)
	checkConventions(t, sh.Tree("cl"))
	testuser.Contains(t, "the licence", sh.Read("cl/LICENSE-clbind.txt"), sh.Read(testenv.Root("LICENSE")))
	testuser.Contains(t, "the notice", sh.Read("cl/NOTICE-clbind.txt"), "The Khronos Group", "Apache License", "LICENSE-clbind.txt")

	sh.Write("cl/NOTICE-clbind.txt", marker+"an earlier notice\n")
	small(sh, "--check").Exits(1).Prints("NOTICE-clbind.txt: would be updated")
	own["NOTICE-clbind.txt"] = "mine\n"
	sh.WriteTree("cl", own)
	small(sh).Exits(0).Prints("up to date")
	for name, content := range own {
		if sh.Read("cl/"+name) != content {
			t.Errorf("%s was overwritten", name)
		}
	}
}
