#include "shapes.h"

typedef struct { float radius; } sphere;
typedef enum { SPHERE, PLANE = -2 } shape;
typedef struct {
	struct { int _1, string; } inner[2];
	enum { NONE, SOME } amount;
	union {
		struct { char tag; int number; };
		long all;
	};
	int t, T, last;
} odd;
typedef struct { char a; int b; } holed;
typedef union { holed first; uchar bytes[8], read_byte; } overlay;

kernel void release(global body *queue, int launch, int cl, int p, int err, int type, int func, int int32, int nil, int a_b, int aB, int _) {
	queue->mass = launch + cl + p + err + type + func + int32 + nil + a_b - aB + _;
}
kernel void program(sphere s, shape kind, odd o, overlay v, global int *out, local void *bytes) {
	out[0] = kind, out[1] = o.inner[1]._1, out[2] = o.amount, out[3] = o.number, out[4] = o.last, out[5] = v.bytes[2];
}
kernel void new_kernel(void) {}
kernel void read_byte(void) {}
