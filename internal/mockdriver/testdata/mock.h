// A mock OpenCL driver with three platforms of one device each.
//
// Tests steer it through clGetExtensionFunctionAddress, which every back end can
// call. The "address" is the command's result plus one:
//
//   mock reset             forget all variables and replies
//   mock settle            let all commands end: only "queues" keeps its value, and "runs" is set
//   mock set NAME NUMBER   set a variable
//   mock get NAME          read one; it is 0 until it is set
//   mock reply PARAM HEX   answer a query, of any object, with these bytes
//
// The variable FUNCTION counts a function's calls, and FUNCTION.status makes it
// fail. "calls" counts them all. The others are explained where they are read.
//
// Macros make variants of the library:
//
//   ONLY_1_2           exports nothing that came after OpenCL 1.2
//   WITHOUT_FLUSH      lacks clFlush
//   WITHOUT_CALLBACKS  lacks the event and memory object callbacks of OpenCL 1.1
//   LOADER             passes for an ICD loader whose driver has no clFlush
#define CL_TARGET_OPENCL_VERSION 300
#include <CL/cl_icd.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>

enum { PLATFORMS = 3 };

// Every handle points to an object.
typedef struct object {
	const void *dispatch;
	int references;
	int platform;
	struct object *context;
	int resets; // how many came before it was made

	void *host; // of a buffer or a transfer
	size_t size;
	int writes_host;

	cl_uint first_argument; // of a kernel, if it has 4 bytes

	int complete;
	struct object *next_pending;

	void (*callback)(void); // on completion or destruction
	void (*notify)(const char *, const void *, size_t, void *);
	void *callback_data, *notify_data;
} object;

extern object platforms[PLATFORMS], devices[PLATFORMS];

extern _Atomic int resets;

long long get(const char *name);
void set(const char *name, long long value);
long long add(const char *name, long long amount);

// enter counts a call, and returns the status that the test chose for it.
cl_int enter(const char *function);

#define ENTER() \
	do { \
		cl_int status = enter(__func__); \
		if (status) return status; \
	} while (0)

#define ENTER_CREATE() \
	do { \
		if ((*errcode_ret = enter(__func__))) return NULL; \
	} while (0)

void set_reply(cl_uint param, const char *hex);
void forget_replies(void);

void *new_object(void *parent);

// call_back runs a function, on a thread of its own if the variable "thread" is set.
void call_back(void *(*function)(void *), void *argument);
