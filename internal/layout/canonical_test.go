package layout

import (
	"testing"

	"github.com/earsmith/earsmith/internal/spec"
)

const (
	firstBlock = "### FR-1: Stop\n\n**Pattern:** Ubiquitous\n\n" + stop + "\n\n"
	firstRead  = "FR-1 | title=Stop | pattern=Ubiquitous | " + stop
)

var canonicalHeadings = []readCase{
	{"no ID", "### Start\n\n**Priority:** Must\n\n" + start, "title=Start | priority=Must | " + start},
	{"no ID or fields", "### Start\n\n" + start, "title=Start | " + start},
	{"no hyphen", "### FR2: Start\n\n" + start, "FR2 | title=Start | " + start},
	{"space in the ID", "### FR 2: Start\n\n" + start, "FR 2 | title=Start | " + start},
	{"letter for a number", "### FR-x: Start\n\n" + start, "FR-x | title=Start | " + start},
	{"lower case", "### fr-2 - Start\n\n" + start, "fr-2 | title=Start | " + start},
	{"unbreakable hyphen", "### FR‑2: Start\n\n" + start, "FR-2 | title=Start | " + start},
	{"no title or statement", "### FR-2\n", "FR-2"},
	{"priority", "### FR-2: Start (optional) [MUST]\n\n" + start, "FR-2 | title=Start (optional) | priority=MUST | " + start},
	{"decorated", "### 🚰 3.1 **[FR-2]** Start {#fr-2}\n\n" + start, "FR-2 | title=Start | " + start},
	{"link", "### [FR-2](#fr-2): Start <a id=\"x\"></a>\n\n" + start, "FR-2 | title=Start | " + start},
	{"no space after the hashes", "###FR-2: Start\n" + start, "FR-2 | title=Start | " + start},
	{"no-break space after the hashes", "###\u00a0FR-2: Start\n" + start, "FR-2 | title=Start | " + start},
	{"bold line", "**FR-2: Start**\n" + start, "FR-2 | title=Start | " + start},
	{"area over requirements", "### Floats\n\nAbout floats.\n\n#### FR-2: Start\n\n" + start, "FR-2 | title=Start | " + start},
	{"bullet", "## Non-Functional Requirements\n\n- NFR-1: " + start, "NFR-1 | " + start},
	{"no heading", "## Non-Functional Requirements\n\n" + start, "unread: " + start},
	{"empty field", "### FR-2: Start\n\n**Priority:**\n" + start, "FR-2 | title=Start | " + start},
	{"field over heading", "### FR-2: Start [MUST]\n\n**Priority:** Urgent\n\n" + start, "FR-2 | title=Start | priority=Urgent | " + start},
	{"merge conflict", "## Dependencies\n\n<<<<<<< HEAD\n- a\n=======\n>>>>>>> b", "unread: <<<<<<< HEAD"},
	{"unclosed fence", "```\n### FR-2: Start\n\n" + start, "unread: ```"},
	{"unclosed comment", "<!-- old\n### FR-2: Start\n\n" + start, "unread: <!-- old"},
}

func TestCanonicalHeadings(t *testing.T) {
	var cases []readCase
	for _, c := range canonicalHeadings {
		cases = append(cases, readCase{c.name, c.text, firstRead + "\n" + c.want})
	}
	checkCases(t, spec.Canonical, canonicalHead+firstBlock, cases)
}

