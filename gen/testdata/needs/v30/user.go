package user

import "github.com/clbind/clbind/generated/cl"

var _ = cl.DEVICE_NUMERIC_VERSION
