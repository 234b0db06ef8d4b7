package engine

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/earsmith/earsmith/internal/author"
	"github.com/earsmith/earsmith/internal/diag"
	"github.com/earsmith/earsmith/internal/spec"
	"github.com/earsmith/earsmith/internal/syntax"
	"github.com/earsmith/earsmith/internal/workspace"
)

// interview answers the steps that it has an answer for, once each, and takes the default of the others.
func interview(t *testing.T, a *Authoring, answers map[string]string) []*spec.Requirement {
	t.Helper()
	setup, err := a.Setup()
	if err != nil {
		t.Fatal(err)
	}
	setup.Given.Guided = true
	iv, used := author.New(setup), map[string]bool{}
	for !iv.Done() {
		name, answer := iv.Step().Name, ""
		if !used[name] {
			answer, used[name] = answers[name], true
		}
		if name == "warning" && iv.Step().Default == "trigger" {
			answer = "keep"
		}
		if err := iv.Answer(answer); err != nil {
			t.Fatalf("%s: %v", name, err)
		}
	}
	return iv.Requirements()
}

func addInterview(t *testing.T, a *Authoring, answers map[string]string) *Authored {
	t.Helper()
	result, err := a.Add(interview(t, a, answers))
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func TestAuthorEachPatternInEachLayout(t *testing.T) {
	patterns := []struct {
		pattern   syntax.Pattern
		answers   map[string]string
		statement string
	}{
		{syntax.Ubiquitous, map[string]string{"idea": "Keep each invoice for 7 years"},
			"The system SHALL keep each invoice for 7 years."},
		{syntax.EventDriven, map[string]string{"idea": "Users need to be able to reset their password", "action": "sends a reset link within 30 seconds"},
			"WHEN a user asks to reset their password, the system SHALL send a reset link within 30 seconds."},
		{syntax.StateDriven, map[string]string{"idea": "Display a banner", "conditional": "state", "state": "While the site is in maintenance mode,"},
			"WHILE the site is in maintenance mode, the system SHALL display a banner."},
		{syntax.Unwanted, map[string]string{"idea": "Reject the file if the upload exceeds 10 MB"},
			"IF the upload exceeds 10 MB, THEN the system SHALL reject the file."},
		{syntax.Optional, map[string]string{"idea": "Ask for a second factor", "optional": "optional", "feature": "two-factor sign-in is enabled"},
			"WHERE two-factor sign-in is enabled, the system SHALL ask for a second factor."},
		{syntax.Complex, map[string]string{"idea": "Stop the drum when the user presses Pause", "pattern": "complex", "state": "a cycle is running"},
			"WHILE a cycle is running, WHEN the user presses Pause, the system SHALL stop the drum."},
	}
	for _, layout := range spec.Layouts() {
		t.Run(string(layout), func(t *testing.T) {
			name := "spec.md"
			if layout == spec.Plain {
				name = "spec.ears"
			}
			files := workspace.LocalAt(t.TempDir())
			// Only the new file is told its layout. After that it must be detected.
			e := New(files, Options{Layout: layout})
			for i, want := range patterns {
				addInterview(t, e.Author(name), want.answers)
				e = New(files, Options{})
				run, err := e.Validate([]string{name}, Validation{KeepDocuments: true})
				if err != nil {
					t.Fatal(err)
				}
				doc := run.Targets[0].Doc
				if run.Status() == diag.Fail || doc.Layout != layout || len(doc.Requirements) != i+1 {
					t.Fatalf("%s: %s in the %s layout: %+v\n%s", want.pattern, run.Status(), doc.Layout, run.Results[0].Findings, doc.File.Text)
				}
				found := false
				for _, r := range doc.Requirements {
					found = found || strings.EqualFold(r.Statement.Text.Plain, want.statement) && r.Statement.Syntax.First().Shape() == want.pattern
				}
				if !found {
					t.Fatalf("no %q in\n%s", want.statement, doc.File.Text)
				}
			}
		})
	}
}

// Verifies ESM-12.
func TestAuthorOnlyAddsBytes(t *testing.T) {
	const before = "\uFEFF# Washer\r\n\r\n## Functional Requirements\r\n\r\n### FR-007: Stop\r\n\r\n**Pattern:** Ubiquitous\r\n**Priority:** Must\r\n\r\nThe washer SHALL stop.  \r\n"
	const after = "\r\n## Dependencies\r\n\r\nNone"
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, "spec.md"), []byte(before+after), 0o600); err != nil {
		t.Fatal(err)
	}
	result := addInterview(t, New(workspace.LocalAt(dir), Options{}).Author("spec.md"), map[string]string{"idea": "Lock the lid", "dependencies": "fr-007"})
	data, _ := os.ReadFile(filepath.Join(dir, "spec.md"))
	added, _ := strings.CutPrefix(string(data), before)
	added, _ = strings.CutSuffix(added, after)
	if want := "\r\n" + strings.ReplaceAll(result.Blocks, "\n", "\r\n"); added != want {
		t.Errorf("added %q, want %q", added, want)
	}
	for _, want := range []string{"### FR-008: Lock the lid", "**Depends on:** FR-007", "The washer SHALL lock the lid."} {
		if !strings.Contains(result.Blocks, want) {
			t.Errorf("no %q in\n%s", want, result.Blocks)
		}
	}
}

