/* The attribute that Apple's oldest OpenCL headers use without testing for it. */
#define AVAILABLE_MAC_OS_X_VERSION_10_6_AND_LATER
