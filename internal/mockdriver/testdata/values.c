// Functions that take a value of any type.
#include "mock.h"

#ifndef ONLY_1_2
// Like real drivers, it refuses NULL whatever the size.
cl_int clSetKernelExecInfo(cl_kernel kernel, cl_kernel_exec_info name, size_t size, const void *value) {
	ENTER();
	set("argSize", size);
	return value ? CL_SUCCESS : CL_INVALID_VALUE;
}
#endif
