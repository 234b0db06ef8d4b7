package layout

import (
	"strings"
	"testing"

	"github.com/earsmith/earsmith/internal/spec"
)

func TestKiro(t *testing.T) {
	const group, both = "### Requirement 2: Run\n\n**User Story:** As an owner, I want a dry cellar.\n\n", "2.1 | " + start + "\n2.2 | " + stop
	const criteria = group + "#### Acceptance Criteria\n\n"
	checkCases(t, spec.Kiro, "# Requirements Document\n\n## Requirements\n\n", []readCase{
		{"numbers as shown", criteria + "1. " + start + "\n1. " + stop, both},
		{"from three", criteria + "3. " + start + "\n3. It stops.", "2.3 | " + start + "\n2.4 | It stops."},
		{"label", group + "**Acceptance Criteria:**\n1. " + start + "\n2. [x] " + stop + "\n\n**Files:**\n\n1. pump.go", both},
		{"dotted", criteria + "2.1 " + start + "\n2.2. " + stop, both},
		{"typed", criteria + "1.\u00a0" + start + "\n**2.** " + stop, both},
		{"escaped", criteria + "1\\. " + start + "\n\n2\\. " + stop, both},
		{"bullets", criteria + "- " + start + "\n- " + stop, both},
		{"divided", criteria + "##### Wet\n\n1. " + start + "\n\n**Dry**\n\n2. " + stop, both},
		{"no criteria heading", group + "1. " + start + "\n2. " + stop, both},
		{"in a section", "### Floats\n\n#### Requirement 1\n\n#### Acceptance Criteria\n\n1. " + start, "1.1 | " + start},
		{"same level", group + "### Acceptance Criteria\n\n1. " + start + "\n2. " + stop, both},
		{"unlisted language", "### Vaatimus 2\n\n#### Hyväksymiskriteerit\n\n1. " + start + "\n2. " + stop, both},
		{"Chinese", "### 需求 2：泵\n\n#### 验收标准\n\n1、" + start + "\n2、" + stop, both},
		{"numbered heading", "### 2. Run\n\n#### Acceptance Criteria\n\n1. " + start + "\n2. " + stop, both},
		{"wrapped", criteria + "1. WHEN the float rises,\nthe pump SHALL start.\n2. The pump\n   SHALL stop.", both},
		{"list after a colon", criteria + "1. The pump SHALL:\n   - stop\n   - beep", "2.1 | The pump SHALL: stop; beep"},
		{"steps", criteria + "1. WHEN it floods\n   - THEN the pump SHALL start", "2.1 | WHEN it floods THEN the pump SHALL start"},
		{"note", criteria + "1. " + stop + "\n   - It is old.\n   _Source: Ann_", "2.1 | " + stop + " | note=It is old. | Source=Ann"},
		{"second paragraph", criteria + "1. " + stop + "\n\n   " + start, "2.1 | " + stop + " " + start},
		{"titled", criteria + "1. **Dry run**: " + stop, "2.1 | title=Dry run | " + stop},
		{"outside the criteria", group + start + "\n\n#### Acceptance Criteria\n\n1. " + stop, "2.1 | " + stop + "\nunread: " + start},
		{"indented", criteria + "    1. " + stop, "unread: 1. " + stop},
		{"derived", criteria + "1. " + stop + "\n\n### Derived Requirement 2\n\n#### Acceptance Criteria\n\n1. " + start, "2.1 | " + stop + "\nDR-2.1 | " + start},
		{"other lists", criteria + "1. " + stop + "\n\n## Plan\n\n1. Buy a pump", "2.1 | " + stop},
	})
	group2 := read(t, criteria+"1. "+stop).Requirements[0].Group
	if got := group2.ID.Plain + "/" + group2.Title.Plain + "/" + group2.Story.Plain; got != "2/Run/As an owner, I want a dry cellar." {
		t.Errorf("group %q", got)
	}
}

func TestSpecKit(t *testing.T) {
	const one = "FR-001 | System MUST stop."
	checkCases(t, spec.SpecKit, "# Feature Specification: Pump\n\n## User Scenarios & Testing\n\n- It MUST work.\n\n## Requirements\n\n### Functional Requirements\n\n", []readCase{
		{"colon inside", "- **FR-001:** System MUST stop.", one},
		{"paragraphs", "**FR-001**: System MUST stop.\n**FR-002**: It beeps.", one + "\nFR-002 | It beeps."},
		{"tagged", "- **FR-001 (US1)** — System MUST stop.", one + " | Tag=US1"},
		{"long tag", "- **FR-001 (" + strings.Repeat("x", 90) + ")**: System MUST stop.", one + " | Tag=" + strings.Repeat("x", 90)},
		{"open tag", "- **FR-001**: System MUST stop.\n- **FR-002 (late**: It MUST beep.", one + "\nunread: FR-002 (late**: It MUST beep."},
		{"nested", "- **FR-001**: System MUST stop.\n  - **FR-001a**: It MUST beep.", one + "\nFR-001a | It MUST beep."},
		{"other kinds", "- **FR-001**: System MUST stop.\n- **SEC-001**: It MUST lock.\n\n## Success Criteria\n\n- **SC-001**: It MUST sell.\n- FR-001: done", one + "\nSEC-001 | It MUST lock."},
		{"no ID", "- **FR-001**: System MUST stop.\n- System MUST beep.", one + "\nunread: System MUST beep."},
		{"headings", "#### FR-001: Stop\n\nSystem MUST stop.", "FR-001 | title=Stop | System MUST stop."},
	})
}

