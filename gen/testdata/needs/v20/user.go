package user

import "github.com/clbind/clbind/generated/cl"

var _, _ = cl.CreateImage, cl.MEM_SVM_ATOMICS
