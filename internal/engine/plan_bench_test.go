package engine

import (
	"fmt"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/earsmith/earsmith/internal/workspace"
)

// BenchmarkPlan sets drafting 5,000 requirements from a plan, updating them once all are reworded, and adding more,
// against validating them.
func BenchmarkPlan(b *testing.B) {
	const requirements = 5000
	lines := []string{
		"- When a user uploads a photo, the app must store the %s within %d seconds.\n", "- Users can export a %s of up to %d pages.\n",
		"- Payload > 2 MB -> keep the %s for %d days\n", "- As a clerk, I want to print a %s in %d copies so that I save time.\n",
	}
	plan := func(thing string, requirements int) *fstest.MapFile {
		var text strings.Builder
		for i := range requirements {
			if i%20 == 0 {
				fmt.Fprintf(&text, "\n## Desk %d\n\n", i)
			}
			fmt.Fprintf(&text, lines[i%len(lines)], fmt.Sprintf("K%d %s", i, thing), i%50+2)
		}
		return &fstest.MapFile{Data: []byte("# Acme\n" + text.String())}
	}
	files := fstest.MapFS{"plan.md": plan("report", requirements), "later.md": plan("summary", requirements)}
	generate := func() []byte {
		d, err := New(workspace.FromFS(files), Options{}).Generate("plan.md", GenerateOptions{})
		if err != nil || len(d.Items) != requirements {
			b.Fatalf("not every line is stated: %v", err)
		}
		data, _, err := WriteDraft(d, "table", "spec.md")
		if err != nil {
			b.Fatal(err)
		}
		return data
	}
	files["spec.md"] = &fstest.MapFile{Data: generate()}
	b.Run("validate", func(b *testing.B) { benchmarkValidate(b, fstest.MapFS{"spec.md": files["spec.md"]}, requirements) })
	b.Run("generate", func(b *testing.B) {
		for b.Loop() {
			generate()
		}
	})
	b.Run("update", func(b *testing.B) {
		for b.Loop() {
			updated, err := New(workspace.FromFS(files), Options{}).Update("later.md", "spec.md", GenerateOptions{})
			if err != nil || len(updated.Changes) != requirements {
				b.Fatalf("not every requirement differs: %v", err)
			}
		}
	})
	for _, added := range []int{requirements, 3 * requirements} {
		files["longer.md"] = plan("report", requirements+added)
		b.Run(fmt.Sprintf("add %d", added), func(b *testing.B) {
			for b.Loop() {
				updated, err := New(workspace.FromFS(files), Options{}).Update("longer.md", "spec.md", GenerateOptions{})
				if err != nil || len(updated.Changes) != added {
					b.Fatalf("not every requirement is added: %v", err)
				}
			}
		})
	}
}
