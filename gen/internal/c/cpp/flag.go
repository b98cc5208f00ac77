package cpp

import (
	"fmt"
	"strings"

	"github.com/clbind/clbind/gen/internal/model"
	"github.com/clbind/clbind/internal/text"
)

// SplitDefinition reads the operand of -D. The head is the name, with its parameters if it has any.
func SplitDefinition(spelled string) (name, head, body string, err error) {
	head, body, hasBody := strings.Cut(spelled, "=")
	if !hasBody {
		body = "1"
	}
	name, _, _ = strings.Cut(head, "(")
	if !model.IsIdentifier(name) || text.Printable(spelled) != spelled || strings.Contains(body, "/*") ||
		name != head && !strings.HasSuffix(head, ")") {
		return "", "", "", fmt.Errorf("-D %q is not NAME or NAME=VALUE", spelled)
	}
	return name, head, body, nil
}
