package conflict

import (
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/earsmith/earsmith/internal/diag"
	"github.com/earsmith/earsmith/internal/layout"
	"github.com/earsmith/earsmith/internal/lint"
	"github.com/earsmith/earsmith/internal/source"
	"github.com/earsmith/earsmith/internal/spec"
)

func target(t testing.TB, settings *lint.Settings, statements ...string) lint.Target {
	t.Helper()
	doc, err := layout.ReadText(source.FromString("set.ears", strings.Join(statements, "\n")+"\n"), spec.Plain)
	if err != nil {
		t.Fatal(err)
	}
	return lint.Target{Doc: doc, Settings: settings}
}

func check(t testing.TB, settings *lint.Settings, statements ...string) []diag.Finding {
	t.Helper()
	return lint.CheckSet(Rules(), []lint.Target{target(t, settings, statements...)})[0].Findings
}

// verdict returns the names of the warnings, or "none".
func verdict(findings []diag.Finding) string {
	var names []string
	for _, f := range findings {
		if f.Severity == diag.Warning && !slices.Contains(names, f.Rule) {
			names = append(names, f.Rule)
		}
	}
	if names == nil {
		return "none"
	}
	slices.Sort(names)
	return strings.Join(names, " ")
}

func TestGroupsInEitherOrder(t *testing.T) {
	data, err := os.ReadFile("testdata/groups.txt")
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(data)) {
		if line[0] == '#' {
			continue
		}
		want, group, _ := strings.Cut(strings.TrimSpace(line), ": ")
		statements := strings.Split(group, " // ")
		for range 2 {
			if got := verdict(check(t, &lint.Settings{}, statements...)); got != want {
				t.Errorf("got %s, want %s: %s", got, want, strings.Join(statements, " // "))
				break
			}
			slices.Reverse(statements)
		}
	}
}
