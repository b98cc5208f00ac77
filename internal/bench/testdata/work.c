// Does what ../work.go does, on the device whose name is the argument, and prints the same lines.
// With a size as the second argument, it times large transfers instead.
#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { ELEMENTS = 1024, BYTES = 4 * ELEMENTS, TURNS = 5, REPEATS = 200, QUEUES = 16 };

#define CHECK(status) \
	do { \
		if (status) fprintf(stderr, "line %d failed\n", __LINE__), exit(1); \
	} while (0)

typedef struct worker {
	cl_command_queue queue;
	cl_kernel kernel;
	cl_mem buffer;
	cl_int *in, *out;
	void (*step)(struct worker *);
} worker;

static void launch(worker *w) {
	size_t size = ELEMENTS;
	CHECK(clEnqueueNDRangeKernel(w->queue, w->kernel, 1, NULL, &size, NULL, 0, NULL, NULL));
}

// Like a blocking write in Go, it returns only when the command has completed, and checks that it has.
static void write_blocking(worker *w) {
	cl_event done;
	cl_int status;
	CHECK(clEnqueueWriteBuffer(w->queue, w->buffer, CL_TRUE, 0, BYTES, w->in, 0, NULL, &done));
	CHECK(clGetEventInfo(done, CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof status, &status, NULL) || status < 0);
	CHECK(status > CL_COMPLETE && clWaitForEvents(1, &done));
	CHECK(clReleaseEvent(done));
}

static void write_later(worker *w) { CHECK(clEnqueueWriteBuffer(w->queue, w->buffer, CL_FALSE, 0, BYTES, w->in, 0, NULL, NULL)); }

static void round_trip(worker *w) {
	write_later(w);
	launch(w);
	CHECK(clEnqueueReadBuffer(w->queue, w->buffer, CL_FALSE, 0, BYTES, w->out, 0, NULL, NULL));
	CHECK(clFinish(w->queue));
	CHECK(w->out[ELEMENTS - 1] != 42);
}

static void *turn(void *argument) {
	worker *w = argument;
	for (int i = 0; i < REPEATS; i++) w->step(w);
	CHECK(clFinish(w->queue));
	return NULL;
}

static long long now(void) {
	struct timespec t;
	clock_gettime(CLOCK_MONOTONIC, &t);
	return t.tv_sec * 1000000000LL + t.tv_nsec;
}

static int compare(const void *a, const void *b) { return (*(long long *)a > *(long long *)b) - (*(long long *)a < *(long long *)b); }

static void report(worker *workers, int count, void (*step)(worker *)) {
	long long times[TURNS];
	pthread_t threads[QUEUES];
	for (int i = 0; i < count; i++) workers[i].step = step;
	for (int t = 0; t < TURNS; t++) {
		long long start = now();
		for (int i = 1; i < count; i++) CHECK(pthread_create(&threads[i], NULL, turn, &workers[i]));
		turn(workers);
		for (int i = 1; i < count; i++) pthread_join(threads[i], NULL);
		times[t] = now() - start;
	}
	qsort(times, TURNS, sizeof *times, compare);
	printf("%lld\n", times[TURNS / 2] / (count * REPEATS));
}

static cl_device_id find_device(const char *wanted) {
	cl_platform_id platforms[16];
	cl_device_id devices[16];
	cl_uint platform_count, device_count;
	char name[1024];
	CHECK(clGetPlatformIDs(16, platforms, &platform_count));
	for (cl_uint p = 0; p < platform_count && p < 16; p++) {
		if (clGetDeviceIDs(platforms[p], CL_DEVICE_TYPE_ALL, 16, devices, &device_count)) continue;
		for (cl_uint d = 0; d < device_count && d < 16; d++) {
			if (!clGetDeviceInfo(devices[d], CL_DEVICE_NAME, sizeof name, name, NULL) && !strcmp(name, wanted)) return devices[d];
		}
	}
	return NULL;
}

// report_transfers prints the median GB/s of a write, a read and a new buffer's first use.
static void report_transfers(cl_context context, cl_command_queue queue, size_t size) {
	char *host = memset(malloc(size), 7, size);
	cl_mem buffer = clCreateBuffer(context, 0, size, NULL, NULL);
	for (int kind = 0; kind < 3; kind++) {
		long long times[TURNS];
		for (int t = 0; t < TURNS; t++) {
			long long start = now();
			cl_mem used = kind == 2 ? clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, size, host, NULL) : buffer;
			CHECK(kind == 0 ? clEnqueueWriteBuffer(queue, used, CL_TRUE, 0, size, host, 0, NULL, NULL)
							: clEnqueueReadBuffer(queue, used, CL_TRUE, 0, kind == 2 ? 1 : size, host, 0, NULL, NULL));
			CHECK(kind == 2 ? clReleaseMemObject(used) : clFinish(queue));
			times[t] = now() - start;
		}
		qsort(times, TURNS, sizeof *times, compare);
		printf("%.1f\n", (double)size / times[TURNS / 2]);
	}
}

int main(int argc, char **argv) {
	CHECK(argc < 2);
	cl_device_id device = find_device(argv[1]);
	CHECK(!device);
	cl_context context = clCreateContext(NULL, 1, &device, NULL, NULL, NULL);
	if (argc > 2) return report_transfers(context, clCreateCommandQueue(context, device, 0, NULL), atol(argv[2])), 0;
	puts(argv[1]);
	const char *source = "kernel void twice(global int *v) { v[get_global_id(0)] *= 2; }";
	cl_program program = clCreateProgramWithSource(context, 1, &source, NULL, NULL);
	CHECK(clBuildProgram(program, 0, NULL, "", NULL, NULL));
	worker workers[QUEUES];
	for (worker *w = workers; w < workers + QUEUES; w++) {
		*w = (worker){clCreateCommandQueue(context, device, 0, NULL), clCreateKernel(program, "twice", NULL),
			clCreateBuffer(context, CL_MEM_READ_WRITE, BYTES, NULL, NULL), aligned_alloc(BYTES, BYTES), aligned_alloc(BYTES, BYTES)};
		for (int i = 0; i < ELEMENTS; i++) w->in[i] = 21;
		CHECK(clSetKernelArg(w->kernel, 0, sizeof w->buffer, &w->buffer));
	}
	report(workers, 1, launch);
	report(workers, 1, write_blocking);
	report(workers, 1, write_later);
	report(workers, 1, round_trip);

	worker mapped = workers[0];
	cl_mem staging = clCreateBuffer(context, CL_MEM_ALLOC_HOST_PTR, 2 * BYTES, NULL, NULL);
	mapped.in = clEnqueueMapBuffer(mapped.queue, staging, CL_TRUE, CL_MAP_READ | CL_MAP_WRITE, 0, 2 * BYTES, 0, NULL, NULL, NULL);
	CHECK(!mapped.in);
	mapped.out = mapped.in + ELEMENTS;
	memcpy(mapped.in, workers[0].in, BYTES);
	report(&mapped, 1, round_trip);
	report(workers, QUEUES, round_trip);
}
