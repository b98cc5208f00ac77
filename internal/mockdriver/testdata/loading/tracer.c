// A tracer to preload. Like many, it wraps only what it cares for, and is not linked with
// OpenCL. It shows itself by writing a platform's name in capitals.
#include "loading.h"

#include <ctype.h>

cl_int clGetPlatformInfo(cl_platform_id platform, cl_platform_info param, size_t room, void *value, size_t *size_ret) {
	__typeof__(clGetPlatformInfo) *next = dlsym(RTLD_NEXT, "clGetPlatformInfo");
	cl_int status = next(platform, param, room, value, size_ret);
	if (status == CL_SUCCESS && value && param == CL_PLATFORM_NAME) {
		for (char *letter = value; *letter; letter++) *letter = toupper(*letter);
	}
	return status;
}
