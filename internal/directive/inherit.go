package directive

import (
	"cmp"
	"fmt"

	"github.com/spf13/pflag"
)

// Inherit fills in the flags that the user left out from the generate line for the same
// package. It returns the place of that line, or "" if there is none.
func Inherit(generate Command, flags *pflag.FlagSet) (place string, err error) {
	manifest := given(flags, "manifest")
	lines, err := generate.Nearest(cmp.Or(given(flags, "out"), manifest), func(l Line) bool { return l.isMeantBy(flags) })
	switch {
	case len(lines) > 1:
		return "", fmt.Errorf("both %s and %s run clbind generate; "+
			"give the --out or the --manifest of one, or run this in its folder", lines[0].Place, lines[1].Place)
	case len(lines) == 1:
		return lines[0].Place, lines[0].CopyTo(flags)
	case err != nil || manifest == "":
		return "", err
	}
	// Another package may share a line's manifest, which must still be made from the headers in the same way.
	lines, err = generate.Nearest(manifest, func(l Line) bool { return l.hasManifest(manifest) })
	for _, line := range lines {
		err = cmp.Or(err, line.CopyTo(flags, "define", "undefine", "exclude"))
	}
	return "", err
}

// isMeantBy reports whether a command with these flags is about the line's package.
func (l Line) isMeantBy(flags *pflag.FlagSet) bool {
	out, manifest, name := given(flags, "out"), given(flags, "manifest"), given(flags, "package")
	switch {
	case out != "":
		return l.WritesTo(out)
	case (manifest == "" || l.hasManifest(manifest)) && (name == "" || name == value(l.Flags, "package")):
		return true
	default: // the command writes to the folder that has its package's name
		return flags.Lookup("out") != nil && l.WritesTo(value(flags, "package"))
	}
}

func (l Line) hasManifest(path string) bool {
	return IsSamePath(l.Path(value(l.Flags, "manifest")), path)
}

// given returns a flag's value, or "" if the user left it out.
func given(flags *pflag.FlagSet, name string) string {
	if !flags.Changed(name) {
		return ""
	}
	return value(flags, name)
}
