/* An invented vendor's header, with the shapes that the Khronos headers lack. */
#ifndef CL_ACME_H_
#define CL_ACME_H_

#include <CL/cl.h>

#define cl_acme_shapes 1

#define CL_WORD_MASK_ACME ((size_t)-1)
#define CL_THIRD_ACME (1.0f / 3)
#define CL_WHOLE_ACME 2.0
#define CL_MOTTO_ACME "a\t\"b\"" "\xC3\xA9"

typedef enum {
    CL_GEAR_REVERSE_ACME = -1,
    CL_GEAR_NEUTRAL_ACME,
    CL_GEAR_TOP_ACME = 1 << 4
} cl_gear_acme;

typedef struct {
    cl_uint narrow;
    cl_ulong wide;
    cl_uchar tail;
} cl_padded_acme;

/* The first member is the smallest, and the least aligned. */
typedef union {
    cl_uchar tag;
    cl_ulong whole;
    cl_float parts[3];
    cl_padded_acme padded;
    void *address;
} cl_value_acme;

typedef struct {
    cl_uchar flag;
    cl_float4 color;
    cl_gear_acme gear;
    cl_padded_acme pair[2];
    cl_short3 place;
    struct {
        cl_ushort low;
        cl_double high;
    } range;
    cl_half weight;
    cl_value_acme value;
    cl_bool valid;
    union {
        cl_ushort index;
        cl_long offset;
    };
    size_t size;
    char label[5];
} cl_nested_acme;

#endif
