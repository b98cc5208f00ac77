package resolve

import (
	"fmt"
	"go/token"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/clbind/clbind/gen/internal/headers/tables"
	"github.com/clbind/clbind/gen/internal/model"
	"github.com/clbind/clbind/internal/text"
)

// checkFactRows holds a user's facts against the functions that they are about.
func (r *resolver) checkFactRows(rows []tables.FactRow, binding *tables.Binding, runtime map[string]bool) error {
	params := map[string]map[string]model.CType{} // by function
	for _, row := range rows {
		if row.BuiltIn {
			continue
		}
		var matched []string
		isUsed := false
		for i := range r.api.Functions {
			f := &r.api.Functions[i]
			if !row.Function.Matches(f.Name) {
				continue
			}
			if matched = append(matched, f.Name); params[f.Name] == nil {
				params[f.Name] = paramsByName(f, binding.Facts(f.Name))
			}
			if r.canHold(row, f, params[f.Name]) {
				isUsed = true
				if err := checkSize(row, f.Name, params[f.Name], runtime); err != nil {
					return row.Pos.Errorf("%w", err)
				}
			}
		}
		hasParam := func(function string) bool { return !params[function][row.Param].IsZero() }
		switch name := string(row.Function); {
		case isUsed:
		case len(matched) == 0:
			r.reportUnused(name, row.Source, r.whyNoMatch(row.Function, "function", maps.Keys(r.functions)))
		case row.Param == tables.WholeFunction:
			r.reportUnused(name, row.Source, fmt.Sprintf("%s is a fact about an info function, and this is not one", row.Fact))
		case slices.ContainsFunc(matched, hasParam):
			r.reportUnused(name, row.Source, fmt.Sprintf("%s is a fact about a pointer, and %s is not one", row.Fact, row.Param))
		default:
			r.reportUnused(name, row.Source, "it has no parameter "+row.Param+r.hints.Suggest(row.Param, maps.Keys(params[matched[0]])))
		}
	}
	return nil
}

// canHold reports whether a function has what a fact is about.
func (r *resolver) canHold(row tables.FactRow, f *model.Function, params map[string]model.CType) bool {
	if row.Param == tables.WholeFunction {
		return row.Fact != tables.Owner && row.Fact != tables.Prefix || f.QueryParam() >= 0
	}
	t, ok := params[row.Param]
	return ok && (row.Fact == tables.Name || !r.types.Resolve(t).IsNamed())
}

// paramsByName has each parameter under the header's name, under arg0, arg1 and so on, and under the name that a row gives it.
func paramsByName(f *model.Function, facts tables.Facts) map[string]model.CType {
	params := map[string]model.CType{}
	for i, p := range f.Params {
		names := []string{p.Name, "arg" + strconv.Itoa(i)}
		if f.BoundAs != nil {
			names = append(names, f.BoundAs.Params[i].Name)
		}
		for _, name := range names {
			renamed, _ := facts.Get(name, tables.Name)
			params[name], params[renamed] = p.Type, p.Type
		}
	}
	delete(params, "")
	return params
}

// checkSize checks the call that says how much memory a function needs or maps.
func checkSize(row tables.FactRow, function string, params map[string]model.CType, runtime map[string]bool) error {
	if row.Fact != tables.Need && row.Fact != tables.Maps {
		return nil
	}
	formula, list, _ := strings.Cut(strings.TrimSuffix(row.Argument, ")"), "(")
	if !runtime[formula] {
		return fmt.Errorf("there is no size formula %s%s", formula, text.Suggest(formula, slices.Collect(maps.Keys(runtime))))
	}
	for argument := range strings.SplitSeq(list, ",") {
		name, _, _ := strings.Cut(argument, ".")
		if _, ok := params[name]; !ok {
			return fmt.Errorf("%s has no parameter %s%s", function, name, text.Suggest(name, slices.Collect(maps.Keys(params))))
		}
	}
	return nil
}

// checkNameRows holds a user's spellings against the names that the model has.
func (r *resolver) checkNameRows(rows []tables.NameRow, runtime map[string]bool) error {
	if len(rows) == 0 {
		return nil
	}
	known := r.spelledParts()
	for _, row := range rows {
		switch isWhole := row.Kind == tables.WholeName; {
		case row.BuiltIn:
		case !known[row.Kind][row.C] && isWhole:
			r.reportUnused(row.C, row.Source, r.whyNoMatch(tables.Pattern(row.C), "", maps.Keys(known[row.Kind])))
		case !known[row.Kind][row.C]:
			r.reportUnused(row.C, row.Source, "no name of a type, a field, a parameter or a query has that word where the row applies")
		case isWhole && runtime[row.Go]:
			return row.Pos.Errorf("the package's runtime declares %s already; choose another name for %s", row.Go, row.C)
		case isWhole && !token.IsExported(row.Go) && !r.hasLayoutOf(row.C, row.Go):
			return row.Pos.Errorf("%s is not a typedef with the size and the sign of %s; give it an exported name", row.C, row.Go)
		}
	}
	return nil
}

// hasLayoutOf reports whether a typedef has the size and the sign of a Go type such as uint32.
func (r *resolver) hasLayoutOf(typedef, goInteger string) bool {
	p, ok := r.types.Primitive(model.CType{Base: typedef})
	return ok && p == model.Primitives[goInteger+"_t"]
}

// spelledParts returns what each kind of row in names.tsv could apply to.
func (r *resolver) spelledParts() map[tables.NameKind]map[string]bool {
	parts := map[tables.NameKind]map[string]bool{tables.Word: {}, tables.Vendor: {}, tables.WholeName: {}}
	addWords := func(name string) {
		words := strings.Split(strings.ToLower(name), "_")
		for _, word := range words {
			parts[tables.Word][word] = true
		}
		parts[tables.Vendor][words[len(words)-1]] = true
	}
	for name := range r.constants {
		parts[tables.WholeName][name] = true
	}
	for _, q := range r.api.Queries {
		addWords(q.Name)
	}
	for name, t := range r.types {
		parts[tables.WholeName][name] = true
		addWords(name)
		for _, field := range t.Fields {
			outer, _ := model.Outer(name)
			parts[tables.WholeName][outer+"."+field.Name] = true
			addWords(field.Name)
		}
	}
	for name, f := range r.functions {
		parts[tables.WholeName][name] = true
		for _, p := range f.Params {
			addWords(p.Name)
		}
	}
	return parts
}
