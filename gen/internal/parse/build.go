package parse

import (
	"github.com/clbind/clbind/gen/internal/model"
	"github.com/clbind/clbind/gen/internal/parse/outline"
)

// builder turns one outline into a result, for one target.
type builder struct {
	*result
	outline *outline.Outline
	target  model.Target
	unit    *unit
	values  map[string]model.Value // by expression; empty for one that has no value
	at      model.Pos              // the declaration that cc was last asked about
}

func build(o *outline.Outline, target model.Target) (_ *result, err error) {
	b := &builder{result: newResult(), outline: o, target: target, values: make(map[string]model.Value, len(o.Constants))}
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
	b.dropSkipped()
	b.addConstants(w.enumerators)
	b.dropSkipped()
	b.api.Extensions = o.Extensions
	return b.result, nil
}

// translate runs cc on the declarations, and on the constants that are no plain literals.
func (b *builder) translate() (err error) {
	var expressions []string
	for _, c := range b.outline.Constants {
		if _, known := b.values[c.Expression]; known || c.Expression == "" {
			continue
		}
		if value, literal := outline.Literal(c.Expression); literal {
			b.values[c.Expression] = value
		} else {
			b.values[c.Expression], expressions = "", append(expressions, c.Expression)
		}
	}
	if b.unit, err = translate(b.target, b.outline.Declarations, expressions); err != nil {
		return err
	}
	for i, expression := range expressions {
		b.values[expression] = b.unit.values[i]
	}
	return nil
}
