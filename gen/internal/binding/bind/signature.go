package bind

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/clbind/clbind/gen/internal/gocode"
	"github.com/clbind/clbind/gen/internal/headers/tables"
	"github.com/clbind/clbind/gen/internal/model"
)

// signature binds one function's parameters, from left to right.
type signature struct {
	*binder
	Function
	c      *model.Function
	facts  tables.Facts
	params []param
	taken  map[string]bool
	notes  []string
	misfit string // why no rule fits, and the remedy

	isOwner bool // an owner has no results, and a pointer in it is passed on as it is
}

// param is a C parameter with its Go name.
type param struct {
	model.Param
	variable string
}

func (b *binder) newSignature(f *model.Function, facts tables.Facts, params []model.Param) *signature {
	s := &signature{binder: b, c: f, facts: facts, taken: map[string]bool{}}
	for i, p := range params {
		byName, _ := facts.Get(p.Name, tables.Name)
		byPlace, _ := facts.Get(placeName(i), tables.Name)
		p.Name = cmp.Or(byPlace, byName, p.Name, placeName(i))
		s.params = append(s.params, param{p, s.unique(b.variableName(p.Name))})
	}
	return s
}

// placeName stands for parameter i in a row, and for a parameter with no name everywhere.
func placeName(i int) string { return "arg" + strconv.Itoa(i) }

// unique reserves a variable's name, with that of the local that a body derives from it.
func (s *signature) unique(name string) string {
	for s.taken[name] || s.taken[name+"C"] {
		name += "_"
	}
	s.taken[name], s.taken[name+"C"] = true, true
	return name
}

func (s *signature) add(args ...Arg) { s.Args = append(s.Args, args...) }

func (s *signature) has(p param, fact tables.Fact) bool { return s.facts.Has(p.Name, fact) }

func (s *signature) find(match func(Arg) bool) (Arg, bool) {
	if i := slices.IndexFunc(s.Args, match); i >= 0 {
		return s.Args[i], true
	}
	return Arg{}, false
}

// variableOf returns the first parameter of a Go type, or "".
func (s *signature) variableOf(t gocode.Type) string {
	arg, _ := s.find(func(a Arg) bool { return a.Type.Equal(t) })
	return arg.Name
}

// bindParams lets the first rule that fits take the parameters at the front, until none are left.
func (s *signature) bindParams() {
	var misfits []param
	for rest := s.params; len(rest) > 0; {
		taken := 0
		for _, rule := range rules {
			if taken = rule(s, rest); taken > 0 {
				break
			}
		}
		if taken == 0 {
			// The rest is still bound, so that one finding names every row that is needed.
			misfits, taken = append(misfits, rest[0]), 1
			s.add(Arg{Role: Pointer, Name: rest[0].variable})
		}
		rest = rest[taken:]
	}
	s.misfit = s.misfitText(append(misfits, s.countEach()...))
}

// byRule binds a function by the rules. The result is of no use if it has a misfit.
func (b *binder) byRule(f *model.Function, facts tables.Facts) *signature {
	s := b.newSignature(f, facts, f.Params)
	if s.bindParams(); s.misfit == "" {
		s.bindReturn()
		s.bindSizeFormulas()
		s.bindKeptMemory()
		s.bindCommand()
	}
	if s.misfit == "" && s.Return != ReturnsStatus && s.HasRole(OutList) {
		s.misfit = "it gives a list and returns no status; " + useAsInC
	}
	if s.facts.Has(tables.WholeFunction, tables.BuildLog) {
		s.bindBuildLog()
	}
	return s
}

func (s *signature) bindBuildLog() {
	log, makesProgram := BuildLog{Devices: s.variableOf(gocode.SliceOf(deviceType))}, s.Result.Type.Equal(programType)
	if !makesProgram {
		log.Program = s.variableOf(programType)
	}
	if log.Devices != "" && (makesProgram || log.Program != "") {
		s.BuildLog, s.notes = &log, append(s.notes, "If the compiler fails or leaves a log, the error is a [*BuildError] with the logs.")
	}
}

func (s *signature) bindReturn() {
	result := s.c.Result
	s.Result = Arg{Role: Returned, Name: "_", IsExtensionHandle: s.isExtensionHandle(result)}
	switch hasErrcode := s.HasRole(Errcode); {
	case result.Is("void", 0) && !hasErrcode:
		s.Return = ReturnsNothing
	case result.Is("cl_int", 0) && !hasErrcode:
		s.Return = ReturnsStatus
	case hasErrcode && (result.Is("void", 1) || s.kind(result) == model.Handle):
		s.Return, s.Result.Type = ReturnsCreated, s.valueType(result)
	case result.Is("void", 1) && s.facts.Has(tables.WholeFunction, tables.Address):
		s.Return, s.Result.Type = ReturnsAddress, gocode.Uintptr
	case result.Is("void", 1):
		s.Return, s.Result.Type = ReturnsMemory, gocode.UnsafePointer
	default:
		s.misfit = "no rule fits its result " + result.String() + "; " + s.resultRemedy()
	}
}

