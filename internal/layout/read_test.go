package layout

import (
	"fmt"
	"strings"
	"testing"

	"github.com/earsmith/earsmith/internal/format/markdown"
	"github.com/earsmith/earsmith/internal/source"
	"github.com/earsmith/earsmith/internal/spec"
)

const (
	canonicalHead = "# Pump\n\n## Context\n\nA sump pump.\n\n## Problem Statement\n\nCellars flood.\n\n## Functional Requirements\n\n"
	stop          = "The pump SHALL stop."
	start         = "WHEN the float rises, the pump SHALL start."
)

func readNamed(t testing.TB, path, text string, layout spec.Layout) *spec.Document {
	t.Helper()
	file, err := source.Decode(path, []byte(text))
	if err != nil {
		t.Fatal(err)
	}
	doc, err := ReadText(file, layout)
	if err != nil {
		t.Fatal(err)
	}
	return doc
}

func read(t testing.TB, text string) *spec.Document {
	t.Helper()
	return readNamed(t, "pump.md", text, "")
}

// describe prints a line for each requirement and for what was not read.
func describe(doc *spec.Document) string {
	var lines []string
	for _, q := range doc.Requirements {
		var parts []string
		add := func(mark string, text source.Text) {
			if !text.Empty() {
				parts = append(parts, mark+text.Plain)
			}
		}
		add("", q.ID)
		add("title=", q.Title)
		add("pattern=", q.Pattern)
		add("priority=", q.Priority)
		if q.Statement != nil {
			add("", q.Statement.Text)
		}
		if q.Verification != nil {
			parts = append(parts, "verify="+q.Verification.Text.Plain)
		}
		for _, c := range q.Criteria {
			parts = append(parts, fmt.Sprintf("(%s/%s/%s)", c.ID.Plain, c.Title.Plain, c.Text.Plain))
		}
		for _, note := range q.Notes {
			add("note=", note)
		}
		for _, attribute := range q.Attributes {
			add(attribute.Name+"=", attribute.Value)
		}
		lines = append(lines, strings.Join(parts, " | "))
	}
	for _, unread := range doc.Unread {
		lines = append(lines, "unread: "+doc.File.Slice(unread.Span))
	}
	return strings.Join(lines, "\n")
}

type readCase struct{ name, text, want string }

func checkCases(t *testing.T, layout spec.Layout, head string, cases []readCase) {
	t.Helper()
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			doc := read(t, head+c.text)
			if got := describe(doc); got != c.want || doc.Layout != layout {
				t.Errorf("got %s:\n%s\nwant %s:\n%s", doc.Layout, got, layout, c.want)
			}
		})
	}
}

func TestDocument(t *testing.T) {
	doc := read(t, "---\nowner: \"Ann\"\n---\n# Pump\n\n**System:** pump\n\nFor cellars.\n\n## 1. Context\n\nA *sump* pump.\n\n---\n\n## Problem Statement\n\n"+
		"## Glossary\n\n- **Float**: a switch\n\n## Non-Functional Requirements\n\nLimits.\n\n### 2.1 Noise\n\n#### NFR-1: Hum\n\nPattern: Ubiquitous\n\n"+stop+
		"\n\n## Other\n\n- [ ] AC-9.1: Given a, when b, then c\n\n```mermaid\na --> b\n```\n")
	var sections []string
	for _, s := range doc.Sections {
		sections = append(sections, fmt.Sprintf("%s/%d/%.14s", s.Kind, s.Level, s.Body))
	}
	q := doc.Requirements[0]
	got := fmt.Sprintln(doc.Title.Plain, doc.Attributes[0].Value.Plain, doc.Attributes[1].Name, sections,
		doc.Glossary[0].Name.Plain, doc.Glossary[0].Definition.Plain, q.Area, q.NonFunctional, doc.StrayCriteria[0].ID.Plain, doc.HasDiagram, doc.Fragment)
	const want = "Pump Ann System [Context/2/A *sump* pump. Problem Statement/2/ Glossary/2/- **Float**: a Non-Functional Requirements/2/Limits. /3/ /2/- [ ] AC-9.1: ] " +
		"Float a switch Noise true AC-9.1 true false\n"
	if got != want {
		t.Errorf("got  %swant %s", got, want)
	}
	if heading, whole := doc.File.Slice(q.Heading), doc.File.Slice(q.Span); heading != "NFR-1: Hum" || !strings.HasPrefix(whole, "#### NFR-1") || !strings.HasSuffix(whole, stop) {
		t.Errorf("heading %q, span %q", heading, whole)
	}
}

