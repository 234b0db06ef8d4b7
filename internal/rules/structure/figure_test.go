package structure_test

import (
	"testing"

	"github.com/earsmith/earsmith/internal/diag"
	"github.com/earsmith/earsmith/internal/lint"
	"github.com/earsmith/earsmith/internal/rules/structure"
)

func TestScenarioFigure(t *testing.T) {
	const period, idle = "The desk SHALL lend a book for 21 days.", "WHEN a visit is idle for 30 minutes, the desk SHALL end the visit."
	const size = "The desk SHALL return at most 20 books."
	for _, c := range []struct {
		statement, when, then string
		differs               bool
	}{
		{period, "a book is lent", "it is due in 28 days", true},
		{period, "a book is lent", "it is due in 3 weeks", false},
		{period, "7 days have passed", "it is due in 14 days", false},
		{"The desk SHALL show the icon within 500 ms.", "a book is lent", "the icon stays for 5 seconds", false},
		{size, "a member searches", "it returns 50 books", true},
		{size, "a member searches", "it returns 3 books", false},
		{idle, "a visit is idle for 10 minutes", "the desk ends the visit", true},
		{idle, "a visit is idle for 31 minutes", "the desk ends the visit", false},
		{idle, "a visit is idle for 29 minutes", "the desk does not end the visit", false},
	} {
		text := "### Requirement: A\n\n" + c.statement + "\n\n#### Scenario: B\n\n- **WHEN** " + c.when + "\n- **THEN** " + c.then + "\n"
		if got := found(check(t, structure.Rules(), lint.Settings{}, text)[0], diag.Warning); (got == "scenario-figure") != c.differs {
			t.Errorf("%+v: got %q", c, got)
		}
	}
}
