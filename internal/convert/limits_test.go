package convert

import (
	"strings"
	"testing"

	"github.com/earsmith/earsmith/internal/rewrite"
)

func TestAScenarioPastTheLimitFails(t *testing.T) {
	text := "Feature: a\nScenario: b\n" + strings.Repeat("Given the lid is open\n", mostSteps) + "Then the drum stops\n"
	if item := run(t, "a.feature", text, Options{}).Items[0]; item.Status != rewrite.Failed || !strings.Contains(item.Notes[0], "limit of 100 steps") {
		t.Errorf("got %s: %q", item.Status, item.Notes)
	}
}

func TestATableKeepsStatementsWithNoModal(t *testing.T) {
	for _, first := range []string{"The pump shall stop.", "Users can sign in with a card.", "Stops at once"} {
		result := run(t, "a.ears", "A-1: "+first+"\nA-2: Sign-in with a card\n", Options{To: "table"})
		back := read(t, "b.md", string(result.Output)).Requirements
		if len(back) != 2 || back[0].Statement.Text.Plain != first || back[1].Statement.Text.Plain != "Sign-in with a card" {
			t.Errorf("%d came back from:\n%s", len(back), result.Output)
		}
	}
}