func TestFragment(t *testing.T) {
	if doc := read(t, "### FR-1: Stop\n\n"+stop); doc.Layout != spec.Canonical || !doc.Fragment {
		t.Errorf("layout %s, fragment %v", doc.Layout, doc.Fragment)
	}
}

func TestLayoutOverridesDetection(t *testing.T) {
	doc := readNamed(t, "pump.md", "# Pump\n\n## REQ-1: Stop\n\nIt stops.\n", spec.Canonical)
	if got := describe(doc); got != "REQ-1 | title=Stop | It stops." || doc.Layout != spec.Canonical {
		t.Errorf("got %s: %s", doc.Layout, got)
	}
}

func TestNestingLimit(t *testing.T) {
	for _, marker := range []string{"> ", "- "} {
		if doc := read(t, strings.Repeat(marker, markdown.MaxNesting)+stop); len(doc.Requirements) != 1 {
			t.Errorf("%q at the limit: %d requirements", marker, len(doc.Requirements))
		}
		file, _ := source.Decode("deep.md", []byte("# Deep\n\n"+strings.Repeat(marker, markdown.MaxNesting+1)+stop))
		if _, err := ReadText(file, ""); err == nil || err.Error() != "deep.md:3: lists and quotations are nested more than 50 deep" {
			t.Errorf("%q past the limit: %v", marker, err)
		}
	}
}

func TestNumberedItemsWithoutAModalAreReportedOnce(t *testing.T) {
	const head = "# Pump\n\n## Requirements\n\n- FR-A-1: " + stop + "\n\n### Alarms\n\n"
	for _, c := range []struct{ items, want string }{
		{"- FR-B-1: The horn sounds on a fault.\n", "FR-B-1 has no SHALL, so it was not checked"},
		{"- FR-B-1: The horn sounds on a fault.\n- FR-B-2: The lamp is red in a flood.\n", "FR-B-1 and 1 more like it have no SHALL, so they were not checked"},
		{"- FR-A-1: The pump stops, in short.\n", ""},
		{"- US-1: A keeper hears the horn.\n", ""},
	} {
		var got []string
		for _, unread := range read(t, head+c.items).Unread {
			got = append(got, unread.Message)
		}
		if strings.Join(got, "; ") != c.want {
			t.Errorf("%q: unread %q, want %q", c.items, got, c.want)
		}
	}
}

func TestCalloutMarksAreNoPartOfAStatement(t *testing.T) {
	doc := read(t, "# Requirements\n\n:::note\n"+stop+"\n:::\n\n!!! warning\n    "+start+"\n")
	if len(doc.Requirements) != 2 || doc.Requirements[0].Statement.Text.Plain != stop || doc.Requirements[1].Statement.Text.Plain != start {
		t.Errorf("got %+v", doc.Requirements)
	}
}

func TestTextMapsToTheFile(t *testing.T) {
	doc := read(t, "---\na: b\n---\n> - **REQ-1**: The [pump](x) *shall*\n>   stop &amp; beep.")
	text := doc.Requirements[0].Statement.Text
	for word, want := range map[string]string{"pump": "pump", "shall": "shall", "stop": "stop", "&": "&amp;", "beep.": "beep."} {
		at := strings.Index(text.Plain, word)
		if got := doc.File.Slice(text.Locate(source.Span{Start: at, End: at + len(word)})); got != want {
			t.Errorf("%q stands at %q", word, got)
		}
	}
}
