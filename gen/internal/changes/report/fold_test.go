package report

import (
	"fmt"
	"strings"
	"testing"

	"github.com/clbind/clbind/gen/internal/changes/diff"
)

func TestOnlyHarmlessChangesFold(t *testing.T) {
	removed := func(name string, kind diff.Kind) diff.Change {
		return diff.Change{Name: name, Kind: kind, Change: diff.Removed, Origin: "cl_x", PackageImpact: diff.ImpactDeprecated}
	}
	used, replaced, broken := removed("CL_USED", diff.Constant), removed("CL_REPLACED", diff.Constant), removed("CL_BROKEN", diff.Constant)
	used.Uses, replaced.Replacement, broken.PackageImpact = []diff.Use{{File: "a.go", Line: 1, Name: "USED"}}, "CL_B", diff.ImpactCompile
	folded := []diff.Change{removed("CL_X_EXTENSION_NAME", diff.Constant), removed("CL_FOLDED", diff.Query), removed("clFolded", diff.Function)}
	r := Report{Changes: append(folded, removed("cl_x", diff.Extension), used, replaced, broken)}
	for _, format := range []string{"text", "markdown"} {
		for _, r.Verbose = range []bool{false, true} {
			got := render(t, format, r)
			for i, c := range r.Changes {
				if want := r.Verbose || i >= len(folded); strings.Contains(got, c.Name) != want {
					t.Errorf("%s, verbose %t: %s should be shown: %t\n%s", format, r.Verbose, c.Name, want, got)
				}
			}
			if strings.Contains(got, " with 1 function, 1 query, 2 constants\n") == r.Verbose {
				t.Errorf("%s, verbose %t: wrong counts in\n%s", format, r.Verbose, got)
			}
		}
	}
}

func TestMarkdownShowsBreaksWholeWhileTheyFit(t *testing.T) {
	var r Report
	detail := strings.Repeat("lost field; ", 2*maxClauses) + strings.Repeat("x", 2*maxQuoted)
	for i := range 100 {
		r.Changes = append(r.Changes, diff.Change{Name: fmt.Sprint("cl_", i), Kind: diff.Struct, Change: diff.Changed, PackageImpact: diff.ImpactCompile, Detail: detail})
		for line := range 50 {
			r.Changes[i].Uses = append(r.Changes[i].Uses, diff.Use{File: "a.go", Line: line, Name: "Name"})
		}
	}
	r.Search = &Search{Packages: []string{"./..."}}
	cut := render(t, "markdown", r)
	shown := strings.Count(cut, "\n- **changed**")
	if len(cut) > maxComment || shown == 0 || strings.Count(cut, "lost field") != shown*2*maxClauses ||
		!strings.Contains(cut, fmt.Sprint(100-shown, " more changes are left out")) {
		t.Errorf("%d bytes show %d changes, and end in %s", len(cut), shown, cut[len(cut)-200:])
	}
	r.Verbose = true
	got := render(t, "markdown", r)
	if len(got) < maxComment || strings.Count(got, "lost field") != 100*2*maxClauses || strings.Contains(got, "…") || strings.Contains(got, "<details") {
		t.Errorf("%d bytes are not the whole report", len(got))
	}
}
