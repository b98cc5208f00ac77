package needs

import (
	"path"
	"slices"
	"strings"

	"github.com/clbind/clbind/gen/internal/headers/tables"
	"github.com/clbind/clbind/gen/internal/model"
)

// Fit says whether a device will do.
type Fit struct {
	Name     string `json:"name"`
	Platform string `json:"platform"`
	OpenCL   string `json:"opencl"`
	// Lacks has the lines that would fail. Their origin may also be an optional feature.
	Lacks []Line `json:"lacks"`
}

// feature is a part of OpenCL that a device may lack although it has the version.
type feature struct {
	title string
	names string // patterns for the C names that need it
	// The device has it if the query's reply is not empty, zero or false, and has the member if one is given.
	query, member string
}

// The queries that decide on several features.
const (
	svm       = "CL_DEVICE_SVM_CAPABILITIES"
	enqueue   = "CL_DEVICE_DEVICE_ENQUEUE_CAPABILITIES"
	languages = "CL_DEVICE_OPENCL_C_ALL_VERSIONS"
)

// features follows the specification's appendix on the backwards compatibility of OpenCL 3.0.
// Images are optional in every version.
var features = []feature{
	{"images", "clCreateImage* clCreateSampler* clEnqueue*Image*", "CL_DEVICE_IMAGE_SUPPORT", ""},
	{"shared virtual memory", "clSVM* clEnqueueSVM* clSetKernelArgSVMPointer clSetKernelExecInfo", svm, ""},
	{"fine-grained SVM buffers", "CL_MEM_SVM_FINE_GRAIN_BUFFER", svm, "CL_DEVICE_SVM_FINE_GRAIN_BUFFER"},
	{"fine-grained system SVM", "CL_KERNEL_EXEC_INFO_SVM_FINE_GRAIN_SYSTEM", svm, "CL_DEVICE_SVM_FINE_GRAIN_SYSTEM"},
	{"SVM atomics", "CL_MEM_SVM_ATOMICS", svm, "CL_DEVICE_SVM_ATOMICS"},
	{"pipes", "clCreatePipe clGetPipeInfo CL_PIPE_*", "CL_DEVICE_PIPE_SUPPORT", ""},
	{"on-device queues", "CL_QUEUE_ON_DEVICE* CL_QUEUE_SIZE", enqueue, ""},
	{"a replaceable on-device queue", "clSetDefaultDeviceCommandQueue", enqueue, "CL_DEVICE_QUEUE_REPLACEABLE_DEFAULT"},
	{"read-write images", "CL_MEM_KERNEL_READ_AND_WRITE", "CL_DEVICE_MAX_READ_WRITE_IMAGE_ARGS", ""},
	{"depth images", "CL_DEPTH", "CL_DEVICE_EXTENSIONS", "cl_khr_depth_images"},
	{"synchronized timers", "clGetHostTimer clGetDeviceAndHostTimer", "CL_PLATFORM_HOST_TIMER_RESOLUTION", ""},
	{"intermediate languages", "clCreateProgramWithIL clSetProgramSpecializationConstant", "CL_DEVICE_IL_VERSION", ""},
	{"sub-groups", "clGetKernelSubGroupInfo CL_KERNEL_*SUB_GROUP*", "CL_DEVICE_MAX_NUM_SUB_GROUPS", ""},
	{"clean-up kernels", "clSetProgramReleaseCallback", "", ""}, // no device of OpenCL 3.0 has them
	{"OpenCL C 2.0", "CL2.0", languages, "2.0.0"},
	{"OpenCL C 3.0", "CL3.0", languages, "3.0.0"},
	{"OpenCL C 3.1", "CL3.1", languages, "3.1.0"},
}

func (f feature) isNeededBy(cName string) bool {
	return slices.ContainsFunc(strings.Fields(f.names), func(pattern string) bool {
		matches, _ := path.Match(pattern, cName)
		return matches
	})
}

func (d Device) hasFeature(f feature) bool {
	value := d.answers[f.query].Value
	if value == nil {
		return d.version < "3.0" // it is from before the query, when the feature was required
	}
	// This takes a reply of any shape apart into its numbers, names and words.
	words := strings.FieldsFunc(string(value), func(r rune) bool { return strings.ContainsRune("[]{}:,\" \t\n", r) })
	if f.member != "" {
		return slices.Contains(words, f.member)
	}
	return len(words) > 0 && !slices.Contains([]string{"0", "false", "null"}, words[0])
}

func (d Device) has(origin model.Origin, cName string) bool {
	switch {
	case origin.IsVersion() && strings.HasPrefix(cName, "CL_PLATFORM_"):
		return origin <= max(d.version, d.platformVersion)
	case origin.IsVersion():
		return origin <= d.version
	case strings.HasPrefix(string(origin), "cl_loader_"): // it never reaches a driver
		return true
	default:
		return slices.Contains(d.extensions, string(tables.DriversName(origin)))
	}
}

// lacks lists what the device would need for a use.
func (d Device) lacks(need Need) (lacking []string) {
	has := func(origin model.Origin) bool { return d.has(origin, need.CName) }
	if slices.ContainsFunc(need.alike, has) {
		return nil
	}
	missing := func(way model.Way) []model.Origin { return slices.DeleteFunc(originsOf(way), has) }
	nearest := slices.MinFunc(need.Requirement, func(x, y model.Way) int { return len(missing(x)) - len(missing(y)) })
	for _, origin := range missing(nearest) {
		lacking = append(lacking, string(origin))
	}
	if len(lacking) > 0 || len(nearest.Extensions()) > 0 { // an extension brings its own features
		return lacking
	}
	for _, f := range features {
		if f.isNeededBy(need.CName) && !d.hasFeature(f) {
			lacking = append(lacking, f.title)
		}
	}
	return lacking
}

func (d Device) fit(uses []Use) Fit {
	fit := Fit{Name: d.name, Platform: d.platform, OpenCL: string(d.version), Lacks: []Line{}}
	for _, use := range uses {
		if !use.Optional {
			for _, lacking := range d.lacks(use.Need) {
				fit.Lacks = append(fit.Lacks, use.line(lacking))
			}
		}
	}
	fit.Lacks = inOrder(fit.Lacks)
	return fit
}
