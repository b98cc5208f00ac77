package pin

import (
	"bytes"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/clbind/clbind/gen/internal/headers/source"
	"github.com/clbind/clbind/gen/internal/model"
	"github.com/clbind/clbind/internal/testenv"
	"github.com/clbind/clbind/spec"
)

const older, newer, future = "2024.10.24", "2025.06.13", "2099.01.01"

func load(t *testing.T, release string) model.Headers {
	t.Helper()
	h, err := source.Dir(testenv.Headers(t, release))
	if err != nil {
		t.Fatal(err)
	}
	return h
}

// with returns h with one file set, or deleted if the content is empty.
func with(h model.Headers, name, content string) model.Headers {
	files := map[string][]byte{}
	maps.Copy(files, h.Files)
	if files[name] = []byte(content); content == "" {
		delete(files, name)
	}
	return model.Headers{Files: files}
}

func TestReleaseTable(t *testing.T) {
	previous := ""
	for _, r := range knownReleases() {
		if !releasePattern.MatchString(r.name) || r.name <= previous || !isSum(r.digest) || !slices.Contains(r.files, "cl.h") {
			t.Errorf("bad or misplaced row %v", r)
		}
		previous = r.name
	}
	for _, release := range testenv.Releases() {
		t.Run(release, func(t *testing.T) {
			h := load(t, release)
			if strings.Contains(string(h.Files["cl_ext.h"]), "cl_amd_offline_devices") {
				if got := Of(h).Release; got != Unreleased {
					t.Errorf("Debian's patched copy is taken for %q", got)
				}
				return
			}
			files := sumsOf(h)
			if r, _ := findRelease(release); r.digest != files.digest() || !slices.Equal(r.files, files.names()) {
				t.Errorf("spec/releases.tsv needs the row\n%s\t%s\t%s", release, files.digest(), strings.Join(files.names(), " "))
			}
			if r, _ := findRelease(Of(with(h, "cl_acme.h", "x")).Release); r.digest != files.digest() {
				t.Errorf("with a vendor header, it is taken for %q", r.name)
			}
			if got := Of(with(h, "cl_gl.h", "x")).Release; got != Unreleased {
				t.Errorf("with an edit, it is taken for %q", got)
			}
		})
	}
}

func TestEmbeddedPin(t *testing.T) {
	data := spec.Read("opencl.pin")
	p, err := Parse("opencl.pin", data)
	if err != nil {
		t.Fatal(err)
	}
	if want := bytes.ReplaceAll(data, []byte("\r"), nil); !bytes.Equal(p.Format(), want) {
		t.Errorf("it is not as Format writes it:\n%s", p.Format())
	}
	if r, known := findRelease(p.Release); known && !r.isIn(p.files) {
		t.Errorf("its checksums are not those of %s", p.Release)
	}
}

func TestEarlier(t *testing.T) {
	a, b := load(t, older), load(t, newer)
	vendor := func(h model.Headers, version string) model.Headers { return with(h, "cl_acme.h", version) }
	edited := with(a, "cl.h", "edited")
	type sets = []model.Headers
	for name, c := range map[string]struct {
		pinned sets // pinned one after the other
		h      model.Headers
		want   string
	}{
		"the pinned set":              {sets{a, b}, b, ""},
		"the set before":              {sets{a, b}, a, older},
		"two sets before":             {sets{a, edited, b}, a, older},
		"an unreleased set":           {sets{edited, b}, edited, Unreleased},
		"an old set, never pinned":    {sets{b}, a, ""},
		"a new edit":                  {sets{a, b}, edited, ""},
		"moved back to":               {sets{a, b, a}, a, ""},
		"moved back from":             {sets{a, b, a}, b, newer},
		"vendor header added":         {sets{a, b}, vendor(a, "1"), older},
		"vendor header dropped":       {sets{vendor(a, "1"), vendor(b, "1")}, a, older},
		"vendor header on unreleased": {sets{vendor(edited, "1"), b}, vendor(edited, "2"), Unreleased},
		"a new vendor header":         {sets{b, vendor(b, "1")}, vendor(b, "2"), ""},
		"a new one on unreleased":     {sets{edited, vendor(edited, "1")}, vendor(edited, "2"), ""},
		"an old vendor header":        {sets{vendor(b, "1"), vendor(b, "2")}, vendor(b, "1"), newer},
	} {
		var p Pin
		for _, h := range c.pinned {
			var err error
			if p, err = Parse("pin", p.MoveTo(h, "").Format()); err != nil || !maps.Equal(p.files, sumsOf(h)) {
				t.Fatalf("%s: the pin did not move: %v", name, err)
			}
		}
		if got, ok := p.Earlier(c.h); got != c.want || ok != (c.want != "") {
			t.Errorf("%s: Earlier = %q, %v; want %q", name, got, ok, c.want)
		}
	}
}

