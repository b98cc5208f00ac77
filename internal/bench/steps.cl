// Kernels that do next to nothing, so that the launch is what takes the time.

kernel void few(global int *out, global const int *in, int step) { *out = *in + step; }

kernel void many(global int *out, global const int *in, global const int *a, global const int *b,
	global const int *c, global const int *d, global const int *e, global const int *f,
	int g, int h, int i, int j, int k, float l, float m, float n, float o, float4 p, float4 q, int step) {
	*out = *in + step;
}
