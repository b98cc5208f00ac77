package user

import "github.com/clbind/clbind/generated/cl"

var _ = (*cl.Buffer[int32]).Part

var _ cl.PipeInfo
