package gen

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/clbind/clbind/gen/internal/binding/subset"
	"github.com/clbind/clbind/gen/internal/changes/uses"
	kernelemit "github.com/clbind/clbind/gen/internal/kernel/emit"
	"github.com/clbind/clbind/gen/internal/model"
	"github.com/clbind/clbind/gen/internal/needs"
)

// generatedCopy is a generated package, with what each of its names needs.
type generatedCopy struct {
	folder string
	api    *model.API
	names  needs.Names
}

// copies are a module's own, and then the default package, which stands for all others.
type copies []generatedCopy

func readCopies(own []Options) (all copies, _ error) {
	for _, options := range append(slices.Clip(own), Options{}) {
		c, err := readCopy(options)
		if err != nil {
			return nil, err
		}
		all = append(all, c)
	}
	return all, nil
}

// readCopy binds what Generate would. It reads the headers only if no manifest has their model.
func readCopy(options Options) (c generatedCopy, err error) {
	var r run
	if options, err = options.withDefaults(); err != nil {
		return c, err
	}
	if r.pipeline, err = newPipeline(options); err != nil {
		return c, err
	}
	if r.stored, err = loadManifest(r.Manifest); err != nil {
		return c, err
	}
	current := r.stored.version()
	if r.stored.isEmbedded {
		headers, err := r.findHeaders()
		if err != nil {
			return c, err
		}
		if current, err = r.nextVersion(headers, r.stored.pin); err != nil {
			return c, err
		}
	}
	api, _, err := r.user.Apply(current.api, r.builtIn.corrections, r.bindingRows(r.user), r.builtIn.Runtime.Declares)
	if err != nil {
		return c, err
	}
	pkg, err := r.packageOf(api, r.user, subset.Select)
	if err != nil {
		return c, err
	}
	return generatedCopy{r.Out, api, needs.NamesOf(api, pkg.binding, r.builtIn.Docs.Extensions)}, nil
}

func (all copies) demanding() (names []string) {
	for _, c := range all {
		names = append(names, c.names.Demanding()...)
	}
	return names
}

// declaring returns the copy that a name comes from. The folder is empty if the search could not tell it.
func (all copies) declaring(name, folder string) (_ generatedCopy, isKnown bool) {
	for _, c := range all[:len(all)-1] {
		if _, has := c.names[name]; folder == "" && has || isSameFolder(c.folder, folder) {
			return c, true
		}
	}
	return all[len(all)-1], folder == "" || strings.HasSuffix(filepath.ToSlash(folder), "/generated/cl")
}

func isSameFolder(a, b string) bool {
	first, _ := os.Stat(a)
	second, _ := os.Stat(b)
	return os.SameFile(first, second)
}

// usesIn gives each line that a search found its need. The lines of generated launchers are not the user's.
func (all copies) usesIn(found uses.Result) (list []needs.Use, findings []Finding) {
	files, warned := map[string]needs.GoFile{}, map[string]bool{}
	fileOf := func(place uses.Place) needs.GoFile {
		if _, ok := files[place.File]; !ok {
			files[place.File] = needs.ReadGoFile(place.File, kernelemit.Marker)
		}
		return files[place.File]
	}
	add := func(place uses.Place, need needs.Need) {
		if file := fileOf(place); !need.IsBasic() && !file.IsGenerated {
			pos := model.Pos{File: place.File, Line: place.Line}
			list = append(list, needs.Use{Need: need, Name: place.Name, Pos: pos, Optional: file.IsOptional(place.Line)})
		}
	}
	for _, place := range found.Uses {
		folder := found.Bindings[place]
		c, isKnown := all.declaring(place.Name, folder)
		if !isKnown && !warned[folder] {
			warned[folder] = true
			message := "no //go:generate line writes " + folder + ", so only the names in clbind's own headers count"
			findings = append(findings, Finding{File: place.File, Line: place.Line, Message: message})
		}
		add(place, c.names[place.Name])
	}
	// An interface's method counts where it is declared, unless a method that every device has is spelled alike.
	for _, place := range found.Doubts {
		if c, _ := all.declaring(place.Name, ""); !c.names.HasBasicNamesake(place.Name) {
			add(place, c.names[place.Name])
		}
	}
	return list, findings
}
