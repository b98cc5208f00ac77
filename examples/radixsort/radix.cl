// One pass of a radix sort, which orders keys by one digit and keeps the order of keys with the same digit.
// Each work-item has a run of neighbouring keys.

#define DIGIT_BITS 4
#define DIGITS (1 << DIGIT_BITS)
#define RUN 32
#define SCAN_GROUP 64

uint digit(ulong key, uint shift) { return (key >> shift) % DIGITS; }

// The counts are ordered by digit and then by run, which is the order of the sorted keys.
size_t slot(uint digit) { return digit * get_global_size(0) + get_global_id(0); }

// It counts how often each digit occurs in each run.
kernel void count(global const ulong *keys, uint shift, global uint *counts) {
	uint found[DIGITS] = {0};
	keys += get_global_id(0) * RUN;
	for (int i = 0; i < RUN; i++) found[digit(keys[i], shift)]++;
	for (int d = 0; d < DIGITS; d++) counts[slot(d)] = found[d];
}

// It replaces each count with the sum of those before it. Launch one work-group.
__attribute__((reqd_work_group_size(SCAN_GROUP, 1, 1)))
kernel void scan(global uint *counts, uint n) {
	local uint sums[SCAN_GROUP];
	uint me = get_local_id(0), share = (n + SCAN_GROUP - 1) / SCAN_GROUP;
	uint start = min(me * share, n), end = min(start + share, n);

	uint sum = 0;
	for (uint i = start; i < end; i++) sum += counts[i];
	sums[me] = sum;
	barrier(CLK_LOCAL_MEM_FENCE);

	uint before = 0;
	for (uint other = 0; other < me; other++) before += sums[other];
	for (uint i = start; i < end; i++) {
		uint here = counts[i];
		counts[i] = before;
		before += here;
	}
}

// It moves each key to the place that the scanned counts give it.
kernel void scatter(global const ulong *keys, uint shift, global const uint *counts, global ulong *sorted) {
	uint next[DIGITS];
	keys += get_global_id(0) * RUN;
	for (int d = 0; d < DIGITS; d++) next[d] = counts[slot(d)];
	for (int i = 0; i < RUN; i++) sorted[next[digit(keys[i], shift)]++] = keys[i];
}
