package cl

// These are the numbers of OpenCL that the runtime needs, each under its C name with a leading underscore.
// The generated constants would not do: a subset may lack them, and a user's types file may give a query
// another type. A test checks each value against the manifest.

// Queries.
const (
	_CL_PLATFORM_VERSION           Param[Platform, string]      = 0x0901
	_CL_PLATFORM_NAME              Param[Platform, string]      = 0x0902
	_CL_PLATFORM_EXTENSIONS        Param[Platform, string]      = 0x0904
	_CL_DEVICE_TYPE                Param[Device, uint64]        = 0x1000
	_CL_DEVICE_MAX_WORK_ITEM_SIZES Param[Device, []uint]        = 0x1005
	_CL_DEVICE_IMAGE_SUPPORT       Param[Device, bool]          = 0x1016
	_CL_DEVICE_GLOBAL_MEM_SIZE     Param[Device, uint64]        = 0x101F
	_CL_DEVICE_LOCAL_MEM_SIZE      Param[Device, uint64]        = 0x1023
	_CL_DEVICE_AVAILABLE           Param[Device, bool]          = 0x1027
	_CL_DEVICE_NAME                Param[Device, string]        = 0x102B
	_CL_DEVICE_VENDOR              Param[Device, string]        = 0x102C
	_CL_DRIVER_VERSION             Param[Device, string]        = 0x102D
	_CL_DEVICE_VERSION             Param[Device, string]        = 0x102F
	_CL_DEVICE_EXTENSIONS          Param[Device, string]        = 0x1030
	_CL_DEVICE_PLATFORM            Param[Device, Platform]      = 0x1031
	_CL_DEVICE_PARENT_DEVICE       Param[Device, Device]        = 0x1042
	_CL_CONTEXT_DEVICES            Param[Context, []Device]     = 0x1081
	_CL_QUEUE_CONTEXT              Param[CommandQueue, Context] = 0x1090
	_CL_QUEUE_DEVICE               Param[CommandQueue, Device]  = 0x1091
	_CL_QUEUE_PROPERTIES           Param[CommandQueue, uint64]  = 0x1093

	_CL_MEM_TYPE                 Param[Mem, uint32]      = 0x1100
	_CL_MEM_FLAGS                Param[Mem, uint64]      = 0x1101
	_CL_MEM_SIZE                 Param[Mem, uint]        = 0x1102
	_CL_MEM_HOST_PTR             Param[Mem, uintptr]     = 0x1103
	_CL_MEM_CONTEXT              Param[Mem, Context]     = 0x1106
	_CL_MEM_ASSOCIATED_MEMOBJECT Param[Mem, Mem]         = 0x1107
	_CL_MEM_OFFSET               Param[Mem, uintptr]     = 0x1108
	_CL_IMAGE_FORMAT             Param[Image, [2]uint32] = 0x1110
	_CL_IMAGE_ELEMENT_SIZE       Param[Image, uint]      = 0x1111
	_CL_SAMPLER_CONTEXT          Param[Sampler, Context] = 0x1151
	_CL_SAMPLER_FILTER_MODE      Param[Sampler, uint32]  = 0x1154

	_CL_PROGRAM_CONTEXT                Param[Program, Context]              = 0x1161
	_CL_PROGRAM_DEVICES                Param[Program, []Device]             = 0x1163
	_CL_PROGRAM_BINARY_SIZES           Param[Program, []uint]               = 0x1165
	_CL_PROGRAM_BINARIES               Param[Program, [][]byte]             = 0x1166
	_CL_PROGRAM_KERNEL_NAMES           Param[Program, string]               = 0x1168
	_CL_PROGRAM_BUILD_LOG              Param[ProgramBuild, string]          = 0x1183
	_CL_KERNEL_FUNCTION_NAME           Param[Kernel, string]                = 0x1190
	_CL_KERNEL_NUM_ARGS                Param[Kernel, uint32]                = 0x1191
	_CL_KERNEL_CONTEXT                 Param[Kernel, Context]               = 0x1193
	_CL_KERNEL_WORK_GROUP_SIZE         Param[kernelOnDevice, uint]          = 0x11B0
	_CL_KERNEL_COMPILE_WORK_GROUP_SIZE Param[kernelOnDevice, [maxRank]uint] = 0x11B1
	_CL_KERNEL_LOCAL_MEM_SIZE          Param[kernelOnDevice, uint64]        = 0x11B2

	_CL_KERNEL_PREFERRED_WORK_GROUP_SIZE_MULTIPLE Param[kernelOnDevice, uint] = 0x11B3

	_CL_EVENT_COMMAND_QUEUE            Param[Event, CommandQueue]   = 0x11D0
	_CL_EVENT_COMMAND_EXECUTION_STATUS Param[Event, int32]          = 0x11D3
	_CL_EVENT_CONTEXT                  Param[Event, Context]        = 0x11D4
	_CL_PROFILING_COMMAND_START        Param[profiledEvent, uint64] = 0x1282
	_CL_PROFILING_COMMAND_END          Param[profiledEvent, uint64] = 0x1283
)

