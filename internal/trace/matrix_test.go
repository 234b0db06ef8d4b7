package trace

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/earsmith/earsmith/internal/layout"
	"github.com/earsmith/earsmith/internal/source"
)

func kiro(items int) string {
	return "# Requirements\n\n### Requirement 1\n\n#### Acceptance Criteria\n\n" + strings.Repeat("1. THE locker SHALL hum\n", items)
}

func specKit(ids ...string) string {
	text := "# Feature Specification: A\n\n## Requirements\n\n### Functional Requirements\n\n"
	for _, id := range ids {
		text += "- **" + id + "**: System MUST (a) hum and (b) blink.\n"
	}
	return text
}

// traced returns each requirement with links, and each problem, of some specifications and one other file.
func traced(t *testing.T, specs map[string]string, name, text string) string {
	t.Helper()
	var all []*Spec
	for _, path := range slices.Sorted(maps.Keys(specs)) {
		doc, err := layout.ReadText(source.FromString(path, specs[path]), "")
		if err != nil {
			t.Fatal(err)
		}
		all = append(all, NewSpec(doc, true))
	}
	index := NewIndex(all)
	m := index.Matrix(index.References(source.FromString(name, text)), nil)
	var got []string
	for _, row := range m.allRows() {
		if len(row.Links) > 0 {
			got = append(got, fmt.Sprintf("%s/%s %s", row.Spec.Name, row.Name, row.State))
		}
	}
	for _, p := range m.Problems {
		got = append(got, fmt.Sprintf("%s %s", p.Written, p.Fault))
	}
	return strings.Join(got, ", ")
}

