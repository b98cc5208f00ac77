package clc

import (
	"cmp"
	"slices"
	"strings"

	"github.com/clbind/clbind/gen/internal/c/cpp"
	"github.com/clbind/clbind/gen/internal/c/lex"
)

// dependence follows, through all branches, what depends on macros that differ between devices.
type dependence struct {
	open   []bool // for each open #if, whether it or one around it asks about the device
	macros map[string]*macroHistory
	spans  map[*cpp.File][]span // the lines of C under one
}

type span struct{ first, end int }

type macroHistory struct {
	changes   int  // its #define and #undef lines
	dependent bool // one of them stands under a condition that asks about the device
	varies    bool // its value may differ between devices
}

func newDependence() *dependence {
	return &dependence{macros: map[string]*macroHistory{}, spans: map[*cpp.File][]span{}}
}

func (d *dependence) isOpen() bool { return len(d.open) > 0 && d.open[len(d.open)-1] }

func (d *dependence) see(line directive, isGuard bool) {
	switch {
	case line.opens():
		d.open = append(d.open, d.isOpen() || !isGuard && d.asksDevice(line))
	case line.switches():
		d.open[len(d.open)-1] = d.isOpen() || d.asksDevice(line)
	case line.name == "endif":
		d.open = d.open[:len(d.open)-1]
	case (line.name == "define" || line.name == "undef") && len(line.args) > 0:
		m := cmp.Or(d.macros[line.operand()], &macroHistory{})
		m.changes++
		m.dependent = m.dependent || d.isOpen()
		m.varies = m.varies || isDriversOwn(line.operand()) || m.dependent && m.changes > 1 || slices.ContainsFunc(line.args[1:], d.isVarying)
		d.macros[line.operand()] = m
	}
}

func (d *dependence) asksDevice(line directive) bool {
	for i, t := range line.args {
		onlyAsksIfDefined := strings.HasSuffix(line.name, "def") || lex.TextAt(line.args, i-1) == "defined" || lex.TextAt(line.args, i-2) == "defined"
		if m := d.macros[t.Text]; m != nil && m.dependent || d.isVarying(t) && (t.Text != "__OPENCL_VERSION__" || !onlyAsksIfDefined) {
			return true
		}
	}
	return false
}

// isVarying reports whether a token is a macro that may have another value on another device.
func (d *dependence) isVarying(t lex.Token) bool {
	if m := d.macros[t.Text]; m != nil || t.Kind != lex.Word {
		return m != nil && m.varies
	}
	switch t.Text {
	case "__OPENCL_C_VERSION__", "__cplusplus", "__CUDACC__", "__HIPCC__", "__has_include", "__VA_ARGS__", "__attribute__":
		return false
	}
	return isDeviceFeature(t.Text) || isDriversOwn(t.Text) || strings.HasPrefix(t.Text, "__") && isName(t.Text)
}

// isDriversOwn reports whether the language has a macro, but leaves its value or its presence to the driver.
func isDriversOwn(name string) bool {
	return slices.ContainsFunc([]string{"CLK_", "FP_FAST_FMA", "FP_ILOGB", "HALF_MAX", "HALF_MIN", "HALF_EPSILON"}, func(prefix string) bool {
		return strings.HasPrefix(name, prefix)
	})
}

func (d *dependence) seeCode(f *file, s section) {
	if d.isOpen() && s.code != "" {
		d.spans[&f.File] = append(d.spans[&f.File], span{s.first, s.start})
	}
}

// mayDiffer reports whether another device may declare a type in another way.
func (d *dependence) mayDiffer(t *declaration) bool {
	first, last := t.site.Line, t.at(t.tokens[len(t.tokens)-1]).Line
	return slices.ContainsFunc(d.spans[t.site.File], func(s span) bool { return s.first <= last && first < s.end })
}
