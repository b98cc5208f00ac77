package user

import "github.com/clbind/clbind/generated/cl"

var _ = cl.SetProgramSpecializationConstant[uint32]
