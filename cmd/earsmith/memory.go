package main

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

const (
	// slack is how far a small heap may grow between collections. Go's default of 4 MB would have
	// a run over many files, which keeps little, spend a fifth of its time collecting.
	slack = 64 << 20
	// smallestHeap is the size from which Go counts its percentage.
	smallestHeap = 4 << 20
)

// paceCollector collects rarely while the heap is small, and as usual once it is large. GOGC overrides it.
func paceCollector() {
	if os.Getenv("GOGC") == "" {
		pace(0)
	}
}

func pace(live uint64) {
	debug.SetGCPercent(int(max(100, 100*slack/max(live, smallestHeap))))
	// The cleanup of an unreachable object runs after the next collection.
	runtime.AddCleanup(new([64]byte), func(struct{}) {
		sample := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
		metrics.Read(sample)
		pace(sample[0].Value.Uint64())
	}, struct{}{})
}
