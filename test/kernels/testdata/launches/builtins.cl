// PoCL renames a kernel that has a built-in function's name.
kernel void step(global float *out) { out[0] = 1; }
#ifndef PLAIN
kernel void mix(global float *out) { out[0] = 2; }
#endif
