kernel void first(read_only image2d_t in, global float4 *out) { out[0] = read_imagef(in, (int2)(0, 0)); }
kernel void paint(write_only image2d_t to) { write_imagef(to, (int2)(0, 0), (float4)1); }
kernel void deep(image3d_t in, sampler_t how, global void *out) { *(global float4 *)out = read_imagef(in, how, (int4)0); }
kernel void line(image1d_t in) {}
kernel void lines(image1d_array_t in) {}
kernel void texels(image1d_buffer_t in) {}
kernel void planes(image2d_array_t in) {}
