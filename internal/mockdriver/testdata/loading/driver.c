// An OpenCL 3.0 driver for a loader, with very few functions. One object serves as every handle.
//
//   emptySuffix  its ICD suffix is ""
//   icd2         it has cl_khr_icd 2.0
//   bareTable    with icd2: it does not serve older loaders, so its table has only the tags
#include "loading.h"

static cl_icd_dispatch table;
static object only = {&table};

static cl_int list(cl_uint room, void **handles, cl_uint *count) {
	if (handles && room) handles[0] = &only;
	if (count) *count = 1;
	return CL_SUCCESS;
}

static cl_int list_devices(void *platform, cl_device_type type, cl_uint room, void **handles, cl_uint *count) {
	return list(room, handles, count);
}

static cl_int info(void *handle, cl_uint param, size_t room, void *value, size_t *size_ret) {
	const char *text = "Model";
	if (param == CL_DEVICE_PLATFORM || param == CL_CONTEXT_DEVICES) return give(&handle, sizeof handle, room, value, size_ret);
	if (param == CL_PLATFORM_VERSION) text = "OpenCL 3.0 Model";
	if (param == CL_PLATFORM_EXTENSIONS) text = "cl_khr_icd";
	if (param == CL_PLATFORM_ICD_SUFFIX_KHR && has("emptySuffix")) text = "";
	return give(text, strlen(text) + 1, room, value, size_ret);
}

static void *create_context(const void *properties, cl_uint count, void *devices, void *notify, void *data, cl_int *status) {
	*status = CL_SUCCESS;
	return &only;
}

static cl_int succeed(void *handle) { return CL_SUCCESS; }
static cl_int set_loader_data(object *platform, void *data) { return platform->loader_data = data, CL_SUCCESS; }

static void *function_address(void *platform, const char *name);

static void *extension_address(const char *name) {
	if (!strcmp(name, "clIcdGetPlatformIDsKHR")) return list;
	if (!strcmp(name, "clGetPlatformInfo")) return info;
	if (has("icd2") && !strcmp(name, "clIcdGetFunctionAddressForPlatformKHR")) return function_address;
	if (has("icd2") && !strcmp(name, "clIcdSetPlatformDispatchDataKHR")) return set_loader_data;
	return NULL;
}

static void *platform_address(void *platform, const char *name) { return extension_address(name); }

void *clGetExtensionFunctionAddress(const char *name) { return extension_address(name); }

#define FUNCTIONS(X) \
	X(clGetPlatformInfo, info) \
	X(clGetDeviceInfo, info) \
	X(clGetContextInfo, info) \
	X(clGetDeviceIDs, list_devices) \
	X(clCreateContext, create_context) \
	X(clFinish, succeed) \
	X(clRetainDeviceEXT, succeed) \
	X(clGetExtensionFunctionAddress, extension_address) \
	X(clGetExtensionFunctionAddressForPlatform, platform_address)

static void *function_address(void *platform, const char *name) {
#define FIND(slot, function) if (!strcmp(name, #slot)) return function;
	FUNCTIONS(FIND)
	return NULL;
}

__attribute__((constructor)) static void fill_table(void) {
#define FILL(slot, function) table.slot = (void *)function;
	if (!has("bareTable")) { FUNCTIONS(FILL) }
	if (has("icd2")) table.clGetPlatformIDs = ICD2_TAG, table.clUnloadCompiler = ICD2_TAG;
}
