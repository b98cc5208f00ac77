#include <CL/cl.h>
#define cl_acme_turbo 1
typedef cl_uint cl_gear_acme;
typedef cl_uint cl_raw_acme;
typedef cl_uint cl_turbo_info_acme;
#define CL_ENGINE_RPM_ACME 0x7F00
#define CL_GEAR_LOW_ACME 1
#define CL_GEAR_COUNT_ACME 2
#define CL_STALLED_ACME -7000
cl_int clGetTurboInfoACME(cl_device_id device, cl_turbo_info_acme param_name, size_t size, void *value, size_t *size_ret);
cl_int clPokeACME(cl_command_queue queue, const void *p, size_t size, cl_ulong *ticket);
cl_int clFillACME(cl_mem image, const size_t *region, size_t row, size_t slice, void *pixels, const void *color, cl_raw_acme raw);
cl_int clShiftACME(cl_device_id device, cl_gear_acme *gear, const size_t *span, cl_ulong *ticket);
cl_int clStartACME(cl_uint num_devices, const cl_device_id *devices, cl_int *results);
void *clMapACME(cl_mem buffer, size_t size, cl_int *errcode_ret);
void *clFindACME(const char *name);
cl_int clResetACME(cl_uint level);
