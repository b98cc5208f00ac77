/* The two VA types that the OpenCL headers name. */
#pragma once
#include <stdint.h>

typedef unsigned int VASurfaceID;
typedef struct {
    uint32_t fourcc, byte_order, bits_per_pixel, depth;
    uint32_t red_mask, green_mask, blue_mask, alpha_mask;
    uint32_t va_reserved[4];
} VAImageFormat;
