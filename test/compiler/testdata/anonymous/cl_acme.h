#include <CL/cl.h>

typedef struct { void *data; cl_uint length; } cl_span_acme;
typedef struct { cl_uchar narrow; cl_uint wide; } cl_gapped_acme;
typedef void *cl_addresses_acme[2];

typedef struct {
    union {
        struct { cl_uint a; void *p; };
        struct { cl_uint b; void *q; };
    };
} cl_two_views_acme;

/* The second alternative lies in the gaps of the first, and goes on past it. */
typedef union {
    struct { cl_uchar kind; cl_uint count; };
    struct { cl_ushort low, high; union { cl_float ratio; struct { cl_uchar red, green; }; }; cl_long tail; };
} cl_deep_acme;

/* Without its anonymous struct this has the same offsets, but only on 64-bit targets. */
typedef struct { void *first; struct { cl_uint flag; cl_ulong total; }; } cl_narrow_acme;
typedef struct { cl_uchar before; struct { cl_uchar inner; cl_uint value; cl_uchar last; }; cl_uchar after; } cl_indented_acme;

/* The first member holds pointers, and the second lies over one. */
typedef union { cl_span_acme span; cl_ulong bits; } cl_span_or_bits_acme;
typedef union { cl_addresses_acme addresses; cl_uint bits; } cl_addresses_or_bits_acme;

/* The second member lies over the padding of the first. */
typedef union { cl_gapped_acme gapped; cl_ulong whole; } cl_gapped_or_whole_acme;

/* Programs use tagged and extra as fields, and nothing lies over the pointer or over extra. */
typedef union { struct { cl_uint tag; void *data; } tagged; cl_uint tag; } cl_tagged_acme;
typedef union { cl_uint single; struct { cl_uint twin, extra; }; } cl_longer_acme;
