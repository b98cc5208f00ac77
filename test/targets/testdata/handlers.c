// A driver that takes over two signals as it starts, as LLVM does, and then stays in
// the call until it has lost them again. The limit only ends a hang.
#include <signal.h>
#include <stdio.h>
#include <unistd.h>

static void handler(int number) { _exit(number); }

static int holds(int number) {
	struct sigaction action;
	sigaction(number, NULL, &action);
	return action.sa_handler == handler;
}

int clGetPlatformIDs(void) {
	signal(SIGINT, handler);
	signal(SIGSEGV, handler);
	for (int waited = 0; waited < 30000 && (holds(SIGINT) || holds(SIGSEGV)); waited++) usleep(1000);
	printf("the driver holds %d signals\n", holds(SIGINT) + holds(SIGSEGV));
	fflush(stdout);
	return -30;
}
