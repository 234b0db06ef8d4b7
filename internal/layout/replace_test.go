package layout

import (
	"testing"

	"github.com/earsmith/earsmith/internal/spec"
)

func TestReplace(t *testing.T) {
	const (
		head   = " Requirements\n\n| ID | Requirement | Owner |\n|---|---|---|\n"
		always = "## 1. Drum\n\n### Ubiquitous" + head
		events = "\n### Event-Driven" + head
		spin   = "| W-1 | **The washer** shall spin. | Ops |\n"
		fill   = "| W-2 | The washer shall fill. | |\n"
		beep   = "| W-3 | When it ends, the washer shall beep. | |\n"
		stop   = "| W-1 | When the lid opens, the washer shall stop. | Ops |\n"
	)
	for name, c := range map[string]struct {
		layout        spec.Layout
		before, after string
	}{
		"in its row":         {spec.Table, head[len(" Requirements\n\n"):] + spin, head[len(" Requirements\n\n"):] + stop},
		"to another table":   {spec.Table, always + spin + fill + events + beep, always + fill + events + beep + stop},
		"to a new table":     {spec.Table, always + spin + fill, always + fill + events + stop},
		"its table goes too": {spec.Table, always + spin + events + beep, "## 1. Drum\n" + events + beep + stop},
		"it is the only row": {spec.Table, always + spin, "## 1. Drum\n" + events + stop},
		"with CRLF":          {spec.Plain, "W-1: The washer shall spin.\r\n", "W-1: When the lid opens, the washer shall stop.\r\n"},
		"with a pattern line": {
			spec.Canonical, "### FR-1: Spin\n\n**Pattern:** Ubiquitous\n\nThe washer SHALL spin.\n",
			"### FR-1: Spin\n\n**Pattern:** Event-Driven\n\nWHEN the lid opens, the washer SHALL stop.\n",
		},
	} {
		doc := readNamed(t, "spec.md", c.before, c.layout)
		edits, err := Replace(doc, doc.Requirements[0], lidRequirement())
		if got := applied(t, doc, edits); err != nil || got != c.after {
			t.Errorf("%s: got %v:\n%s\nwant:\n%s", name, err, got, c.after)
		}
	}
}
