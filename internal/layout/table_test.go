package layout

import (
	"strings"
	"testing"

	"github.com/earsmith/earsmith/internal/format/markdown"
	"github.com/earsmith/earsmith/internal/outline"
	"github.com/earsmith/earsmith/internal/source"
	"github.com/earsmith/earsmith/internal/spec"
)

func TestShapesOfTable(t *testing.T) {
	const rule, one = "\n|-|-|\n", "SR-1 | " + start + "\n"
	checkCases(t, spec.Table, "# Pump specification\n\n## Requirements\n\n| ID | Text |"+rule+"| SR-1 | "+start+" |\n\n", []readCase{
		{"labels down the side", "| ID | SR-2 |" + rule + "| Name | Stop |\n| Description | " + stop + " |", one + "SR-2 | title=Stop | " + stop},
		{"an ID above labels", "| SR-2 | " + stop + " |" + rule + "| Verification | Test |", one + "SR-2 | " + stop + " | verify=Test"},
		{"an empty header", "| | |" + rule + "| **No.** | **Rule** |\n| SR-2 | " + stop + " |", one + "SR-2 | " + stop},
		{"deleted rows", "| ID | Text |" + rule + "| SR-2 | ~~" + stop + "~~ |\n| SR-3 | Deleted |", strings.TrimSpace(one)},
		{"no modal", "| ID | Requirement |" + rule + "| FR-1 | Keepers can stop the pump by hand. |", one + "FR-1 | Keepers can stop the pump by hand."},
		{"a list in a cell", "| ID | Text |" + rule + "| SR-2 | The pump shall:<br>a. stop<br>b. beep |", one + "SR-2 | The pump shall: stop; beep"},
		{"a part's name in a heading", "### SQ1 feedback\n\nIt is weak.\n\n| ID | SR-2 |" + rule + "| Text | " + stop + " |", one + "SR-2 | " + stop},
		{"a summary", "| ID | Requirement |" + rule + "| SR-1 | The pump starts when the float rises. |", strings.TrimSpace(one)},
		{"MUST and a note", "## Harts\n\n| ID# | Rule |" + rule + "| `H_1` | The hart MUST stop now. |\n| It is hot, and wet. | |",
			one + "H_1 | The hart MUST stop now. | note=It is hot, and wet."},
	})
}

// records makes a record of each item "Type; name=value; …", and keeps the other blocks.
func records(t *testing.T, text string) *spec.Document {
	t.Helper()
	o, err := markdown.Read(source.FromString("pump.rst", text))
	if err != nil {
		t.Fatal(err)
	}
	for i := range o.Blocks {
		b := &o.Blocks[i]
		if b.Kind != outline.Item {
			continue
		}
		parts := strings.Split(b.Plain, "; ")
		for _, part := range parts[1:] {
			name, _, _ := strings.Cut(part, "=")
			at := strings.Index(b.Plain, part)
			value := b.Slice(source.Span{Start: at + len(name) + 1, End: at + len(part)})
			b.Fields = append(b.Fields, outline.Field{Name: name, Value: outline.Cell{Text: outline.Text{Text: value}, Span: value.Whole()}})
		}
		b.Kind, b.Name, b.Text, b.Depth = outline.Record, parts[0], outline.Text{}, 0
	}
	doc, err := Read(o, Options{})
	if err != nil {
		t.Fatal(err)
	}
	return doc
}

func TestRecords(t *testing.T) {
	doc := records(t, "- comp_req; title=Stop; id=req__stop; satisfies=SYS-1, sys__dry; status=valid; content="+stop+
		"\n- TEXT; STATEMENT=Prose shall not count.\n- item; id=P2; normative=false; text="+stop+
		"\n- test; id=T_1; content=The rig shall flood.\n- item; title=P-3\n\n"+start)
	if got, want := describe(doc), "req__stop | title=Stop | "+stop+" | status=valid\nP-3 | "+start; got != want || doc.Layout != spec.Table {
		t.Errorf("got %s:\n%s\nwant:\n%s", doc.Layout, got, want)
	}
	if got := strings.Join(doc.Requirements[0].ParentIDs(), " "); got != "SYS-1 sys__dry" || len(doc.SetAside) != 3 || !doc.IsSpec {
		t.Errorf("parents %q, %d set aside, IsSpec %v", got, len(doc.SetAside), doc.IsSpec)
	}
}