func TestOpenSpec(t *testing.T) {
	const scenario, one = "\n\n#### Scenario: Dry\n- **WHEN** a\n- **THEN** it SHALL b", "title=Stop | " + stop + " | (/Dry/WHEN a, THEN it SHALL b)"
	checkCases(t, spec.OpenSpec, "## ADDED Requirements\n\n", []readCase{
		{"plain", "### Requirement: Stop\n" + stop + scenario, one},
		{"case and level", "## requirement : Stop\n" + stop + "\n\n## scenario: Dry\nWHEN a\nTHEN it SHALL b", one},
		{"bold scenario", "### Requirement: Stop\n" + stop + "\n\n**Scenario: Dry**\n- **WHEN** a\n- **THEN** it SHALL b", one},
		{"scenario by its steps", "### Requirement: Stop\n" + stop + "\n\n#### Dry\n- **WHEN** a\n- **THEN** it SHALL b", one},
		{"other heading", "### Stop\n" + stop + scenario, one},
		{"ID", "### Requirement: REQ-1 Stop\n" + stop + scenario, "REQ-1 | " + one},
		{"fields", "### Requirement: Stop\n**ID**: REQ-1\n" + stop + scenario, "REQ-1 | " + one},
		{"removed", "### Requirement: Stop\n" + stop + scenario + "\n\n## REMOVED Requirements\n\n### Requirement: Start\n" + start, one},
		{"renamed", "### Requirement: Stop\n" + stop + scenario + "\n\n## RENAMED Requirements\n\n- FROM: `### Requirement: A`\n- TO: `### Requirement: B`", one},
		{"no statement", "### Requirement: Stop" + scenario, "title=Stop | (/Dry/WHEN a, THEN it SHALL b)"},
		{"empty scenario", "### Requirement: Stop\n" + stop + "\n#### Scenario: Dry\n<!-- later -->", "title=Stop | " + stop + " | (/Dry/)"},
		{"two paragraphs", "### Requirement: Stop\nAbout it.\n\n" + stop + "\n\nIt MUST beep.", "title=Stop | " + stop + " It MUST beep. | note=About it."},
		{"clauses apart", "### Requirement: Start\nWHEN the float rises,\n<!-- x -->\nthe pump SHALL start.", "title=Start | " + start},
		{"no heading", start + "\n\n### Requirement: Stop\n" + stop + scenario, one + "\nunread: " + start},
	})
}

func TestTable(t *testing.T) {
	const head = "| ID | Requirement | Verification |\n|--|--|--|\n| P-1 | " + stop + " | Test |\n"
	const one = "P-1 | " + stop + " | verify=Test"
	checkCases(t, spec.Table, "# Pump\n\n## Requirements\n\n", []readCase{
		{"columns by content", "Requirement | Text | Type | Why\n-|-|-|-\n`P-1` | " + stop + " | Ubiquitous | It shall last a while", "P-1 | pattern=Ubiquitous | " + stop + " | Why=It shall last a while"},
		{"an area named like back matter", "## 2. Example\n\n### Ubiquitous Requirements\n\n" + head, one},
		{"no IDs", "| What |\n|--|\n| " + stop + " |", stop},
		{"short row", head + "| P-2 | It starts. |", one + "\nP-2 | It starts. | verify="},
		{"no text", head + "| P-2 | | Test |", one + "\nP-2 | verify=Test"},
		{"divider and spare", head + "| | **Floats and switches** | |\n| | | |\n| **Lamps** |", one},
		{"HTML", "<table>\n<tr><td>REQ-1</td><td>" + stop + "</td></tr>\n</table>\n<ul>\n<li>" + start + "</li>\n</ul>", "REQ-1 | " + stop + "\n" + start},
		{"surplus cell", head + "| P-2 | The pump SHALL print a | b. | Test |", one + "\nP-2 | The pump SHALL print a | verify=b.\nunread: Test |"},
		{"pipe in code", head + "| P-2 | The pump SHALL print `a|b`. | Test |", one + "\nP-2 | The pump SHALL print `a|b`. | verify=Test"},
		{"cut off", head + "\n<!-- x -->\n| P-2 | " + start + " | Test |", one + "\nP-2 | " + start + " | verify=Test"},
		{"right after a paragraph", "The rows:\n" + head + "These shall be tested.", one},
		{"second table", head + "\n### Lamps\n\n| ID | Requirement | Verification |\n|--|--|--|\n| P-2 | Lamps glow. | Test |", one + "\nP-2 | Lamps glow. | verify=Test"},
		{"legend and matrix", "| Pattern | Template | Example |\n|-|-|-|\n| Plain | The <system> shall <response> | The car shall go. |\n\n" + head +
			"\n## Traceability\n\n| ID | Requirement |\n|-|-|\n| P-1 | " + stop + " |", one},
		{"must", "| ID | Requirement |\n|-|-|\n| P-1 | The pump must stop. |", "P-1 | The pump must stop."},
		{"criteria", "| ID | Requirement | Acceptance Criteria |\n|-|-|-|\n| P-1 | " + stop + " | AC-1: a<br/>b |", "P-1 | " + stop + " | (AC-1//a) | (//b)"},
		{"one requirement a table", "| ID | P-1 |\n|-|-|\n| Description | " + stop + " |\n| Priority | Must |", "P-1 | priority=Must | " + stop},
	})
}

