// A library that asks queries as a C program does, by the headers' names and
// types, and words the answers. It runs inside the test's process, so it sees
// the same objects, and the same memory sizes and clock rates.
#define _GNU_SOURCE
#define CL_ENABLE_BETA_EXTENSIONS
#include <CL/cl.h>
#include <CL/cl_ext.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static FILE *out;
static _Alignas(128) unsigned char reply[1 << 20];
static size_t size;

// Each owner's function, in terms of answer's parameters.
#define REPLY sizeof reply, reply, &size
#define ASK_Platform(q, room) clGetPlatformInfo(handle, q, REPLY)
#define ASK_Device(q, room) clGetDeviceInfo(handle, q, REPLY)
#define ASK_Context(q, room) clGetContextInfo(handle, q, REPLY)
#define ASK_CommandQueue(q, room) clGetCommandQueueInfo(handle, q, REPLY)
#define ASK_Mem(q, room) clGetMemObjectInfo(handle, q, REPLY)
#define ASK_Image(q, room) clGetImageInfo(handle, q, REPLY)
#define ASK_Pipe(q, room) clGetPipeInfo(handle, q, REPLY)
#define ASK_Sampler(q, room) clGetSamplerInfo(handle, q, REPLY)
#define ASK_Program(q, room) clGetProgramInfo(handle, q, REPLY)
#define ASK_ProgramBuild(q, room) clGetProgramBuildInfo(handle, second, q, REPLY)
#define ASK_Kernel(q, room) clGetKernelInfo(handle, q, REPLY)
#define ASK_KernelArg(q, room) clGetKernelArgInfo(handle, (cl_uint)(size_t)second, q, REPLY)
#define ASK_KernelWorkGroup(q, room) clGetKernelWorkGroupInfo(handle, second, q, REPLY)
#define ASK_Event(q, room) clGetEventInfo(handle, q, REPLY)
#define ASK_Profiling(q, room) clGetEventProfilingInfo(handle, q, REPLY)
// Here the room for the reply tells the driver its rank.
#define ASK_KernelSubGroup(q, room) \
	clGetKernelSubGroupInfo(handle, second, q, rank * sizeof *input, rank ? input : NULL, room, reply, &size)

#define SHOW_number(v) fprintf(out, "%lld ", (long long)(v))
#define SHOW_cl_bool(v) SHOW_number((v) != CL_FALSE)
#define SHOW_text(v) fprintf(out, "<%s> ", v)
#define SHOW_cl_name_version(v) SHOW_number((v).version), SHOW_text((v).name)
#define SHOW_cl_name_version_khr SHOW_cl_name_version
#define SHOW_cl_image_format(v) SHOW_number((v).image_channel_order), SHOW_number((v).image_channel_data_type)
#define SHOW_cl_device_pci_bus_info_khr(v) \
	SHOW_number((v).pci_domain), SHOW_number((v).pci_bus), SHOW_number((v).pci_device), SHOW_number((v).pci_function)
#define SHOW_cl_queue_family_properties_intel(v) \
	SHOW_number((v).properties), SHOW_number((v).capabilities), SHOW_number((v).count), SHOW_text((v).name)
#define SHOW_cl_device_integer_dot_product_acceleration_properties_khr(v) \
	SHOW_number((v).signed_accelerated), SHOW_number((v).unsigned_accelerated), \
	SHOW_number((v).mixed_signedness_accelerated), SHOW_number((v).accumulating_saturating_signed_accelerated), \
	SHOW_number((v).accumulating_saturating_unsigned_accelerated), \
	SHOW_number((v).accumulating_saturating_mixed_signedness_accelerated)
#define SHOW_cl_device_integer_dot_product_acceleration_properties \
	SHOW_cl_device_integer_dot_product_acceleration_properties_khr

static int succeeded(cl_int status) {
	if (status != CL_SUCCESS) fprintf(out, "error %d", status);
	return status == CL_SUCCESS;
}

// These three answer one query. A count of 0 stands for any number of values.
#define STATUS(owner, q) \
	if (succeeded(ASK_##owner(q, 0))) SHOW_text("a value that oracle.c cannot print")
#define TEXT(owner, q) \
	if (succeeded(ASK_##owner(q, 0))) SHOW_text((char *)reply)
#define VALUES(owner, q, type, count, show) \
	if (!succeeded(ASK_##owner(q, sizeof(type) * (count ? count : 3)))) return; \
	if (count == 1 && size == 4 && sizeof(type) == 8) size = 8; /* the rest is 0, so this widens */ \
	if (count ? size != count * sizeof(type) : size % sizeof(type) != 0) fprintf(out, "size %zu", size); \
	else for (size_t i = 0; i < size / sizeof(type); i++) show(((type *)reply)[i])

// The tests' programs have one device.
static void binaries(cl_program program) {
	size_t length = 0;
	if (!succeeded(clGetProgramInfo(program, CL_PROGRAM_BINARY_SIZES, sizeof length, &length, NULL))) return;
	unsigned char *binary = malloc(length + 1);
	if (succeeded(clGetProgramInfo(program, CL_PROGRAM_BINARIES, sizeof binary, &binary, NULL))) {
		for (size_t i = 0; i < length; i++) SHOW_number(binary[i]);
	}
	free(binary);
}

static void answer(const char *row, void *handle, void *second, const size_t *input, size_t rank) {
#include "generated.h"
	fprintf(out, "undeclared");
}

// oracle answers a row such as "Device CL_DEVICE_NAME". The text lasts until the next call.
const char *oracle(const char *row, void *handle, void *second, const size_t *input, size_t rank) {
	static char *text;
	size_t length;
	free(text);
	out = open_memstream(&text, &length);
	memset(reply, 0, sizeof reply);
	size = 0;
	answer(row, handle, second, input, rank);
	fclose(out);
	return text;
}
