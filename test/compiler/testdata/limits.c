/* Prints each scalar type's name and size, and the bytes of its limits. */
#include <CL/cl_half.h>
#include <stdio.h>

static void hex(const void *p, size_t size) {
    printf(" ");
    for (size_t i = 0; i < size; i++) printf("%02x", ((const unsigned char *)p)[i]);
}

#define SHOW(T, lowest, max) \
    printf(#T " %zu", sizeof(T)), hex(&(T){lowest}, sizeof(T)), hex(&(T){max}, sizeof(T)), printf("\n")
#define HALF(f) cl_half_from_float(f, CL_HALF_RTE)

int main(void) {
    SHOW(cl_char, CL_CHAR_MIN, CL_CHAR_MAX);
    SHOW(cl_uchar, 0, CL_UCHAR_MAX);
    SHOW(cl_short, CL_SHRT_MIN, CL_SHRT_MAX);
    SHOW(cl_ushort, 0, CL_USHRT_MAX);
    SHOW(cl_int, CL_INT_MIN, CL_INT_MAX);
    SHOW(cl_uint, 0, CL_UINT_MAX);
    SHOW(cl_long, CL_LONG_MIN, CL_LONG_MAX);
    SHOW(cl_ulong, 0, CL_ULONG_MAX);
    SHOW(cl_half, HALF(-CL_HALF_MAX), HALF(CL_HALF_MAX));
    SHOW(cl_float, -CL_FLT_MAX, CL_FLT_MAX);
    SHOW(cl_double, -CL_DBL_MAX, CL_DBL_MAX);
}
