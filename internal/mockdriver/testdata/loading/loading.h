// Models of what stands between a program and a driver. Each C file is a library of its own.
#define _GNU_SOURCE
#define CL_TARGET_OPENCL_VERSION 300
#include <CL/cl_icd.h>
#include <dlfcn.h>
#include <stdlib.h>
#include <string.h>

// With cl_khr_icd 2.0 a table holds this tag in two slots, and an object has a second word.
#define ICD2_TAG ((void *)(uintptr_t)0x4F50454E434C3331)

typedef struct {
	const cl_icd_dispatch *table;
	void *loader_data;
} object;

// has reports whether the test has put a trait in the environment variable MODEL.
static inline int has(const char *trait) { return getenv("MODEL") && strstr(getenv("MODEL"), trait); }

static inline cl_int give(const void *bytes, size_t size, size_t room, void *value, size_t *size_ret) {
	if (value && room < size) return CL_INVALID_VALUE;
	if (value) memcpy(value, bytes, size);
	if (size_ret) *size_ret = size;
	return CL_SUCCESS;
}
