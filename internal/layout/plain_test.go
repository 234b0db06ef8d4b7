package layout

import (
	"strings"
	"testing"

	"github.com/earsmith/earsmith/internal/source"
	"github.com/earsmith/earsmith/internal/spec"
)

func TestLines(t *testing.T) {
	for line, want := range map[string]string{
		"  The pump shall *stop*. # now": "|The pump shall *stop*. # now",
		"REQ-1: The pump shall stop.":    "REQ-1|The pump shall stop.",
		"REQ-1:The pump shall stop.":     "REQ-1|The pump shall stop.",
		"REQ-1 : it shall stop.":         "REQ-1|it shall stop.",
		"1.2\tThe pump shall stop.":      "1.2|The pump shall stop.",
		"- R1 – The pump shall stop.":    "R1|The pump shall stop.",
		"3. The pump shall stop.":        "|The pump shall stop.",
		"PUMP_STOP: It shall stop.":      "PUMP_STOP|It shall stop.",
		"R2-D2 shall beep.":              "|R2-D2 shall beep.",
		"WHEN: it shall stop.":           "|WHEN: it shall stop.",
		"10:30 shall be the time.":       "|10:30 shall be the time.",
		"REQ-1:":                         "REQ-1|",
	} {
		doc := readNamed(t, "a.ears", "# Pump\n\n"+line, "")
		q, text := doc.Requirements[0], ""
		if q.Statement != nil {
			text = q.Statement.Text.Plain
		}
		if got := q.ID.Plain + "|" + text; got != want || len(doc.Requirements) != 1 || doc.File.Line(q.Span.Start) != 3 {
			t.Errorf("%q: got %q, want %q", line, got, want)
		}
	}
}

func TestSuppressions(t *testing.T) {
	const text = "# earsmith-ignore a: all\n\n# earsmith-ignore b: next\n# why\nIt shall stop.\nIt shall go. # earsmith-ignore c: this"
	doc := readNamed(t, "a.ears", text, "")
	var got []string
	for _, s := range doc.Suppressions {
		got = append(got, doc.File.Slice(s.Scope))
	}
	if want := text + "|It shall stop.|It shall go. # earsmith-ignore c: this"; strings.Join(got, "|") != want || doc.Requirements[1].Statement.Text.Plain != "It shall go." {
		t.Errorf("got %q", got)
	}
}

func TestTextFiles(t *testing.T) {
	for _, c := range []struct {
		path, text string
		layout     spec.Layout
		count      int
		isSpec     bool
	}{
		{"requirements.txt", "The pump shall stop.\nThe lamp should glow.\nIt beeps.\n", spec.Plain, 3, true},
		{"pump.txt", "When the float rises, the pump\nshall start. The lamp shall\nglow.\n", spec.Freeform, 2, true},
		{"pump.txt", "Pump rules\n\nThe pump shall stop\nThe lamp shall glow\n", spec.Freeform, 2, true},
		{"pump.txt", "### Requirement: Stop\nThe pump SHALL stop.\n", spec.OpenSpec, 1, true},
		{"requirements.txt", "# we shall pin these\nflask==3.0\nrequests>=2 # must stay\n", spec.Freeform, 0, false},
		{"CMakeLists.txt", "project(pump)\nmessage(FATAL_ERROR the compiler shall be new)\n", spec.Freeform, 0, false},
		{"LICENSE.txt", "This notice shall be kept.\n", spec.Plain, 1, false},
		{"OFL.txt", "Leave shall hereby be given.\nNo author shall be liable.\nThis licence shall end on breach.\n", spec.Plain, 3, false},
	} {
		if doc := readNamed(t, c.path, c.text, ""); doc.Layout != c.layout || doc.IsSpec != c.isSpec || c.isSpec && len(doc.Requirements) != c.count {
			t.Errorf("%s with %q: %s, %d requirements, IsSpec %v", c.path, c.text, doc.Layout, len(doc.Requirements), doc.IsSpec)
		}
	}
}

func FuzzLines(f *testing.F) {
	f.Add("# earsmith-ignore a: b\n\n- REQ-1: The pump shall stop. # earsmith-ignore c: d\n1.2 - x\nA-1:")
	f.Fuzz(func(t *testing.T, text string) {
		file, err := source.Decode("a.ears", []byte(text))
		if err != nil {
			return
		}
		hasOneALine(file.Text)
		doc, err := ReadText(file, "")
		if err != nil {
			t.Fatal(err)
		}
		for _, q := range doc.Requirements {
			if line := file.Slice(q.Span); strings.Contains(line, "\n") {
				t.Errorf("requirement %q is not one line", line)
			}
		}
	})
}
