/* Does in C what main.go does through the generated accessors. */
#include <CL/cl_acme.h>
#include <stdio.h>

static cl_nested_acme n, copy;

static void dump(void) {
    for (size_t i = 0; i < sizeof n; i++) printf("%02x", ((unsigned char *)&n)[i]);
    printf("\n");
}

int main(void) {
    n.gear = CL_GEAR_REVERSE_ACME;
    n.value.whole = 0x1122334455667788;
    n.offset = -2;
    dump();
    printf("%d %d %lld\n", n.value.tag, n.index, (long long)n.offset);

    n.value.parts[0] = 1, n.value.parts[1] = 2, n.value.parts[2] = -3;
    dump();
    printf("%llx %x\n", (unsigned long long)n.value.whole, n.value.padded.narrow);

    copy = n;
    printf("%g equal\n", copy.value.parts[2]);
    copy.value.parts[2] = 4;
    printf("%g %g unequal\n", n.value.parts[2], copy.value.parts[2]);
}