func TestFreeform(t *testing.T) {
	checkCases(t, spec.Freeform, "# Pump\n\n", []readCase{
		{"sentences", "It is old. " + stop + " It hums.\n" + start, stop + "\n" + start},
		{"lines with no full stops", "The pump shall stop\nThe lamp shall glow", "The pump shall stop\nThe lamp shall glow"},
		{"one over three lines", "WHEN it floods\nTHE pump SHALL start\nAND the lamp SHALL glow", "WHEN it floods THE pump SHALL start AND the lamp SHALL glow"},
		{"tag after the full stop", stop + " [CLARIFY: how soon?]", stop + " [CLARIFY: how soon?]"},
		{"decorated bullet", "- `[x]` **P-ONE-001** (Ubiquitous): " + stop, "P-ONE-001 | pattern=Ubiquitous | " + stop},
		{"ID in brackets", "1. [REQ-1] " + stop, "REQ-1 | " + stop},
		{"lines with IDs", "REQ-1: " + stop + "\nREQ-2 " + start, "REQ-1 | " + stop + "\nREQ-2 | " + start},
		{"ID as the subject", "- R2-D2 shall beep.", "R2-D2 shall beep."},
		{"weak among its kind", "- REQ-1: " + stop + "\n- REQ-2: The lamp should glow.", "REQ-1 | " + stop + "\nREQ-2 | The lamp should glow."},
		{"heading", "## REQ-1: Stop\n\n**Description**: " + stop + "\n\n**ACCEPTANCE**:\n- It is still", "REQ-1 | title=Stop | " + stop + " | (//It is still)"},
		{"heading over bullets", "## FR1: Run\n\n- " + stop + "\n- " + start, stop + "\n" + start},
		{"heading as the statement", "## REQ-1: " + stop, "REQ-1 | " + stop},
		{"name over a bullet", "- **REQ-1**: Stop\n  - " + stop, "REQ-1 | title=Stop | " + stop},
		{"fields", "**REQ-1**: " + stop + "\n**Priority**: Must\n**Rationale**: It shall last.", "REQ-1 | priority=Must | " + stop + " | Rationale=It shall last."},
		{"must", "It must be said.\n\n## Notes\n\n- The lamp must glow.\n\n## Safety requirements\n\n- The pump must stop.\n- You must have Go.\n- What must it do?", "The pump must stop."},
		{"no statements", "- When <trigger>, the <system> shall <response>.\n- Write \"shall\" or `SHALL`.\n- Use SHALL statements.\n- Example: " + stop + "\n\n```\n" + stop + "\n```\n\n## History\n\n- " + stop, ""},
		{"fenced", "## REQ-1: Stop\n\n```\n" + stop + "\n```", "unread: " + stop},
		{"another script", "## 要件\n\n- REQ-1: ポンプは停止する。\n\n## 概要\n\n- REQ-1: 停止", "REQ-1 | ポンプは停止する。"},
		{"another script under a heading", "## FR-1：停止\n\n**需求**：水泵应当停止。", "FR-1 | title=停止 | 水泵应当停止。"},
		{"none with a modal", "## Functional requirements\n\n- FR-1: Stop the pump when dry.", "unread: FR-1: Stop the pump when dry."},
		{"headings with no statement", "## FR-1: Stop\n\n- [ ] a switch\n\n## FR-2: Start", "unread: FR-1: Stop"},
		{"about traceability", "## Requirements\n\n### R5: Traceability\n\n**REQ-5**: The log MUST name each run.", "REQ-5 | The log MUST name each run."},
		{"patterns alone are not canonical", "## REQ-1: Stop\n\nPattern: Ubiquitous\n\n" + stop + "\n\n- AC1: a", "REQ-1 | title=Stop | pattern=Ubiquitous | " + stop + " | (AC1//a)"},
		{"placeholder left in", "- When [trigger], the pump shall stop.", "When [trigger], the pump shall stop."},
	})
}

func TestFeaturesNamedLikeBackMatter(t *testing.T) {
	const table = "\n\n| ID | Requirement |\n|---|---|\n"
	doc := read(t, "# Shop\n\n## Terms"+table+"| S-1 | The shop shall show the terms. |\n\n## History"+table+"| S-2 | The shop shall list past orders. |\n\n"+
		"## Glossary\n\n- **Order**: what the shop shall deliver.\n")
	if len(doc.Requirements) != 2 || doc.Requirements[0].Area != "Terms" || len(doc.Glossary) != 1 {
		t.Errorf("got %s", describe(doc))
	}
}
