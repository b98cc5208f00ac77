package model

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strconv"
)

// NewestFormat is the highest manifest format that a fact may need.
const NewestFormat = 3

// Record is what one line of the manifest describes.
type Record interface {
	Decl | Extension | Constant | Type | Field | Function | Query | Exception
}

// Fact is a stored field of a record. The manifest's writer, its reader, the
// choice of its format and the diff all follow from the field's Go type and tags:
//
//	fact      its key in the manifest
//	check     the key in textChecks of what a string must be
//	required  "yes" if every record has it
//	since     the manifest format that first holds it, if that is not 1
//	change    its Meaning; without one, a change is reported as harmless
type Fact[R Record] struct {
	Key        string
	Since      int
	Change     Meaning
	IsRequired bool
	IsMark     bool // it is a bool, which is stored as the key alone
	IsLiteral  bool // it is a Value, so any quotes are part of its spelling

	check string
	index []int
}

// Meaning says how the diff treats a change of a fact.
type Meaning string

const (
	// Compile says that a Go program may stop compiling.
	Compile Meaning = "compile"
	// Behavior says that a Go program may act differently.
	Behavior Meaning = "behavior"
	// History says that no header holds the fact, so only two manifests can differ in it.
	History Meaning = "history"
	// Custom says that the diff has code of its own to judge the fact.
	Custom Meaning = "custom"
)

// The facts of each record, in the order of the manifest.
var (
	DeclFacts      = factsOf[Decl]()
	ExtensionFacts = factsOf[Extension]()
	ConstantFacts  = factsOf[Constant]()
	TypeFacts      = factsOf[Type]()
	FieldFacts     = factsOf[Field]()
	FunctionFacts  = factsOf[Function]()
	QueryFacts     = factsOf[Query]()
	ExceptionFacts = factsOf[Exception]()
)

// factsOf lists a record's own facts, and then those of its Decl.
func factsOf[R Record]() []Fact[R] {
	var byDepth [2][]Fact[R]
	for _, f := range reflect.VisibleFields(reflect.TypeFor[R]()) {
		if key, depth := f.Tag.Get("fact"), len(f.Index)-1; key != "" {
			since, _ := strconv.Atoi(f.Tag.Get("since"))
			byDepth[depth] = append(byDepth[depth], Fact[R]{
				Key: key, Since: max(since, 1), Change: Meaning(f.Tag.Get("change")), IsRequired: f.Tag.Get("required") == "yes",
				IsMark: f.Type.Kind() == reflect.Bool, IsLiteral: f.Type == reflect.TypeFor[Value](), check: f.Tag.Get("check"), index: f.Index,
			})
		}
	}
	return append(byDepth[0], byDepth[1]...)
}

// Spell returns the fact as text, which is empty if the record lacks the fact.
func (f Fact[R]) Spell(record *R) string {
	switch field := reflect.ValueOf(record).Elem().FieldByIndex(f.index); {
	case field.IsZero():
		return ""
	case f.IsMark:
		return "yes"
	case field.Kind() == reflect.String:
		return field.String()
	default:
		return fmt.Sprint(field.Interface())
	}
}

// Parse gives the record the fact that Spell would spell as s.
func (f Fact[R]) Parse(record *R, s string) (err error) {
	value := reflect.ValueOf(record).Elem().FieldByIndex(f.index)
	switch field := value.Addr().Interface().(type) {
	case *bool:
		*field = true
	case *int:
		*field, err = ParseNumber(s)
	case *Value:
		*field, err = ParseValue(s)
	case *Places:
		*field, err = parsePlaces(s)
	case *CType:
		*field, err = ParseCType(s)
	case *Signature:
		*field, err = ParseSignature(s)
	case **Signature:
		*field = new(Signature)
		**field, err = ParseSignature(s)
	default:
		if value.SetString(s); f.check != "" && !textChecks[f.check].accepts(s) {
			return errors.New(textChecks[f.check].fault)
		}
	}
	return err
}

// ParseNumber reads an index or a slot.
func ParseNumber(s string) (int, error) {
	n, err := strconv.ParseUint(s, 10, 16)
	if err != nil {
		return 0, errors.New("not a small number")
	}
	return int(n), nil
}

var textChecks = map[string]struct {
	accepts func(string) bool
	fault   string
}{
	"name": {IsIdentifier, "not a C name"},
	"kind": {func(s string) bool {
		return slices.Contains([]TypeKind{Typedef, Handle, Struct, Vector, Opaque}, TypeKind(s))
	}, "it must be typedef, handle, struct, vector or opaque"},
	"version":     {func(s string) bool { return Origin(s).IsVersion() }, "not an OpenCL version"},
	"origin":      {func(s string) bool { return Origin(s).IsVersion() || IsIdentifier(s) }, "not an OpenCL version or an extension"},
	"deprecation": {func(s string) bool { return Origin(s).IsVersion() || s == DeprecatedUndated }, "not an OpenCL version or " + DeprecatedUndated},
}
