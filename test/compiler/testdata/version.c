/* Packs each three numbers on stdin, and unpacks the first. */
#include <CL/cl.h>
#include <stdio.h>

int main(void) {
    for (cl_uint a, b, c; scanf("%u %u %u", &a, &b, &c) == 3;) {
        printf("%u %u %u %u\n", CL_MAKE_VERSION(a, b, c), CL_VERSION_MAJOR(a), CL_VERSION_MINOR(a), CL_VERSION_PATCH(a));
    }
}
