#ifdef cl_khr_fp64
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
#define REAL double
#else
#define REAL float
#endif
kernel void widen(global const half *in, global float *out) { REAL x = vload_half(0, in); *out = x * x; }