func TestMoveTo(t *testing.T) {
	a := load(t, older)
	unknown := with(a, "cl.h", "future")
	p := Of(a).MoveTo(unknown, future)
	before := p.Format()
	if again := p.MoveTo(unknown, "").Format(); p.Release != future || !bytes.Equal(again, before) {
		t.Errorf("moving to the pinned set gave\n%s", again)
	}
	if got := p.MoveTo(with(unknown, "cl_acme.h", "x"), "").Release; got != future {
		t.Errorf("a vendor header changed the release to %s", got)
	}
	if got := p.MoveTo(unknown, "2099.02.02"); got.Release != "2099.02.02" || len(got.earlier) != 1 {
		t.Errorf("a release with the same headers gave\n%s", got.Format())
	}
	want := []earlierSet{{sumsOf(unknown).digest(), future}}
	if back := p.MoveTo(a, ""); back.Release != older || !slices.Equal(back.earlier, want) {
		t.Errorf("moving back gave\n%s", back.Format())
	}
	if !bytes.Equal(p.Format(), before) {
		t.Error("MoveTo changed its receiver")
	}
}

func TestVerify(t *testing.T) {
	a, b := load(t, older), load(t, newer)
	unknown := with(b, "cl.h", "future")
	pinsUnknown := Pin{}.MoveTo(with(unknown, "cl_acme.h", "x"), future)
	for i, c := range []struct {
		pin     Pin
		release string
		h       model.Headers
		want    string
	}{
		{Of(b), older, a, ""},
		{Of(b), future, unknown, ""},
		{pinsUnknown, future, unknown, ""},
		{Of(b), older, b, "have digest"},
		{Of(b), newer, with(b, "cl_gl.h", "x"), "cl_gl.h has SHA-256"},
		{Of(b), older, with(a, "cl_gl.h", ""), "cl_gl.h is missing"},
		{Of(b), older, with(a, "cl_acme.h", "x"), "cl_acme.h is not part"},
		{Pin{}.MoveTo(unknown, newer), newer, unknown, "have digest"},
		{pinsUnknown, future, b, "cl.h has SHA-256"},
		{pinsUnknown, future, with(unknown, "cl_gl.h", ""), "cl_gl.h is missing"},
	} {
		err := c.pin.Verify(c.release, c.h)
		if (err == nil) != (c.want == "") || err != nil && (!strings.Contains(err.Error(), c.want) || !strings.Contains(err.Error(), "checksum")) {
			t.Errorf("case %d: got error %v, want %q", i, err, c.want)
		}
	}
}

func TestPathFor(t *testing.T) {
	for manifest, want := range map[string]string{
		"spec/opencl.api": "spec/opencl.pin", "v1.2/api": "v1.2/api.pin", "x.pin": "x.pin.pin", "x.PIN": "x.PIN.pin",
	} {
		if got := PathFor(manifest); got != want {
			t.Errorf("PathFor(%q) = %q, want %q", manifest, got, want)
		}
	}
}
