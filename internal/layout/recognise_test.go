package layout

import (
	"strings"
	"testing"
)

func TestIsSpec(t *testing.T) {
	const (
		bullets = "# Pump\n\n- REQ-1: " + stop + "\n- REQ-2: " + start + "\n"
		legend  = "- `The <system> shall <response>`\n- `When <trigger>, the <system> shall <response>`\n- `While <state>, the <system> shall <response>`\n\n"
		fenced  = "## REQ-1: Stop\n\n```\n" + stop + "\n```\n\n## REQ-2: Start\n\n```\n" + start + "\n```\n"
		kiro    = "### Requirement 1\n\n#### Acceptance Criteria\n\n"
	)
	prose := strings.Repeat("The pump is a fine machine with a long history.\n\n", 10)
	for _, c := range []struct {
		path, text string
		want       bool
	}{
		{"pump.md", bullets, true},
		{"pump.md", stop, true},
		{"pump.md", "# Tour guide\n\n" + legend + bullets[8:], true},
		{"pump.md", "# Water Quality Checklist\n\n" + bullets[8:], true},
		{"pump.md", canonicalHead, true},
		{"pump.md", "# Pump\n\n## Patterns\n\n" + legend + "## Rules\n\n" + bullets[8:], true},
		{"design-requirements.md", bullets, true},
		{"docs/sdd.md", "# Pump\n\n" + prose + "## Requirements\n\n| ID | Text |\n|-|-|\n| PMP-1 | " + stop + " |", true},
		{".kiro/specs/templates/requirements.md", kiro + "1. " + stop, true},
		{".kiro/specs/pump/requirements.md", kiro, true},
		{"pump.md", "# Pump\n\n" + prose + stop, false},
		{"README.md", bullets, false},
		{"README.ja.md", kiro + "1. " + stop, false},
		{"CHANGELOG.md", bullets, false},
		{"tasks.md", bullets, false},
		{"design.md", kiro + "1. " + stop, false},
		{".claude/commands/check.md", bullets, false},
		{"check.md", "---\nallowed-tools: Read\n---\n" + bullets, false},
		{"terms.md", "Leave is hereby given. No author shall be liable. This licence shall end on breach.", false},
		{"style.md", "# EARS Notation\n\n" + legend + bullets[8:], false},
		{"style.md", "# Style\n\n" + legend + "## Good examples\n\n" + bullets[8:] + "\n## Common mistakes\n", false},
		{"templates/requirements.md", kiro + "1. When [event], the [system] shall [response]", false},
		{"templates/spec.md", "### Requirement: <!-- name -->\n", false},
		{"pump.md", "# Pump\n\n" + prose + "### Pump requirements\n\n" + stop + "\n\n" + start, true},
		{"rules.md", "# Rules\n\n### no-requirements\n\n" + prose + "### other\n\n" + stop + "\n\n" + start, false},
		{"help.md", "# Reviewing a specification\n\n" + prose + stop + "\n\n" + start, false},
		{"help.md", "# Billing requirements\n\n" + prose + stop + "\n\n" + start, true},
		{"words.txt", strings.Repeat("the pump valve\n", 90) + "we shall must will\n", false},
		{"pump.md", "# Pump requirements\n\n" + fenced, true},
		{"pump.md", "# How to write requirements\n\n" + fenced, false},
		{"traceDb.md", "# TRACEABILITY DB\n\n- 1.1: " + stop + "\n- 1.2: " + start, false},
		{"checklists/requirements.md", "# Specification Quality Checklist: Pump\n\n- **FR-001**: \"MUST stop\" is testable\n- **FR-002**: \"MUST start\" too", false},
		{"requirements.md", "```markdown\n" + bullets + "```\n", true},
		{"empty.md", "", false},
	} {
		if got := readNamed(t, c.path, c.text, "").IsSpec; got != c.want {
			t.Errorf("%s with %q: IsSpec = %v", c.path, c.text, got)
		}
	}
}
