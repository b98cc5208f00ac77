// The variables and commands that steer the mock.
#include "mock.h"

#include <stdio.h>

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static struct {
	char name[64];
	long long value;
} variables[256];
static size_t variable_count;

static long long update(const char *name, int keep, long long amount) {
	pthread_mutex_lock(&lock);
	size_t i = 0;
	while (i < variable_count && strcmp(variables[i].name, name)) i++;
	if (i == variable_count) {
		if (++variable_count > sizeof variables / sizeof *variables) abort();
		snprintf(variables[i].name, sizeof variables[i].name, "%s", name);
		keep = 0;
	}
	long long value = variables[i].value = (keep ? variables[i].value : 0) + amount;
	pthread_mutex_unlock(&lock);
	return value;
}

long long get(const char *name) { return update(name, 1, 0); }
void set(const char *name, long long value) { update(name, 0, value); }
long long add(const char *name, long long amount) { return update(name, 1, amount); }

cl_int enter(const char *function) {
	char status[64];
	snprintf(status, sizeof status, "%s.status", function);
	add(function, 1);
	add("calls", 1);
	return (cl_int)get(status);
}

void call_back(void *(*function)(void *), void *argument) {
	pthread_t thread;
	if (!get("thread")) {
		function(argument);
	} else if (pthread_create(&thread, NULL, function, argument) || pthread_join(thread, NULL)) {
		abort();
	}
}

_Atomic int resets;

static long long obey(const char *command) {
	char name[64], *rest;
	long long value;
	if (sscanf(command, "get %63s", name) == 1) return get(name);
	if (sscanf(command, "set %63s %lld", name, &value) == 2) {
		set(name, value);
	} else if (!strncmp(command, "reply ", 6)) {
		cl_uint param = strtoul(command + 6, &rest, 0);
		set_reply(param, rest + 1);
	} else if (!strcmp(command, "settle")) {
		pthread_mutex_lock(&lock);
		for (size_t i = 0; i < variable_count; i++) variables[i].value *= !strcmp(variables[i].name, "queues");
		pthread_mutex_unlock(&lock);
		set("runs", 1);
	} else if (!strcmp(command, "reset")) {
		resets++;
		pthread_mutex_lock(&lock);
		variable_count = 0;
		pthread_mutex_unlock(&lock);
		forget_replies();
	} else {
		abort();
	}
	return 0;
}

void *clGetExtensionFunctionAddress(const char *name) {
#ifdef LOADER
	if (!strcmp(name, "clGetICDLoaderInfoOCLICD")) return (void *)abort;
#endif
	return strncmp(name, "mock ", 5) ? NULL : (void *)(uintptr_t)(obey(name + 5) + 1);
}
