package cl

// This file is not copied. It stands in for the generated declarations that the
// runtime uses, so that the runtime compiles and is tested where it is written.
// The generator refuses headers that would not declare every name in it.

type (
	Platform     uintptr
	Device       uintptr
	Context      uintptr
	CommandQueue uintptr
	Mem          uintptr
	Sampler      uintptr
	Program      uintptr
	Kernel       uintptr
	Event        uintptr
	Image        Mem
	DeviceType   uint64
	MemFlags     uint64

	ProgramBuild struct {
		Program Program
		Device  Device
	}
	ImageFormat struct{ ImageChannelOrder, ImageChannelDataType uint32 }
)

const (
	DEVICE_NOT_FOUND       Error = -1
	BUILD_PROGRAM_FAILURE  Error = -11
	INVALID_VALUE          Error = -30
	INVALID_PLATFORM       Error = -32
	INVALID_BINARY         Error = -42
	INVALID_BUILD_OPTIONS  Error = -43
	INVALID_WORK_DIMENSION Error = -53

	MEM_USE_HOST_PTR  MemFlags = 1 << 3
	MEM_COPY_HOST_PTR MemFlags = 1 << 5

	PLATFORM_VERSION     = 0x0901
	PLATFORM_EXTENSIONS  = 0x0904
	DEVICE_EXTENSIONS    = 0x1030
	DEVICE_PLATFORM      = 0x1031
	CONTEXT_DEVICES      = 0x1081
	QUEUE_DEVICE         = 0x1091
	MEM_TYPE             = 0x1100
	MEM_CONTEXT          = 0x1106
	IMAGE_ELEMENT_SIZE   = 0x1111
	SAMPLER_CONTEXT      = 0x1151
	PROGRAM_CONTEXT      = 0x1161
	PROGRAM_DEVICES      = 0x1163
	PROGRAM_BINARY_SIZES = 0x1165
	PROGRAM_BINARIES     = 0x1166
	PROGRAM_BUILD_LOG    = 0x1183
	KERNEL_CONTEXT       = 0x1193
)

var (
	clGetDeviceInfo, clGetProgramInfo, clGetEventInfo, clGetCommandQueueInfo function

	errorNames  []named
	queryTable  []Query
	scalarTypes []scalarType

	GetPlatformIDs func() ([]Platform, error)
	GetDeviceIDs   func(Platform, DeviceType) ([]Device, error)
	RetainEvent    func(Event) error
	ReleaseEvent   func(Event) error
	ReleaseProgram func(Program) error

	requestStandIn func(param uint32) *call
)

func (Platform) request(param uint32) *call     { return requestStandIn(param) }
func (Device) request(param uint32) *call       { return requestStandIn(param) }
func (Context) request(param uint32) *call      { return requestStandIn(param) }
func (CommandQueue) request(param uint32) *call { return requestStandIn(param) }
func (Mem) request(param uint32) *call          { return requestStandIn(param) }
func (Image) request(param uint32) *call        { return requestStandIn(param) }
func (Sampler) request(param uint32) *call      { return requestStandIn(param) }
func (Program) request(param uint32) *call      { return requestStandIn(param) }
func (ProgramBuild) request(param uint32) *call { return requestStandIn(param) }
func (Kernel) request(param uint32) *call       { return requestStandIn(param) }
func (Event) request(param uint32) *call        { return requestStandIn(param) }
