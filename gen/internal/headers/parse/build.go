package parse

import (
	"maps"
	"slices"

	"github.com/clbind/clbind/gen/internal/c/csyntax"
	"github.com/clbind/clbind/gen/internal/headers/outline"
	"github.com/clbind/clbind/gen/internal/model"
)

// builder turns one outline into a result, for one target.
type builder struct {
	*result
	outline *outline.Outline
	target  model.Target
	unit    *unit
	values  map[string]model.Value // by expression; empty for one that has no value
	singles map[string]bool        // the expressions whose type is float
	at      model.Pos              // the declaration that cc was last asked about
}

func build(o *outline.Outline, target model.Target) (_ *result, err error) {
	b := &builder{
		result:  &result{skipped: map[string]bool{}, texts: map[string]string{}},
		outline: o, target: target, values: map[string]model.Value{}, singles: map[string]bool{},
	}
	if err := b.translate(); err != nil {
		return nil, err
	}
	defer func() { // cc works some answers out only when asked, and may panic then
		if recover() != nil {
			err = b.at.Errorf("the parser cannot check this declaration; correct it")
		}
	}()
	w, err := b.walk()
	if err != nil {
		return nil, err
	}
	b.dropSkipped()
	// Layouts and families may only be asked of valid types.
	if err := b.api.Validate(); err != nil {
		return nil, err
	}
	b.checkLayouts(w.compiled)
	for i, t := range b.api.Types { // only now, since cc has laid the types out without this attribute
		b.api.Types[i].Aligned = w.aligned[t.Name] && t.Kind == model.Typedef
	}
	b.dropSkipped()
	b.addConstants(w.enumerators)
	b.dropSkipped()
	b.api.Extensions = slices.Collect(maps.Values(o.Extensions))
	return b.result, nil
}

// translate runs cc on the declarations, and on the constants that are no plain literals.
func (b *builder) translate() (err error) {
	var expressions []string
	for _, c := range b.outline.Constants {
		if _, known := b.values[c.Expression]; known || c.Expression == "" {
			continue
		}
		var isLiteral bool
		if b.values[c.Expression], b.singles[c.Expression], isLiteral = csyntax.Literal(c.Expression); !isLiteral {
			expressions = append(expressions, c.Expression)
		}
	}
	if b.unit, err = translate(b.target, b.outline.Declarations, expressions); err != nil {
		return err
	}
	for i, expression := range expressions {
		b.values[expression], b.singles[expression] = b.unit.Values[i], b.unit.Singles[i]
	}
	return nil
}
