package adoption_test

import (
	"os"
	"strings"
	"testing"

	"github.com/clbind/clbind/internal/testenv"
	"github.com/clbind/clbind/internal/testuser"
)

func TestWithNoWayToGetTheHeaders(t *testing.T) {
	sh := clone(newShell(t).In(checkout))
	sh.Check(os.RemoveAll(sh.Path("generated")))
	sh.Run("make", "generate").Says("the package comes from the manifest")
	sh.Run("go", "generate", "./...").Says("the package comes from the manifest")
	if status := sh.Run("git", "status", "--porcelain").Stdout; status != "" {
		t.Errorf("the clone changed:\n%s", status)
	}
	sh.Try("make", "check").Exits(2)
}

func TestHandEditedManifestFailsTheCheck(t *testing.T) {
	sh := clone(newShell(t).In(checkout))
	sh = sh.WithFullMirror(sh.FutureHeaders(false))
	sh.Replace("spec/opencl.api", "CL_DEVICE_NAME value=0x102B", "CL_DEVICE_NAME value=0x10FB")
	sh.Run("go", "generate", "./...")
	sh.Try("make", "check").Exits(2).Prints("spec/opencl.api: would be updated")
}

// The weekly workflow proposes an update, the review workflow shows it, and a
// clone with the old headers pulls it.
func TestUpdateFromProposalToPull(t *testing.T) {
	for name, withQuery := range map[string]bool{"complete": false, "with a row to add": true} {
		t.Run(name, func(t *testing.T) {
			sh := newShell(t)
			origin := clone(sh.In("origin"))
			sh.Write("bin/gh", "#!/bin/sh\necho \"gh $*\"\nwhile [ \"$1\" != --body-file ]; do shift; done\ncat \"$2\"\n")
			sh = sh.WithFullMirror(sh.FutureHeaders(withQuery)).With("PATH=" + sh.Path("bin") + ":" + os.Getenv("PATH"))
			sh.Run("git", "clone", "-q", origin.Dir, checkout)
			sh.Run("git", "clone", "-q", origin.Dir, "person")
			robot, branch := sh.In(checkout), "headers-"+testuser.FutureRelease

			robot.Run("make", "propose", "RELEASE="+sh.PinnedRelease()).Prints("pinned already")
			proposal := robot.Run("make", "propose").Prints("gh pr create --head "+branch, "CL_MEM_FUTURE_EXT")
			if isDraft := strings.Contains(proposal.Stdout, "--draft"); isDraft != withQuery {
				t.Errorf("draft: %v, want %v\n%s", isDraft, withQuery, proposal.Stdout)
			}
			if withQuery {
				proposal.Prints("gh pr comment", "clGetDeviceInfo CL_DEVICE_FUTURE_EXT TYPE")
				return
			}
			robot.With("GITHUB_STEP_SUMMARY="+sh.Path("summary")).Run("make", "check", "review", "BASE=HEAD^").Prints("::notice file=spec/opencl.api,line=")
			testuser.Contains(t, "the summary", sh.Read("summary"), sh.PinnedRelease(), testuser.FutureRelease, "CL_MEM_FUTURE_EXT")

			// Next week's robot, and then the person, work at the path that the build cache knows.
			sh.Check(os.RemoveAll(robot.Dir))
			sh.Run("git", "clone", "-q", origin.Dir, checkout)
			robot.Run("make", "propose").Prints("proposed already")

			person := sh.In(checkout)
			sh.Check(os.RemoveAll(person.Dir))
			sh.Check(os.Rename(sh.Path("person"), person.Dir))
			person.WriteTree("spec/CL", sh.Tree(testenv.PinnedHeaders(t)))
			person.Run("git", "pull", "-q", "origin", branch)
			person.Try("go", "generate", "./...").Exits(1).Says("make generate")
			person.Run("make", "generate").Prints("now has release " + testuser.FutureRelease)
			if status := person.Run("git", "status", "--porcelain").Stdout; status != "" {
				t.Errorf("the pulled update was changed:\n%s", status)
			}
		})
	}
}
