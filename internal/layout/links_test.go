package layout

import (
	"strings"
	"testing"
)

func TestLinks(t *testing.T) {
	const section = "## Dependencies\n\n"
	for text, want := range map[string]string{
		section + "- FR-2 depends on FR-10":                                       "FR-2>FR-10",
		section + "FR-4 (Start) requires FR-2, FR-3 (Lamp) and NFR-1.":            "FR-4>FR-2 FR-4>FR-3 FR-4>NFR-1",
		section + "- FR-2 and FR-3 depend on FR-1":                                "FR-2>FR-1 FR-3>FR-1",
		section + "- FR-2 depends on FR-1, FR-3 depends on FR-2":                  "FR-2>FR-1 FR-3>FR-2",
		section + "FR-2 needs FR-1\nFR-3 needs FR-2":                              "FR-2>FR-1 FR-3>FR-2",
		section + "- FR-2 depends on FR-1 and blocks FR-3":                        "FR-2>FR-1 FR-3>FR-2",
		section + "- FR-1 is required by FR-2. FR-3 is blocked by FR-4":           "FR-2>FR-1 FR-3>FR-4",
		section + "- FR-3 depends on FR-2, which depends on FR-1":                 "FR-3>FR-2 FR-2>FR-1",
		section + "- **FR-3** → FR-2 -> FR-1":                                     "FR-3>FR-2 FR-2>FR-1",
		section + "- FR-1 → FR-2 (FR-2 depends on FR-1)":                          "~FR-1 ~FR-2 FR-2>FR-1",
		section + "- FR-3: FR-1, FR-2":                                            "FR-3>FR-1 FR-3>FR-2",
		section + "- FR-3\n  - depends on FR-1":                                   "~FR-3 FR-3>FR-1",
		section + "- FR-2 does not depend on FR-1":                                "FR-2~FR-1",
		section + "- FR-2 needs ISO-9001 and spec 12 FR-7":                        "~FR-2",
		section + "| ID | Depends on | Blocks |\n|-|-|-|\n| FR-2 | FR-1 | FR-3 |": "~FR-2 FR-2>FR-1 FR-3>FR-2",
		section + "```mermaid\ngraph TD\nFR-2 --> FR-1\n```":                      "FR-2>FR-1",
		section + "| From | To |\n|-|-|\n| FR-2 | FR-1 |":                         "~FR-2 FR-2>FR-1",
		section + "- FR-2 needs AC-9.1 and AC-230":                                "FR-2>AC-9.1",
		"**Depends on:** FR-2, [FR-3](#fr-3)":                                     "FR-1>FR-2 FR-1>FR-3",
		"**Blocks:** FR-2\n**Related:** FR-3":                                     "FR-2>FR-1 FR-1~FR-3",
		"#### Dependencies\n\n- FR-2: for the float":                              "FR-1>FR-2",
		"#### Notes\n\n- Depends on FR-2. See FR-3.":                              "FR-1>FR-2 FR-1~FR-3",
		"- AC-1.1: Given FR-2 holds, when a, then b":                              "FR-1~FR-2",
		"## Problem Statement\n\nThe tank floods (see FR-8).":                     "~FR-8",
		"## Traceability\n\n| ID | Test |\n|-|-|\n| FR-9 | T-1 |":                 "~FR-9",
	} {
		var got []string
		for _, link := range read(t, canonicalHead+firstBlock+text).Links {
			mark := "~"
			if link.Depends {
				mark = ">"
			}
			got = append(got, link.From.Plain+mark+link.To.Plain)
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%q: got %v, want %s", text, got, want)
		}
	}
}
