package main

import (
	"testing"

	"github.com/earsmith/earsmith/internal/engine"
	"github.com/earsmith/earsmith/internal/workspace"
)

// BenchmarkCases designs the tests of the corpus of BenchmarkValidate. With -cpu 1 their times compare CPU for CPU.
func BenchmarkCases(b *testing.B) {
	dir := b.TempDir()
	if err := writeCorpus(dir, 10_000, 200); err != nil {
		b.Fatal(err)
	}
	b.ReportAllocs()
	for b.Loop() {
		designed, err := engine.New(workspace.LocalAt(dir), engine.Options{}).Cases([]string{"canonical"})
		if err != nil || len(designed.Requirements) != 10_000 {
			b.Fatal(err)
		}
	}
}
