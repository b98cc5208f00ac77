package user

import "github.com/clbind/clbind/generated/cl"

var _, _ = cl.CreateFromGLTexture, cl.DEPTH
