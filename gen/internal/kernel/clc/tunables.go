package clc

import (
	"go/constant"
	"maps"
	"slices"
	"strconv"

	"github.com/clbind/clbind/gen/internal/c/cpp"
	"github.com/clbind/clbind/gen/internal/c/lex"
	"github.com/clbind/clbind/gen/internal/kernel"
	"github.com/clbind/clbind/gen/internal/model"
)

// preferFlag gives the source's own definition of a tunable the number of its -D, as the default build will.
func (u *unit) preferFlag(m *cpp.Macro) {
	if !matches(u.params, m.Name) {
		return
	}
	for _, flag := range u.macros {
		if flag.Site.File != &u.flags.File { // the flags come first
			return
		}
		if flag.Name == m.Name && isPlainNumber(flag.Body) {
			m.Body = flag.Body
		}
	}
}

func isPlainNumber(tokens []lex.Token) bool {
	isOther := func(t lex.Token) bool { return t.Kind != lex.Number && t.Kind != lex.Punct }
	return len(tokens) > 0 && !slices.ContainsFunc(tokens, isOther)
}

// chooseTunables picks the numbers that the patterns match. A wildcard passes over those that are computed
// from another match, so that they keep following it, and over those that have several values.
func (u *unit) chooseTunables(numbers []*boundMacro) (tunables []kernel.Tunable, err error) {
	matching, hasSeveral := map[string]bool{}, u.macrosWithSeveralValues()
	for _, m := range numbers {
		matching[m.Name] = m.definition != nil && matches(u.params, m.Name)
	}
	for _, m := range numbers {
		isComputed := slices.ContainsFunc(m.uses, func(name string) bool { return matching[name] })
		switch {
		case !matching[m.Name] || (isComputed || hasSeveral[m.Name]) && !slices.Contains(u.params, m.Name):
			continue
		case hasSeveral[m.Name]:
			return nil, m.Pos.Errorf("the parameter %s has several values; give each a name of its own, "+
				"or give the default with -D", m.Name)
		}
		tunable := kernel.Tunable{Macro: m.Macro}
		if tunable.Type, err = u.typeOfNumber(m); err != nil {
			return nil, err
		}
		// The fewest digits of a float may give its neighbour, if they are first rounded to a float64.
		if short, _ := constant.Float64Val(m.Value); m.single {
			if exact, _ := strconv.ParseFloat(string(m.value), 64); float32(short) != float32(exact) {
				tunable.Value = constant.MakeFloat64(exact)
			}
		}
		tunables, u.tunables[m.Name] = append(tunables, tunable), m
	}
	return tunables, nil
}

// typeOfNumber returns the type that a macro has in arithmetic.
func (u *unit) typeOfNumber(m *boundMacro) (string, error) {
	switch _, fits := constant.Int64Val(constant.ToInt(m.Value)); {
	case m.single:
		return "float", nil
	case m.Value.Kind() == constant.Float:
		return "double", nil
	case !fits:
		return "", m.Pos.Errorf("the parameter %s is too large for an int of Go; give a smaller default", m.Name)
	}
	value := "(" + m.text + ")"
	probe := &expression{declaration: m.declaration, text: "2 * (sizeof(" + value + " + 0) > 4) + (" + value + " * 0 - 1 > 0)"}
	if err := u.evaluate([]*expression{probe}); err != nil {
		return "", err
	}
	name, ok := map[model.Value]string{"0x0": "int", "0x1": "uint", "0x2": "long", "0x3": "ulong"}[probe.value]
	if !ok {
		return "", m.Pos.Errorf("the parameter %s has no type that clbind knows; define it as a plain number", m.Name)
	}
	return name, nil
}

// reserveTunables fails a build whose options or prelude define a tunable, since the host would not know its value.
func (e *embedder) reserveTunables() {
	for _, name := range slices.Sorted(maps.Keys(e.tunables)) {
		at := e.tunables[name].site
		e.insert("#ifdef " + name)
		e.out.WriteString(lineDirective(at.Line, at.File.Name))
		e.insert("#error " + strconv.Quote("clbind: "+name+" is a parameter; give its value to Build...With instead"))
		e.insert("#endif")
	}
}

// defineTunable replaces a #define of a tunable. It stays in its place, so the conditions around it keep their meaning.
func (e *embedder) defineTunable(f *file, here place, d directive) error {
	name := d.operand()
	if e.namesInclude[here] {
		return e.tunables[name].Pos.Errorf("%s cannot be a parameter, because it names an included file; use --variant", name)
	}
	e.sync(f, d.line)
	e.insert("#define " + name + " " + tunablePrefix + name)
	return nil
}

// isTuned reports whether a word is a tunable, or a macro whose value may depend on one.
func (s *survey) isTuned(word string) bool {
	return s.tunables[word] != nil || s.macroFacts[word].isTuned
}

func (s *survey) isTunedToken(t lex.Token) bool { return s.isTuned(t.Text) }

// asksTunable reports whether a condition may hold for one value of a tunable and not for another.
func (s *survey) asksTunable(d directive) bool {
	for i, t := range d.args {
		if s.isTuned(t.Text) && (s.tunables[t.Text] == nil || !d.onlyAsksIfDefined(i)) {
			return true
		}
	}
	return false
}

func (s *survey) noteTunedLines(f *file, section section, tokens []lex.Token) {
	note := func(first, end int) { s.tunedLines[&f.File] = append(s.tunedLines[&f.File], lineRange{first, end}) }
	if s.branch.isTuned {
		note(section.first, section.start)
	} else if len(s.tunables) > 0 {
		for _, t := range tokens {
			if s.isTuned(t.Text) {
				note(int(t.Line), int(t.Line)+1)
			}
		}
	}
}
