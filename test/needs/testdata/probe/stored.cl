kernel void widen(global const half *in, global float *out) { *out = vload_half(0, in); }
