// Prints the first device's dot-product properties, field by field.
#include <CL/cl_ext.h>
#include <stdio.h>

static int show(cl_device_id device, cl_device_info query) {
	cl_device_integer_dot_product_acceleration_properties_khr p;
	if (clGetDeviceInfo(device, query, sizeof p, &p, NULL) != CL_SUCCESS) return 1;
	printf("%u %u %u %u %u %u\n", p.signed_accelerated, p.unsigned_accelerated, p.mixed_signedness_accelerated,
		p.accumulating_saturating_signed_accelerated, p.accumulating_saturating_unsigned_accelerated,
		p.accumulating_saturating_mixed_signedness_accelerated);
	return 0;
}

int main(void) {
	cl_platform_id platform;
	cl_device_id device;
	return clGetPlatformIDs(1, &platform, NULL) || clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &device, NULL) ||
		show(device, CL_DEVICE_INTEGER_DOT_PRODUCT_ACCELERATION_PROPERTIES_8BIT_KHR) ||
		show(device, CL_DEVICE_INTEGER_DOT_PRODUCT_ACCELERATION_PROPERTIES_4x8BIT_PACKED_KHR);
}
