#pragma once
#ifdef cl_khr_fp64
#define WIDE 1
#endif

void put(global int *values, int at) {
	values[at] = 7; // in the include
}
