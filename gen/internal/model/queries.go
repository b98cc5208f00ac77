package model

// QueryParam returns the index of an info function's param_name, or -1 for any
// other function. An info function returns a status and ends in the three
// parameters of a reply: its room, its buffer and its size.
func (f Function) QueryParam() int {
	reply := len(f.Params) - 3
	if reply < 1 || !f.Result.Is("cl_int", 0) || !f.Params[reply].Type.Is("size_t", 0) ||
		!f.Params[reply+1].Type.Is("void", 1) || !f.Params[reply+2].Type.Is("size_t", 1) {
		return -1
	}
	for i, p := range f.Params[:reply] {
		if p.Name == "param_name" && p.Type.IsNamed() {
			return i
		}
	}
	return -1
}

// FitsQuery reports whether the constant's value could name a query.
func (c Constant) FitsQuery() bool { return c.Value32 == "" && fits(c.Value, 4, false) }

// MainQueries picks, for each name, the query that its constant is typed for.
// A name can serve two functions: the core one wins, and then the first by name.
func MainQueries(queries []Query, functions map[string]*Function) map[string]Query {
	rank := func(q Query) string {
		if functions[q.Function].Origin.IsVersion() {
			return " " + q.Function
		}
		return q.Function
	}
	main := make(map[string]Query, len(queries))
	for _, q := range queries {
		if other, ok := main[q.Name]; !ok || rank(q) < rank(other) {
			main[q.Name] = q
		}
	}
	return main
}
