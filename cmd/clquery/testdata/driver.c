// A driver with faults that no installed one has. Platform 1 has a device,
// platform 2 fails everything, and platform 3 has no device.
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

enum { DEVICE_NOT_FOUND = -1, OUT_OF_RESOURCES = -5, OUT_OF_HOST_MEMORY = -6, INVALID_VALUE = -30 };

static int give(const void *data, size_t size, size_t room, void *out, size_t *size_ret) {
	if (out && room < size) return INVALID_VALUE;
	if (out) memcpy(out, data, size);
	if (size_ret) *size_ret = size;
	return 0;
}

#define GIVE(type, ...) return give(&(type){__VA_ARGS__}, sizeof((type){__VA_ARGS__}), room, out, size_ret)
#define GIVE_TEXT(text) return give(text, sizeof text, room, out, size_ret)

int clGetPlatformIDs(uint32_t room, uintptr_t *out, uint32_t *count) {
	uint32_t platforms = atoi(getenv("PLATFORMS"));
	for (uint32_t i = 0; i < platforms && i < room; i++) out[i] = i + 1;
	if (count) *count = platforms;
	return platforms ? 0 : -1001;
}

int clGetPlatformInfo(uintptr_t platform, uint32_t query, size_t room, void *out, size_t *size_ret) {
	if (platform == 2) return OUT_OF_HOST_MEMORY;
	if (query == 0x0902) GIVE_TEXT("Mock");
	return INVALID_VALUE;
}

int clGetDeviceIDs(uintptr_t platform, uint64_t type, uint32_t room, uintptr_t *out, uint32_t *count) {
	if (platform != 1) return platform == 2 ? OUT_OF_HOST_MEMORY : DEVICE_NOT_FOUND;
	if (out) *out = 0x10;
	if (count) *count = 1;
	return 0;
}

typedef struct { uint32_t version; char name[64]; } name_version;

int clGetDeviceInfo(uintptr_t device, uint32_t query, size_t room, void *out, size_t *size_ret) {
	switch (query) {
	case 0x1000: GIVE(uint64_t, 0x4 | 0x100);                                  // TYPE
	case 0x1001: GIVE(uint8_t[], 1, 2, 3);                                     // VENDOR_ID, too short
	case 0x1002: return OUT_OF_RESOURCES;                                      // MAX_COMPUTE_UNITS
	case 0x1005: GIVE(size_t[], 4, 5, 6);                                      // MAX_WORK_ITEM_SIZES
	case 0x101B: GIVE(uint64_t, 0);                                            // SINGLE_FP_CONFIG
	case 0x101F: GIVE(uint64_t, UINT64_MAX);                                   // GLOBAL_MEM_SIZE
	case 0x1022: GIVE(uint32_t, 1);                                            // LOCAL_MEM_TYPE
	case 0x102B: GIVE_TEXT("é\033[2J\n\xc2\x9b\xe2\x80\xae\x7f\xff");          // NAME
	case 0x1031: GIVE(uintptr_t, 1);                                           // PLATFORM
	case 0x1066: GIVE(name_version, 3 << 22 | 1 << 12, "C\a");                 // OPENCL_C_ALL_VERSIONS
	case 0x106D: GIVE(uint8_t[8], 0xAB, 1);                                    // LUID_KHR
	case 0x1074: GIVE(uint32_t[6], 1, 0, 7);                                   // the dot-product properties
	default: return INVALID_VALUE;
	}
}
