package bind

import (
	"slices"
	"strings"

	"github.com/clbind/clbind/gen/internal/headers/tables"
	"github.com/clbind/clbind/gen/internal/model"
)

const useAsInC = "no row changes that, so call it as you would in C"

// row spells the row of functions.tsv that states a fact about a parameter.
func (s *signature) row(p param, fact tables.Fact) string { return row(s.c.Name, p.Name, string(fact)) }

// nameRow spells the row that gives parameter i a name.
func nameRow(f *model.Function, i int, name string) string {
	return row(f.Name, placeName(i), string(tables.Name)+"="+name)
}

// misfitText says why parameters fit no rule, and which rows would make them fit.
// Of the parameters with one cause, it explains only the first.
func (s *signature) misfitText(misfits []param) string {
	var callbacks, outputs, inputs []param
	for _, p := range misfits {
		switch {
		case p.Type.Func != nil:
			callbacks = append(callbacks, p)
		case s.isWritable(p):
			outputs = append(outputs, p)
		default:
			inputs = append(inputs, p)
		}
	}
	const noRule = "no rule fits its parameter "
	clauses := slices.Concat(
		explainFirst(inputs, func(p param) string {
			return noRule + p.String() + "; to pass the pointer as it is, add " + s.row(p, tables.Input) + " to " + inFunctions
		}),
		explainFirst(outputs, s.mayBeListText),
		explainFirst(callbacks, func(p param) string { return noRule + p.String() + "; " + useAsInC }))
	if i := slices.IndexFunc(s.params, func(p param) bool { return p.Name == placeName(slices.Index(s.params, p)) }); i >= 0 && len(clauses) > 0 {
		clauses = append(clauses, "the rules go by parameter names, which rows such as "+nameRow(s.c, i, "NAME")+" give")
	}
	return strings.Join(clauses, "; ")
}

func explainFirst(params []param, explain func(param) string) (clauses []string) {
	if len(params) == 0 {
		return nil
	}
	var others []string
	for _, p := range params[1:] {
		others = append(others, p.Name)
	}
	if clauses = []string{explain(params[0])}; len(others) > 0 {
		clauses = append(clauses, "the same goes for "+strings.Join(others, ", "))
	}
	return clauses
}

func (s *signature) mayBeListText(p param) string {
	choices := s.row(p, tables.Output) + " if the driver writes one value, "
	if length, ok := s.lengthOf(p.variable); ok {
		choices += s.row(p, tables.Each) + " if it writes one for each of " + s.paramOf(length).Name + ", "
	}
	return "its parameter " + p.String() + " may be a list; add to " + inFunctions + " the row " +
		choices + "or " + s.row(p, tables.Input) + " if it only reads there"
}

// resultRemedy is for a result that fits no rule. An object does, with a status beside it.
func (s *signature) resultRemedy() string {
	last := len(s.params) - 1
	if last < 0 || !s.params[last].Type.Is("cl_int", 1) || s.kind(s.c.Result) != model.Handle {
		return useAsInC
	}
	return "if its last parameter gets the status, add " + nameRow(s.c, last, "errcode_ret") + " to " + inFunctions
}

// nameRemedy is for a size that mentions a parameter which the function lacks.
func (s *signature) nameRemedy(name string) string {
	return "if a parameter stands for that, add " + row(s.c.Name, "PARAMETER", string(tables.Name)+"="+name) + " to " + inFunctions
}

// pointerRemedy is for host memory that cannot be checked. Under another name it is a bare pointer.
func (s *signature) pointerRemedy(a Arg) string {
	if a.Role != HostMemory {
		return useAsInC
	}
	return "to pass it as an unsafe.Pointer that you keep alive, add " + nameRow(s.c, slices.Index(s.params, s.paramOf(a)), "host_pointer") + " to " + inFunctions
}
