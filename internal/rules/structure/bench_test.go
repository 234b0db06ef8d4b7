package structure_test

import (
	"testing"

	"github.com/earsmith/earsmith/internal/layout"
	"github.com/earsmith/earsmith/internal/lint"
	"github.com/earsmith/earsmith/internal/rules/structure"
	"github.com/earsmith/earsmith/internal/source"
)

// BenchmarkCleanFile runs the rules on five requirements that are already read.
func BenchmarkCleanFile(b *testing.B) {
	doc, err := layout.ReadText(source.FromString("clean.md", edited(b)), "")
	if err != nil {
		b.Fatal(err)
	}
	rules, set := structure.Rules(), []lint.Target{{Doc: doc, Settings: &lint.Settings{}}}
	b.ReportAllocs()
	for b.Loop() {
		lint.CheckSet(rules, set)
	}
}
