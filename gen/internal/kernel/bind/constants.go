package bind

import (
	"go/constant"
	"strconv"
	"strings"

	"github.com/clbind/clbind/gen/internal/gocode"
	"github.com/clbind/clbind/gen/internal/kernel"
	"github.com/clbind/clbind/gen/internal/model"
)

// candidate is a constant with the name that it gets if nothing else wants that.
type candidate struct {
	Constant
	cName, kind string
	pos         model.Pos
	owner       string      // the Go name of its enum or its program
	into        *[]Constant // the owner's constants
}

func (c candidate) String() string { return at("the "+c.kind+" "+c.cName, c.pos) }

// bindEnumerators gives each enum its constants. C programs often have both a struct sphere
// and a constant SPHERE, so a constant whose name is contested starts with its enum's name.
func (b *binder) bindEnumerators() {
	var all []candidate
	wanted := map[string]int{}
	for i := range b.Enums {
		enum := &b.Enums[i]
		t := b.types[enum.Name][0].c
		for _, e := range t.Enumerators {
			value := model.Value(strconv.FormatInt(e.Value, 10))
			c := Constant{Name: b.exportedName(e.Name), Type: gocode.Name(enum.Name), Value: value}
			wanted[c.Name]++
			all = append(all, candidate{c, e.Name, "constant", t.Pos, enum.Name, &enum.Constants})
		}
	}
	for i, c := range all {
		if wanted[c.Name] > 1 || len(b.names[c.Name]) > 0 {
			all[i].Name = c.owner + c.Name
		}
	}
	b.declareConstants(all)
}

// bindMacros gives each program its constants. They have no type, so that they serve as any number.
func (b *binder) bindMacros(sources []*kernel.Program) {
	var all []candidate
	for i, source := range sources {
		program := &b.Programs[i]
		for _, m := range source.Macros {
			c := Constant{Name: program.Name + b.CamelCase(withUnderscores(m.Name, "")), Value: literal(m.Value)}
			all = append(all, candidate{c, m.Name, "macro", m.Pos, program.Name, &program.Constants})
		}
	}
	b.declareConstants(all)
}

// declareConstants spells out the name of each candidate that is not alone in wanting its own.
func (b *binder) declareConstants(all []candidate) {
	for _, c := range all {
		b.names.add(c.Name, c.String())
	}
	for _, c := range all {
		if b.names.isContested(c.Name) {
			c.Name = b.names.take(spelledOut(c.owner, c.cName), c.String())
		}
		c.Doc = []string{c.Name + " is the " + c.kind + " " + c.cName + " of [" + c.owner + "]."}
		*c.into = append(*c.into, c.Constant)
	}
}

// literal spells a number so that Go reads the same value, and the same kind.
func literal(value constant.Value) model.Value {
	if value.Kind() != constant.Float {
		return model.Value(value.ExactString())
	}
	number, _ := constant.Float64Val(value)
	spelled := strconv.FormatFloat(number, 'g', -1, 64)
	if !strings.ContainsAny(spelled, ".e") {
		spelled += ".0"
	}
	return model.Value(spelled)
}
