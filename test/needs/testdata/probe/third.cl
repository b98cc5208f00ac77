kernel void number(global uint *p) { *p = get_global_linear_id(); }
