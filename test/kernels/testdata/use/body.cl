#include "shapes.h"

#define TILE 4
#define HALF_STEP 0.5f
#define WHOLE 2.0
#define ALL_BITS 0xFFFFFFFFFFFFFFFFul
#define BELOW (-3)

kernel void move(global body *bodies, real dt, global half *halves) {
	bodies->position += bodies->mass * (float)dt;
	vstore_half(bodies->position.z, 0, halves);
#ifdef BROKEN
	no_such_function();
#endif
}
