package outline

import (
	"strings"

	"github.com/clbind/clbind/gen/internal/c/cpp"
	"github.com/clbind/clbind/gen/internal/c/csyntax"
)

const (
	betaSwitch    = "CL_ENABLE_BETA_EXTENSIONS"
	targetVersion = "CL_TARGET_OPENCL_VERSION"
	always        = csyntax.Reserved + "_always" // a macro that is defined on every system
)

// compiler is what a C compiler and stdint.h would supply. __GNUC__ uncovers the
// alignment of vectors. A type that differs between C libraries has no size here.
const compiler = `#define __STDC__ 1
#define __STDC_VERSION__ 201112L
#define __STDC_HOSTED__ 1
#define __GNUC__ 12
#define ` + always + ` 1
#define __ORDER_LITTLE_ENDIAN__ 1234
#define __ORDER_BIG_ENDIAN__ 4321
#define __BYTE_ORDER__ __ORDER_LITTLE_ENDIAN__
#define __CHAR_BIT__ 8
#define __SIZEOF_SHORT__ 2
#define __SIZEOF_INT__ 4
#define __SIZEOF_LONG_LONG__ 8
#define __SIZEOF_FLOAT__ 4
#define __SIZEOF_DOUBLE__ 8
#ifdef __LP64__
#define __SIZEOF_LONG__ 8
#else
#define __SIZEOF_LONG__ 4
#endif
#define __SIZE_TYPE__ size_t
#define __PTRDIFF_TYPE__ ptrdiff_t
#define __extension__
#define __stdcall
#define __cdecl
#define __BEGIN_DECLS
#define __END_DECLS
#define _Nonnull
#define _Nullable
#define _Null_unspecified
#define __has_attribute(x) ` + csyntax.Reserved + `_has_##x
#define ` + csyntax.Reserved + `_has_aligned 1
#define ` + csyntax.Reserved + `_has_packed 1
#define __has_builtin(x) 0
#define __has_c_attribute(x) 0
#define __has_cpp_attribute(x) 0
#define __has_include_next(x) 0
#define __has_declspec_attribute(x) 0
#define __has_extension(x) 0
#define __has_feature(x) 0
#define __has_warning(x) 0
#define ` + betaSwitch + `
#define CL_USE_DEPRECATED_OPENCL_1_0_APIS
#define __int8 char
#define __int16 short
#define __int32 int
#define __int64 long long
typedef signed char int8_t; typedef unsigned char uint8_t;
typedef short int16_t; typedef unsigned short uint16_t;
typedef int int32_t; typedef unsigned int uint32_t;
typedef long long int64_t; typedef unsigned long long uint64_t;
typedef long intptr_t; typedef unsigned long uintptr_t;
typedef long ptrdiff_t; typedef unsigned long size_t;
typedef int64_t intmax_t; typedef uint64_t uintmax_t;
typedef struct wchar_t wchar_t; typedef struct max_align_t max_align_t;
typedef int8_t int_least8_t; typedef uint8_t uint_least8_t;
typedef int16_t int_least16_t; typedef uint16_t uint_least16_t;
typedef int32_t int_least32_t; typedef uint32_t uint_least32_t;
typedef int64_t int_least64_t; typedef uint64_t uint_least64_t;
typedef struct int_fast8_t int_fast8_t; typedef struct uint_fast8_t uint_fast8_t;
typedef struct int_fast16_t int_fast16_t; typedef struct uint_fast16_t uint_fast16_t;
typedef struct int_fast32_t int_fast32_t; typedef struct uint_fast32_t uint_fast32_t;
typedef struct int_fast64_t int_fast64_t; typedef struct uint_fast64_t uint_fast64_t;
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
#define INT8_C(n) n
#define UINT8_C(n) n
#define INT16_C(n) n
#define UINT16_C(n) n
#define INT32_C(n) n
#define UINT32_C(n) n##U
#define INT64_C(n) n##LL
#define UINT64_C(n) n##ULL
#define INTPTR_MIN (-INTPTR_MAX - 1)
#define PTRDIFF_MAX INTPTR_MAX
#define PTRDIFF_MIN INTPTR_MIN
#define SIZE_MAX UINTPTR_MAX
#define INTMAX_MIN INT64_MIN
#define INTMAX_MAX INT64_MAX
#define UINTMAX_MAX UINT64_MAX
#define offsetof(type, member) __builtin_offsetof(type, member)
`

// wordSize completes compiler, given the bits and the bytes of a pointer.
const wordSize = `#define INTPTR_MAX INT%[1]d_MAX
#define UINTPTR_MAX UINT%[1]d_MAX
#define __SIZEOF_POINTER__ %[2]d
#define __SIZEOF_SIZE_T__ %[2]d
#define __WORDSIZE %[1]d
`

// standIns replace system headers, with just what OpenCL's headers mention.
var standIns = systemFiles(map[string]string{
	"stdint.h":  "",
	"stddef.h":  "",
	"stdbool.h": "#define bool _Bool\n#define true 1\n#define false 0\n",
	"limits.h": `#define CHAR_BIT 8
#define SCHAR_MIN INT8_MIN
#define SCHAR_MAX INT8_MAX
#define UCHAR_MAX UINT8_MAX
#define SHRT_MIN INT16_MIN
#define SHRT_MAX INT16_MAX
#define USHRT_MAX UINT16_MAX
#define INT_MIN INT32_MIN
#define INT_MAX INT32_MAX
#define UINT_MAX UINT32_MAX
#define LLONG_MIN INT64_MIN
#define LLONG_MAX INT64_MAX
#define ULLONG_MAX UINT64_MAX
#define LONG_MIN (-LONG_MAX - 1)
#ifdef __LP64__
#define LONG_MAX INT64_MAX
#define ULONG_MAX UINT64_MAX
#else
#define LONG_MAX INT32_MAX
#define ULONG_MAX UINT32_MAX
#endif
`,
	"float.h": `#define FLT_MAX 0x1.fffffep127f
#define FLT_MIN 0x1p-126f
#define FLT_EPSILON 0x1p-23f
#define DBL_MAX 0x1.fffffffffffffp1023
#define DBL_MIN 0x1p-1022
#define DBL_EPSILON 0x1p-52
`,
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
})

func systemFiles(sources map[string]string) map[string]*cpp.File {
	files := map[string]*cpp.File{}
	for name, source := range sources {
		partial := !strings.HasPrefix(name, "std")
		files[name] = &cpp.File{Name: name, Path: "<" + name + ">", Source: source, System: true, Partial: partial}
	}
	return files
}

// replyTypes are stand-in types that queries yield, though no header mentions them.
var replyTypes = []string{"ID3D10Resource", "ID3D11Resource", "IDirect3DResource9"}

func opaque(names ...string) string {
	var b strings.Builder
	for _, name := range names {
		b.WriteString(sizeless(name) + "\n")
	}
	return b.String()
}

// sizeless declares a type that can only be pointed to.
func sizeless(name string) string { return "typedef struct " + name + " " + name + ";" }
