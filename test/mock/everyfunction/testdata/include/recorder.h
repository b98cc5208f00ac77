// The part of the recording driver that is the same for every release. Each
// generated function prints what it is given, and makes up and prints its results.
#include <stdint.h>
#include <stdio.h>
#include <string.h>

// The call under test, as the program announced it. Any other call is the
// package's own, such as the search for a handle's platform.
static char armed[128], round_name[16];
static unsigned made;

static void *address_of(const char *function);

static int is_armed(const char *function) { return !strcmp(function, armed); }
static int fails(void) { return !strcmp(round_name, "failing"); }

static void begin(const char *name) { printf("C %s %s %s ", armed, round_name, name); }

static void hex(const void *bytes, size_t size) {
	for (size_t i = 0; i < size; i++) printf("%02x", ((const unsigned char *)bytes)[i]);
}

static void end(void) {
	puts("");
	fflush(stdout);
}

// A null pointer with a count is not the same as one without.
static void show(const char *name, const void *bytes, size_t size, size_t count) {
	begin(name);
	if (bytes) {
		hex(bytes, size);
	} else {
		printf(count ? "null-with-a-count" : "null");
	}
	end();
}

// make_up gives bytes that differ from all others in the call, and have their top bit set.
static void make_up(void *bytes, size_t size) {
	for (size_t i = 0; i < size; i++) ((unsigned char *)bytes)[i] = i % 4 == 3 ? 0xD5 : 0x80 + made++ % 0x7F;
}

#define VALUE(x) show(#x, &x, sizeof x, 0)
#define LIST(x, n) show(#x, x, (n) * sizeof *x, n)
#define POINTEE(x, n) show(#x, x, (n) * sizeof *x, 0)
#define TEXT(x) show(#x, x, x ? strlen(x) : 0, 0)
#define HOST_MEMORY(x, n) (show(#x ".address", &x, sizeof x, 0), POINTEE(x, n))

#define BLOBS(x, n, length) \
	do { \
		if (!x) { \
			LIST(x, n); \
			break; \
		} \
		begin(#x); \
		for (size_t i = 0; i < n; i++) hex(x[i], length), printf(","); \
		end(); \
	} while (0)

#define PROPERTIES(x) \
	do { \
		size_t n = 0; \
		while (x && x[n]) n += 2; \
		POINTEE(x, n + 1); \
	} while (0)

#define RESULT(x, n) \
	do { \
		if (fails()) break; \
		if (x) make_up(x, (n) * sizeof *x); \
		POINTEE(x, n); \
	} while (0)

// FETCH serves a function that ends in (room, entries, count).
#define FETCH(room, x, count) \
	do { \
		if (count) *count = 5; \
		if (x && room >= 5) RESULT(x, 5); \
	} while (0)

// A failure has a code that no other function gives.
#define STATUS \
	({ \
		cl_int status = fails() ? -20000 - __COUNTER__ : 0; \
		VALUE(status); \
		status; \
	})

#define RETURN(type) \
	do { \
		type result = NULL; \
		if (!fails()) make_up(&result, sizeof result), VALUE(result); \
		return result; \
	} while (0)

// The package's own queries lead from any handle to this one.
static cl_int answer_with_a_handle(cl_uint param, void *value, size_t *size) {
	const uintptr_t handle = 0x7070;
	if (param == CL_IMAGE_ELEMENT_SIZE || param == CL_PLATFORM_VERSION) return CL_INVALID_OPERATION;
	if (value) memcpy(value, &handle, sizeof handle);
	if (size) *size = sizeof handle;
	return CL_SUCCESS;
}

// The program announces a call by looking up "arm FUNCTION ROUND".
#define OBEY(name) \
	if (sscanf(name, "arm %127s %15s", armed, round_name) == 2) return made = 0, armed

// The driver copies a native kernel's arguments, and puts addresses in place of
// the memory objects. Here an object's address is its complement.
static void run_native_kernel(void (*function)(void *), void *args, size_t size, cl_uint count, const void **places) {
	uintptr_t copy[32], memory[32];
	memcpy(copy, args, size);
	for (cl_uint i = 0; i < count; i++) {
		uintptr_t *place = (uintptr_t *)((char *)copy + ((const char *)places[i] - (char *)args));
		memory[i] = *place = ~*place;
	}
	show("user_func", count ? memory : NULL, count * sizeof *memory, 0);
	function(copy);
}
