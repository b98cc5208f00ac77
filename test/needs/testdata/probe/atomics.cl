#pragma OPENCL EXTENSION cl_khr_int64_base_atomics : enable
kernel void count(global long *p) { atom_add(p, 1L); }
