// A DLL that says which copy of it was loaded.
#include <stdio.h>

void announce(void) {
	puts("the dependency from " PLACE);
	fflush(stdout);
}
