package user

import "github.com/clbind/clbind/generated/cl"

var _, _ = cl.CreateUserEvent, cl.Device.Release
