/* A reply that an extension describes and no Khronos header declares. */
typedef struct {
    cl_uint type;
    cl_uchar unused[17], bus, device, function;
} cl_device_topology_amd;
