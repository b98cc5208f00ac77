// Each struct has the size and the offsets that clang gives it.
typedef enum { SLOW, FAST = 5 } pace;
typedef union { int i; float f; } either;
typedef struct { char a; float3 b; char c; } with_float3;
typedef struct { char a; uchar3 b; char c; } with_uchar3;
typedef struct { char a; double b; char c; } with_double;
typedef struct { char a; double16 b; char c; } with_double16;
typedef struct { int a; long b; short c; } with_long;
typedef struct { char a; pace b; either c; bool d; } with_others;
typedef struct { char a; with_float3 b; with_double list[2]; char c; } nested;
typedef struct { char a; int b; char c; } __attribute__((aligned(32))) aligned;
typedef struct { char a; int b __attribute__((aligned(16))); char c; } aligned_member;
typedef struct __attribute__((packed)) { char a; float4 b; long c; } packed_tight;
#pragma pack(push, 2)
typedef struct { char a; long b; char c; } packed_by_two;
#pragma pack(pop)

kernel void take(global with_float3 *a, global with_uchar3 *b, global with_double *c, global with_double16 *d,
                 global with_long *e, global with_others *f, global nested *g, global aligned *h,
                 global aligned_member *i, global packed_tight *j, global packed_by_two *k) {}
