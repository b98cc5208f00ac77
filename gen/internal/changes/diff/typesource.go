package diff

import "fmt"

// TypeSource says where the type of a new query comes from.
type TypeSource struct {
	Kind     SourceKind `json:"kind"`
	File     string     `json:"file,omitempty"` // of the row
	Line     int        `json:"line,omitempty"`
	Promotes string     `json:"promotes,omitempty"` // the query whose type it took
}

// SourceKind is a kind of place that a query's type can come from.
type SourceKind string

// The kinds of source.
const (
	UserRow       SourceKind = "user"
	BuiltInRow    SourceKind = "built-in"
	Promotion     SourceKind = "promotion"
	Specification SourceKind = "specification"
)

// String names the source, in words that can follow "from".
func (s TypeSource) String() string {
	switch s.Kind {
	case UserRow:
		return fmt.Sprintf("your row at %s:%d", s.File, s.Line)
	case Promotion:
		return s.Promotes + ", which it promotes"
	case Specification:
		return fmt.Sprintf("the specification at %s:%d", s.File, s.Line)
	default:
		return "a built-in row"
	}
}

// IsInferred reports whether the type comes from no row, so that nobody has reviewed it. The source may be nil.
func (s *TypeSource) IsInferred() bool {
	return s != nil && (s.Kind == Promotion || s.Kind == Specification)
}
