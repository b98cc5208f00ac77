package gen

import (
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/clbind/clbind/gen/internal/changes/diff"
	"github.com/clbind/clbind/gen/internal/headers/asciidoc"
	"github.com/clbind/clbind/gen/internal/headers/resolve"
	"github.com/clbind/clbind/gen/internal/headers/source"
	"github.com/clbind/clbind/gen/internal/model"
	"github.com/clbind/clbind/internal/text"
)

// QueryType is the type of a query's reply, and where it comes from.
type QueryType struct {
	Function, Name string // C names
	Type           string // as in a types file
	Input          string // of a sub-group query; otherwise empty

	Source TypeSource
	// File and Line are the row's place, unless the source is FromPromotion.
	File string
	Line int
	// Promotes is the query whose type this one took, if the source is FromPromotion.
	Promotes string
}

// TypeSource is a kind of place that a query's type can come from.
type TypeSource string

// The sources. Each wins over those below it.
const (
	FromUserRow       = TypeSource(diff.UserRow)       // Options.Types or Options.Tables
	FromBuiltInRow    = TypeSource(diff.BuiltInRow)    // the table that is embedded in this package
	FromPromotion     = TypeSource(diff.Promotion)     // a query of the same function and value
	FromSpecification = TypeSource(diff.Specification) // a table in Khronos's text
)

// String says which type the query has, and where that comes from.
func (t QueryType) String() string {
	return fmt.Sprintf("%s has the type %s, from %s", t.Name, t.Type, t.source())
}

func (t QueryType) source() diff.TypeSource {
	return diff.TypeSource{Kind: diff.SourceKind(t.Source), File: t.File, Line: t.Line, Promotes: t.Promotes}
}

func inferredType(q resolve.Inferred) QueryType {
	t := QueryType{Function: q.Function, Name: q.Name, Type: q.Type.String(), Input: q.Input.String(),
		Source: FromSpecification, File: q.Pos.File, Line: q.Pos.Line, Promotes: q.Promotes}
	if q.Promotes != "" {
		t.Source = FromPromotion
	}
	return t
}

// TypesOptions say what Types reads.
type TypesOptions struct {
	// Docs is a checkout of KhronosGroup/OpenCL-Docs.
	Docs string
	// Headers is the folder that holds cl.h, or its parent. By default the names are those of the embedded manifest.
	Headers string
}

// TypesResult is what the specification says of the queries in the headers.
type TypesResult struct {
	Types []QueryType
	// Of the built-in rows for these headers, these count the ones that the
	// specification confirms, contradicts, and gives no usable type.
	Agreeing, Differing, Unlisted int
	// Findings has each difference, and each row of the specification that cannot be used.
	Findings []Finding
}

// Types reads the types of queries from Khronos's specification, and compares them with the built-in rows.
func Types(options TypesOptions) (*TypesResult, error) {
	if options.Docs == "" {
		return nil, errors.New("no specification to read: give --docs with a checkout of KhronosGroup/OpenCL-Docs")
	}
	specification, err := readSpecification(options.Docs)
	if err != nil {
		return nil, err
	}
	p, err := newPipeline(Options{})
	if err != nil {
		return nil, err
	}
	api := p.builtIn.embedded.api
	if options.Headers != "" {
		headers, err := source.Dir(options.Headers)
		if err != nil {
			return nil, err
		}
		if api, _, err = p.readHeaders(headers, api); err != nil {
			return nil, err
		}
	}
	survey := specification.Survey(api, p.builtIn.corrections)
	result := &TypesResult{Agreeing: survey.Agreeing, Differing: survey.Differing, Unlisted: survey.Unlisted}
	result.Findings = newFindings(survey.Findings)
	for _, q := range survey.Queries {
		result.Types = append(result.Types, inferredType(q))
	}
	return result, nil
}

// Write prints the types as a types file.
func (r *TypesResult) Write(w io.Writer) error {
	var file strings.Builder
	file.WriteString("function\tparam\ttype\tinput\tnote\n")
	for _, t := range r.Types {
		fmt.Fprintf(&file, "%s\t%s\t%s\t%s\t%s:%d\n", t.Function, t.Name, t.Type, t.Input, text.Printable(t.File), t.Line)
	}
	_, err := io.WriteString(w, file.String())
	return err
}

func readSpecification(dir string) (resolve.Specification, error) {
	texts, err := source.SpecificationDir(dir)
	if err != nil {
		return nil, err
	}
	return specificationOf(texts, dir)
}

func specificationOf(texts source.Texts, place string) (resolve.Specification, error) {
	rows, err := asciidoc.Queries(texts)
	if err == nil && len(rows) == 0 {
		err = model.Pos{File: place}.Errorf("no table of queries is in api, ext or extensions")
	}
	return resolve.NewSpecification(rows), err
}
