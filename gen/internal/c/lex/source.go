package lex

import (
	"bytes"
	"strings"

	"github.com/clbind/clbind/gen/internal/model"
	"github.com/clbind/clbind/internal/textfile"
)

// CutOff is the remedy for a file that ends too early.
const CutOff = "the file may be cut off, so get it again"

// splice stands at the end of a joined line, once for each line end that a
// backslash removed. Decoded text has no CR of its own.
const splice = '\r'

// Source turns a file into what a Scanner reads: decoded, with continued lines
// joined. It refuses a file that is plainly not C.
func Source(file string, data []byte) (string, error) {
	text, err := textfile.Text(file, data)
	if err != nil {
		return "", err
	}
	var src strings.Builder
	src.Grow(len(data))
	pos, joined, started := model.Pos{File: file}, 0, false
	for line := range bytes.Lines([]byte(text)) {
		pos.Line++
		content := bytes.TrimRight(line, " \t\n")
		switch {
		case len(content) == 0:
		// A row of equals signs alone may be an underline in a comment.
		case strings.IndexByte("<|>", content[0]) >= 0 && textfile.IsConflictMarker(string(content)):
			return "", pos.Errorf("a merge conflict marker; resolve the conflict")
		case !started && bytes.HasPrefix(bytes.TrimSpace(content), []byte("<")):
			return "", pos.Errorf("this is an HTML or XML page, not C source; download the raw file")
		}
		started = started || len(content) > 0
		if before, continued := bytes.CutSuffix(content, []byte(`\`)); continued {
			src.Write(before)
			joined++
			continue
		}
		src.Write(content)
		for ; joined > 0; joined-- {
			src.WriteByte(splice)
		}
		src.WriteByte('\n')
	}
	if joined > 0 {
		return "", pos.Errorf("the last line ends in a backslash; %s", CutOff)
	}
	return src.String(), nil
}
