// The go:generate line gives REAL, and the program chooses TILE when it builds this file.
#define TILE 16

#ifdef cl_khr_fp64
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
#endif

// It sets c to the product of a and b, which all have n rows of n elements.
// Each work-group computes one tile of c, and keeps one tile of a and one of b in local memory at a time.
__attribute__((reqd_work_group_size(TILE, TILE, 1)))
kernel void multiply(global const REAL *a, global const REAL *b, global REAL *c, int n) {
	local REAL tileA[TILE][TILE], tileB[TILE][TILE];
	int x = get_local_id(0), y = get_local_id(1);
	int column = get_global_id(0), row = get_global_id(1);
	REAL sum = 0;
	for (int start = 0; start < n; start += TILE) {
		tileA[y][x] = row < n && start + x < n ? a[row * n + start + x] : 0;
		tileB[y][x] = column < n && start + y < n ? b[(start + y) * n + column] : 0;
		barrier(CLK_LOCAL_MEM_FENCE);
		for (int k = 0; k < TILE; k++)
			sum += tileA[y][k] * tileB[k][x];
		barrier(CLK_LOCAL_MEM_FENCE);
	}
	if (row < n && column < n)
		c[row * n + column] = sum;
}
