// A layer that supplies a core function and an extension's. Both answer CL_INVALID_GL_OBJECT,
// which nothing else would.
#include "loading.h"

static cl_int answer(void) { return CL_INVALID_GL_OBJECT; }

static const cl_icd_dispatch table = {.clSetCommandQueueProperty = (void *)answer, .clCreateSubDevicesEXT = (void *)answer};

cl_int clGetLayerInfo(cl_uint param, size_t room, void *value, size_t *size_ret) {
	const cl_uint version = 100;
	return give(&version, sizeof version, room, value, size_ret);
}

cl_int clInitLayer(cl_uint room, const cl_icd_dispatch *next, cl_uint *count, const cl_icd_dispatch **result) {
	*count = sizeof table / sizeof(void *);
	*result = &table;
	return CL_SUCCESS;
}
