#pragma OPENCL EXTENSION cl_khr_fp16 : enable
kernel void twice(global half *p) { half x = *p; *p = x + x; }