func TestMatrix(t *testing.T) {
	two := map[string]string{"specs/door/requirements.md": kiro(2), "specs/key-pad/requirements.md": kiro(3)}
	numbered := map[string]string{"specs/001-door/spec.md": specKit("FR-001"), "specs/002-hatch/spec.md": specKit("FR-001", "FR-002")}
	mixed := map[string]string{"specs/door/requirements.md": kiro(1), "specs/hatch/spec.md": specKit("FR-001")}
	packages := map[string]string{"a/docs/spec.md": specKit("FR-001"), "b/x.md": specKit("FR-001")}
	canonical := map[string]string{"s.md": "### FR-1: A\n\nThe locker SHALL hum.\n\n- [ ] AC-1.1: Given a, when b, then c\n\n" +
		"### NFR-1: B\n\nThe locker SHALL log.\n\n- [ ] AC-1.1: Given a, when b, then d\n- [ ] AC-1.2: Given a, when b, then e\n"}
	openSpec := map[string]string{"auth/spec.md": "## Requirements\n\n### Requirement: Idle Timeout\nThe system SHALL log out.\n\n#### Scenario: Ten minutes\n- **WHEN** a\n- **THEN** b\n"}
	changed := maps.Clone(openSpec)
	changed["changes/x/specs/auth/spec.md"] = "## MODIFIED " + openSpec["auth/spec.md"][3:]
	changed["specs/auth/spec.md"] = openSpec["auth/spec.md"]
	delete(changed, "auth/spec.md")
	worded := map[string]string{"s.md": "| ID | Requirement |\n|--|--|\n| DOCK-BOLT | The dock shall lock. |\n| DOCK-BOLT-OPEN | The dock shall open. |\n"}
	far := strings.Repeat("\n", 60)
	for _, c := range []struct {
		specs            map[string]string
		name, text, want string
	}{
		{two, "specs/door/tasks.md", "- [x] a\n  - _Requirements: 1_\n- [ ] b\n  - _Requirements: 1.2_", "door/1.1 implemented, door/1.2 planned"},
		{two, "specs/door/tasks.md", "- [x] a\n  - _Requirements: 1.1_\n- [ ]* b\n  - _Requirements: 1.1_", "door/1.1 implemented"},
		{two, "specs/door/tasks.md", "- [ ] a\n  - _Requirements: 1.2–1.3_", "door/1.2 planned, 1.2–1.3 unknown"},
		{two, "specs/door/design.md", "Requirement 1.1, and Requirement 1.3 in the key-pad spec", "door/1.1 unplanned, key-pad/1.3 unplanned"},
		{numbered, "specs/001-door/tasks.md", "- [x] T1 Copy specs/002-hatch/data/keys.csv (FR-001)", "001-door/FR-001 implemented"},
		{numbered, "specs/001-door/tasks.md", "- [x] T1 Build specs/002-hatch/spec.md FR-001", "002-hatch/FR-001 implemented"},
		{map[string]string{"s.md": "- REQ-2: The locker SHALL hum.\n- REQ-2-05: The locker SHALL log.\n- REQ-4: The locker SHALL open.\n"},
			"a.c", "// REQ-2-05", "s/REQ-2-05 implemented"},
		{map[string]string{"specs/door/requirements.md": kiro(1), "docs/notes.md": "- 1.1: The locker SHALL hum.\n"}, "a.c", "// Requirements: 1.1", "1.1 ambiguous"},
		{two, "a.c", "// Req 1.1, 1.3, 1.4", "key-pad/1.3 implemented, 1.1 ambiguous, 1.4 unknown"},
		{two, "a.c", "// the door: Req 1.1", "1.1 ambiguous"},
		{two, "a.c", "// Feature: door" + far + "// Req 1.1, 1.3", "door/1.1 implemented, 1.3 unknown"},
		{two, "a.c", "// See specs/door/design.md" + far + "// Req 1.1", "door/1.1 implemented"},
		{two, "a.c", far + "// See specs/door/design.md\n// Req 1.1" + far + "// Req 1.2", "door/1.1 implemented, 1.2 ambiguous"},
		{two, "src/key_pad_test.go", "// Req 1.1", "key-pad/1.1 tested"},
		{two, "a.c", "// Req 9.1 earsmith-ignore trace\n// earsmith-ignore trace: another product's\n// Req 9.2\n// Req 9.3", "9.3 unknown"},
		{numbered, "a.c", "// door/FR-1, Spec 002 FR-002b, Spec 097 FR-001", "001-door/FR-001 implemented, 002-hatch/FR-002 implemented"},
		{numbered, "a.c", "// FR-002c", "FR-002c unknown"},
		{numbered, "specs/001-door/checklists/a.md", "- [x] Is FR-001 clear?", "001-door/FR-001 unplanned"},
		{numbered, "specs/003-lamp/tasks.md", "- [x] Wire it (FR-002)", "FR-002 unknown"},
		{numbered, "specs/003-lamp/tasks.md", "- [x] Wire it (hatch/FR-002)", "002-hatch/FR-002 implemented"},
		{two, "specs/lamp/tasks.md", "- [x] a\n  - _Requirements: 1.3_", "1.3 unknown"},
		{mixed, "specs/door/tasks.md", "- [x] Wire it (FR-001)", "FR-001 unknown"},
		{packages, "b/src/a.c", "// FR-001", "x/FR-001 implemented"},
		{canonical, "a_test.go", "// AC-1.1, AC-1.2", "s/FR-1 tested, s/AC-1.1 tested, s/NFR-1 tested, s/AC-NFR-1.2 tested"},
		{canonical, "CMakeLists.txt", "# FR-1", "s/FR-1 implemented"},
		{map[string]string{"s.md": specKit("FR-001") + "\n## FR-9: Later\n"}, "a.c", "// FR-9", ""},
		{two, "specs/door/tasks.md", "-\u00a0[\u00a0]\u00a0a\n\u00a0\u00a0-\u00a0_Requirements:\u00a01.1,\u00a01.2_", "door/1.1 planned, door/1.2 planned"},
		{map[string]string{"/test/a/spec.md": kiro(1)}, "/test/a/src/a.c", "// Req 1.1", "a/1.1 implemented"},
		{changed, "a_test.go", "// Requirement: Idle Timeout", "auth/Idle Timeout tested, auth/Idle Timeout tested"},
		{changed, "changes/x/tasks.md", "- [x] a\n- [ ] b", "auth/Idle Timeout planned"},
		{worded, "a.c", "// DOCK-BOLT-OPEN, DOCK-LAMP\nint dock_bolt;", "s/DOCK-BOLT-OPEN implemented, DOCK-LAMP unknown"},
		{worded, "a_test.go", "func TestDockBolt_Twice(t *T) {}", "s/DOCK-BOLT tested"},
		{numbered, "specs/001-door/contracts/api.ts", "// FR-001", "001-door/FR-001 unplanned"},
		{packages, "b/api.yaml", "# FR-001", "x/FR-001 unplanned"},
		{numbered, "specs/001-door/tasks.md", "- [x] a (FR-001)\n  - [x] b\n    - [?] c", "001-door/FR-001 planned"},
		{numbered, "specs/001-door/tasks.md", "- [x] 2. a (FR-001)\n- [ ] 2.1 b", "001-door/FR-001 planned"},
		{numbered, "specs/001-door/tasks.md", "## [x] a (FR-001)\n\n- [ ] b", "001-door/FR-001 planned"},
		{numbered, "specs/001-door/tasks.md", "- [x] a (FR-001)\n- [⏳] b (FR-001)", "001-door/FR-001 planned"},
		{numbered, "specs/001-door/tasks.md", "- [x] a (FR-001)\n  - [ ]* b\n  - [1](notes.md)", "001-door/FR-001 implemented"},
		{numbered, "a.c", "// https://x.example/FR-002 img/FR-002.png FR-002-plan.md ./FR-002 drawings/FR-002 [a](FR-002)", ""},
		{openSpec, "a_test.go", "// Scenario: ten minutes", "auth/Idle Timeout tested, auth/Ten minutes tested"},
	} {
		if got := traced(t, c.specs, c.name, c.text); got != c.want {
			t.Errorf("%s with %q:\n got %s\nwant %s", c.name, c.text, got, c.want)
		}
	}
}
