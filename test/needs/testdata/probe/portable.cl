#ifdef cl_khr_fp64
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
#define REAL double
#else
#define REAL float
#endif
kernel void power(global float *p) { REAL x = *p; *p = x * x; }
