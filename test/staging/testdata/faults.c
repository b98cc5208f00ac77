// A mock that stands before a real driver. It fails one call of the test's choice, and counts the objects that are alive.
#define _GNU_SOURCE
#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>
#include <dlfcn.h>
#include <stdatomic.h>
#include <unistd.h>

static atomic_int countdown, alive, pausing, paused;

// failCall makes the nth call from now on fail. It returns whether the call that was chosen before has failed.
int failCall(int n) { return atomic_exchange(&countdown, n) <= 0; }
int countAlive(void) { return alive; }

// While pauseGate is on, a marker with a wait list stops on its way to the driver.
void pauseGate(int on) { pausing = on; }
int isPaused(void) { return paused; }

static cl_command_queue afterPause(cl_command_queue queue, cl_uint waits) {
	for (; waits && pausing; usleep(1000)) paused = 1;
	return queue;
}

static int fails(void) { return atomic_fetch_sub(&countdown, 1) == 1; }

#define REAL(name) ((__typeof__(&name))dlsym(RTLD_NEXT, #name))
#define EVENTS cl_uint count, const cl_event *list, cl_event *event

#define CALL(name, params, ...) \
	cl_int name params { return fails() ? CL_OUT_OF_RESOURCES : REAL(name)(__VA_ARGS__); }

#define ENQUEUE(name, params, ...) \
	cl_int name params { \
		cl_int status = fails() ? CL_OUT_OF_RESOURCES : REAL(name)(__VA_ARGS__, count, list, event); \
		alive += !status && event; \
		return status; \
	}

#define CREATE(type, name, objects, params, ...) \
	type name params { \
		if (fails()) return *status = CL_OUT_OF_RESOURCES, NULL; \
		type made = REAL(name)(__VA_ARGS__, status); \
		alive += made ? objects : 0; \
		return made; \
	}

#define COUNT(name, type, change) \
	cl_int name(type handle) { \
		alive += change; \
		return REAL(name)(handle); \
	}

CREATE(cl_command_queue, clCreateCommandQueue, 1, (cl_context c, cl_device_id d, cl_command_queue_properties p, cl_int *status), c, d, p)
CREATE(cl_mem, clCreateBuffer, 1, (cl_context c, cl_mem_flags f, size_t size, void *host, cl_int *status), c, f, size, host)
CREATE(cl_event, clCreateUserEvent, 1, (cl_context c, cl_int *status), c)
CREATE(void *, clEnqueueMapBuffer, !!event,
	(cl_command_queue q, cl_mem m, cl_bool b, cl_map_flags f, size_t at, size_t size, EVENTS, cl_int *status), q, m, b, f, at, size, count, list, event)
ENQUEUE(clEnqueueUnmapMemObject, (cl_command_queue q, cl_mem m, void *host, EVENTS), q, m, host)
ENQUEUE(clEnqueueMarkerWithWaitList, (cl_command_queue q, EVENTS), afterPause(q, count))
ENQUEUE(clEnqueueReadBuffer, (cl_command_queue q, cl_mem m, cl_bool b, size_t at, size_t size, void *host, EVENTS), q, m, b, at, size, host)
ENQUEUE(clEnqueueWriteBuffer, (cl_command_queue q, cl_mem m, cl_bool b, size_t at, size_t size, const void *host, EVENTS), q, m, b, at, size, host)
CALL(clFlush, (cl_command_queue q), q)
CALL(clWaitForEvents, (cl_uint count, const cl_event *list), count, list)
CALL(clSetUserEventStatus, (cl_event e, cl_int status), e, status)
COUNT(clRetainEvent, cl_event, 1)
COUNT(clRetainMemObject, cl_mem, 1)
COUNT(clRetainCommandQueue, cl_command_queue, 1)
COUNT(clReleaseEvent, cl_event, -1)
COUNT(clReleaseMemObject, cl_mem, -1)
COUNT(clReleaseCommandQueue, cl_command_queue, -1)
