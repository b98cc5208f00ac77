package main

import (
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"reflect"
	"strconv"
	"unicode"
	"unicode/utf16"

	"github.com/clbind/clbind/generated/cl"
)

func writeJSON(w io.Writer, platforms []platformReport) error {
	objects := list{}
	for _, platform := range platforms {
		devices := list{}
		for _, device := range platform.devices {
			devices = append(devices, reportObject(device))
		}
		object := append(reportObject(platform.report), field{"devices", devices})
		if platform.listErr != nil {
			object = append(object, errorFields(cause(platform.listErr))...)
		}
		objects = append(objects, object)
	}
	document, err := json.MarshalIndent(record{{"platforms", objects}}, "", "  ")
	if err != nil {
		return err
	}
	_, err = w.Write(escapeControls(string(document) + "\n"))
	return err
}

func reportObject(r report) record {
	var queries record
	for _, a := range r.answers {
		queries = append(queries, field{a.query, answerObject(a)})
	}
	return record{{"name", r.name}, {"queries", queries}}
}

func answerObject(a answer) record {
	switch {
	case a.err == nil:
		return record{{"value", simplify(reflect.ValueOf(a.value))}}
	case len(a.raw) > 0:
		return append(errorFields(a.err), field{"raw", hex.EncodeToString(a.raw)})
	default:
		return errorFields(a.err)
	}
}

func errorFields(err error) record {
	if code := cl.Error(0); errors.As(err, &code) {
		return record{{"error", err.Error()}, {"code", int32(code)}}
	}
	return record{{"error", err.Error()}}
}

// MarshalJSON writes an object whose members keep their order.
func (r record) MarshalJSON() ([]byte, error) {
	object := []byte("{")
	for i, f := range r {
		value, err := json.Marshal(f.value)
		if err != nil {
			return nil, err
		}
		if i > 0 {
			object = append(object, ',')
		}
		object = fmt.Appendf(object, "%q:%s", f.name, value) // a name is an identifier
	}
	return append(object, '}'), nil
}

// escapeControls escapes the control characters that package json lets through, such as
// DEL, CSI and those that reverse the direction of text. They can occur only inside
// strings, where an escape is valid.
func escapeControls(document string) (out []byte) {
	for _, r := range document {
		if r == '\n' || r != unicode.ReplacementChar && strconv.IsPrint(r) {
			out = append(out, string(r)...)
			continue
		}
		for _, unit := range utf16.AppendRune(nil, r) {
			out = fmt.Appendf(out, `\u%04x`, unit)
		}
	}
	return out
}
