#ifndef REAL
#define REAL float
#endif
typedef REAL real;

typedef struct {
#ifdef SWAPPED
	float mass;
	float3 position;
#else
	float3 position;
	float mass;
#endif
} body;

#ifdef BROKEN_HEADER
no_such_type x;
#endif
