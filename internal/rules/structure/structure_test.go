package structure_test

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"github.com/earsmith/earsmith/internal/diag"
	"github.com/earsmith/earsmith/internal/lint"
	"github.com/earsmith/earsmith/internal/rules/structure"
)

func wantMessage(t *testing.T, result *lint.Result, want string) {
	t.Helper()
	if got := messages(result); !strings.Contains(got, want) {
		t.Errorf("no %q in:\n%.2000s", want, got)
	}
}

func TestOtherLayoutsAreHeldToTheirOwnProfiles(t *testing.T) {
	const (
		stop     = "The pump SHALL stop."
		kiro     = "### Requirement 1\n\n**User Story:** As a nurse, I want it to stop.\n\n#### Acceptance Criteria\n\n1. " + stop + "\n2. " + stop + "\n\n"
		openspec = "### Requirement: Stop\n\n" + stop + "\n\n"
		scenario = "#### Scenario: Now\n\n- **WHEN** asked\n- **THEN** it stops\n\n"
	)
	for text, want := range map[string]string{
		"":          "no-requirements",
		kiro:        "",
		kiro + kiro: "repeated-id",
		strings.ReplaceAll(kiro, "**User Story:** As a nurse, I want it to stop.", ""): "missing-user-story",
		openspec + scenario:                       "",
		openspec:                                  "missing-scenario",
		openspec + "#### Scenario: Now\n":         "missing-scenario",
		openspec + scenario + openspec + scenario: "repeated-id",
		"## REMOVED Requirements\n\n### Requirement: Stop\n\n**Reason**: unused\n":                                                                                     "",
		"## Requirements\n\n- **FR-001**: System MUST stop\n- **FR-001**: System MUST start\n":                                                                         "repeated-id",
		"- REQ-1: " + stop + "\n  - AC-1: it is off\n\n## Acceptance Criteria\n\n- **AC-2**: it is cold\n\n## Traceability\n\n| REQ | AC |\n|-|-|\n| REQ-1 | AC-2 |\n": "",
		"| ID | Requirement |\n|-|-|\n| P-1 | " + stop + " |\n| P-2 | " + stop + " |":                                                                                  "verification-column",
		"| ID | Requirement | Verification |\n|-|-|-|\n| P-1 | " + stop + " | |\n":                                                                                     "missing-verification",
	} {
		if result := check(t, structure.Rules(), lint.Settings{}, text)[0]; found(result, diag.Info) != want {
			t.Errorf("%q: want %q, got:\n%s", text, want, messages(result))
		}
	}
}

func TestSettingsReplaceSectionsAndScheme(t *testing.T) {
	settings := lint.Settings{RequiredSections: []string{"Context", "Risks"}, IDPattern: regexp.MustCompile(`^(REQ|NFR)-\d+$`)}
	text := edited(t, " FR-", " REQ-", "## Problem Statement", "## 2. RISKS")
	if result := check(t, structure.Rules(), settings, text)[0]; len(result.Findings) > 0 {
		t.Errorf("got:\n%s", messages(result))
	}
	result := check(t, structure.Rules(), settings, edited(t))[0]
	wantMessage(t, result, "there is no Risks section")
	wantMessage(t, result, `"FR-1" is not a well-formed ID`)
	wantMessage(t, check(t, structure.Rules(), lint.Settings{}, text)[0], `id-pattern: '^(NFR-|REQ-)\d+$'`)
}

func block(id, dependsOn string) string {
	return fmt.Sprintf("### %s: Stop\n\n**Depends on:** %s\n\nThe pump SHALL stop.\n\n", id, dependsOn)
}

func TestASetIsJudgedAsOne(t *testing.T) {
	results := check(t, structure.Rules(), lint.Settings{}, block("FR-1", "FR-2"), block("FR-2", "FR-1")+block("FR-3", "FR-22"), block("FR-003", "FR-1"))
	if got := messages(results[0]); strings.Contains(got, "unknown-reference") {
		t.Errorf("FR-2 is in the set:\n%s", got)
	}
	wantMessage(t, results[1], "3: error dependency-cycle: these dependencies form a cycle: FR-2 → FR-1 → FR-2")
	wantMessage(t, results[1], "there is no requirement FR-22; did you mean FR-2?")
	wantMessage(t, results[2], "the ID FR-003 is used more than once")
}

func TestEachSpecKitFeatureHasItsOwnNumbers(t *testing.T) {
	const feature = "## Requirements\n\n- **FR-001**: System MUST stop\n"
	if result := check(t, structure.Rules(), lint.Settings{}, feature, feature)[1]; found(result, diag.Info) != "" {
		t.Errorf("got:\n%s", messages(result))
	}
}

func TestALongCycleIsOneShortFinding(t *testing.T) {
	const length = 3000
	var text strings.Builder
	for i := range length {
		text.WriteString(block(fmt.Sprint("FR-", i+1), fmt.Sprint("FR-", (i+1)%length+1)))
	}
	result := check(t, structure.Rules(), lint.Settings{}, text.String())[0]
	if n := strings.Count(found(result, diag.Error), "dependency-cycle"); n != 1 {
		t.Errorf("%d cycles, want 1", n)
	}
	wantMessage(t, result, "FR-18 → FR-19 → (2980 more) → FR-3000;")
}

func TestChecksWithNothingToJudgeAreNotCounted(t *testing.T) {
	var ran []string
	for _, c := range check(t, structure.Rules(), lint.Settings{}, "### FR-1: Stop\n\nThe pump SHALL stop.\n")[0].Checks {
		if c.Passed > 0 {
			ran = append(ran, c.Rule.Name)
		}
	}
	const want = "no-requirements unread-requirement damaged-text missing-id malformed-id id-scheme missing-title missing-statement large-requirement repeated-id"
	if got := strings.Join(ran, " "); got != want {
		t.Errorf("got %s\nwant %s", got, want)
	}
}
