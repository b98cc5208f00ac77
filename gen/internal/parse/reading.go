package parse

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/clbind/clbind/gen/internal/model"
	"github.com/clbind/clbind/gen/internal/parse/lex"
	"github.com/clbind/clbind/gen/internal/parse/outline"
)

// reading is the headers as one word size sees them.
type reading struct {
	*outline.Outline
	unit   *unit                  // of the declarations; nil for 32 bits
	values map[string]model.Value // by expression
}

// readBoth reads the headers for 64-bit targets, which gives the model, and for
// 32-bit ones, to see what differs.
func readBoth(sources *outline.Sources) (wide, narrow *reading, err error) {
	wide, narrow = &reading{}, &reading{}
	err = together(
		func() (err error) { wide.Outline, err = sources.Read(model.Target64); return err },
		func() (err error) { narrow.Outline, err = sources.Read(model.Target386); return onNarrow(err) },
	)
	if err != nil {
		return nil, nil, err
	}
	return wide, narrow, together(
		func() (err error) { wide.unit, err = translate("amd64", wide.Declarations, nil); return err },
		func() error { return evaluateBoth(wide, narrow) },
	)
}

// together runs two jobs at once. Where both fail, it gives the first one's error.
func together(first, second func() error) error {
	done := make(chan error)
	go func() { done <- second() }()
	return cmp.Or(first(), <-done)
}

func onNarrow(err error) error {
	if err != nil {
		return fmt.Errorf("%w (on 32-bit targets)", err)
	}
	return nil
}

// evaluateBoth evaluates again for 32 bits only what could differ there.
func evaluateBoth(wide, narrow *reading) error {
	wide.values = make(map[string]model.Value, len(wide.Constants))
	if err := wide.evaluate("amd64"); err != nil {
		return err
	}
	narrow.values = maps.Clone(wide.values)
	maps.DeleteFunc(narrow.values, func(expression string, v model.Value) bool { return v != "" && mayVary(expression) })
	return onNarrow(narrow.evaluate("386"))
}

// evaluate finds the values that are still missing. An expression with no value
// gets the empty one.
func (r *reading) evaluate(arch string) error {
	var expressions []string
	for _, c := range r.Constants {
		if _, known := r.values[c.Expression]; known || c.Expression == "" {
			continue
		}
		if value, literal := outline.Literal(c.Expression); literal {
			r.values[c.Expression] = value
		} else {
			r.values[c.Expression], expressions = "", append(expressions, c.Expression)
		}
	}
	if len(expressions) == 0 {
		return nil
	}
	// Nearly always a few typedefs are enough, and much faster than all.
	few := r.TypesFor(expressions)
	u, err := translate(arch, few, expressions)
	if len(few) < len(r.Declarations) && (err != nil || slices.Contains(u.values, "")) {
		u, err = translate(arch, r.Declarations, expressions)
	}
	if err != nil {
		return err
	}
	for i, expression := range expressions {
		r.values[expression] = u.values[i]
	}
	return nil
}

// mayVary reports whether the word size could change an expression's value:
// whether it names a type or has a long literal.
func mayVary(expression string) bool {
	for word := range lex.Words(expression) {
		if model.IsIdentifier(word) || strings.ContainsAny(word, "lL") {
			return true
		}
	}
	return false
}
