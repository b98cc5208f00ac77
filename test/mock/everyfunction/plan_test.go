package everyfunction_test

import (
	"fmt"
	"slices"
	"strings"
)

// plan pairs a prototype with a signature by their parameters' names. From that
// come the body of the C function and the row that tells the caller what to pass.
type plan struct {
	prototype
	signature signature

	goTypes  map[int]string // by C parameter, for those that Go has
	seen     map[int]bool   // C parameters that the body accounts for
	body     []string
	results  []string
	problems []string
}

func (p *plan) emit(format string, args ...any) {
	p.body = append(p.body, fmt.Sprintf(format, args...))
}

func (p *plan) problem(format string, args ...any) {
	p.problems = append(p.problems, p.name+": "+fmt.Sprintf(format, args...))
}

// row returns the function's entry in the caller's table, and fills in the body.
func (p *plan) row() string {
	p.goTypes, p.seen = map[int]string{}, map[int]bool{}
	for _, param := range p.signature.params {
		for _, leaf := range append([]goParam{param}, param.fields...) {
			if i := p.find(leaf); i >= 0 {
				p.goTypes[i] = leaf.typ
			}
		}
	}
	slots := p.slots(p.signature.params)
	p.planResults()
	for i, param := range p.params {
		if !p.seen[i] {
			p.problem("nothing in Go stands for %s", param.declaration)
		}
	}
	value := "cl." + p.signature.name
	if p.signature.generic && strings.Contains(p.name, "Info") && strings.HasPrefix(p.name, "clGet") {
		value += "[uint32]"
	} else if p.signature.generic {
		value += "[[2]uint64]"
	}
	return fmt.Sprintf("{%q, %s, %s, %#v},\n", p.name, value, slots, p.results)
}

// renamed has the C names that Go does not keep.
var renamed = map[string]string{
	"pfn_notify": "notify", "pfn_free_func": "freeFunc", "param_name": "param", "input_value": "input",
	"arg_indx": "index", "arg_index": "index", "in_kernel": "kernel", "in_device": "device",
}

func sameName(cName, goName string) bool {
	return strings.EqualFold(strings.ReplaceAll(cName, "_", ""), goName) || strings.EqualFold(renamed[cName], goName)
}

func (p *plan) find(param goParam) int {
	switch {
	case param.fields != nil:
		return -1
	case param.name == "owner":
		return 0
	default:
		return slices.IndexFunc(p.params, func(c cParam) bool { return sameName(c.name, param.name) })
	}
}

func (p *plan) slots(params []goParam) string {
	var slots []string
	previous := -1
	for _, param := range params {
		switch i := p.find(param); {
		case param.fields != nil:
			slots = append(slots, "{fields: "+p.slots(param.fields)+"}")
		case i > previous:
			previous = i
			slots = append(slots, p.slot(i, param.typ))
		case i < 0 && (param.typ == "Platform" || param.name == "Rank"):
			slots = append(slots, "{}")
		default:
			p.problem("C has no parameter %s at that place", param.name)
		}
	}
	return "[]slot{" + strings.Join(slots, ", ") + "}"
}

// count looks at the given places for a number that Go does not take. Without
// one, 16 bytes are shown.
func (p *plan) count(places ...int) (name string, length int) {
	for _, i := range places {
		if i >= 0 && i < len(p.params) && p.goTypes[i] == "" && !p.params[i].isPointer() {
			p.seen[i] = true
			return p.params[i].name, 2 + i // lists that do not share a count differ in length
		}
	}
	return "16", 0
}

// sizeBeside finds the size of untyped memory, if C is told it.
func (p *plan) sizeBeside(memory int) (name string, length int) {
	return p.count(slices.DeleteFunc([]int{memory - 1, memory + 1}, func(i int) bool {
		return i < 0 || i >= len(p.params) || !strings.HasPrefix(p.params[i].declaration, "size_t")
	})...)
}

// listCount takes the nearest count before a list, or else the one after it.
func (p *plan) listCount(list int) (name string, length int) {
	var places []int
	for i := list - 1; i >= 0; i-- {
		places = append(places, i)
	}
	return p.count(append(places, list+1)...)
}

