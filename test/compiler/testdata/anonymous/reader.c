/* Checks the records that main.go writes. */
#include <CL/cl_acme.h>
#include <assert.h>
#include <stdio.h>

#define READ(type, name) type name; assert(fread(&name, sizeof name, 1, stdin) == 1)

int main(void) {
    READ(cl_two_views_acme, views);
    assert(views.a == 3 && views.b == 3 && views.p == (void *)4 && views.q == (void *)4);
    READ(cl_deep_acme, deep);
    assert(deep.low == 0x0102 && deep.high == 0x0304 && deep.red == 5 && deep.green == 6 && deep.tail == -7);
    READ(cl_indented_acme, indented);
    assert(indented.before == 1 && indented.inner == 2 && indented.value == 3 && indented.last == 4 && indented.after == 5);
    READ(cl_span_or_bits_acme, span);
    assert(span.bits == 9 && span.span.length == 8);
    READ(cl_gapped_or_whole_acme, gapped);
    assert(gapped.whole == 0x1122334455667788);
    READ(cl_tagged_acme, tagged);
    assert(tagged.tag == 10);
    READ(cl_longer_acme, longer);
    assert(longer.twin == 11 && longer.extra == 12);
    assert(getchar() == EOF);
}
