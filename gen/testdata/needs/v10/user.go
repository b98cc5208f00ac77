package user

import "github.com/clbind/clbind/generated/cl"

var _, _, _ = cl.CreateBuffer, cl.Device.Name, cl.Mem.Release
