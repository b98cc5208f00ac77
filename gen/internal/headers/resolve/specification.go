package resolve

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/clbind/clbind/gen/internal/headers/asciidoc"
	"github.com/clbind/clbind/gen/internal/headers/tables"
	"github.com/clbind/clbind/gen/internal/model"
)

// Specification has the rows of Khronos's query tables, by the name of each query.
type Specification map[string][]asciidoc.Row

// NewSpecification indexes rows. Vendors' texts reuse core names, so where the
// folder api has a row for a name, the others do not count.
func NewSpecification(rows []asciidoc.Row) Specification {
	core, all := Specification{}, Specification{}
	for _, row := range rows {
		for _, name := range row.Names {
			if filepath.Base(filepath.Dir(row.Pos.File)) == "api" {
				core[name] = append(core[name], row)
			}
			if all[name] = append(all[name], row); core[name] != nil {
				all[name] = core[name]
			}
		}
	}
	return all
}

// Fill types the queries that have no type, and reports those whose rows it cannot use.
func (s Search) Fill(api *model.API, specification Specification) (*model.API, []Inferred, []model.Finding, error) {
	r := newResolver(api, s.Corrections)
	var inferred []Inferred
	for _, i := range s.untyped(api) {
		if found, ok := r.specified(api.Queries[i], specification[api.Queries[i].Name]); ok {
			r.api.Queries[i], inferred = found.Query, append(inferred, found)
		}
	}
	isQuery, detector, old := queryNames(api), newDetector(api, r.types), model.Index(s.Previous.Constants)
	for _, name := range s.undecided(api) {
		// A table's title is weak evidence, so it counts only where the headers name no family, and the subject fits.
		rows := specification[name]
		if isQuery[name] || len(rows) == 0 || !slices.ContainsFunc(detector.bySubject[subject(name)], func(q knownQuery) bool { return q.function == rows[0].Function }) {
			continue
		}
		switch found, ok := r.specified(model.Query{Function: rows[0].Function, Name: name}, rows); {
		case ok && old[name] != nil:
			r.notice(name, found.Pos, "the specification gives the row \"%s %s %s\". It is not used, as programs may rely on the plain constant; add it to a --types file if yours do not",
				found.Function, name, strings.TrimSpace(found.Type.String()+" "+found.Input.String()))
		case ok:
			r.api.Queries, inferred = append(r.api.Queries, found.Query), append(inferred, found)
		}
	}
	r.typeQueryConstants()
	api, err := r.finish()
	return api, inferred, r.findings, err
}

// Survey is what the specification says of a model's queries, compared with the built-in rows.
type Survey struct {
	Queries []Inferred
	// Of the built-in rows that fit the model, these count the ones that
	// the specification confirms, contradicts, and gives no usable type.
	Agreeing, Differing, Unlisted int
	Findings                      []model.Finding
}

// Survey reads the type of every query, whether it has one or not.
func (s Specification) Survey(api *model.API, corrections *tables.Corrections) Survey {
	r := newResolver(api, corrections)
	rows := map[[2]string]tables.QueryRow{}
	for _, row := range corrections.Queries {
		rows[[2]string{row.Function, row.Name}] = row
	}
	var survey Survey
	main := model.MainQueries(r.api.Queries, r.functions)
	for _, q := range r.api.Queries {
		var listed []asciidoc.Row
		if strings.HasPrefix(q.Function, main[q.Name].Function) { // a vendor's function may reuse the name, with another type
			listed = s[q.Name]
		}
		found, ok := r.specified(q, listed)
		if ok {
			survey.Queries = append(survey.Queries, found)
		}
		switch row, hasRow := rows[[2]string{q.Function, q.Name}]; {
		case !hasRow:
		case !ok:
			survey.Unlisted++
		case sameTypes(q, found.Query):
			survey.Agreeing++
		default:
			survey.Differing++
			r.notice(q.Name, found.Pos, "%s is %s here, but clbind's own row, which wins, has %s",
				q.Name, withInput(found.Type.String(), found.Input.String()), withInput(row.Type, row.Input))
		}
	}
	isQuery := queryNames(r.api)
	for name, rows := range s {
		if r.constants[name] == nil {
			r.notice(name, rows[0].Pos, "%s is left out: the headers lack that name", name)
		} else if !isQuery[name] {
			r.notice(name, rows[0].Pos, "%s is left out: the headers do not show it to be a query of any function", name)
		}
	}
	survey.Findings = r.findings
	slices.SortStableFunc(survey.Findings, func(a, b model.Finding) int { return strings.Compare(a.Name, b.Name) })
	return survey
}

func withInput(reply, input string) string {
	if input == "" {
		return reply
	}
	return reply + " with the input " + input
}

func (r *resolver) notice(name string, pos model.Pos, format string, args ...any) {
	r.findings = append(r.findings, model.Finding{Kind: model.Notice, Name: name, Pos: pos, Message: fmt.Sprintf(format, args...)})
}

// specified types a query by its rows, if they all can be used and agree.
func (r *resolver) specified(q model.Query, rows []asciidoc.Row) (found Inferred, ok bool) {
	for _, row := range rows {
		typed, err := r.readRow(q, row)
		if err == nil && ok && !sameTypes(typed, found.Query) {
			err = fmt.Errorf("%s has %s instead", found.Pos, withInput(found.Type.String(), found.Input.String()))
		}
		if err != nil {
			r.notice(q.Name, row.Pos, "the specification's type for %s, %.80q, is not used: %v", q.Name, row.Type, err)
			return Inferred{}, false
		}
		if !ok {
			found, ok = Inferred{Query: typed, Pos: row.Pos}, true
		}
	}
	return found, ok
}

func (r *resolver) readRow(q model.Query, row asciidoc.Row) (model.Query, error) {
	f := r.functions[q.Function]
	const replyParams = 3
	takesInput := f.QueryParam()+1 < len(f.Params)-replyParams
	if row.Input != "" && (!takesInput || !tables.IsInput(row.Input)) {
		return q, fmt.Errorf("%s cannot be given the input %.80q", f.Name, row.Input)
	}
	if row.Type == tables.RawType {
		return q, errors.New("it is not a C type")
	}
	spelled := row.Type
	if slices.Contains(row.Names, withoutSuffix(q.Name)) { // the row has the type of the core name
		end := strings.IndexAny(spelled+"[", "*[")
		if twin := spelled[:end] + suffix(q.Name); r.types[twin] != nil {
			spelled = twin + spelled[end:]
		}
		if head, length, _ := strings.Cut(strings.TrimSuffix(spelled, "]"), "["); r.constants[length+strings.ToUpper(suffix(q.Name))] != nil {
			spelled = head + "[" + length + strings.ToUpper(suffix(q.Name)) + "]"
		}
	}
	return r.query(tables.QueryRow{Function: q.Function, Name: q.Name, Type: spelled, Input: row.Input})
}