func TestAuthorWithoutAFileCountsOn(t *testing.T) {
	dir := t.TempDir()
	a := New(workspace.LocalAt(dir), Options{}).Author("")
	var ids []string
	for _, idea := range []string{"Lock the lid", "Respond within 2 seconds", "Sound the buzzer"} {
		ids = append(ids, addInterview(t, a, map[string]string{"idea": idea}).IDs...)
	}
	if got := strings.Join(ids, " "); got != "FR-1 NFR-1 FR-2" {
		t.Errorf("IDs %s", got)
	}
	if entries, _ := os.ReadDir(dir); len(entries) > 0 {
		t.Errorf("wrote %v", entries)
	}
}

func TestAuthorKeepsWhatOthersWroteMeanwhile(t *testing.T) {
	files := workspace.LocalAt(t.TempDir())
	a := New(files, Options{}).Author("spec.md")
	slow := interview(t, a, map[string]string{"idea": "Lock the lid"})
	addInterview(t, a, map[string]string{"idea": "Sound the buzzer"})
	planned, err := a.Plan(slow)
	if err != nil || planned.IDs[0] != "FR-2" || !strings.Contains(string(planned.Change.New), "sound the buzzer") {
		t.Fatalf("%+v, %v", planned, err)
	}
	addInterview(t, a, map[string]string{"idea": "Drain the drum"})
	if err := files.Apply(planned.Change); !errors.Is(err, workspace.ErrChanged) {
		t.Errorf("a stale plan gave %v", err)
	}
}

func TestAuthorJoinsAKiroGroup(t *testing.T) {
	files := workspace.LocalAt(t.TempDir())
	a := New(files, Options{Layout: spec.Kiro}).Author("requirements.md")
	var ids []string
	for _, answers := range []map[string]string{
		{"idea": "Lock the lid and sound the buzzer", "user-story": "As a parent, I want a lock, so that children are safe"},
		{"idea": "Drain the drum"},
		{"idea": "Light the lamp", "area": "Requirement 1"},
	} {
		result := addInterview(t, a, answers)
		if ids = append(ids, result.IDs...); !strings.HasPrefix(result.Blocks, "### FR-1: ") {
			t.Errorf("the printed block is not canonical:\n%s", result.Blocks)
		}
	}
	if got := strings.Join(ids, " "); got != "1.1 1.2 2.1 1.3" {
		t.Errorf("IDs %s", got)
	}
}

func TestAuthorShowsAConflictBeforeSaving(t *testing.T) {
	a := New(workspace.LocalAt(t.TempDir()), Options{}).Author("spec.md")
	addInterview(t, a, map[string]string{"idea": "When the lid opens, stop the drum"})
	setup, err := a.Setup()
	if err != nil {
		t.Fatal(err)
	}
	iv := author.New(setup)
	for answer := "When the lid opens, start the drum"; iv.Step().Name != "confirm"; answer = "" {
		if err := iv.Answer(answer); err != nil {
			t.Fatal(err)
		}
	}
	if help := iv.Step().Help; len(help) != 1 || !strings.Contains(help[0], "FR-1") {
		t.Errorf("the last question says %q", help)
	}
}
