package layout

import (
	"strings"
	"testing"
)

func TestSuppressionScope(t *testing.T) {
	const ignore = "<!-- earsmith-ignore vague-term: agreed -->"
	const second, rows = "### FR-2: Start\n\n" + start, "# Pump\n\n## Rows\n\n| ID | Text |\n|-|-|\n| P-1 | " + stop + " |\n"
	for _, c := range []readCase{
		{"in a requirement", canonicalHead + firstBlock + "### FR-2: Start\n" + ignore + "\n" + start, "### FR-2: Start\n" + ignore + "\n" + start},
		{"before a requirement", canonicalHead + firstBlock + ignore + "\n\n" + second, second},
		{"right under a requirement", canonicalHead + second + "\n" + ignore + "\n\n## Dependencies", second},
		{"last in the file", canonicalHead + second + "\n\n" + ignore, second},
		{"in a bullet", "- " + stop + " " + ignore + "\n- " + start, "- " + stop + " " + ignore},
		{"between bullets", "- " + stop + "\n" + ignore + "\n- " + start, "- " + start},
		{"in a row", rows + "| P-2 | " + start + ignore + " |", "| P-2 | " + start + ignore + " |"},
		{"before a table", "## A\n\n" + ignore + "\n" + rows[17:], strings.TrimSpace(rows[17:])},
		{"before a block", canonicalHead + firstBlock + "## Dependencies\n\n" + ignore + "\n- FR-1 needs FR-9\n- None", "- FR-1 needs FR-9"},
		{"before the first section", ignore + "\n" + canonicalHead + firstBlock, ignore + "\n" + canonicalHead + firstBlock},
		{"in a column", "| ID | Text | Ignore |\n|-|-|-|\n| P-1 | " + stop + " | vague-term: agreed |", "| P-1 | " + stop + " | vague-term: agreed |"},
		{"in code", "- " + stop + " `" + ignore + "`\n\n```\n" + ignore + "\n```", ""},
	} {
		doc, got := read(t, c.text), ""
		for _, s := range doc.Suppressions {
			if got += doc.File.Slice(s.Scope); s.Rules[0] != "vague-term" || s.Reason != "agreed" {
				t.Errorf("%s: read %+v", c.name, s)
			}
		}
		if got != c.want {
			t.Errorf("%s: scope %q, want %q", c.name, got, c.want)
		}
	}
}