// Error codes.
const (
	_CL_OUT_OF_RESOURCES                          Error = -5
	_CL_MEM_COPY_OVERLAP                          Error = -8
	_CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST Error = -14
	_CL_COMPILE_PROGRAM_FAILURE                   Error = -15
	_CL_LINK_PROGRAM_FAILURE                      Error = -17
	_CL_INVALID_DEVICE                            Error = -33
	_CL_INVALID_CONTEXT                           Error = -34
	_CL_INVALID_COMMAND_QUEUE                     Error = -36
	_CL_INVALID_MEM_OBJECT                        Error = -38
	_CL_INVALID_IMAGE_SIZE                        Error = -40
	_CL_INVALID_SAMPLER                           Error = -41
	_CL_INVALID_PROGRAM                           Error = -44
	_CL_INVALID_PROGRAM_EXECUTABLE                Error = -45
	_CL_INVALID_KERNEL_NAME                       Error = -46
	_CL_INVALID_KERNEL_DEFINITION                 Error = -47
	_CL_INVALID_KERNEL                            Error = -48
	_CL_INVALID_ARG_INDEX                         Error = -49
	_CL_INVALID_ARG_VALUE                         Error = -50
	_CL_INVALID_ARG_SIZE                          Error = -51
	_CL_INVALID_KERNEL_ARGS                       Error = -52
	_CL_INVALID_WORK_GROUP_SIZE                   Error = -54
	_CL_INVALID_WORK_ITEM_SIZE                    Error = -55
	_CL_INVALID_EVENT_WAIT_LIST                   Error = -57
	_CL_INVALID_BUFFER_SIZE                       Error = -61
	_CL_INVALID_COMPILER_OPTIONS                  Error = -66
	_CL_INVALID_LINKER_OPTIONS                    Error = -67
	_CL_PLATFORM_NOT_FOUND_KHR                    Error = -1001
)

// Flags, and the values of enums.
const (
	_CL_DEVICE_TYPE_GPU                     = 0x4
	_CL_DEVICE_TYPE_ALL                     = 0xFFFFFFFF
	_CL_MEM_READ_WRITE                      = 0x1
	_CL_MEM_WRITE_ONLY                      = 0x2
	_CL_MEM_READ_ONLY                       = 0x4
	_CL_MEM_USE_HOST_PTR                    = 0x8
	_CL_MEM_ALLOC_HOST_PTR                  = 0x10
	_CL_MEM_HOST_WRITE_ONLY                 = 0x80
	_CL_MEM_HOST_READ_ONLY                  = 0x100
	_CL_MEM_HOST_NO_ACCESS                  = 0x200
	_CL_MEM_EXT_HOST_PTR_QCOM               = 0x20000000
	_CL_MAP_READ                            = 0x1
	_CL_MAP_WRITE                           = 0x2
	_CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE = 0x1

	_CL_COMPLETE                  = 0x0
	_CL_R                         = 0x10B0
	_CL_DEPTH                     = 0x10BD
	_CL_DEPTH_STENCIL             = 0x10BE
	_CL_SNORM_INT8                = 0x10D0
	_CL_MEM_OBJECT_BUFFER         = 0x10F0
	_CL_MEM_OBJECT_IMAGE2D        = 0x10F1
	_CL_MEM_OBJECT_IMAGE3D        = 0x10F2
	_CL_MEM_OBJECT_IMAGE2D_ARRAY  = 0x10F3
	_CL_MEM_OBJECT_IMAGE1D_ARRAY  = 0x10F5
	_CL_FILTER_NEAREST            = 0x1140
	_CL_FILTER_LINEAR             = 0x1141
	_CL_BUFFER_CREATE_TYPE_REGION = 0x1220
)

// memAccessFlags are the flags that say who may read and write a memory object.
const memAccessFlags = _CL_MEM_READ_WRITE | _CL_MEM_WRITE_ONLY | _CL_MEM_READ_ONLY |
	_CL_MEM_HOST_WRITE_ONLY | _CL_MEM_HOST_READ_ONLY | _CL_MEM_HOST_NO_ACCESS

// memOnHostFlags are those with which a memory object lies in the host's memory.
const memOnHostFlags = _CL_MEM_USE_HOST_PTR | _CL_MEM_ALLOC_HOST_PTR
