#ifndef EXTRA
#define EXTRA() 0
#endif
kernel void sum(global int *out) { out[0] = offset() + EXTRA(); }
