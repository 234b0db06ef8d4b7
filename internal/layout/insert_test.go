package layout

import (
	"strings"
	"testing"

	"github.com/earsmith/earsmith/internal/source"
	"github.com/earsmith/earsmith/internal/spec"
)

// In these tests, «…» marks what is to be added to a file.
func beforeAndAfter(marked string) (before, after string) {
	head, rest, _ := strings.Cut(marked, "«")
	added, tail, _ := strings.Cut(rest, "»")
	return head + tail, head + added + tail
}

func applied(t *testing.T, doc *spec.Document, edits []source.Edit) string {
	t.Helper()
	data, err := doc.File.Apply(edits)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func lidRequirement() *spec.Requirement {
	return &spec.Requirement{
		Title: source.Unplaced("Stop"), Priority: source.Unplaced("Must"),
		Statement: spec.NewStatement(source.Unplaced("WHEN the lid opens, the washer SHALL stop.")),
		Criteria:  []spec.Criterion{{Text: source.Unplaced("Given a, when b, then c")}},
	}
}

func TestInsert(t *testing.T) {
	const upper, lower = "WHEN the lid opens, the washer SHALL stop.", "When the lid opens, the washer shall stop."
	const fields = "\n\n**Pattern:** Event-Driven\n**Priority:** Must\n\n" + upper + "\n\n#### Acceptance Criteria\n\n"
	for name, c := range map[string]struct {
		layout        spec.Layout
		nonFunctional bool
		area, id      string
		marked        string
	}{
		"canonical in its own style": {layout: spec.Canonical, id: "FR-010", marked: "# T\n\n### Functional Requirements\n\n" +
			"#### FR-009 – Spin\n\n**Priority**: Must\n\nThe washer SHALL spin.\n\n##### Acceptance Criteria\n\n* AC-009.1: x" +
			"«\n\n#### FR-010 – Stop\n\n**Pattern**: Event-Driven\n**Priority**: Must\n\n" + upper + "\n\n##### Acceptance Criteria\n\n* AC-010.1: Given a, when b, then c»" +
			"\n\n### Non-Functional Requirements\n\n#### NFR-1 – Quiet\n\nThe washer SHALL be quiet.\n"},
		"canonical gains a section": {layout: spec.Canonical, nonFunctional: true, id: "NFR-1", marked: "# T\n\n## Functional Requirements\n\n### FR-1: Spin\n\nThe washer SHALL spin." +
			"«\n\n## Non-Functional Requirements\n\n### NFR-1: Stop" + fields + "- [ ] AC-NFR-1.1: Given a, when b, then c»\n\n## Dependencies\n\nNone.\n"},
		"canonical with another scheme": {layout: spec.Canonical, id: "REQ-3", marked: "### REQ-2: Spin\n\nThe washer SHALL spin." +
			"«\n\n### REQ-3: Stop" + fields + "- [ ] AC-3.1: Given a, when b, then c»"},
		"plain with CRLF": {layout: spec.Plain, id: "W-08", marked: "W-07: The washer shall spin.«\r\nW-08: " + lower + "»\r\n# end\r\n"},
		"capitals for SHALL alone": {layout: spec.Plain, marked: strings.Repeat("\nWhen it ends, the washer SHALL beep.", 3) +
			"«\nWhen the lid opens, the washer SHALL stop.»"},
		"before the open questions": {layout: spec.Plain, id: "W-4", marked: "W-1: It SHALL spin.\nW-2: It SHALL fill.\nW-3: It SHALL drain." +
			"«\nW-4: " + upper + "»\nOQ-1: It SHALL hum.\n"},
		"plain with no IDs": {layout: spec.Plain, marked: "The washer SHALL spin.«\n" + upper + "»"},
		"empty":             {layout: spec.Plain, marked: "«" + upper + "\n»"},
		"speckit": {layout: spec.SpecKit, id: "FR-003", marked: "## Requirements\n\n### Functional Requirements\n\n* **FR-002:** The washer MUST spin\n  fast." +
			"«\n* **FR-003:** WHEN the lid opens, the washer MUST stop.»\n\n### Key Entities\n"},
		"kiro group": {layout: spec.Kiro, id: "2.1", marked: "### Requirement 1\n\n#### Acceptance Criteria\n\n1. THE Washer SHALL spin" +
			"«\n\n### Requirement 2: Stop\n\n**User Story:** [CLARIFY: who wants this, and why?]\n\n#### Acceptance Criteria\n\n1. WHEN the lid opens, THE washer SHALL stop.»\n"},
		"kiro item": {layout: spec.Kiro, area: "drum", id: "1.2", marked: "### Requirement 1: Drum\n\n#### Acceptance Criteria\n\n1) **THE** Washer SHALL spin" +
			"«\n2) WHEN the lid opens, THE washer SHALL stop.»\n\n### Requirement 2\n\n#### Acceptance Criteria\n\n1. THE Washer SHALL dry\n"},
		"kiro with THEN": {layout: spec.Kiro, area: "drum", id: "1.2", marked: "### Requirement 1: Drum\n\n#### Acceptance Criteria\n\n" +
			"1. WHEN it starts THEN the washer SHALL spin«\n2. WHEN the lid opens THEN the washer SHALL stop.»\n"},
		"bugfix": {layout: spec.Kiro, id: "2.2", marked: "### Expected Behavior\n\n2.1 The washer SHALL spin«\n\n2.2 " + upper +
			"»\n\n### Unchanged Behavior\n\n3.1 The washer SHALL CONTINUE TO fill\n"},
		"openspec": {layout: spec.OpenSpec, marked: "## ADDED Requirements\n\n### Requirement: Spin\n\nThe washer SHALL spin." +
			"«\n\n### Requirement: Stop\n\n" + upper + "\n\n**Priority:** Must\n\n#### Scenario: C\n\n- **GIVEN** a\n- **WHEN** b\n- **THEN** c»" +
			"\n\n## REMOVED Requirements\n\n### Requirement: Boil\n"},
		"table columns": {layout: spec.Table, id: "W-2", marked: "| Prio | What | Key | Owner |\n|---|---|---|---|\n| Should | The washer shall spin. | W-1 | Ops |" +
			"«\n| Must | " + lower + " | W-2 |  |»\n\nEnd.\n"},
		"table of a new pattern": {layout: spec.Table, id: "W-002", marked: "## 1. Drum\n\n### Ubiquitous Requirements\n\nID | Requirement\n--|--\nW-001 | The washer shall spin." +
			"«\n\n### Event-Driven Requirements\n\nID | Requirement\n--|--\nW-002 | " + lower + "»\n"},
		"freeform bullet":    {layout: spec.Freeform, marked: "## Requirements\n\n- [x] The washer shall spin.\n  - fast«\n- [ ] " + lower + "»\n"},
		"freeform paragraph": {layout: spec.Freeform, marked: "It is white. The washer shall spin. It\nis new.«\n\n" + lower + "»\n"},
	} {
		t.Run(name, func(t *testing.T) {
			before, want := beforeAndAfter(c.marked)
			doc, r := readNamed(t, "spec.md", before, c.layout), lidRequirement()
			r.NonFunctional, r.Area = c.nonFunctional, c.area
			insertion, err := Insert(doc, r)
			if err != nil {
				t.Fatal(err)
			}
			got := applied(t, doc, insertion.Edits)
			if got != want || insertion.ID != c.id {
				t.Errorf("got %q:\n%s\nwant %q:\n%s", insertion.ID, got, c.id, want)
			}
			if n := len(readNamed(t, "spec.md", got, c.layout).Requirements); n != len(doc.Requirements)+1 {
				t.Errorf("%d requirements became %d", len(doc.Requirements), n)
			}
		})
	}
}

func TestInsertReportsLosses(t *testing.T) {
	insertion, err := Insert(readNamed(t, "spec.md", "W-1: The washer shall spin.\n", spec.Plain), lidRequirement())
	if want := (spec.Loss{Requirement: "W-2", What: "acceptance criteria"}); err != nil || len(insertion.Losses) != 3 || insertion.Losses[2] != want {
		t.Errorf("got %v, %v", insertion.Losses, err)
	}
}

func TestAddCriteria(t *testing.T) {
	const block = "### FR-2: Spin\n\nThe washer SHALL spin."
	for marked, layout := range map[string]spec.Layout{
		block + "«\n\n#### Acceptance Criteria\n\n- [ ] AC-2.1: Given a, when b, then c»\n\n#### Notes\n\n- n\n":             spec.Canonical,
		block + "\n\n**Acceptance Criteria:**«\n\n- [ ] AC-2.1: Given a, when b, then c»\n":                                  spec.Canonical,
		block + "\n\n#### Acceptance Criteria\n\n+ AC-2.4: x«\n+ AC-2.5: Given a, when b, then c»\n\n### FR-3: Dry\n":        spec.Canonical,
		"### Requirement: Spin\n\nThe washer SHALL spin.«\n\n#### Scenario: C\n\n- **GIVEN** a\n- **WHEN** b\n- **THEN** c»": spec.OpenSpec,
	} {
		before, want := beforeAndAfter(marked)
		doc := readNamed(t, "spec.md", before, layout)
		edits, err := AddCriteria(doc, doc.Requirements[0], lidRequirement().Criteria)
		if got := applied(t, doc, edits); err != nil || got != want {
			t.Errorf("got %v:\n%s\nwant:\n%s", err, got, want)
		}
	}
	doc := readNamed(t, "spec.md", "The washer shall spin.", spec.Plain)
	if _, err := AddCriteria(doc, doc.Requirements[0], lidRequirement().Criteria); err == nil {
		t.Error("criteria were added to a .ears file")
	}
}
