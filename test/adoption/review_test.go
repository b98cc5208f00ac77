package adoption_test

import (
	"strings"
	"testing"

	"github.com/clbind/clbind/internal/testenv"
)

func TestAnAuthorCanAcceptAChange(t *testing.T) {
	sh := newShell(t)
	const opening = "```yaml file=.github/workflows/opencl-review.yml\n"
	_, workflow, _ := strings.Cut(sh.Read(testenv.Root(pageWith(sh, opening))), opening)
	workflow, _, _ = strings.Cut(workflow, "```")
	sh.Write("review.yml", workflow)
	sh.Run(testenv.Tool(t, "actionlint"), "review.yml")
	_, script, _ := strings.Cut(workflow, "run: |\n")

	sh.Write("user.go", "package user\n\nimport \"example.com/user/cl\"\n\nvar _ = cl.DEVICE_NAME\n\n"+
		"//go:generate go tool clbind generate --manifest spec/opencl.api --out cl --extensions none\n")
	sh.MakeModule()
	sh.Run("go", "mod", "edit", "-require", module+"@v0.0.0", "-replace", module+"="+testenv.Root(), "-tool", module+"/cmd/clbind")
	sh.Run("go", "get", module+"/cmd/clbind")
	sh.Run("go", "generate", "user.go")
	sh.Commit()
	sh.WriteTree("CL", sh.Tree(testenv.PinnedHeaders(t)))
	sh.Replace("CL/cl.h", "0x102B", "0x10FB")
	sh.Run("go", "tool", "clbind", "update", "CL")
	sh.Commit()

	sh.With("BODY=New headers").Try("bash", "-e", "-c", script).Exits(1).Prints("::error file=user.go,line=5")
	sh.With("BODY=New headers\r\n\r\nAccept: CL_OTHER\r\nAccept: CL_DEVICE_NAME\r\n").Run("bash", "-e", "-c", script).Prints("(accepted)")
}
