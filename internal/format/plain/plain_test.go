package plain

import (
	"fmt"
	"strings"
	"testing"

	"github.com/earsmith/earsmith/internal/outline"
	"github.com/earsmith/earsmith/internal/source"
)

func describe(doc *outline.Document) string {
	kinds := map[outline.Kind]string{outline.Paragraph: "p", outline.Heading: "h", outline.Item: "li", outline.Comment: "#"}
	var parts []string
	for _, b := range doc.Blocks {
		parts = append(parts, fmt.Sprintf("%s%d%s %s", kinds[b.Kind], b.Level+b.Depth, b.Number.Plain, b.Plain))
	}
	return strings.Join(parts, "|")
}

func TestRead(t *testing.T) {
	for text, want := range map[string]string{
		"Pump\n====\nIt stops when the\nfloat sinks.": "h1 Pump|p0 It stops when the float sinks.",
		"Stop the pump\nLight the lamp":               "p0 Stop the pump|p0 Light the lamp",
		"WHEN it floods\nTHE pump\nSHALL start":       "p0 WHEN it floods THE pump SHALL start",
		"It can:\n- stop\n  (a) soon\n2. [x] beep":    "p0 It can:|li1 stop|li2a soon|li12 [x] beep",
		"> It stops.\n> REQ-2 It beeps.":              "p0 It stops.|p0 REQ-2 It beeps.",
	} {
		if got := describe(Read(source.FromString("a.txt", text))); got != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}

func TestLines(t *testing.T) {
	doc := Lines(source.FromString("a.ears", "---\nsource: riders\n---\n# Dock\n\nIt shall\nlock.\n"))
	if got := describe(doc); got != "#0 Dock|p0 It shall|p0 lock." || doc.Fields[0].Value.Plain != "riders" {
		t.Errorf("got %q with %v", got, doc.Fields)
	}
}

func FuzzRead(f *testing.F) {
	f.Add("Pump\n====\n- a\n  (b) c,\nd\n# e\n.\n1. ")
	f.Fuzz(func(t *testing.T, text string) {
		file := source.FromString("a.txt", strings.ToValidUTF8(text, ""))
		for _, b := range Read(file).Blocks {
			if at := b.Whole(); at.Start < b.Span.Start || at.End > b.Span.End {
				t.Errorf("the text at %v lies outside its block at %v", at, b.Span)
			}
		}
	})
}
