package source

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"github.com/clbind/clbind/gen/internal/model"
	"github.com/clbind/clbind/internal/text"
)

// condaTimeout allows for a first run, which fetches the channel's index.
const condaTimeout = 3 * time.Minute

// fromConda installs a release in a temporary environment and reads it. Conda
// compares versions as numbers, so 2025.06.13 also finds 2025.6.13.
func fromConda(ctx context.Context, program, release string) (model.Headers, error) {
	temp, err := os.MkdirTemp("", "clbind-")
	if err != nil {
		return model.Headers{}, err
	}
	defer os.RemoveAll(temp)
	prefix := filepath.Join(temp, "env")

	ctx, cancel := context.WithTimeoutCause(ctx, condaTimeout, fmt.Errorf("micromamba timed out after %v", condaTimeout))
	defer cancel()
	cmd := exec.CommandContext(ctx, program, "create", "-y", "-q", "--no-deps", "-p", prefix,
		"--override-channels", "-c", "conda-forge", "opencl-headers="+release)
	cmd.WaitDelay = time.Second
	if out, err := cmd.CombinedOutput(); err != nil {
		if ctx.Err() != nil {
			return model.Headers{}, context.Cause(ctx)
		}
		// With -q, micromamba prints nothing when it cannot find the version.
		return model.Headers{}, fmt.Errorf("micromamba: %w: %s", err, cmp.Or(oneLine(out), "the channel may lack this release"))
	}
	for _, root := range []string{prefix, filepath.Join(prefix, "Library")} { // the second is for Windows
		if h, err := Dir(root); !errors.Is(err, ErrNoHeaders) {
			return h, err
		}
	}
	return model.Headers{}, errors.New("micromamba installed no cl.h")
}

// oneLine makes a program's complaint fit in a message.
func oneLine(out []byte) string {
	const longest = 300
	line := []rune(strings.Join(strings.Fields(string(out)), " "))
	if len(line) > longest {
		return text.Printable(string(line[:longest])) + "..."
	}
	return text.Printable(string(line))
}
