#define P_SINGLE 0.1f
#define P_DOUBLE 0.1
#define P_INT -1
#define P_UINT 1u
#define P_LONG (1L << 2)
#define P_WIDTH 2
#define P_CELLS 3
#define P_TWICE (2 * P_WIDTH)
#if P_WIDTH > 2
#define WIDE 1
#else
#define WIDE 0
#endif
#define PASTE(a, b) a##b
#define VECTOR(n) PASTE(float, n)

typedef struct { int cells[P_CELLS]; } row;

kernel void params(global double *floats, global long *ints, global row *unused) {
	floats[0] = P_SINGLE, floats[1] = P_DOUBLE;
	ints[0] = 0 - P_INT, ints[1] = P_UINT - 2, ints[2] = P_LONG, ints[3] = P_TWICE, ints[4] = WIDE;
	ints[5] = sizeof(VECTOR(P_WIDTH));
	ints[6] = sizeof(P_SINGLE) * 1000 + sizeof(P_DOUBLE) * 100 + sizeof(P_INT) * 10 + sizeof(P_LONG);
}
