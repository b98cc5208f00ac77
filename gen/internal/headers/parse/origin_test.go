package parse

import "testing"

const versions = `#if CL_TARGET_OPENCL_VERSION >= 410 && !defined(CL_VERSION_4_1)
#define CL_VERSION_4_1 1
#endif
#if CL_TARGET_OPENCL_VERSION >= 120
#define CL_VERSION_1_2 1
#endif
#define CL_API_SUFFIX__VERSION_1_1
#define CL_API_SUFFIX__VERSION_1_2_DEPRECATED __attribute__((deprecated))
`

func TestOriginsInCore(t *testing.T) {
	f := core(`#include <CL/cl_version.h>
#define CL_OLD 1 /* deprecated */
#ifdef CL_VERSION_1_2
#if defined(CL_VERSION_4_1) && defined(_WIN32)
#define CL_NEWEST 2
#endif
#define CL_SHARED 3
#endif
#if defined(CL_VERSION_4_1) || defined(_WIN32)
#define CL_EITHER 4
#endif
#ifndef CL_VERSION_1_2
#else
typedef cl_uint cl_otherwise;
#endif
void clSuffix(void) CL_API_SUFFIX__VERSION_1_1;
/* Deprecated APIs */
void clRetired(void) CL_API_SUFFIX__VERSION_1_2_DEPRECATED;
`)
	f["cl_version.h"] = versions
	f["cl_ext.h"] = "#define cl_khr_early 1\n#if !defined(CL_VERSION_1_2)\n#define CL_SHARED 3\n#endif\n"
	expect(t, f, facts{
		"CL_VERSION_4_1": "0x1 @4.1", "CL_VERSION_1_2": "0x1 @1.2", "cl_khr_early": "extension @cl_khr_early",
		"CL_OLD":       "0x1 @1.0 deprecated=yes",
		"CL_NEWEST":    "0x2 @4.1",
		"CL_SHARED":    "0x3 @1.2 also=cl_khr_early",
		"CL_EITHER":    "0x4 @1.0",
		"cl_otherwise": "typedef cl_uint @1.2",
		"clSuffix":     "void() @1.1",
		"clRetired":    "void() @1.0 deprecated=1.2",
	})
}

func TestOriginsInExtensions(t *testing.T) {
	f := extension(`#include "cl_version.h"
#define CL_ABOVE 1
/*********
* cl_acme_banner (beta)
*********/
#if defined(CL_ENABLE_BETA_EXTENSIONS)
#define cl_acme_banner 1
typedef cl_uint cl_shared, cl_thing_acme;
#endif
/* Extension: cl_acme_titled
 * It needs cl_acme_banner. */
typedef cl_uint cl_shared;
typedef cl_uint cl_thing_acme;
/* when cl_acme_banner is supported */
#ifdef CL_VERSION_1_2
void clNeeds(void) CL_API_SUFFIX__VERSION_1_1;
#endif
/* cl_acme_worded extension, with no macro */
/* deprecated, use clNeeds */

typedef void clOld_t(void);
void clOld(void);
void clCurrent(void); /* deprecated is what the one above is */
void clNext(void);
void clRemarked( /* Deprecated */
	void);
#define cl_acme_thing 1
typedef cl_uint cl_thing_acme;
`)
	f["cl_version.h"] = versions
	f["vendor-api.h"] = "#define CL_VENDOR 1\n"
	expect(t, f, facts{
		"CL_VERSION_4_1": "0x1 @4.1", "CL_VERSION_1_2": "0x1 @1.2",
		"cl_acme_banner": "extension @cl_acme_banner beta",
		"cl_acme_titled": "extension @cl_acme_titled",
		"cl_acme_worded": "extension @cl_acme_worded",
		"cl_acme_thing":  "extension @cl_acme_thing",
		"vendor_api":     "extension @vendor_api",
		"CL_ABOVE":       "0x1 @cl_acme_banner",
		"CL_VENDOR":      "0x1 @vendor_api",
		"cl_shared":      "typedef cl_uint @cl_acme_titled",
		"cl_thing_acme":  "typedef cl_uint @cl_acme_thing",
		"clNeeds":        "void() @cl_acme_titled needs=1.2",
		"clOld":          "void() @cl_acme_worded deprecated=yes",
		"clCurrent":      "void() @cl_acme_worded",
		"clNext":         "void() @cl_acme_worded",
		"clRemarked":     "void() @cl_acme_worded deprecated=yes",
	})
}

func TestGuardedHeadersMayIncludeEachOther(t *testing.T) {
	expect(t, files{
		"cl.h":   "#ifndef CL_H\n#define CL_H\n#include <CL/a.h>\n#define CL_A 1\n#endif\n",
		"a.h":    "#include \"cl.h\"\n#if 0\n#include <missing.h>\ndon't\n#endif\n",
		"once.h": "#pragma once\n#include \"once.h\"\n",
	}, facts{"CL_A": "0x1 @1.0"})
}
