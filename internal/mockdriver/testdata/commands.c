// Builds, and commands on a queue. A non-blocking command stays pending until
// a call waits for it, or until it is asked about while the variable "runs" is set.
#include "mock.h"

#include <unistd.h>

#define WAIT_LIST cl_uint wait_count, const cl_event *wait_list, cl_event *event

static object *pending;
static pthread_mutex_t pending_lock = PTHREAD_MUTEX_INITIALIZER;

// new_event counts the references to all events in "events".
static object *new_event(cl_command_queue queue, cl_event *event) {
	object *made = new_object(queue);
	if (event) {
		*event = (cl_event)made;
		add("events", 1);
	}
	return made;
}

// count changes a variable last, so that a test which waits for it knows that the call is over.
static cl_int count(const char *function, const char *name, int change) {
	cl_int status = enter(function);
	add(name, change);
	return status;
}

cl_int clRetainEvent(cl_event event) { return count(__func__, "events", 1); }
cl_int clReleaseEvent(cl_event event) { return count(__func__, "events", -1); }

// "queues" counts the extra references to queues.
cl_int clRetainCommandQueue(cl_command_queue queue) { return count(__func__, "queues", 1); }
cl_int clReleaseCommandQueue(cl_command_queue queue) { return count(__func__, "queues", -1); }

// complete fills host memory with 0x5A, or adds its bytes to "sum".
static void *complete(void *handle) {
	object *command = handle;
	long long sum = 0;
	for (size_t i = 0; i < command->size; i++) sum += ((unsigned char *)command->host)[i];
	add("sum", sum);
	if (command->writes_host) memset(command->host, 0x5A, command->size);
	__atomic_store_n(&command->complete, 1, __ATOMIC_SEQ_CST);
	if (command->callback) ((void (*)(void *, cl_int, void *))command->callback)(command, (cl_int)get("eventStatus"), command->callback_data);
	return NULL;
}

// take_oldest removes the oldest pending command of a queue from the list, which has the newest first.
static object *take_oldest(void *queue) {
	object **place = NULL, *oldest = NULL;
	pthread_mutex_lock(&pending_lock);
	for (object **p = &pending; *p; p = &(*p)->next_pending) {
		if ((*p)->context == queue) place = p;
	}
	if (place) *place = (oldest = *place)->next_pending;
	pthread_mutex_unlock(&pending_lock);
	return oldest;
}

static void drain(void *queue) {
	for (object *command; (command = take_oldest(queue));) call_back(complete, command);
}

// A blocking command overtakes the pending ones if it is "outOfOrder". With "returnsEarly", one that
// gives the host nothing returns at once, and stays pending.
static cl_int submit(cl_command_queue queue, cl_bool blocking, const void *host, size_t size, int writes_host, cl_event *event) {
	object *command = new_event(queue, event);
	command->host = (void *)host;
	command->size = size;
	command->writes_host = writes_host;
	if (blocking && !(get("returnsEarly") && !(writes_host && size))) {
		if (!get("outOfOrder")) drain(queue);
		complete(command);
	} else {
		pthread_mutex_lock(&pending_lock);
		command->next_pending = pending;
		pending = command;
		pthread_mutex_unlock(&pending_lock);
	}
	return CL_SUCCESS;
}

// clFinish does not return while "stalled" is set.
cl_int clFinish(cl_command_queue queue) {
	ENTER();
	while (get("stalled")) usleep(1000);
	drain(queue);
	return CL_SUCCESS;
}

// A marker on an idle queue completes by itself.
cl_int clEnqueueMarkerWithWaitList(cl_command_queue queue, WAIT_LIST) {
	ENTER();
	object *marker = new_event(queue, event);
	pthread_mutex_lock(&pending_lock);
	marker->complete = 1;
	for (object *p = pending; p; p = p->next_pending) marker->complete &= p->context != (object *)queue;
	if (!marker->complete) marker->next_pending = pending, pending = marker;
	pthread_mutex_unlock(&pending_lock);
	return CL_SUCCESS;
}

