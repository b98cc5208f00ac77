package main

import (
	"os"
	"runtime"
	"runtime/debug"
)

// postponeCollection keeps the collector out of an ordinary run, which is over
// before it has allocated much. After the first collection it works as usual.
func postponeCollection() {
	if os.Getenv("GOGC") != "" || os.Getenv("GOMEMLIMIT") != "" {
		return
	}
	const firstCollectionAt = 48 << 20
	percent, limit := debug.SetGCPercent(-1), debug.SetMemoryLimit(firstCollectionAt)
	runtime.AddCleanup(new([64]byte), func(struct{}) {
		debug.SetGCPercent(percent)
		debug.SetMemoryLimit(limit)
	}, struct{}{})
}
