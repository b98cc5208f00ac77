package output_test

import (
	"maps"
	"strings"
	"testing"

	"github.com/clbind/clbind/gen"
	"github.com/clbind/clbind/gen/internal/output"
	"github.com/clbind/clbind/internal/testenv"
	"github.com/clbind/clbind/internal/testuser"
)

// module is a user's folder, with the files that each kill of a command would leave.
type module struct {
	testuser.Shell
	options       gen.Options
	download      gen.Download
	before, after testuser.Tree
	killed        []testuser.Tree
}

// newModule pins release 2024.10.24, and has a mirror with a future release.
func newModule(t *testing.T, headers string) *module {
	sh := testuser.NewShell(t)
	t.Chdir(sh.Dir)
	future := sh.FutureHeaders(false)
	future["cl.h"] += "/* Changed. */\n"
	delete(future, "cl_half.h")
	sh = sh.WithFullMirror(future)
	_, mirror, _ := strings.Cut(sh.Env[len(sh.Env)-1], "CLBIND_MIRROR=")
	m := &module{Shell: sh, download: gen.Download{URL: mirror}}
	m.options = gen.Options{Headers: headers, Manifest: "spec/m.api", OpenCL: "1.0", Extensions: []string{"none"}, Fresh: true}
	m.Check(m.update("2024.10.24"))
	return m
}

func (m *module) update(to string) error {
	_, err := gen.Update(m.T.Context(), to, m.options, m.download)
	return err
}

func (m *module) fetch(release string) error {
	_, _, err := gen.FetchHeaders(m.T.Context(), gen.FetchOptions{Headers: "CL", Manifest: "spec/m.api", Release: release}, m.download)
	return err
}

// record runs a command to its end, and saves the folder's content before each rename
// but the first, when nothing has changed yet. A killed process runs no clean-up, so
// that content is exactly what a kill would leave.
func (m *module) record(command func() error) {
	m.before = m.Tree(".")
	stop := output.BeforeEachRename(m.T, func() { m.killed = append(m.killed, m.Tree(".")) })
	m.Check(command())
	stop()
	m.after = m.Tree(".")
	maps.DeleteFunc(m.killed[0], func(name, _ string) bool { return strings.HasSuffix(name, ".tmp") })
	if !maps.Equal(m.killed[0], m.before) || len(m.killed) < 4 {
		m.T.Fatalf("a file changed before the first of %d renames", len(m.killed))
	}
	m.killed = m.killed[1:]
}

func (m *module) restore(files testuser.Tree) {
	m.Dir = m.T.TempDir()
	m.T.Chdir(m.Dir)
	m.WriteTree(".", files)
}

func (m *module) refuses(err error, command string) {
	m.T.Helper()
	if err == nil || !strings.Contains(err.Error(), "`"+command+"` did not finish") {
		m.T.Fatalf("got %v, want a refusal that names %s", err, command)
	}
}

func (m *module) generate() error {
	_, err := gen.Generate(m.options)
	return err
}

func TestUpdateKilledAtEveryPoint(t *testing.T) {
	for _, headers := range []string{"CL", ""} {
		m := newModule(t, headers)
		m.record(func() error { return m.update(testuser.FutureRelease) })
		for _, files := range m.killed {
			m.restore(files)
			m.refuses(m.generate(), "clbind update "+testuser.FutureRelease)
			m.Holds(".", files)
			m.Check(m.update(testuser.FutureRelease))
			m.Holds(".", m.after)
		}
	}
}

func TestHeadersKilledAtEveryPoint(t *testing.T) {
	m := newModule(t, "CL")
	m.record(func() error { return m.fetch(testuser.FutureRelease) })
	for _, files := range m.killed {
		m.restore(files)
		m.refuses(m.generate(), "clbind headers")
		_, err := gen.Diff(t.Context(), "spec/m.api", "CL", gen.DiffOptions{})
		m.refuses(err, "clbind headers")
		m.refuses(m.update("CL"), "clbind headers")
		m.Check(m.fetch(""))
		m.Holds(".", m.before)
	}
}

func TestOnlyTheKilledUpdateMendsVendorHeaders(t *testing.T) {
	m := newModule(t, "CL")
	sdk := m.In(t.TempDir())
	sdk.WriteTree(".", m.Tree(testenv.Headers(t, "2024.10.24")))
	sdk.Write("cl_acme.h", "#define cl_acme_turbo 1\n")
	sdk.Write("cl_acme_ext.h", "#define cl_acme_boost 1\n")
	m.record(func() error { return m.update(sdk.Dir) })
	for _, files := range m.killed {
		if files["CL/cl_acme.h"] != "" && files["CL/cl_acme_ext.h"] == "" {
			m.restore(files)
			m.refuses(m.fetch(""), "clbind update "+sdk.Dir)
			m.refuses(m.update(testuser.FutureRelease), "clbind update "+sdk.Dir)
			m.Check(m.update(sdk.Dir))
			m.Holds(".", m.after)
			return
		}
	}
	t.Error("no kill came between the two headers")
}
