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
	MapFlags     uint64

	CommandQueueProperties uint64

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

	requestStandIn func(handle uintptr, param uint32) *call
)

func (o Platform) request(param uint32) *call     { return requestStandIn(uintptr(o), param) }
func (o Device) request(param uint32) *call       { return requestStandIn(uintptr(o), param) }
func (o Context) request(param uint32) *call      { return requestStandIn(uintptr(o), param) }
func (o CommandQueue) request(param uint32) *call { return requestStandIn(uintptr(o), param) }
func (o Mem) request(param uint32) *call          { return requestStandIn(uintptr(o), param) }
func (o Image) request(param uint32) *call        { return requestStandIn(uintptr(o), param) }
func (o Sampler) request(param uint32) *call      { return requestStandIn(uintptr(o), param) }
func (o Program) request(param uint32) *call      { return requestStandIn(uintptr(o), param) }
func (ProgramBuild) request(param uint32) *call   { return requestStandIn(0, param) }
func (o Kernel) request(param uint32) *call       { return requestStandIn(uintptr(o), param) }
func (o Event) request(param uint32) *call        { return requestStandIn(uintptr(o), param) }
