package parse

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/clbind/clbind/gen/internal/model"
	"github.com/clbind/clbind/gen/internal/parse/outline"
)

// reading is the headers as one word size sees them.
type reading struct {
	*outline.Outline
	unit   *unit                  // of the declarations; nil for 32 bits
	values map[string]model.Value // by expression
}

// readBoth reads the headers for 64-bit targets, which gives the model, and for
// 32-bit ones, to see what differs. Only the declarations take long, so all
// else is done beside them.
func readBoth(sources *outline.Sources) (wide, narrow *reading, err error) {
	wide, narrow = &reading{}, &reading{}
	if wide.Outline, err = sources.Read(model.Target64); err != nil {
		return nil, nil, err
	}
	var constantsErr error
	var beside sync.WaitGroup
	beside.Go(func() {
		if constantsErr = wide.evaluate("amd64", func(string) bool { return true }); constantsErr == nil {
			constantsErr = narrow.readNarrow(sources, wide)
		}
	})
	wide.unit, err = translate("amd64", wide.Declarations, nil)
	beside.Wait()
	return wide, narrow, cmp.Or(err, constantsErr)
}

// readNarrow reads for 32 bits, and takes from wide the values that cannot differ.
func (r *reading) readNarrow(sources *outline.Sources, wide *reading) (err error) {
	if r.Outline, err = sources.Read(model.Target386); err == nil {
		err = r.evaluate("386", func(expression string) bool {
			value, known := wide.values[expression]
			return !known || value != "" && mayVary(expression)
		})
	}
	if err != nil {
		return fmt.Errorf("%w (on 32-bit targets)", err)
	}
	for expression, value := range wide.values {
		if _, own := r.values[expression]; !own {
			r.values[expression] = value
		}
	}
	return nil
}

// evaluate finds the values of the constants that are no literals and that
// wanted picks. An expression with no value gets the empty one.
func (r *reading) evaluate(arch string, wanted func(expression string) bool) error {
	r.values = map[string]model.Value{}
	var expressions []string
	for _, c := range r.Constants {
		if _, known := r.values[c.Expression]; known || c.Expression == "" {
			continue
		}
		if value, literal := outline.Literal(c.Expression); literal {
			r.values[c.Expression] = value
		} else if wanted(c.Expression) {
			r.values[c.Expression], expressions = "", append(expressions, c.Expression)
		}
	}
	if len(expressions) == 0 {
		return nil
	}
	// Nearly always a few typedefs are enough, and much faster than all.
	u, err := translate(arch, r.TypesFor(expressions), expressions)
	if err != nil || slices.Contains(u.values, "") {
		if u, err = translate(arch, r.Declarations, expressions); err != nil {
			return err
		}
	}
	for i, expression := range expressions {
		r.values[expression] = u.values[i]
	}
	return nil
}

// mayVary reports whether the word size could change an expression's value:
// whether it names a type or has a long literal.
func mayVary(expression string) bool {
	for token := range strings.SplitSeq(expression, " ") {
		if model.IsIdentifier(token) || strings.ContainsAny(token, "lL") {
			return true
		}
	}
	return false
}
