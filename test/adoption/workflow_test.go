package adoption_test

import (
	"maps"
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

// fakeGH prints its arguments and the text that it would send, and lists the pull
// requests that it has opened. With REFUSE set, it acts as GitHub does in a new repository.
const fakeGH = `#!/bin/sh
opened=$(dirname "$0")/opened
case "$1 $2 $3" in
"pr list --head") [ ! -f "$opened-$4" ] || echo "pull request 1"; exit ;;
"pr create --head") [ -z "$REFUSE" ] || exit 1; touch "$opened-$4" ;;
esac
echo "gh $*"
while [ "$1" != --body-file ]; do shift; done
cat "$2"
`

func withFakeGH(sh testuser.Shell) testuser.Shell {
	sh.Write("bin/gh", fakeGH)
	return sh.With("PATH=" + sh.Path("bin") + ":" + os.Getenv("PATH"))
}

// cloneAfresh starts a workflow's run, at the path that the build cache knows.
func cloneAfresh(sh, origin testuser.Shell) testuser.Shell {
	sh.Check(os.RemoveAll(sh.Path(checkout)))
	sh.Run("git", "clone", "-q", origin.Dir, checkout)
	return sh.In(checkout)
}

// The weekly workflow proposes an update, the review workflow shows it, and a
// clone with the old headers pulls it.
func TestUpdateFromProposalToPull(t *testing.T) {
	for name, withQuery := range map[string]bool{"complete": false, "with a row to add": true} {
		t.Run(name, func(t *testing.T) {
			sh := newShell(t)
			origin := clone(sh.In("origin"))
			sh = withFakeGH(sh).WithFullMirror(sh.FutureHeaders(withQuery))
			sh.Run("git", "clone", "-q", origin.Dir, "person")
			robot, branch := cloneAfresh(sh, origin), "headers-"+testuser.FutureRelease

			robot.Run("make", "propose", "RELEASE="+sh.PinnedRelease()).Prints("pinned already")
			if !withQuery {
				robot.With("REFUSE=1").Try("make", "propose").Exits(2).Says("Allow GitHub Actions to create")
				cloneAfresh(sh, origin)
			}
			proposal := robot.Run("make", "propose").Prints("gh pr create --head "+branch, "cl_ext_future")
			if isDraft := strings.Contains(proposal.Stdout, "--draft"); isDraft != withQuery {
				t.Errorf("draft: %v, want %v\n%s", isDraft, withQuery, proposal.Stdout)
			}
			if withQuery {
				proposal.Prints("gh pr comment", "clGetDeviceInfo CL_DEVICE_FUTURE_EXT TYPE")
				return
			}
			robot.With("GITHUB_STEP_SUMMARY="+sh.Path("summary")).Run("make", "check", "review", "BASE=HEAD^").Prints("::notice file=spec/opencl.api,line=")
			testuser.Contains(t, "the summary", sh.Read("summary"), sh.PinnedRelease(), testuser.FutureRelease, "cl_ext_future")

			cloneAfresh(sh, origin).Run("make", "propose").Prints("proposed already")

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

// A query's value changes, which the examples use. They still build, and `make check` passes.
func TestProposalWithABreakingUseIsADraft(t *testing.T) {
	sh := newShell(t)
	origin, future := clone(sh.In("origin")), sh.FutureHeaders(false)
	future["cl.h"] = strings.Replace(future["cl.h"], "0x102B", "0x10FB", 1)
	cloneAfresh(withFakeGH(sh).WithFullMirror(future), origin).Run("make", "propose").
		Prints("--draft", "### Left to do", "may stop compiling or behave differently")
}

func TestTheWorkflowForUsers(t *testing.T) {
	sh := newShell(t)
	const opening = "```yaml file=.github/workflows/opencl.yml\n"
	_, workflow, _ := strings.Cut(sh.Read(testenv.Root(pageWith(sh, opening))), opening)
	workflow, _, _ = strings.Cut(workflow, "```")
	sh.Write("opencl.yml", workflow)
	sh.Run(testenv.Tool(t, "actionlint"), "opencl.yml")
	_, script, _ := strings.Cut(workflow, "run: |\n")

	origin := sh.In("origin")
	origin.Write("user.go", "package user\n\nimport \"example.com/user/cl\"\n\nvar _ = cl.ImageDesc{NumSamples: 1}\nvar _ = cl.DEVICE_NAME\n\n"+
		"//go:generate go tool clbind generate --manifest spec/opencl.api --out cl --opencl 1.2 --extensions none\n")
	origin.MakeModule()
	origin.Run("go", "mod", "edit", "-require", module+"@v0.0.0", "-replace", module+"="+testenv.Root(), "-tool", module+"/cmd/clbind")
	origin.Run("go", "get", module+"/cmd/clbind")
	origin.Run("go", "generate", "user.go")
	origin.Commit()

	sh = withFakeGH(sh).With("RUNNER_TEMP="+t.TempDir(), "PIN=spec/opencl.pin")
	runWith := func(sh testuser.Shell, release string, headers testuser.Tree) testuser.Outcome {
		return cloneAfresh(sh, origin).WithMirror(map[string]string{release: sh.Archive(headers)}).Try("bash", "-e", "-c", script)
	}
	opens := func(run testuser.Outcome, want string) {
		t.Helper()
		_, call, _ := strings.Cut(run.Exits(0).Stdout, "gh pr create --head ")
		call, _, _ = strings.Cut(call, "\n")
		got, _, _ := strings.Cut(call, " ")
		if strings.HasSuffix(call, "--draft") {
			got += " as a draft"
		}
		if got != want {
			t.Errorf("got a pull request for %q, want %q", got, want)
		}
	}
	opens(runWith(sh, sh.PinnedRelease(), sh.Tree(testenv.PinnedHeaders(t))), "")

	future := sh.FutureHeaders(false)
	runWith(sh.With("REFUSE=1"), "2099.01.01", future).Exits(1)
	opens(runWith(sh, "2099.01.01", future).Prints("uses no changed name"), "headers-2099.01.01")
	origin.Run("git", "show", "headers-2099.01.01:spec/opencl.api").Prints("CL_MEM_FUTURE_EXT")
	opens(runWith(sh, "2099.01.01", future), "")

	// With another value, the module still builds and passes --strict.
	revalued := maps.Clone(future)
	revalued["cl.h"] = strings.Replace(future["cl.h"], "0x102B", "0x10FB", 1)
	opens(runWith(sh, "2099.01.15", revalued).Prints("impact: behavior"), "headers-2099.01.15 as a draft")

	future["cl.h"] = strings.Replace(future["cl.h"], "num_samples;", "sample_count;", 1)
	opens(runWith(sh, "2099.02.02", future).Prints("at `user.go:5`: `ImageDesc.NumSamples`"), "headers-2099.02.02 as a draft")
}
