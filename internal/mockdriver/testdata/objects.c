// Listing platforms and devices, and making and releasing objects.
#include "mock.h"

#include <unistd.h>

// As a loader's driver, the mock has clFinish and leaves the slot of clFlush empty.
static const cl_icd_dispatch dispatch = {
	.clGetPlatformInfo = clGetPlatformInfo,
	.clGetDeviceIDs = clGetDeviceIDs,
	.clGetDeviceInfo = clGetDeviceInfo,
	.clCreateCommandQueue = clCreateCommandQueue,
	.clFinish = clFinish,
};

object platforms[PLATFORMS] = {{&dispatch, 1, 0}, {&dispatch, 1, 1}, {&dispatch, 1, 2}};
object devices[PLATFORMS] = {{&dispatch, 1, 0}, {&dispatch, 1, 1}, {&dispatch, 1, 2}};

void *new_object(void *parent) {
	object *made = calloc(1, sizeof *made);
	*made = (object){&dispatch, 1, ((object *)parent)->platform, parent, resets};
	return made;
}

cl_int clGetPlatformIDs(cl_uint room, cl_platform_id *list, cl_uint *count) {
	ENTER();
	for (cl_uint i = 0; list && i < room && i < PLATFORMS; i++) list[i] = (cl_platform_id)&platforms[i];
	if (count) *count = PLATFORMS;
	return CL_SUCCESS;
}

cl_int clGetDeviceIDs(cl_platform_id platform, cl_device_type type, cl_uint room, cl_device_id *list, cl_uint *count) {
	ENTER();
	// With "slowStart" the first call takes a while, and those that overlap it find nothing.
	if (get("slowStart") && !get("started")) {
		if (add("starting", 1) > 1) return CL_DEVICE_NOT_FOUND;
		usleep(100 * 1000);
		set("started", 1);
	}
	if (list && room) list[0] = (cl_device_id)&devices[((object *)platform)->platform];
	if (count) *count = 1;
	return CL_SUCCESS;
}

static cl_int terminate_on_first(cl_context context) { return add("terminatedOnFirst", 1), CL_SUCCESS; }
static cl_int terminate_on_second(cl_context context) { return add("terminatedOnSecond", 1), CL_SUCCESS; }

void *clGetExtensionFunctionAddressForPlatform(cl_platform_id platform, const char *name) {
	enter(__func__);
	void *const addresses[PLATFORMS] = {terminate_on_first, terminate_on_second, NULL};
	return strcmp(name, "clTerminateContextKHR") ? NULL : addresses[((object *)platform)->platform];
}

cl_context clCreateContext(const cl_context_properties *properties, cl_uint count, const cl_device_id *list,
	void (*notify)(const char *, const void *, size_t, void *), void *data, cl_int *errcode_ret) {
	ENTER_CREATE();
	object *context = new_object(list[0]);
	context->notify = notify;
	context->notify_data = data;
	return (cl_context)context;
}

cl_command_queue clCreateCommandQueue(cl_context context, cl_device_id device, cl_command_queue_properties properties, cl_int *errcode_ret) {
	ENTER_CREATE();
	return new_object(context);
}

// With "reuses", a buffer gets the handle of the memory object that was released last.
// "allocated" counts the bytes of the buffers that are left.
cl_mem clCreateBuffer(cl_context context, cl_mem_flags flags, size_t size, void *host, cl_int *errcode_ret) {
	ENTER_CREATE();
	object *buffer = get("reuses") ? (object *)(intptr_t)get("released") : new_object(context);
	buffer->references = 1;
	buffer->host = flags & CL_MEM_USE_HOST_PTR ? host : flags & CL_MEM_ALLOC_HOST_PTR ? malloc(size) : NULL;
	buffer->size = size;
	add("allocated", size);
	return (cl_mem)buffer;
}

cl_mem clCreateImage(cl_context context, cl_mem_flags flags, const cl_image_format *format, const cl_image_desc *desc, void *host, cl_int *errcode_ret) {
	ENTER_CREATE();
	return new_object(context);
}

