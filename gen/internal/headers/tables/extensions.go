package tables

import (
	"bytes"
	"cmp"
	"encoding/csv"
	"encoding/xml"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"

	"github.com/clbind/clbind/gen/internal/model"
)

// Extensions is what the specification says of extensions and the headers do not.
type Extensions map[model.Origin]Extension

// Extension is a row of spec/extensions.tsv.
type Extension struct {
	Depends     model.Requirement
	PromotedTo  model.Origin // the version that took it into the core
	ObsoletedBy model.Origin
}

const extensionsFile = "extensions.tsv"

const extensionsHead = `# What extensions depend on, which version took them into the core, and what made them obsolete.
# In the second column, + means "and" and a comma means "or".
#
# "clbind extensions --docs DIR" prints this file from cl.xml in KhronosGroup/OpenCL-Docs. Do not edit it.
extension	depends	promoted to	obsoleted by
`

// otherNames maps the name that the headers give an extension to the one that drivers and the specification use.
var otherNames = map[model.Origin]model.Origin{"cl_arm_get_core_id": "cl_arm_core_id"}

// DriversName returns the name under which a driver lists an extension of the headers.
func DriversName(extension model.Origin) model.Origin {
	return cmp.Or(otherNames[extension], extension)
}

// Of returns the row of an extension, which is empty if there is none.
func (e Extensions) Of(extension model.Origin) Extension { return e[DriversName(extension)] }

// Requirement returns an origin together with all that it depends on.
func (e Extensions) Requirement(origin model.Origin) model.Requirement {
	return e.requirement(origin, nil)
}

func (e Extensions) requirement(origin model.Origin, dependents []model.Origin) model.Requirement {
	if slices.Contains(dependents, origin) {
		return nil
	}
	var ways model.Requirement
	for _, way := range e.Of(origin).Depends {
		all := model.Requirement{{}}
		for _, dependency := range way {
			all = all.And(e.requirement(dependency, append(dependents, origin)))
		}
		ways = append(ways, all...)
	}
	return model.Requirement{{origin}}.And(ways)
}

func (e Extensions) add(name, depends, promotedTo, obsoletedBy string) (err error) {
	row := Extension{PromotedTo: model.Origin(promotedTo), ObsoletedBy: model.Origin(obsoletedBy)}
	isOrigin := func(s string) bool { return s == "" || model.Origin(s).IsVersion() || model.IsIdentifier(s) }
	if row.Depends, err = model.ParseRequirement(depends); err != nil {
		return fmt.Errorf("extension %q: %w", name, err)
	}
	if !model.IsIdentifier(name) || !isOrigin(promotedTo) || !isOrigin(obsoletedBy) {
		return fmt.Errorf("extension %q: it or its successor has no valid name", name)
	}
	if depends+promotedTo+obsoletedBy != "" {
		e[model.Origin(name)] = row
	}
	return nil
}

// parseExtensions reads what Format writes.
func parseExtensions(data []byte) (Extensions, error) {
	reader := csv.NewReader(bytes.NewReader(data))
	reader.Comma, reader.Comment, reader.FieldsPerRecord = '\t', '#', 4
	rows, err := reader.ReadAll()
	extensions := Extensions{}
	for _, row := range rows[min(1, len(rows)):] {
		for i := range row {
			if row[i] == emptyCell {
				row[i] = ""
			}
		}
		err = cmp.Or(err, extensions.add(row[0], row[1], row[2], row[3]))
	}
	if err != nil {
		return nil, fmt.Errorf("spec/%s: %w", extensionsFile, err)
	}
	return extensions, nil
}

// emptyCell keeps the lines from ending in tabs, which editors remove.
const emptyCell = "-"

// Format writes the table as spec/extensions.tsv has it.
func (e Extensions) Format() []byte {
	table := []byte(extensionsHead)
	for _, name := range slices.Sorted(maps.Keys(e)) {
		row := e[name]
		table = fmt.Appendf(table, "%s\t%s\t%s\t%s\n", string(name), cmp.Or(row.Depends.Format(), emptyCell),
			cmp.Or(string(row.PromotedTo), emptyCell), cmp.Or(string(row.ObsoletedBy), emptyCell))
	}
	return table
}

var versionMacro = regexp.MustCompile(`\bCL_VERSION_(\d)_(\d)\b`)

// ExtensionsOfRegistry reads the table from the specification's cl.xml.
func ExtensionsOfRegistry(data []byte) (Extensions, error) {
	var registry struct {
		Extensions []struct {
			Name         string `xml:"name,attr"`
			Depends      string `xml:"depends,attr"`
			PromotedTo   string `xml:"promotedto,attr"`
			ObsoletedBy  string `xml:"obsoletedby,attr"`
			DeprecatedBy string `xml:"deprecatedby,attr"`
		} `xml:"extensions>extension"`
	}
	if err := xml.Unmarshal(data, &registry); err != nil {
		return nil, fmt.Errorf("this is not the specification's registry: %w", err)
	}
	if len(registry.Extensions) == 0 {
		return nil, errors.New("this is not the specification's registry: it lists no extension")
	}
	short := func(s string) string { return versionMacro.ReplaceAllString(s, "$1.$2") }
	extensions := Extensions{}
	for _, x := range registry.Extensions {
		successor := cmp.Or(x.ObsoletedBy, x.DeprecatedBy)
		if err := extensions.add(x.Name, short(x.Depends), short(x.PromotedTo), short(successor)); err != nil {
			return nil, err
		}
	}
	return extensions, nil
}