// With "failsEarly", a pending command has already failed, as a marker has after any command before it.
cl_int clGetEventInfo(cl_event event, cl_event_info param, size_t room, void *value, size_t *size_ret) {
	ENTER();
	object *command = (object *)event;
	if (param == CL_EVENT_COMMAND_QUEUE && room == sizeof(void *)) return *(void **)value = command->context, *size_ret = room, CL_SUCCESS;
	if (param != CL_EVENT_COMMAND_EXECUTION_STATUS || room < sizeof(cl_int)) return CL_INVALID_VALUE;
	if (get("runs")) drain(command->context);
	int has_ended = __atomic_load_n(&command->complete, __ATOMIC_SEQ_CST);
	*(cl_int *)value = has_ended ? (cl_int)get("eventStatus") : get("failsEarly") ? CL_OUT_OF_RESOURCES : CL_QUEUED;
	if (size_ret) *size_ret = sizeof(cl_int);
	return CL_SUCCESS;
}

// clEnqueueNativeKernel aborts the kernel, so it never runs.
cl_int clEnqueueNativeKernel(cl_command_queue queue, void (*kernel)(void *), void *args, size_t size, cl_uint mem_count,
	const cl_mem *mems, const void **places, WAIT_LIST) {
	ENTER();
	return submit(queue, CL_FALSE, NULL, 0, 0, event);
}

#ifndef ONLY_1_2
// clEnqueueSVMFree reads its list when the command completes, as Intel's GPU driver does.
cl_int clEnqueueSVMFree(cl_command_queue queue, cl_uint count, void *list[],
	void (*free_list)(cl_command_queue, cl_uint, void *[], void *), void *data, WAIT_LIST) {
	ENTER();
	return submit(queue, CL_FALSE, list, count * sizeof *list, 0, event);
}
#endif

cl_int clWaitForEvents(cl_uint count, const cl_event *events) {
	for (cl_uint i = 0; i < count; i++) {
		if (!__atomic_load_n(&((object *)events[i])->complete, __ATOMIC_SEQ_CST)) drain(((object *)events[i])->context);
		while (!__atomic_load_n(&((object *)events[i])->complete, __ATOMIC_SEQ_CST)) usleep(1000);
	}
	return CL_SUCCESS;
}

#ifndef WITHOUT_CALLBACKS
cl_int clSetEventCallback(cl_event event, cl_int type, void (*callback)(cl_event, cl_int, void *), void *data) {
	ENTER();
	((object *)event)->callback = (void (*)(void))callback;
	((object *)event)->callback_data = data;
	return CL_SUCCESS;
}
#endif

static void *notify_context(void *handle) {
	object *context = handle;
	if (context->notify) context->notify("flushed", "\1\0\2", 3, context->notify_data);
	return NULL;
}

#ifndef WITHOUT_FLUSH
// clFlush reports to the context's callback.
cl_int clFlush(cl_command_queue queue) {
	ENTER();
	call_back(notify_context, ((object *)queue)->context);
	return CL_SUCCESS;
}
#endif

// clEnqueueReadBuffer reports to the context's callback before it uses any of its pointers.
cl_int clEnqueueReadBuffer(cl_command_queue queue, cl_mem buffer, cl_bool blocking, size_t offset, size_t size, void *host, WAIT_LIST) {
	ENTER();
	notify_context(((object *)queue)->context);
	for (cl_uint i = 0; i < wait_count; i++) add("waitedFor", (intptr_t)wait_list[i]);
	return submit(queue, blocking, host, size, 1, event);
}

cl_int clEnqueueWriteBuffer(cl_command_queue queue, cl_mem buffer, cl_bool blocking, size_t offset, size_t size, const void *host, WAIT_LIST) {
	ENTER();
	return submit(queue, blocking, host, size, 0, event);
}

cl_int clEnqueueFillBuffer(cl_command_queue queue, cl_mem buffer, const void *pattern, size_t pattern_size, size_t offset, size_t size, WAIT_LIST) {
	ENTER();
	return event ? submit(queue, CL_FALSE, NULL, 0, 0, event) : CL_SUCCESS;
}