func (s *signature) bindSizeFormulas() {
	for _, p := range s.params {
		if spelled, ok := s.facts.Get(p.Name, tables.Need); ok {
			if i := slices.IndexFunc(s.Args, func(a Arg) bool { return a.Name == p.variable && a.Type.Equal(gocode.Bytes) }); i >= 0 {
				s.Args[i].SizeFormula = s.sizeFormula(spelled)
			}
		}
	}
	if spelled, ok := s.facts.Get(tables.WholeFunction, tables.Maps); ok && s.Result.Type.Equal(gocode.UnsafePointer) {
		s.Result.Type, s.Result.SizeFormula = gocode.Bytes, s.sizeFormula(spelled)
		s.notes = append(s.notes, "The bytes are the driver's, and valid until they are unmapped. [View] gives them another type.")
	}
}

// sizeFormula reads a call such as f(size,image_desc.image_width).
func (s *signature) sizeFormula(spelled string) *SizeFormula {
	function, list, _ := strings.Cut(strings.TrimSuffix(spelled, ")"), "(")
	formula := &SizeFormula{Function: function}
	for cName := range strings.SplitSeq(list, ",") {
		cName, field, _ := strings.Cut(cName, ".")
		arg, ok := s.find(func(a Arg) bool { return a.Name == s.variableName(cName) })
		if !ok || !s.runtime.Declares[function] {
			s.misfit = "it lacks " + cName + " for the size " + spelled + "; " + s.nameRemedy(cName)
		}
		formula.Args = append(formula.Args, FormulaArg{Name: arg.Name, Field: s.CamelCase(field), IsResult: arg.Role.IsResult()})
	}
	return formula
}

// bindKeptMemory finds Go memory that the driver may use after the call returns.
func (s *signature) bindKeptMemory() {
	for i, a := range s.Args {
		if a.Role == HostMemory || a.Kept {
			s.Args[i].Flags, s.Args[i].Context = s.variableOf(memFlagsType), s.variableOf(contextType)
			s.Args[i].Properties = s.variableOf(propertiesType)
			if s.Args[i].Flags == "" || s.Args[i].Context == "" || !s.Result.Type.Equal(memType) {
				s.misfit = "it takes host memory, but has no context or flags, or makes no cl_mem; " + s.pointerRemedy(a)
			}
			if a.Role == HostMemory && a.SizeFormula == nil {
				s.misfit = "nothing says how much of " + a.Name + " it needs; " + s.pointerRemedy(a)
			}
			s.notes = append(s.notes, "Where the object goes on using "+a.Name+", that stays pinned until the object is destroyed.")
		}
	}
}

// bindCommand finds a command that may block, or that uses Go memory or a Go function after its call returns.
func (s *signature) bindCommand() {
	blocking, canBlock := s.find(func(a Arg) bool { return a.Role == Bool && strings.HasPrefix(a.Name, "blocking") })
	_, lends := s.find(func(a Arg) bool { return a.Lent || a.Role == NativeKernel })
	event := slices.IndexFunc(s.Args, func(a Arg) bool { return a.Role == Optional && a.Elem.Equal(eventType) })
	if event < 0 || !canBlock && !lends {
		return
	}
	s.Args[event].Command = &Command{Queue: s.variableOf(queueType), Blocking: blocking.Name}
	if canBlock && (s.HasRole(Bytes) || slices.ContainsFunc(s.params, func(p param) bool { return p.Type.Is("void", 1) && p.Type.Const })) {
		s.notes = append(s.notes, "Unless it blocks, Go memory stays pinned until the command completes, and must be left alone until then.")
	}
}

// bindPlain passes every parameter as it is in C.
func (s *signature) bindPlain() {
	for _, p := range s.params {
		arg := Arg{Role: Number, Name: p.variable, Type: s.memoryType(p.Type), IsExtensionHandle: s.isExtensionHandle(p.Type)}
		arg.Width, _ = s.width(p.Type)
		if arg.IsExtensionHandle {
			arg.Type = s.valueType(p.Type)
		} else if arg.Type.IsPointer() {
			arg.Role = Pointer
		}
		s.add(arg)
	}
	switch result := s.c.Result; {
	case result.Is("void", 0):
		s.Return = ReturnsNothing
	case result.Is("cl_int", 0):
		s.Return = ReturnsStatus
	default:
		s.Return, s.Result = ReturnsPlain, Arg{Role: Returned, Name: "_", Type: s.valueType(result), IsExtensionHandle: s.isExtensionHandle(result)}
	}
	s.notes = []string{"It has its plain C shape, as no rule fits it, and is unstable."}
}
