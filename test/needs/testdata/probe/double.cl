#pragma OPENCL EXTENSION cl_khr_fp64 : enable
kernel void square(global double *p) { *p = sqrt(*p); }
