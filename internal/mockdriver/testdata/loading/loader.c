// A loader that behaves like Khronos's, for the one driver that MODEL_DRIVER names. It hands
// out stubs that it does not export, for any platform or none. It runs the layer that
// MODEL_LAYER names, if any.
//
//   oldLoader  it is from before November 2022: it does not say that it is a loader, knows no
//              cl_khr_icd 2.0, and its stubs for extensions jump through an empty slot too
#include "loading.h"

static object *platform;
static cl_icd_dispatch private_table;
static const cl_icd_dispatch *layer;

#define FORWARDED(X) \
	X(clGetPlatformInfo) X(clGetDeviceInfo) X(clGetContextInfo) X(clGetDeviceIDs) X(clFinish) X(clFlush) \
	X(clSetContextDestructorCallback)
#define UNEXPORTED(X) X(clCreateSubDevicesEXT) X(clRetainDeviceEXT) X(clReleaseDeviceEXT)

static cl_int refuse(void) { return CL_INVALID_OPERATION; }

__attribute__((constructor)) static void open_layer(void) {
	if (!getenv("MODEL_LAYER")) return;
	cl_int (*start)(cl_uint, void *, cl_uint *, const cl_icd_dispatch **) = dlsym(dlopen(getenv("MODEL_LAYER"), RTLD_NOW), "clInitLayer");
	start(0, NULL, &(cl_uint){0}, &layer);
}

__attribute__((constructor)) static void open_driver(void) {
	void *(*find)(const char *) = dlsym(dlopen(getenv("MODEL_DRIVER"), RTLD_NOW), "clGetExtensionFunctionAddress");
	((cl_int(*)(cl_uint, object **, cl_uint *))find("clIcdGetPlatformIDsKHR"))(1, &platform, NULL);
	if (has("oldLoader") || platform->table->clGetPlatformIDs != ICD2_TAG) return;
	void *(*address)(object *, const char *) = find("clIcdGetFunctionAddressForPlatformKHR");
#define FILL(name) private_table.name = address(platform, #name) ?: (void *)refuse;
	FORWARDED(FILL) UNEXPORTED(FILL) FILL(clCreateContext) FILL(clGetExtensionFunctionAddressForPlatform)
	((cl_int(*)(object *, void *))find("clIcdSetPlatformDispatchDataKHR"))(platform, &private_table);
}

static const cl_icd_dispatch *table(void *handle) {
	return private_table.clFinish ? ((object *)handle)->loader_data : ((object *)handle)->table;
}

// Every argument of these functions fits a register, so one signature passes them all on.
typedef cl_int stub(void *, size_t, size_t, size_t, size_t);
#define STUB(name) \
	cl_int stub_##name(void *handle, size_t a, size_t b, size_t c, size_t d)
#define EXPORT(name) \
	STUB(name) __asm__(#name); \
	STUB(name) { return ((stub *)table(handle)->name)(handle, a, b, c, d); }
#define HIDE(name) \
	static STUB(name) { \
		if (layer && layer->name) return ((stub *)layer->name)(handle, a, b, c, d); \
		if (!has("oldLoader") && !table(handle)->name) return CL_INVALID_OPERATION; \
		return ((stub *)table(handle)->name)(handle, a, b, c, d); \
	}
FORWARDED(EXPORT)
UNEXPORTED(HIDE)

cl_int clGetPlatformIDs(cl_uint room, cl_platform_id *list, cl_uint *count) {
	if (list && room) list[0] = (cl_platform_id)platform;
	if (count) *count = 1;
	return CL_SUCCESS;
}

cl_context clCreateContext(const cl_context_properties *properties, cl_uint count, const cl_device_id *list,
	void (*notify)(const char *, const void *, size_t, void *), void *data, cl_int *status) {
	return table(list[0])->clCreateContext(properties, count, list, notify, data, status);
}

static void *own_address(const char *name) {
#define FIND(function) if (!strcmp(name, #function)) return stub_##function;
	UNEXPORTED(FIND)
	return !has("oldLoader") && !strcmp(name, "clGetICDLoaderInfoOCLICD") ? refuse : NULL;
}

void *clGetExtensionFunctionAddress(const char *name) { return own_address(name); }

void *clGetExtensionFunctionAddressForPlatform(cl_platform_id handle, const char *name) {
	if (own_address(name) || !strncmp(name, "clIcd", 5)) return own_address(name);
	return table(handle)->clGetExtensionFunctionAddressForPlatform(handle, name);
}
