package main

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

const (
	collectAt = 52 << 20 // the memory at which an ordinary run collects garbage
	heapShare = 44 << 20 // how much of that is heap, about
)

// postponeCollection has the collector wait until memory reaches collectAt. An
// ordinary run keeps so little that the usual pace would collect every few
// milliseconds. A run that keeps more gets the usual pace back.
func postponeCollection() {
	if os.Getenv("GOGC") != "" || os.Getenv("GOMEMLIMIT") != "" {
		return
	}
	percent := debug.SetGCPercent(-1)
	preferHugePages(heapShare)
	limit := debug.SetMemoryLimit(collectAt)
	onceHeapExceeds(collectAt/2, func() {
		debug.SetGCPercent(percent)
		debug.SetMemoryLimit(limit)
	})
}

// onceHeapExceeds calls then after the first collection that leaves more than size bytes.
func onceHeapExceeds(size uint64, then func()) {
	runtime.AddCleanup(new([64]byte), func(struct{}) {
		live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
		if metrics.Read(live); live[0].Value.Uint64() > size {
			then()
		} else {
			onceHeapExceeds(size, then)
		}
	}, struct{}{})
}
