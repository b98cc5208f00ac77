// An OpenCL library that needs dependency.c, and has no platforms.
void announce(void);

int clGetPlatformIDs(void) {
	announce();
	return -30;
}
