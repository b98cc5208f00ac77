package pin

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"github.com/clbind/clbind/gen/internal/model"
	"github.com/clbind/clbind/internal/textfile"
)

const (
	formatName    = "clbind-pin"
	formatVersion = 1
	restore       = "restore the pin from version control, or delete it and run `clbind update`"
)

// Format returns the pin's text.
func (p Pin) Format() []byte {
	out := fmt.Appendf(nil, "%s %d\n", formatName, formatVersion)
	out = append(out, "# The headers that the manifest was made from. `clbind update` rewrites this file.\n"...)
	out = fmt.Appendf(out, "release %s\n", cmp.Or(p.Release, Unreleased))
	for _, name := range p.files.names() {
		out = fmt.Appendf(out, "file %s %s\n", quoteName(name), p.files[name])
	}
	for _, e := range p.earlier {
		out = fmt.Appendf(out, "earlier %s %s\n", e.digest, e.release)
	}
	return out
}

// quoteName quotes a name that would not read back as one word.
func quoteName(name string) string {
	quoted := strconv.Quote(name)
	if name == "" || strings.Contains(name, " ") || quoted != `"`+name+`"` {
		return quoted
	}
	return name
}

// Parse reads a pin's text. The file's name is for messages.
func Parse(file string, data []byte) (Pin, error) {
	content, err := textfile.Text(file, data)
	if err != nil {
		return Pin{}, err
	}
	lines := strings.Split(content, "\n")
	// A merge conflict explains whatever else is wrong, so it is reported first.
	for i, line := range lines {
		if textfile.IsConflictMarker(line) {
			return Pin{}, model.Pos{File: file, Line: i + 1}.Errorf("merge conflict marker; keep one side of the pin, then run `clbind update`")
		}
	}
	p := Pin{files: sums{}}
	started := false
	for i, line := range lines {
		line = strings.TrimSpace(line)
		if line == "" || line[0] == '#' {
			continue
		}
		pos := model.Pos{File: file, Line: i + 1}
		if !started {
			if err := checkVersion(strings.Fields(line)); err != nil {
				return Pin{}, pos.Errorf("%w", err)
			}
			started = true
		} else if err := p.parseLine(line); err != nil {
			return Pin{}, pos.Errorf("%w; %s", err, restore)
		}
	}
	whole := model.Pos{File: file}
	switch {
	case !started:
		return Pin{}, whole.Errorf("the pin is empty; %s", restore)
	case p.Release == "":
		return Pin{}, whole.Errorf("no release line; %s", restore)
	case len(p.files) == 0:
		return Pin{}, whole.Errorf("no file lines; %s", restore)
	}
	return p, nil
}

func checkVersion(fields []string) error {
	if len(fields) >= 2 && fields[0] == formatName {
		version, err := strconv.Atoi(fields[1])
		if err == nil && version > formatVersion {
			return fmt.Errorf("pin format %d is newer than format %d, which this clbind reads; upgrade clbind", version, formatVersion)
		}
		if version == formatVersion && len(fields) == 2 {
			return nil
		}
	}
	return fmt.Errorf("not a pin, which starts with \"%s %d\"; %s", formatName, formatVersion, restore)
}

var releasePattern = regexp.MustCompile(`^(\d{4}\.\d\d\.\d\d|` + Unreleased + `)$`)

func isSum(s string) bool {
	return len(s) == 64 && strings.Trim(s, "0123456789abcdef") == ""
}

func (p *Pin) parseLine(line string) error {
	fields := strings.Fields(line)
	switch fields[0] {
	case "release":
		if len(fields) != 2 || !releasePattern.MatchString(fields[1]) {
			return errors.New(`want "release YYYY.MM.DD" or "release unreleased"`)
		}
		if p.Release != "" {
			return errors.New("a second release line")
		}
		p.Release = fields[1]
	case "file":
		sum := fields[len(fields)-1]
		if len(fields) < 3 || !isSum(sum) {
			return errors.New(`want "file NAME SHA256", with 64 hex digits`)
		}
		return p.addFile(strings.TrimSpace(line[len("file"):len(line)-len(sum)]), sum)
	case "earlier":
		if len(fields) != 3 || !isSum(fields[1]) || !releasePattern.MatchString(fields[2]) {
			return errors.New(`want "earlier DIGEST RELEASE", with 64 hex digits`)
		}
		p.earlier = append(p.earlier, earlierSet{digest: fields[1], release: fields[2]})
	default:
		return fmt.Errorf("unknown line %.40q: want release, file or earlier", fields[0])
	}
	return nil
}

func (p *Pin) addFile(word, sum string) error {
	name := word
	if word[0] == '"' {
		name, _ = strconv.Unquote(word)
	}
	if name == "" || word[0] != '"' && strings.ContainsAny(word, " \t\"") {
		return fmt.Errorf("bad file name %.40q", word)
	}
	if _, ok := p.files[name]; ok {
		return fmt.Errorf("a second line for %.40q", name)
	}
	p.files[name] = sum
	return nil
}
