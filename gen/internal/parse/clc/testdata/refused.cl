// All but the last kernel are left out and reported. The C parser would give the first three structs a wrong layout.
typedef struct { char a; long long b; } with_long_long;
typedef struct { char a; } __attribute__((aligned)) bare_aligned;
typedef float three __attribute__((ext_vector_type(3)));
typedef struct { char a; three b; } with_own_vector;
typedef struct { char a; size_t b; } with_size;
typedef struct { char a; global int *b; } with_pointer;
_Pragma("pack(1)") typedef struct { char a; int b; } packed_by_operator;

kernel void a(global with_long_long *p) {}
kernel void b(global bare_aligned *p) {}
kernel void c(global with_own_vector *p) {}
kernel void d(global with_size *p) {}
kernel void e(global with_pointer *p) {}
kernel void f(global packed_by_operator *p) {}
