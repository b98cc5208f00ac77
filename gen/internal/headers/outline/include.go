package outline

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/clbind/clbind/gen/internal/c/cpp"
	"github.com/clbind/clbind/gen/internal/c/lex"
	"github.com/clbind/clbind/gen/internal/headers/pin"
	"github.com/clbind/clbind/gen/internal/model"
)

// Refusal is an #error, after which the rest of its file is not read.
type Refusal struct {
	Header  string
	Pos     model.Pos
	Message string
}

// ownName returns the name that an include would have in the header folder, and
// reports whether its path says that it is OpenCL's. Only such a name is ever
// looked up, so no path can lead out of the folder.
func ownName(include string) (name string, isOpenCL bool) {
	dir, name := path.Split(strings.ReplaceAll(include, `\`, "/"))
	switch parent := strings.ToLower(path.Base(dir)); {
	case path.IsAbs(dir):
		return "", false
	case parent == "cl" || parent == "opencl":
		return name, true
	case parent == "." || parent == "..":
		return name, pin.IsKhronos(name)
	}
	return "", false
}

// Find returns a header of the folder, or a stand-in.
func (r *reader) Find(at cpp.Site, include cpp.Include) *cpp.File {
	name, _ := ownName(include.Path)
	if f := r.sources.files[name]; f != nil && (f != at.File || !include.Next) {
		return f
	}
	return standIns[include.Path]
}

// Missing refuses a header that the folder should have, and notes another API's.
func (r *reader) Missing(at cpp.Site, include cpp.Include) error {
	name, isOpenCL := ownName(include.Path)
	switch pragma := packingHeaders[strings.ToLower(include.Path)]; {
	case pragma != "":
		s := lex.NewScanner(include.Path, "pragma pack("+pragma+")\n")
		s.Scan()
		r.Pack(at, s.Tokens)
	case isOpenCL && !include.Next && path.Ext(name) == ".h":
		return at.Pos().Errorf("cannot include %s, because %s is not beside cl.h; put it there",
			cpp.Excerpt(include.Path), cpp.Excerpt(name))
	case slices.Contains(standardHeaders, strings.TrimSuffix(include.Path, ".h")):
	case !strings.HasSuffix(include.Path, "intrin.h"):
		r.out.Foreign[include.Path] = cmp.Or(r.out.Foreign[include.Path], at.Pos())
	}
	return nil
}

// packingHeaders are the Windows headers that stand for a #pragma pack.
var packingHeaders = map[string]string{
	"pshpack1.h": "push,1", "pshpack2.h": "push,2", "pshpack4.h": "push,4", "pshpack8.h": "push,8", "poppack.h": "pop",
}

// standardHeaders come with a C compiler, so their absence needs no report.
var standardHeaders = strings.Fields(`assert complex ctype errno fenv inttypes iso646 locale math setjmp
	signal stdalign stdarg stdatomic stdbit stdckdint stdio stdlib stdnoreturn string tgmath threads time uchar wchar wctype
	Availability AvailabilityMacros`)

// Refuse notes an #error. Another system may still accept the file.
func (r *reader) Refuse(at cpp.Site, message string) {
	r.out.Refusals = append(r.out.Refusals, Refusal{at.File.Name, at.Pos(), message})
}
