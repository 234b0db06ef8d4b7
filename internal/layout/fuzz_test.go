package layout

import (
	"testing"

	"github.com/earsmith/earsmith/internal/format/markdown"
	"github.com/earsmith/earsmith/internal/source"
	"github.com/earsmith/earsmith/internal/spec"
)

// FuzzRead checks that no bytes cause a panic, and that every span lies in the file.
func FuzzRead(f *testing.F) {
	for _, c := range canonicalHeadings {
		f.Add(firstBlock + c.text)
	}
	for _, seed := range []string{
		"# Glossary\n|-|-|\n",
		firstBlock + "**Depends on:** FR-2 | Priority: Must\n#### Acceptance Criteria\n- [ ] AC-1.1: Dry\n  - Given a\n```\nScenario: a\nGiven b\n```\n| ID | Then |\n|-|-|\n| AC-1 | c |\n## Dependencies\n- FR-1 → FR-2 (a)\n\n| a | b |\n|-|-|\n| FR-1 | FR-2 |",
		"### Requirement 1: A\n**User Story:** As a b, I want c\n#### Acceptance Criteria\n1. WHEN a THEN b SHALL:\n   - c\n1.2 " + stop + "\n• " + start,
		"## ADDED Requirements\n### Requirement: A\n" + stop + " <!-- earsmith-ignore a: b -->\n#### Scenario: B\n- **WHEN** `c`",
		"## Requirements\n- **FR-001** (a): It MUST [b](c) &amp; ~~d~~.\n  - **FR-002**: e",
		"---\na: b\n---\nA\n=\n## Glossary\n- **A**: b\n## B\nID | Text | Notes\n-|-|-\nP-1 | " + stop + " | a<br>b\\|c\n\n> " + stop + " " + start,
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		file, err := source.Decode("spec.md", []byte(text))
		if err != nil {
			return
		}
		if _, err := markdown.Read(file); err != nil {
			return
		}
		for _, layout := range append(spec.Layouts(), "") {
			doc, err := ReadText(file, layout)
			if err != nil {
				t.Fatal(err)
			}
			for _, span := range spansOf(doc) {
				if span.Start < 0 || span.Start > span.End || span.End > len(file.Text) {
					t.Fatalf("%s: span %v in %d bytes", layout, span, len(file.Text))
				}
			}
		}
	})
}

func spansOf(doc *spec.Document) []source.Span {
	spans := []source.Span{doc.Title.Whole()}
	for _, q := range doc.Requirements {
		spans = append(spans, q.Span, q.Heading, q.ID.Whole(), q.Title.Whole(), q.Pattern.Whole(), q.Priority.Whole())
		if q.Statement != nil {
			spans = append(spans, q.Statement.Text.Whole())
		}
		for _, c := range q.Criteria {
			spans = append(spans, c.Span, c.ID.Whole(), c.Text.Whole())
		}
	}
	for _, s := range doc.Sections {
		spans = append(spans, s.Span)
	}
	for _, s := range doc.Suppressions {
		spans = append(spans, s.Span, s.Scope)
	}
	for _, u := range doc.Unread {
		spans = append(spans, u.Span)
	}
	for _, l := range doc.Links {
		spans = append(spans, l.From.Whole(), l.To.Whole())
	}
	return spans
}
