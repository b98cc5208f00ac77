// Optimized code compares whole registers, and so trusts the caller to have extended them.
#include <stddef.h>

int clGetPlatformIDs(void) { return -30; }

int clSetUserEventStatus(void *event, int status) { return status == -5 ? 0 : -30; }

// The reply counts the calls, which shows a query that had to be asked again.
int clGetDeviceInfo(void *device, unsigned param, size_t room, unsigned *value, size_t *size) {
	static volatile unsigned calls;
	calls++;
	if (param != 0x80000001) return -30;
	if (value) *value = calls;
	if (size) *size = sizeof *value;
	return 0;
}