// slot plans how C shows its parameter i, and returns what the caller must know of it.
func (p *plan) slot(i int, goType string) string {
	param := p.params[i]
	name, count, length, output := param.name, "", 0, false
	// Go's first parameter leads to the platform.
	required := (i == 0 || i == 1 && p.goTypes[0] == "") && goType != "[]Property"
	p.seen[i] = true
	switch {
	case param.callback != nil:
		required = p.planCallback(i)
	case goType == "string":
		p.emit("TEXT(%s);", name)
	case goType == "[]Property":
		p.emit("PROPERTIES(%s);", name)
	case goType == "[]byte":
		count, length = p.sizeBeside(i)
		required = name != "host_ptr"
		p.emit("HOST_MEMORY(%s, %s);", name, count)
	case goType == "T":
		count, _ = p.sizeBeside(i)
		p.emit("POINTEE(%s, %s);", name, count)
	case goType == "Extents":
		length, required = p.planExtents(i)
	case goType == "[]string" || goType == "[][]byte":
		count, length = p.listCount(i)
		size := "strlen(" + name + "[i])"
		if j := slices.IndexFunc(p.params, func(c cParam) bool { return c.name == "lengths" }); j >= 0 {
			size, p.seen[j] = "lengths[i]", true
		}
		p.emit("BLOBS(%s, %s, %s);", name, count, size)
	case strings.HasPrefix(goType, "[]"):
		count, length = p.listCount(i)
		p.emit("LIST(%s, %s);", name, count)
	case strings.HasPrefix(goType, "*") && strings.HasPrefix(param.declaration, "cl_"):
		output = true
		p.emit("RESULT(%s, 1);", name)
	case strings.HasPrefix(goType, "*"):
		p.emit("POINTEE(%s, 1);", name)
	default:
		p.emit("VALUE(%s);", name)
	}
	// The package checks these against the host memory, or makes a slice of that size.
	small := strings.HasSuffix(p.name, "BufferRect") && p.has("ptr") && (name == "region" || strings.HasPrefix(name, "host_")) ||
		p.name == "clEnqueueMapBuffer" && name == "size"
	return fmt.Sprintf("{name: %q, length: %d, wordSized: %t, output: %t, required: %t, small: %t}",
		name, length, param.wordSized, output, required, small)
}

func (p *plan) has(name string) bool {
	return slices.ContainsFunc(p.params, func(c cParam) bool { return c.name == name })
}

func (p *plan) planExtents(i int) (rank int, required bool) {
	switch name := p.params[i].name; name {
	case "input_value":
		size, _ := p.count(i - 1)
		p.emit("LIST(%s, %s);", name, size)
		return 2, false
	case "global_work_offset", "global_work_size", "local_work_size":
		dimensions, _ := p.listCount(i)
		p.emit("POINTEE(%s, %s);", name, dimensions)
		return 2, name == "global_work_size"
	case "array_region", "mip_region":
		p.emit("POINTEE(%s, 2);", name)
		return 2, false
	default:
		p.emit("POINTEE(%s, 3);", name)
		return 3, true
	}
}

