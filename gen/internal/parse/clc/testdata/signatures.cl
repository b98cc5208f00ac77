// Six kernels are defined here.
#define JOIN_(a, b) a##b
#define JOIN(a, b) JOIN_(a, b)
#define KERNEL(name, ...) kernel void name(int first, ##__VA_ARGS__) {}
typedef __global float *floats;
typedef float4 colour;
constant sampler_t nearest = CLK_NORMALIZED_COORDS_FALSE | CLK_FILTER_NEAREST;

KERNEL(alone)
KERNEL(paired, int second)
kernel void only_declared(int a);
kernel void JOIN(line, __LINE__)(floats values, colour tint) {}
#if true
kernel void rows(global const uchar (*const pattern)[6], constant colour *palette, global void *any) {}
#endif
__attribute__((reqd_work_group_size(8, 8, 1)))
kernel void copy(read_only image2d_t from, write_only image2d_t to, sampler_t how, local colour *tile) {
    int steps = vec_step(float4);
}
kernel void nothing(void) {}
