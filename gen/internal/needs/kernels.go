package needs

import (
	"strings"

	"github.com/clbind/clbind/gen/internal/headers/tables"
	"github.com/clbind/clbind/gen/internal/model"
)

// OfLanguage returns the need of a value of -cl-std. CL1.2 has none, as the runtime leaves it out on an older device.
func OfLanguage(standard string) Need {
	if standard == "" || standard == "CL1.2" {
		return Need{}
	}
	return Need{CName: standard, Requirement: model.Requirement{{model.Origin(strings.TrimPrefix(standard, "CL"))}}}
}

// OfKernelExtension returns the need of a kernel that uses an extension.
func OfKernelExtension(extension model.Origin, extensions tables.Extensions) Need {
	need := Need{Requirement: extensions.Requirement(extension)}
	// Every later device has what OpenCL 1.1 took in. Double precision and the features of 2.x may be missing.
	if extensions.Of(extension).PromotedTo == "1.1" {
		need.Requirement = append(need.Requirement, model.Way{"1.1"})
	}
	return need
}