// planCallback makes C call back at once, with made-up arguments.
func (p *plan) planCallback(i int) (required bool) {
	param := p.params[i]
	if param.name == "user_func" {
		p.seen[i+1], p.seen[i+2], p.seen[i+5] = true, true, true
		p.emit("if (!fails()) run_native_kernel(user_func, args, cb_args, num_mem_objects, args_mem_loc);")
		return true
	}
	p.seen[i+1] = true // user_data
	p.emit(`if (!%s) show(%[1]q, NULL, 0, user_data != NULL); else if (!fails()) { begin(%[1]q);`, param.name)
	var args []string
	for j, arg := range param.callback[:len(param.callback)-1] {
		switch typ := strings.TrimSuffix(arg.declaration, arg.name); {
		case strings.Contains(typ, "char"):
			p.emit(`const char *a%d = "a message"; hex(a%[1]d, 9);`, j)
		case arg.isPointer():
			element := "void *"
			if strings.HasPrefix(typ, "const") {
				element = "char"
			}
			p.emit("%s a%d[3]; make_up(a%[2]d, sizeof a%[2]d); hex(a%[2]d, sizeof a%[2]d);", element, j)
		case strings.HasPrefix(typ, "size_t") || strings.HasPrefix(typ, "cl_uint"):
			p.emit("%s a%d = 3;", typ, j)
		default:
			p.emit("%s a%d; make_up(&a%[2]d, sizeof a%[2]d); hex(&a%[2]d, sizeof a%[2]d);", typ, j)
		}
		args = append(args, fmt.Sprint("a", j))
	}
	p.emit("end(); %s(%s, user_data); }", param.name, strings.Join(args, ", "))
	return false
}

// planResults pairs Go's results with C's return value and the pointers that are left.
func (p *plan) planResults() {
	goResults, last := p.signature.results, len(p.params)-1
	returnsValue := p.result != "cl_int" && p.result != "void"
	if returnsValue {
		p.results = append(p.results, "result")
	}
	if last >= 2 && !p.seen[last-2] && !p.params[last-2].isPointer() && !p.seen[last-1] && !p.seen[last] {
		p.emit("FETCH(%s, %s, %s);", p.params[last-2].name, p.params[last-1].name, p.params[last].name)
		p.results = append(p.results, p.params[last-1].name)
		p.seen[last-2], p.seen[last-1], p.seen[last] = true, true, true
	}
	for i, param := range p.params {
		if p.seen[i] || !param.isPointer() || param.name == "errcode_ret" || len(p.results) >= len(goResults) {
			continue
		}
		result, count := goResults[len(p.results)], "1"
		if result.name != "" && !sameName(param.name, result.name) {
			p.problem("the result %s is at the place of %s", result.name, param.name)
		}
		if result.typ == "Extents" || strings.HasPrefix(result.typ, "[]") {
			count, _ = p.listCount(i)
		}
		p.emit("RESULT(%s, %s);", param.name, count)
		p.results, p.seen[i] = append(p.results, param.name), true
	}
	if len(p.results) != len(goResults) {
		p.problem("C has the results %v, and Go has %d", p.results, len(goResults))
	}
	switch {
	case p.has("errcode_ret"):
		p.seen[last] = true
		p.emit("*errcode_ret = STATUS; RETURN(%s);", p.result)
	case returnsValue:
		p.emit(`show("status", fails() ? NULL : &(cl_int){0}, 4, 0); RETURN(%s);`, p.result)
	case p.result == "void":
		p.emit(`show("status", &(cl_int){0}, 4, 0);`)
	default:
		p.emit("return STATUS;")
	}
}

// definition returns the C function. The compiler checks it against the header's prototype.
func (p *plan) definition() string {
	declarations := []string{"void"}
	if len(p.params) > 0 {
		declarations = nil
	}
	for _, param := range p.params {
		declarations = append(declarations, param.declaration)
	}
	var head, obey, unarmed string
	if !p.exported {
		head = fmt.Sprintf("static __typeof__(%s) %s;\nstatic ", p.name, p.symbol())
	}
	switch {
	case strings.HasPrefix(p.name, "clGetExtensionFunctionAddress"):
		obey, unarmed = "OBEY(func_name);", "address_of(func_name)"
	case p.exported && p.has("param_value_size_ret"):
		unarmed = "answer_with_a_handle(param_name, param_value, param_value_size_ret)"
	case p.result != "void":
		unarmed = "0"
	}
	return fmt.Sprintf("%s%s %s(%s) {\n\t%s\n\tif (!is_armed(%q)) return %s;\n\t%s\n}\n\n",
		head, p.result, p.symbol(), strings.Join(declarations, ", "), obey, p.name, unarmed, strings.Join(p.body, "\n\t"))
}

func (p *plan) symbol() string {
	if p.exported {
		return p.name
	}
	return "hidden_" + p.name
}
