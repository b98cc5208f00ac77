int load(const int *anywhere) { return *anywhere; }
kernel void sum(global int *p) { *p = work_group_reduce_add(load(p)); }
