/* Writes each half as a float, then each double on stdin as a half: directly and
   by way of a float, in the four rounding modes. */
#include <CL/cl_half.h>
#include <stdio.h>

int main(void) {
    for (int h = 0; h < 1 << 16; h++) {
        cl_float f = cl_half_to_float(h);
        fwrite(&f, sizeof f, 1, stdout);
    }
    const cl_half_rounding_mode modes[] = {CL_HALF_RTE, CL_HALF_RTZ, CL_HALF_RTP, CL_HALF_RTN};
    for (cl_double d; fread(&d, sizeof d, 1, stdin) == 1;) {
        for (int i = 0; i < 4; i++) {
            cl_half pair[] = {cl_half_from_double(d, modes[i]), cl_half_from_float((cl_float)d, modes[i])};
            fwrite(pair, sizeof pair, 1, stdout);
        }
    }
}