// "copied" counts the bytes that copies have covered from the start on.
cl_int clEnqueueCopyBuffer(cl_command_queue queue, cl_mem from, cl_mem to, size_t from_offset, size_t to_offset, size_t size, WAIT_LIST) {
	ENTER();
	if ((long long)to_offset == get("copied")) add("copied", size);
	return submit(queue, CL_FALSE, NULL, 0, 0, event);
}

// A user event holds nothing up. clSetUserEventStatus does not return while "stalled" is set.
cl_event clCreateUserEvent(cl_context context, cl_int *errcode_ret) {
	ENTER_CREATE();
	return new_object(context);
}

cl_int clSetUserEventStatus(cl_event event, cl_int status) {
	ENTER();
	while (get("stalled")) usleep(1000);
	return CL_SUCCESS;
}

cl_int clEnqueueReadBufferRect(cl_command_queue queue, cl_mem buffer, cl_bool blocking, const size_t *buffer_origin, const size_t *host_origin,
	const size_t *region, size_t buffer_row, size_t buffer_slice, size_t host_row, size_t host_slice, void *host, WAIT_LIST) {
	ENTER();
	set("lastOrigin", buffer_origin[2]);
	set("lastRegion", region[2]);
	return submit(queue, blocking, host, region[0], 1, event);
}

cl_int clEnqueueWriteImage(cl_command_queue queue, cl_mem image, cl_bool blocking, const size_t *origin, const size_t *region,
	size_t row, size_t slice, const void *host, WAIT_LIST) {
	ENTER();
	return submit(queue, blocking, host, region[0], 0, event);
}

void *clEnqueueMapBuffer(cl_command_queue queue, cl_mem buffer, cl_bool blocking, cl_map_flags flags, size_t offset, size_t size,
	WAIT_LIST, cl_int *errcode_ret) {
	ENTER_CREATE();
	submit(queue, blocking, NULL, 0, 0, event);
	return (char *)((object *)buffer)->host + offset;
}

cl_int clEnqueueUnmapMemObject(cl_command_queue queue, cl_mem mem, void *host, WAIT_LIST) {
	ENTER();
	return submit(queue, CL_FALSE, NULL, 0, 0, event);
}

void *clEnqueueMapImage(cl_command_queue queue, cl_mem image, cl_bool blocking, cl_map_flags flags, const size_t *origin,
	const size_t *region, size_t *row, size_t *slice, WAIT_LIST, cl_int *errcode_ret) {
	static char pixels[4096];
	ENTER_CREATE();
	submit(queue, blocking, NULL, 0, 0, event);
	*row = 64;
	*slice = 0;
	return pixels;
}

// With "inspects", a launch reports to the context's callback, and is "mixedUp" unless its first argument is its global size.
cl_int clEnqueueNDRangeKernel(cl_command_queue queue, cl_kernel kernel, cl_uint rank, const size_t *offset, const size_t *global,
	const size_t *local, WAIT_LIST) {
	ENTER();
	if (get("inspects")) {
		notify_context(((object *)queue)->context);
		add("mixedUp", ((object *)kernel)->first_argument != global[0]);
	}
	return submit(queue, CL_FALSE, NULL, 0, 0, event);
}

cl_int clSetKernelArg(cl_kernel kernel, cl_uint index, size_t size, const void *value) {
	ENTER();
	if (get("inspects") && index == 0 && size == sizeof(cl_uint)) memcpy(&((object *)kernel)->first_argument, value, size);
	set("argSize", size);
	set("argLastByte", value ? ((const unsigned char *)value)[size - 1] : 256);
	return CL_SUCCESS;
}

cl_int clBuildProgram(cl_program program, cl_uint count, const cl_device_id *list, const char *options,
	void (*notify)(cl_program, void *), void *data) {
	set("optionsLength", options ? strlen(options) : 0);
	return enter(__func__);
}

// A failed link still makes a program, to hold the log.
cl_program clLinkProgram(cl_context context, cl_uint count, const cl_device_id *list, const char *options, cl_uint input_count,
	const cl_program *inputs, void (*notify)(cl_program, void *), void *data, cl_int *errcode_ret) {
	*errcode_ret = enter(__func__);
	return new_object(context);
}
