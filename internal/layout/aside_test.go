package layout

import (
	"fmt"
	"strings"
	"testing"

	"github.com/earsmith/earsmith/internal/spec"
)

func TestSetAside(t *testing.T) {
	const head = "# Pump\n\n## Requirements\n\n- REQ-1: " + start + "\n\n"
	for text, want := range map[string]string{
		"```\nx\n" + stop + "\n```":                   "9 " + stop + " (it stands in a code block)",
		"<!-- " + stop + " -->":                       "7 " + stop + " (it stands in a comment)",
		"- ~~REQ-2: " + stop + "~~":                   "7 REQ-2: " + stop + " (it is struck out)",
		"  Rationale: It is wet. It must dry.":        "7 It must dry. (it is a note or field of REQ-1)",
		"## Changelog\n\n- REQ-1: " + stop:            "9 REQ-1: " + stop + " (it stands under a heading whose text only quotes requirements)",
		"The <system> shall <response>":               "7 The <system> shall <response> (it shows a template)",
		"Priority: Must\n\nA marshall has mustard.":   "",
		"## Revision history\n\n- REQ-2: " + stop:     "",
		"!!! note \"Frost\"\n\n    - REQ-2: " + stop:  "",
		"<Tabs>\n<TabItem>\n" + stop + "\n</TabItem>": "",
	} {
		doc := read(t, head+text)
		var got []string
		for _, passage := range doc.SetAside {
			got = append(got, fmt.Sprintf("%d %s (%s)", doc.File.Line(passage.Text.Whole().Start), passage.Text.Plain, passage.Reason))
		}
		if strings.Join(got, "\n") != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}

func TestMarkdownAsToolsWriteIt(t *testing.T) {
	const one = "REQ-1 | " + start + "\n"
	checkCases(t, spec.Freeform, "# Pump\n\n## Requirements\n\n- REQ-1: "+start+"\n\n", []readCase{
		{"Word's bullets", "•\tREQ-2: " + stop + "\no\tREQ-3: " + stop, one + "REQ-2 | " + stop + "\nREQ-3 | " + stop},
		{"Notion's aside", "<aside>\n💡 REQ-2: " + stop + "\n</aside>", one + "REQ-2 | " + stop},
		{"MkDocs' tabs", "=== \"Wet\"\n\n    ??? note\n\n        REQ-2: " + stop, one + "REQ-2 | " + stop},
		{"MDX", "import A from './a'\n\n<Note type=\"x\">\nREQ-2: " + stop + "\n</Note>", one + "REQ-2 | " + stop},
		{"lower case under a field", "### REQ-2: Stop\nRelated to: ???\nePump shall stop.", one + "REQ-2 | title=Stop | ePump shall stop. | Related to=???"},
		{"a lettered name", "Pump A shall stop.", one + "Pump A shall stop."},
		{"a heading with no statement", "### REQ-2: Stop\n\nTo do.", one + "unread: REQ-2: Stop"},
		{"an outline number", "3.2.1 " + stop, one + "3.2.1 | " + stop},
		{"a lettered list", "REQ-2: The pump shall:\n\na) stop\n\n(b) beep.", one + "REQ-2 | The pump shall: stop; beep."},
		{"a title above", "REQ-2: Stop\n" + stop, one + "REQ-2 | title=Stop | " + stop},
		{"IDs in words", "Requirement 2: " + stop + "\n\nPUMP-DRY-STOP: " + stop, one + "Requirement 2 | " + stop + "\nPUMP-DRY-STOP | " + stop},
		{"an ID alone", "REQ-2: TBD", one + "unread: REQ-2: TBD"},
		{"a footnote", "REQ-2: The pump shall stop[^a]. {#two}\n\n[^a]: It shall be soon.", one + "REQ-2 | The pump shall stop."},
		{"Confluence's panel", "{panel:title=Dry}\nREQ-2: " + stop + "\n{panel}", one + "REQ-2 | " + stop},
		{"a new ID beside a quoted one", "## Traceability\n\n- REQ-1: " + start + "\n- REQ-2: " + stop, one + "REQ-2 | " + stop},
		{"a figure", "2.4 GHz radios shall stop.", one + "2.4 GHz radios shall stop."},
		{"fields under an ID", "ID: REQ-2 (Priority: 1b)\n\nSpecification: " + stop + "\n\nDiscussion: It is loud.",
			one + "REQ-2 | priority=1b | " + stop + " | Discussion=It is loud."},
	})
}

func TestStatementsInCommentsAreReported(t *testing.T) {
	if got := describe(read(t, "# Pump\n\n<!-- "+stop+" -->")); got != "unread: <!-- "+stop+" -->" {
		t.Errorf("got %q", got)
	}
}

func TestDefinedTermIsNoPlaceholder(t *testing.T) {
	doc := read(t, "# Pump\n\n| Name | Unit |\n|-|-|\n| Line pressure | kPa |\n\n- REQ-1: The {line pressure} shall be logged.\n- REQ-2: The {system} shall stop.")
	for i, want := range []int{0, 1} {
		if got := doc.Requirements[i].Statement.Syntax.First().Problems; len(got) != want {
			t.Errorf("REQ-%d has the problems %v", i+1, got)
		}
	}
}

func TestParentsSurviveEachLayoutThatHasRoom(t *testing.T) {
	for text, want := range map[string]string{
		"### FR-1: Stop\n\n**Derived from:** SYS-1, [SYS-2](s.md)\n\n" + stop:                        "SYS-1 SYS-2",
		"| ID | Text | Parent |\n|-|-|-|\n| P-1 | " + stop + " | SYS-1 (flooding); sys__dry[v==1] |": "SYS-1 sys__dry",
		"### FR-1: Stop\n\nParent: none\n\n" + stop:                                                  "",
	} {
		doc := read(t, text)
		for _, layout := range []spec.Layout{spec.Canonical, spec.Table, spec.OpenSpec} {
			written := Write(doc, layout)
			if got := strings.Join(read(t, written).Requirements[0].ParentIDs(), " "); got != want {
				t.Errorf("%q as %s: got %q, want %q", text, layout, got, want)
			}
		}
	}
}
