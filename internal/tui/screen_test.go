package tui

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	tea "charm.land/bubbletea/v2"
	"charm.land/lipgloss/v2"
	"github.com/charmbracelet/x/ansi"

	"github.com/earsmith/earsmith/internal/author"
	"github.com/earsmith/earsmith/internal/engine"
	"github.com/earsmith/earsmith/internal/workspace"
)

// open returns the screen for a file that has some requirements.
func open(t testing.TB, requirements int, colour bool) *model {
	t.Helper()
	dir := t.TempDir()
	files := workspace.LocalAt(dir)
	var text strings.Builder
	for i := range requirements {
		fmt.Fprintf(&text, "### FR-%d: Show code %[1]d\n\n**Pattern:** Ubiquitous\n**Priority:** Must\n\nThe washer SHALL show code %[1]d.\n\n", i+1)
	}
	if err := os.WriteFile(filepath.Join(dir, "spec.md"), []byte(text.String()), 0o644); err != nil {
		t.Fatal(err)
	}
	setup, err := engine.New(files, engine.Options{}).Author("spec.md").Setup()
	setup.Given.Guided = true
	if err != nil {
		t.Fatal(err)
	}
	return newModel(author.New(setup), "spec.md", colour)
}

func (m *model) typeText(text string) {
	for _, r := range text {
		m.Update(tea.KeyPressMsg{Code: r, Text: string(r)})
	}
}

func (m *model) goTo(t testing.TB, name string) {
	t.Helper()
	for m.step.Name != name {
		if m.press("enter", ""); m.refusal != "" {
			t.Fatalf("at %s on the way to %s: %s", m.step.Name, name, m.refusal)
		}
	}
}

func (m *model) shown() string { return ansi.Strip(m.View().Content) }

func TestEveryStepFits(t *testing.T) {
	const idea = "While the machine is in the long overnight economy programme, when the customer presses the large green button " +
		"on the front panel more than 3 times, handle the request quickly using SQL and send 通知 to the owner within 2 seconds"
	for _, size := range [][2]int{{80, 24}, {60, 16}, {200, 60}} {
		m := open(t, 40, true)
		m.Update(tea.WindowSizeMsg{Width: size[0], Height: size[1]})
		m.typeText(idea)
		for !m.interview.Done() {
			view, shown := m.View(), m.shown()
			if lipgloss.Width(shown) > size[0] || lipgloss.Height(shown) != size[1] {
				t.Fatalf("%v: %s is %d by %d:\n%s", size, m.step.Name, lipgloss.Width(shown), lipgloss.Height(shown), shown)
			}
			if !strings.Contains(shown, "\n > ") || view.Cursor != nil && (view.Cursor.X >= size[0] || view.Cursor.Y >= size[1]) {
				t.Fatalf("%v: %s hides the answer:\n%s", size, m.step.Name, shown)
			}
			if m.press("enter", ""); m.refusal != "" {
				t.Fatalf("%s: %s", m.step.Name, m.refusal)
			}
		}
	}
}

func TestChecksFollowEachKey(t *testing.T) {
	m := open(t, 0, true)
	m.typeText("When the lid opens, stop the drum")
	m.goTo(t, "action")
	m.typeText(" quickl")
	if shown := m.shown(); !strings.Contains(shown, "✓ Unmeasurable") || !strings.Contains(shown, "SHALL stop the drum quickl.") {
		t.Errorf("before the last key:\n%s", shown)
	}
	m.typeText("y")
	if shown := m.shown(); !strings.Contains(shown, "✗ Unmeasurable") || !strings.Contains(shown, "Give the measure") {
		t.Errorf("after the last key:\n%s", shown)
	}
}

func TestGoingBackKeepsWhatWasTyped(t *testing.T) {
	m := open(t, 0, true)
	m.typeText("When the lid opens, stop the drum")
	m.goTo(t, "system")
	m.typeText("washer")
	m.press("enter", "")
	m.typeText("halt")
	m.press("esc", "")
	if got := m.editor.String(); m.step.Name != "system" || got != "washer" {
		t.Fatalf("back at %s with %q", m.step.Name, got)
	}
	if m.press("enter", ""); m.editor.String() != "halt" {
		t.Errorf("forward again with %q", m.editor.String())
	}
}

func TestTickingDependencies(t *testing.T) {
	m := open(t, 40, true)
	m.typeText("When the lid opens, stop the drum")
	m.goTo(t, "dependencies")
	for _, key := range []string{"space", "down", "space", "space", "end", "space"} {
		m.press(key, "")
	}
	if shown := m.shown(); !strings.Contains(shown, "> [x] FR-40") {
		t.Errorf("the last choice is not shown:\n%s", shown)
	}
	if m.goTo(t, "confirm"); !strings.Contains(m.step.Result, "**Depends on:** FR-1, FR-40\n") {
		t.Errorf("got\n%s", m.step.Result)
	}
}

func TestColour(t *testing.T) {
	for _, colour := range []bool{true, false} {
		m := open(t, 0, colour)
		m.typeText("When the lid opens, stop the drum")
		if content := m.View().Content; strings.Contains(content, "\x1b[36mthe lid opens") != colour || strings.Contains(content, "32m") != colour {
			t.Errorf("colour %v: %q", colour, content)
		}
	}
}

func TestEditor(t *testing.T) {
	for keys, want := range map[string]string{
		"x":                            "x",
		",":                            "stop the drum,",
		"backspace s":                  "stop the drus",
		"ctrl+w é":                     "stop the é",
		"home delete S":                "Stop the drum",
		"alt+b left ctrl+k":            "stop the",
		"home alt+f right ctrl+u":      "the drum",
		"home left backspace end \x1b": "stop the drum ",
	} {
		e := newEditor("stop the drum", true)
		for key := range strings.SplitSeq(keys, " ") {
			if !e.press(key) {
				e.insert(key)
			}
		}
		if e.String() != want {
			t.Errorf("%q gave %q, want %q", keys, e.String(), want)
		}
	}
}

func BenchmarkKeyPress(b *testing.B) {
	m := open(b, 500, true)
	m.typeText("When the lid opens, stop the drum quickly and sound the buzzer")
	m.goTo(b, "action")
	for b.Loop() {
		m.press("left", "")
		m.View()
	}
}