func TestCanonicalFields(t *testing.T) {
	const want = "FR-1 | title=Stop | pattern=Ubiquitous | priority=Must | " + stop
	checkCases(t, spec.Canonical, canonicalHead+"### FR-1: Stop\n", []readCase{
		{"no blank lines", "**Pattern:** Ubiquitous\n**Priority**: Must\n" + stop, want},
		{"after the statement", stop + "\nPattern: Ubiquitous\npriority:Must", want},
		{"bullets with a lazy statement", "- **EARS Pattern:** `Ubiquitous`\n- *Priority:* Must\n" + stop, want},
		{"one line", "**Pattern:** Ubiquitous | **Priority:** Must\n\n" + stop, want},
		{"line breaks", "**Pattern:** Ubiquitous<br>**Priority:** Must<br>\n" + stop, want},
		{"backslash breaks", "**Pattern:** Ubiquitous\\\n**Priority:** Must\\\n" + stop, want},
		{"all bold", "**Pattern: Ubiquitous**\n__Priority: Must__\n\n" + stop, want},
		{"space before the colon", "**Pattern :** Ubiquitous\n**Priority** ： Must\n\n" + stop, want},
		{"quoted", "> **Pattern:** Ubiquitous\n> **Priority:** Must\n\n" + stop, want},
		{"value on the next line", "**Pattern:**\nUbiquitous\n\n#### Priority\n\nMust\n\n#### Description\n\n" + stop, want},
		{"table of names", "| Field | Value |\n|--|--|\n| **Pattern** | Ubiquitous |\n| Priority | Must |\n\n" + stop, want},
		{"table of columns", "| Pattern | Priority |\n|--|--|\n| Ubiquitous | Must |\n\n" + stop, want},
		{"labelled statement", "Pattern: Ubiquitous\nPriority: Must\n**Description:**\n" + stop, want},
		{"statement as a bullet", "- Pattern: Ubiquitous\n- Priority: Must\n- Statement: " + stop, want},
		{"rule under the statement", "Pattern: Ubiquitous\nPriority: Must\n\n" + stop + "\n---\n", want},
		{"folded", "Pattern: Ubiquitous\nPriority: Must\n<details>\n<summary>Text</summary>\n" + stop + "\n</details>\n", want + " | note=Text"},
		{"comment before it", "Pattern: Ubiquitous\nPriority: Must\n\n<!-- agreed --> " + stop, want},
		{"wrapped rationale", "Pattern: Ubiquitous\nPriority: Must\n**Rationale:** It must not\nrun dry.\n\n" + stop, want + " | Rationale=It must not run dry."},
		{"prose first", "Pattern: Ubiquitous\nPriority: Must\n\nPumps wear.\n\n" + stop + "\n\n> Note: It shall be quiet.", want + " | note=Pumps wear. | note=It shall be quiet."},
		{"second statement", "Pattern: Ubiquitous\nPriority: Must\n\n" + stop + "\n\n" + start, want + " " + start},
		{"verification", "Pattern: Ubiquitous\nPriority: Must\n\n" + stop + "\n\n**Verification:** Test", want + " | verify=Test"},
	})
}

func TestCriteria(t *testing.T) {
	const one, steps = firstRead + " | (AC-1.1//Given a, when b, then c)", firstRead + " | (AC-1.1//Given a, When b, Then c)"
	checkCases(t, spec.Canonical, canonicalHead+firstBlock, []readCase{
		{"no heading", "- [X] **AC-1.1**: Given a, when b, then c", one},
		{"label", "**Acceptance Criteria:**\n1. AC-1.1 – Given a,\n   when b, then c", one},
		{"bare label", "Acceptance Criteria\n\nAC-1.1: Given a, when b, then c", one},
		{"heading of the same level", "### Acceptance criteria\n\n+ AC-1.1 Given a, when b, then c", one},
		{"word processor's bullets", "#### Acceptance Criteria\n\n•\tAC-1.1: Given a, when b, then c\n•\tAC-1.2: d", one + " | (AC-1.2//d)"},
		{"paragraph", "#### Acceptance Criteria\n\nAC-1.1: Given a, when b, then c\nAC-1.2: d", one + " | (AC-1.2//d)"},
		{"nested", "#### Acceptance Criteria\n\n- **AC-1.1:**\n  - **Given** a\n  - **When** b\n  - **Then** c", steps},
		{"siblings", "#### Acceptance Criteria\n\n**AC-1.1**\n\n- Given a\n- When b\n- Then c", steps},
		{"subheading", "#### Acceptance Criteria\n\n##### AC-1.1\n\nGiven a\nWhen b\nThen c", steps},
		{"table of steps", "#### Acceptance Criteria\n\n| ID | Given | When | Then |\n|-|-|-|-|\n| AC-1.1 | a | b | Then c |", steps},
		{"table of sentences", "#### Acceptance Criteria\n\n| # | Criterion |\n|-|-|\n| AC-1.1 | Given a, when b, then c |", one},
		{"titled", "#### Acceptance Criteria\n\n- AC-1.1: Dry\n  - Given a\n  - Then c", firstRead + " | (AC-1.1/Dry/Given a, Then c)"},
		{"Gherkin", "#### Acceptance Criteria\n\n```gherkin\n# AC-1.1\nScenario: Dry\n  Given a\n  Then c\nScenario: Wet\n  When d\n```",
			firstRead + " | (AC-1.1/Dry/Given a, Then c) | (/Wet/When d)"},
		{"malformed and missing IDs", "#### Acceptance Criteria\n\n- AC1: a\n- AC 1.2: b\n- 1.3: c\n- d", firstRead + " | (AC1//a) | (AC 1.2//b) | (1.3//c) | (//d)"},
		{"SHALL in one", "#### Acceptance Criteria\n\n- AC-1.1: The lamp SHALL glow", firstRead + " | (AC-1.1//The lamp SHALL glow)"},
		{"notes after", "#### Acceptance Criteria\n\n- AC-1.1: Given a, when b, then c\n\n**Notes:**\n- Ask Ann", one + " | note=Ask Ann"},
		{"empty", "#### Acceptance Criteria\n\nTBD\n\n- [ ]\n", firstRead + " | note=TBD"},
	})
}
