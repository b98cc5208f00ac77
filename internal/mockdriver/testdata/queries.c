// The info functions, with the ways in which real drivers bend their contract.
#include "mock.h"

static struct {
	cl_uint param;
	size_t size;
	unsigned char *bytes;
} replies[256];
static size_t reply_count;

static int digit(char c) { return c <= '9' ? c - '0' : c - 'a' + 10; }

void set_reply(cl_uint param, const char *hex) {
	if (reply_count == sizeof replies / sizeof *replies) abort();
	size_t size = strlen(hex) / 2;
	unsigned char *bytes = malloc(size + 1);
	for (size_t i = 0; i < size; i++) bytes[i] = digit(hex[2 * i]) << 4 | digit(hex[2 * i + 1]);
	replies[reply_count].param = param;
	replies[reply_count].size = size;
	replies[reply_count++].bytes = bytes;
}

void forget_replies(void) {
	while (reply_count) free(replies[--reply_count].bytes);
}

static cl_int give(const void *bytes, size_t size, size_t room, void *value, size_t *size_ret) {
	// The reply lacks its last "hidden" bytes, and gains "growth" of them after each probe.
	long long hidden = get("hidden");
	if (hidden > 0) size -= hidden;
	// "claim" is a size to report in place of the true one.
	size_t reported = get("claim") ? (size_t)get("claim") : size;
	if (!value) {
		add("probes", 1);
		add("hidden", -get("growth"));
		if (get("probeFails")) return CL_INVALID_VALUE;
		if (size_ret) *size_ret = get("probeSaysZero") ? 0 : reported;
		return CL_SUCCESS;
	}
	// A short buffer is an error, unless the driver "truncates" or "overruns".
	// One that is "exact" refuses a long buffer too.
	if (room < size && get("truncates")) {
		size = room;
	} else if ((room < size && !get("overruns")) || (room > size && get("exact"))) {
		return CL_INVALID_VALUE;
	}
	memcpy(value, bytes, size);
	if (size_ret && !get("readGivesNoSize")) *size_ret = reported;
	return CL_SUCCESS;
}

// give_binaries writes binary i as the letter 'a' + i, with a zero for its second byte.
static cl_int give_binaries(const size_t *sizes, size_t count, size_t room, unsigned char **buffers, size_t *size_ret) {
	if (size_ret) *size_ret = count * sizeof *buffers;
	if (!buffers) return CL_SUCCESS;
	if (room < count * sizeof *buffers) return CL_INVALID_VALUE;
	for (size_t i = 0; i < count; i++) {
		for (size_t j = 0; j < sizes[i]; j++) buffers[i][j] = j == 1 ? 0 : 'a' + i;
	}
	return CL_SUCCESS;
}

static cl_int answer(object *owner, cl_uint param, size_t room, void *value, size_t *size_ret) {
	for (size_t i = reply_count; i-- > 0;) {
		if (replies[i].param == param) return give(replies[i].bytes, replies[i].size, room, value, size_ret);
		if (replies[i].param == CL_PROGRAM_BINARY_SIZES && param == CL_PROGRAM_BINARIES) {
			return give_binaries((size_t *)replies[i].bytes, replies[i].size / sizeof(size_t), room, value, size_ret);
		}
	}
	// With "gpu" set to N, the devices have names, and that of the Nth platform is a GPU.
	if ((param == CL_DEVICE_NAME || param == CL_DEVICE_TYPE) && get("gpu")) {
		static const char names[PLATFORMS][9] = {"Device A", "Device B", "Device C"};
		cl_device_type type = owner->platform + 1 == get("gpu") ? CL_DEVICE_TYPE_GPU : CL_DEVICE_TYPE_CPU;
		if (param == CL_DEVICE_TYPE) return give(&type, sizeof type, room, value, size_ret);
		return give(names[owner->platform], sizeof *names, room, value, size_ret);
	}
	object *handle;
	switch (param) {
	case CL_PLATFORM_NAME:
		return give("Mock", 5, room, value, size_ret);
	case CL_PLATFORM_VERSION:
		return give("OpenCL 3.0 Mock", 16, room, value, size_ret);
	case CL_QUEUE_PROPERTIES:
		return give(&(cl_bitfield){get("outOfOrder")}, sizeof(cl_bitfield), room, value, size_ret);
	case CL_CONTEXT_REFERENCE_COUNT:
		return give(&owner->references, sizeof(cl_uint), room, value, size_ret);
	case CL_DEVICE_PLATFORM:
		handle = &platforms[owner->platform];
		break;
	case CL_CONTEXT_DEVICES:
	case CL_PROGRAM_DEVICES:
	case CL_QUEUE_DEVICE:
		handle = &devices[owner->platform];
		break;
	case CL_QUEUE_CONTEXT:
	case CL_MEM_CONTEXT:
	case CL_SAMPLER_CONTEXT:
		handle = owner->context;
		break;
	default:
		return CL_INVALID_VALUE;
	}
	return give(&handle, sizeof handle, room, value, size_ret);
}

#define INFO(function, ...) \
	cl_int function(__VA_ARGS__, cl_uint param, size_t room, void *value, size_t *size_ret) { \
		ENTER(); \
		return answer((object *)owner, param, room, value, size_ret); \
	}

INFO(clGetPlatformInfo, cl_platform_id owner)
INFO(clGetDeviceInfo, cl_device_id owner)
INFO(clGetContextInfo, cl_context owner)
INFO(clGetCommandQueueInfo, cl_command_queue owner)
INFO(clGetMemObjectInfo, cl_mem owner)
INFO(clGetImageInfo, cl_mem owner)
INFO(clGetSamplerInfo, cl_sampler owner)
INFO(clGetEventProfilingInfo, cl_event owner)
INFO(clGetProgramInfo, cl_program owner)
INFO(clGetProgramBuildInfo, cl_program owner, cl_device_id device)
INFO(clGetKernelInfo, cl_kernel owner)
INFO(clGetKernelWorkGroupInfo, cl_kernel owner, cl_device_id device)
