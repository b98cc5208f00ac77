package tables

import (
	"fmt"
	"go/token"
	"regexp"
	"slices"
	"strings"

	"github.com/clbind/clbind/gen/internal/model"
)

// NameKind says what part of a C name a row spells.
type NameKind string

// The kinds of row in names.tsv.
const (
	Word      NameKind = "word"   // anywhere in a name
	Vendor    NameKind = "vendor" // as the last word only
	WholeName NameKind = "name"
)

// NameRow is a row of names.tsv.
type NameRow struct {
	Kind  NameKind
	C, Go string
	Source
}

var (
	nameKinds = []string{string(Word), string(Vendor), string(WholeName)}
	cWord     = regexp.MustCompile(`^[A-Za-z0-9]+$`)
	goWord    = regexp.MustCompile(`^[A-Z0-9]\w*$`)
	goInteger = regexp.MustCompile(`^u?int(8|16|32|64)$`)
)

var namesFormat = format[NameRow, *NameRow]{
	file:     "names.tsv",
	columns:  []column{titled("kind"), titled("c", "cname"), titled("go", "goname")},
	unheaded: []int{0, 1, 2},
	keywords: nameKinds,
	needs:    "a kind, a C name and a Go name, as in: vendor acme ACME",
	row: func(cells []string) (NameRow, string, error) {
		r := NameRow{Kind: NameKind(strings.ToLower(cells[0])), C: cells[1], Go: cells[2]}
		if r.Kind != WholeName {
			r.C = strings.ToLower(r.C)
		}
		return r, string(r.Kind) + " " + r.C, r.check()
	},
}

func (r NameRow) check() error {
	switch isWhole := r.Kind == WholeName; {
	case !slices.Contains(nameKinds, string(r.Kind)):
		return notOneOf("a kind of row", string(r.Kind), nameKinds)
	case isWhole && !model.IsIdentifier(strings.Replace(r.C, ".", "_", 1)): // a field is struct.field
		return fmt.Errorf("%.60q is not a C name", r.C)
	case isWhole && !isExported(r.Go) && !goInteger.MatchString(r.Go):
		return fmt.Errorf("%.60q is not an exported Go name, or an integer type such as uint32", r.Go)
	case !isWhole && !cWord.MatchString(r.C):
		return fmt.Errorf("%.60q is not one word of letters and digits; a whole C name takes the kind %q", r.C, WholeName)
	case !isWhole && !goWord.MatchString(r.Go):
		return fmt.Errorf("%.60q cannot be part of a Go name; use letters and digits, and start with a capital", r.Go)
	}
	return nil
}

func isExported(name string) bool { return model.IsIdentifier(name) && token.IsExported(name) }
