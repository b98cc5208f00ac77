// Options can change this file in many ways that would make its Go code wrong. With none, every device must build it.

enum grade { LOW, HIGH };
enum size { SMALL, LARGE };
#if defined(FRACTIONS)
typedef float level;
typedef float untagged;
enum { OFF, ON, LEFT = -1, RIGHT = 0 };
#define SIDE float
#else
#ifdef OTHER_ENUM
typedef enum size level;
#else
typedef enum grade level;
#endif
typedef enum { OFF, ON } untagged;
#define SIDE enum { LEFT = -1, RIGHT }
#endif

#ifndef SCALE
#define SCALE 2.0f
#endif
#ifndef TENTH
#define TENTH 0.1f
#endif
#ifndef PLAIN
#define PLAIN 0.5
#endif
#ifndef WIDTH
#define WIDTH 4
#endif
#ifndef BINS
#define BINS 4
#endif
#ifdef FULL
#define NONE 0xFFFFFFFFu
#define EVERY (~0UL)
typedef uint position;
#else
#define NONE (-1)
#define EVERY (-1)
typedef int position;
#endif
enum { BIN_COUNT = BINS };
#define NO_INDEX ((position)-1)
#define STEPS ((int)(SCALE * 10))
#define PER_BIN (1.0f / BIN_COUNT)

// No kernel uses these, so a device needs neither double nor half.
#define THIRD (1.0 / 3)
#define THIRD_OF_BINS (BIN_COUNT / 3.0)
#define ODD ((long)16777217.0)
#define VAST 1e300
#define PRECISE ((double)1 / 3)
#define TAU (2 * M_PI)
#define TAU_F (2 * M_PI_F)
#define GLUE(a, b) a##b
#define AS_FLOAT(x) GLUE(x, f)
#define ROOT AS_FLOAT(M_SQRT2)
#define WIDE_BYTES (sizeof(double2) + sizeof(half4))
#define MOST LONG_MAX
#define LEAST (INT_MIN + CHAR_MIN)
#define TINY FLT_EPSILON
#ifdef cl_khr_fp64
#define LANES 2
#endif
#define ALL_LANES (LANES * 1.5f)

typedef struct {
#ifdef LATER
	struct { int x; } first;
	struct { float x; } second;
#else
	struct { int x; } first, second;
#endif
	SIDE side;
} pair;

#ifdef FURTHER
#define MORE char more;
#else
#define MORE
#endif
typedef struct { float3 v; const char c[2]; level l; MORE } tail;
typedef struct { char c; MORE tail t; int2 v; } gap;
typedef struct { union { int i; float f; }; struct { int i; char c; MORE } inner[2]; char last; } inset;
typedef union { struct { char c; MORE }; float4 v; } variant;

kernel void typed(global level *l, global untagged *u, global pair *p, global gap *g, global inset *n, global variant *o) {}

#if defined(SWAPPED)
kernel void twice(int b, int a) {}
#elif defined(ALIKE)
kernel void twice(int b, int a);
kernel void twice(const int a, const int b) {}
#else
kernel void twice(int a, int b) {}
#endif

#define NUMBER(name) int name
kernel void split(
#ifdef SWAPPED
	NUMBER(b), int a
#else
	int a, NUMBER(b)
#endif
) {}

#if defined(SWAPPED)
#define LIST int b, int a
#elif defined(ALIKE)
#define LIST const int a, const int b
#else
#define LIST int a, int b
#endif
kernel void listed(LIST) {}

#ifndef FIRST
#define FIRST a
#define SECOND b
#endif
kernel void named(int FIRST, int SECOND) {}
