#define RADIUS 2
#define SPAN (2 * RADIUS + 1)
#define GROUP 8
#define TILE (GROUP + 2 * RADIUS)

// What lies beyond the picture: its nearest pixel, or the filter's border colour.
typedef enum { EDGE_NEAREST, EDGE_BORDER } edge;

typedef struct {
	float weights[SPAN][SPAN];
	edge edge;
	float4 border;
} filter;

constant sampler_t exactly = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_NONE | CLK_FILTER_NEAREST;

// Each pixel becomes the weighted sum of those around it. A work-group first copies all the
// pixels that it needs to tile, which must hold TILE * TILE of them.
__attribute__((reqd_work_group_size(GROUP, GROUP, 1)))
kernel void apply(read_only image2d_t in, write_only image2d_t out, filter f, local float4 *tile) {
	int2 size = get_image_dim(in);
	int2 here = (int2)(get_global_id(0), get_global_id(1));
	int2 me = (int2)(get_local_id(0), get_local_id(1));
	int2 corner = here - me - RADIUS;

	for (int i = me.y * GROUP + me.x; i < TILE * TILE; i += GROUP * GROUP) {
		int2 wanted = corner + (int2)(i % TILE, i / TILE);
		int2 nearest = clamp(wanted, (int2)(0), size - 1);
		bool is_border = f.edge == EDGE_BORDER && any(wanted != nearest);
		tile[i] = is_border ? f.border : convert_float4(read_imageui(in, exactly, nearest));
	}
	// The work-items beyond the picture must reach the barrier too.
	barrier(CLK_LOCAL_MEM_FENCE);

	if (all(here < size)) {
		float4 sum = 0;
		for (int y = 0; y < SPAN; y++)
			for (int x = 0; x < SPAN; x++)
				sum += f.weights[y][x] * tile[(me.y + y) * TILE + me.x + x];
		write_imageui(out, here, convert_uint4(convert_uchar4_sat_rte(sum)));
	}
}