cl_program clCreateProgramWithSource(cl_context context, cl_uint count, const char **texts, const size_t *lengths, cl_int *errcode_ret) {
	ENTER_CREATE();
	return new_object(context);
}

cl_program clCreateProgramWithBinary(cl_context context, cl_uint count, const cl_device_id *list, const size_t *lengths,
	const unsigned char **binaries, cl_int *statuses, cl_int *errcode_ret) {
	// It leaves the last "unwritten" statuses as they are.
	for (cl_uint i = 0; i + get("unwritten") < count; i++) statuses[i] = lengths[i] ? CL_SUCCESS : CL_INVALID_VALUE;
	ENTER_CREATE();
	return new_object(context);
}

cl_kernel clCreateKernel(cl_program program, const char *name, cl_int *errcode_ret) {
	ENTER_CREATE();
	return new_object(program);
}

static void *run_destructor(void *handle) {
	object *o = handle;
	((void (*)(void *, void *))o->callback)(o, o->callback_data);
	return NULL;
}

// Released objects are not freed, so that a test fails and does not crash.
static cl_int release(void *handle) {
	object *o = handle;
	if (--o->references > 0) return CL_SUCCESS;
	if (o->size) add("allocated", -(long long)o->size);
	if (o->callback) call_back(run_destructor, o);
	return CL_SUCCESS;
}

// What an earlier test has forgotten may be released at any time, and must not count for this one.
#define IGNORE_IF_OLD(handle) \
	if (((object *)handle)->resets != resets) return CL_SUCCESS

cl_int clRetainContext(cl_context context) { return ((object *)context)->references++, CL_SUCCESS; }
cl_int clRetainMemObject(cl_mem mem) { return ((object *)mem)->references++, CL_SUCCESS; }
cl_int clReleaseContext(cl_context context) { return release(context); }

cl_int clReleaseMemObject(cl_mem mem) {
	IGNORE_IF_OLD(mem);
	return enter(__func__), set("released", (intptr_t)mem), release(mem);
}

cl_int clReleaseKernel(cl_kernel kernel) {
	IGNORE_IF_OLD(kernel);
	return enter(__func__), release(kernel);
}

cl_int clReleaseProgram(cl_program program) {
	IGNORE_IF_OLD(program);
	ENTER();
	return release(program);
}

#define DESTRUCTOR(function, type) \
	cl_int function(type handle, void (*callback)(type, void *), void *data) { \
		ENTER(); \
		((object *)handle)->callback = (void (*)(void))callback; \
		((object *)handle)->callback_data = data; \
		return CL_SUCCESS; \
	}

#ifndef WITHOUT_CALLBACKS
DESTRUCTOR(clSetMemObjectDestructorCallback, cl_mem)
#endif

#ifndef ONLY_1_2
DESTRUCTOR(clSetContextDestructorCallback, cl_context)

// As in Intel's GPU driver, the property CL_MEM_FLAGS adds to the flags.
cl_mem clCreateBufferWithProperties(cl_context context, const cl_mem_properties *properties, cl_mem_flags flags, size_t size, void *host, cl_int *errcode_ret) {
	ENTER_CREATE();
	for (; properties && properties[0]; properties += 2) flags |= properties[0] == CL_MEM_FLAGS ? properties[1] : 0;
	return clCreateBuffer(context, flags, size, host, errcode_ret);
}

cl_mem clCreateImageWithProperties(cl_context context, const cl_mem_properties *properties, cl_mem_flags flags, const cl_image_format *format,
	const cl_image_desc *desc, void *host, cl_int *errcode_ret) {
	ENTER_CREATE();
	return new_object(context);
}

cl_command_queue clCreateCommandQueueWithProperties(cl_context context, cl_device_id device, const cl_queue_properties *properties, cl_int *errcode_ret) {
	ENTER_CREATE();
	return new_object(context);
}
#endif
