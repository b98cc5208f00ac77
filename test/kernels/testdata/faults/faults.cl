#include "inc/put.h"

kernel void store(global int *values, int at) {
	put(values, at + get_global_id(0));
}

kernel void race(global int *values) {
	values[0] = get_global_id(0); // in the main file
}
