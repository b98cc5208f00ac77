package outline

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/clbind/clbind/gen/internal/model"
	"github.com/clbind/clbind/gen/internal/parse/cpp"
	"github.com/clbind/clbind/gen/internal/parse/lex"
	"github.com/clbind/clbind/internal/text"
)

const (
	betaSwitch    = "CL_ENABLE_BETA_EXTENSIONS"
	targetVersion = "CL_TARGET_OPENCL_VERSION"
	maxTotalSize  = 32 << 20
)

// compiler is what a C compiler and its standard headers would supply. _WIN32
// uncovers the Direct3D API, and __GNUC__ the alignment of vectors.
const compiler = `#define __STDC__ 1
#define __STDC_VERSION__ 201112L
#define __GNUC__ 4
#define _WIN32 1
#define __extension__
#define __stdcall
#define __cdecl
#define __has_include(x) 0
#define __has_attribute(x) 0
#define __has_builtin(x) 0
#define __has_feature(x) 0
#define ` + betaSwitch + `
#define CL_USE_DEPRECATED_OPENCL_1_0_APIS
typedef signed char int8_t; typedef unsigned char uint8_t;
typedef short int16_t; typedef unsigned short uint16_t;
typedef int int32_t; typedef unsigned int uint32_t;
typedef long long int64_t; typedef unsigned long long uint64_t;
typedef long intptr_t; typedef unsigned long uintptr_t;
typedef long ptrdiff_t; typedef unsigned long size_t;
#define INT8_MAX 127
#define INT8_MIN (-128)
#define UINT8_MAX 255
#define INT16_MAX 32767
#define INT16_MIN (-32768)
#define UINT16_MAX 65535
#define INT32_MAX 2147483647
#define INT32_MIN (-INT32_MAX - 1)
#define UINT32_MAX 4294967295U
#define INT64_MAX 9223372036854775807LL
#define INT64_MIN (-INT64_MAX - 1)
#define UINT64_MAX 18446744073709551615ULL
#define INT32_C(n) n
#define UINT32_C(n) n##U
#define INT64_C(n) n##LL
#define UINT64_C(n) n##ULL
#define INTPTR_MIN (-INTPTR_MAX - 1)
#define PTRDIFF_MAX INTPTR_MAX
#define SIZE_MAX UINTPTR_MAX
`

// wordSize completes compiler, given the bits and the bytes of a pointer.
const wordSize = `#define INTPTR_MAX INT%[1]d_MAX
#define UINTPTR_MAX UINT%[1]d_MAX
#define __SIZEOF_POINTER__ %[2]d
#if %[1]d == 64
#define _WIN64 1
#define __LP64__ 1
#endif
`

// standIns replace the system headers, with just the types that OpenCL mentions.
var standIns = map[string]string{
	"stdint.h":     "#pragma once\n",
	"stddef.h":     "#pragma once\n",
	"wtypes.h":     "typedef unsigned int UINT; typedef void *HANDLE;\n",
	"dxgiformat.h": "typedef unsigned int DXGI_FORMAT;\n",
	"d3d9types.h":  "typedef unsigned int D3DFORMAT;\n",
	"dxvahd.h":     "#include <d3d9.h>\n",
	"d3d9.h": "#include <wtypes.h>\n#include <d3d9types.h>\n" +
		opaque("IDirect3DResource9", "IDirect3DSurface9", "IDirect3DDevice9", "IDirect3DDevice9Ex"),
	"d3d10.h": "#include <wtypes.h>\n#include <dxgiformat.h>\n" +
		opaque("ID3D10Resource", "ID3D10Buffer", "ID3D10Texture2D", "ID3D10Texture3D", "ID3D10Device"),
	"d3d11.h": "#include <wtypes.h>\n#include <dxgiformat.h>\n" +
		opaque("ID3D11Resource", "ID3D11Buffer", "ID3D11Texture2D", "ID3D11Texture3D", "ID3D11Device"),
	"va/va.h": `typedef unsigned int VASurfaceID; typedef void *VADisplay;
typedef struct {
	uint32_t fourcc, byte_order, bits_per_pixel, depth, red_mask, green_mask, blue_mask, alpha_mask;
	uint32_t va_reserved[4];
} VAImageFormat;
`,
}

// replyTypes are stand-in types that queries yield, though no header mentions them.
var replyTypes = []string{"ID3D10Resource", "ID3D11Resource", "IDirect3DResource9"}

func opaque(names ...string) string {
	var b strings.Builder
	for _, name := range names {
		fmt.Fprintf(&b, "typedef struct %s %[1]s;\n", name)
	}
	return b.String()
}

// Sources is a set of headers, ready to be read for any word size.
type Sources struct {
	files  map[string]*cpp.File
	order  []*cpp.File
	target string // the highest CL_TARGET_OPENCL_VERSION, if the headers have one
}

// Prepare checks that the files are text, and adds the stand-ins.
func Prepare(h model.Headers) (*Sources, error) {
	if _, ok := h.Files["cl.h"]; !ok {
		return nil, h.Pos("cl.h", 0).Errorf("the file is missing; name the folder that holds the OpenCL headers")
	}
	s := &Sources{files: map[string]*cpp.File{}}
	for name, source := range standIns {
		s.files[name] = &cpp.File{Name: name, Path: "<" + name + ">", Source: source, System: true}
	}
	size := 0
	for _, name := range slices.Sorted(maps.Keys(h.Files)) {
		pos := h.Pos(text.Printable(name), 1)
		if size += len(h.Files[name]); size > maxTotalSize {
			return nil, pos.Errorf("the headers have more than %d MiB in all; leave some files out", maxTotalSize>>20)
		}
		source, err := lex.Source(pos.File, h.Files[name])
		if err != nil {
			return nil, err
		}
		s.files[name] = &cpp.File{Name: name, Path: pos.File, Source: source}
		s.order = append(s.order, s.files[name])
	}
	// A vendor's header may take the main ones for granted.
	for _, name := range []string{"opencl.h", "cl.h"} {
		if f := s.files[name]; f != nil {
			s.order = slices.Insert(s.order, 0, f)
		}
	}
	if f := s.files["cl_version.h"]; f != nil {
		s.target = highestTarget(f)
	}
	return s, nil
}

// highestTarget finds the highest three-digit number on a line that mentions
// the target version. Errors in the file show when it is preprocessed.
func highestTarget(f *cpp.File) string {
	highest := ""
	for s := lex.NewScanner(f.Path, f.Source); s.Scan(); {
		if !slices.ContainsFunc(s.Tokens, func(t lex.Token) bool { return t.Text == targetVersion }) {
			continue
		}
		for _, t := range s.Tokens {
			if len(t.Text) == 3 && strings.Trim(t.Text, "0123456789") == "" {
				highest = max(highest, t.Text)
			}
		}
	}
	return highest
}

func (s *Sources) predefined(target model.Target) *cpp.File {
	source := compiler + fmt.Sprintf(wordSize, 8*target.WordSize, target.WordSize)
	if s.target != "" {
		source += "#define " + targetVersion + " " + s.target + "\n"
	}
	return &cpp.File{Path: "<compiler>", Source: source, System: true}
}
