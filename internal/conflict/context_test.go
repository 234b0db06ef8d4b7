package conflict

import (
	"fmt"
	"strings"
	"testing"

	"github.com/earsmith/earsmith/internal/diag"
	"github.com/earsmith/earsmith/internal/layout"
	"github.com/earsmith/earsmith/internal/lint"
	"github.com/earsmith/earsmith/internal/source"
	"github.com/earsmith/earsmith/internal/spec"
)

// warnings checks some files as the sets of one project, and returns each warning with its line.
func warnings(t *testing.T, in spec.Layout, files ...string) string {
	t.Helper()
	var sets []*lint.Set
	var results []*lint.Result
	var digests []*lint.Digest
	rules := Rules()
	for i, text := range files {
		doc, err := layout.ReadText(source.FromString(fmt.Sprintf("f%d.md", i+1), text), in)
		if err != nil {
			t.Fatal(err)
		}
		target := lint.Target{Doc: doc, Settings: &lint.Settings{}}
		results = append(results, lint.CheckDocument(rules, target))
		sets = append(sets, lint.NewSet([]lint.Target{target}, results[i:]))
		sets[i].Judge(rules)
		digests = append(digests, sets[i].Digest(rules))
	}
	if lint.Involved(rules, digests)[0] {
		lint.Finish(rules, sets...)
	}
	var all []string
	for _, result := range results {
		for _, f := range result.Findings {
			if f.Severity == diag.Warning {
				all = append(all, fmt.Sprintf("%d: %s", result.File.Line(f.Span.Start), f.Message))
			}
		}
	}
	return strings.Join(all, "\n")
}

func feature(outcome string, statements ...string) string {
	text := "# Feature\n\n## User Scenarios\n\n### User Story 1 - Browse (Priority: P1)\n\n**Acceptance Scenarios**:\n\n" +
		"1. **Given** a shop, **When** a clerk opens it, **Then** " + outcome + "\n\n## Requirements\n\n"
	for i, statement := range statements {
		text += fmt.Sprintf("- **FR-00%d**: System MUST %s\n", i+1, statement)
	}
	return text
}

func TestAScenarioIsHeldToTheFiguresOfTheStatements(t *testing.T) {
	const paged, upload = "paginate order lists (default 25 items per page)", "accept product photos of up to 5 MB"
	for _, c := range []struct{ outcome, statements, want string }{
		{"they see 10 orders per page", paged, `9: the page size of "orders" is 10 here, but 25 in FR-001`},
		{"they see 25 orders per page", paged, ""},
		{"they see 10 reviews per page", paged, ""},
		{"they see 10 orders per page, and not 25", paged, ""},
		{"they see 10 orders per page", paged + "|show 10 orders per page in the sidebar", ""},
		{"product photos must not exceed 2 MB", upload, `9: the maximum size of "product photos" is 2 MB here, but 5 MB in FR-001`},
		{"product photos must not exceed 5000 KB", upload, ""},
		{"profile photos must not exceed 2 MB", upload, ""},
		{"a product photo of 12 MB is rejected", upload, ""},
		{"carts are kept for 14 days", "retain carts for 30 days", `9: the retention period of "carts" is 14 days here, but 30 days in FR-001`},
		{"carts are kept for 14 days for guests", "retain carts for 30 days", ""},
		{"carts are kept for 14 days, for example", "retain carts for 30 days", ""},
	} {
		if got := warnings(t, spec.SpecKit, feature(c.outcome, strings.Split(c.statements, "|")...)); got != c.want {
			t.Errorf("%s; %s\n got %s\nwant %s", c.outcome, c.statements, got, c.want)
		}
	}
}

func TestACriterionIsHeldToItsStatementsTimeLimit(t *testing.T) {
	const block = "### FR-1: Receipts\n\nWHEN an order is paid, the shop SHALL email the receipt to the buyer within 2 seconds.\n\n" +
		"#### Acceptance Criteria\n\n- AC-1.1: Given an order, when it is paid, then "
	for outcome, want := range map[string]string{
		"the shop emails the receipt to the buyer within 5 seconds": "7: the time limit is 5 seconds here, but 2 seconds in FR-1",
		"the shop emails the receipt to the buyer within 2000 ms":   "",
		"the shop prints the label within 5 seconds":                "",
	} {
		if got := warnings(t, spec.Canonical, block+outcome+"\n"); got != want {
			t.Errorf("%s: got %s", outcome, got)
		}
	}
}

func TestFeaturesShareOnlyWhatAProjectHasOneOf(t *testing.T) {
	first := feature("it is empty", "issue refresh tokens with a 7-day expiry", "issue download links that expire after 1 hour")
	second := feature("refresh tokens expire after 30 days", "create download links with a 2-day expiry")
	const want = `9: the lifetime of "refresh tokens" is 30 days here, but 7 days in FR-001 of f1.md`
	if got := warnings(t, spec.SpecKit, first, second); got != want {
		t.Errorf("got %s", got)
	}
}

func TestARepeatUnderAnotherStory(t *testing.T) {
	story := func(n int, title string, statements ...string) string {
		return fmt.Sprintf("### Requirement %d: %s\n\n#### Acceptance Criteria\n\n1. %s\n2. %s\n\n", n, title, statements[0], statements[1])
	}
	const (
		reset  = "WHEN a player resets their account, THE Game SHALL clear the high score"
		save   = "WHEN a player clicks Save, THE Game SHALL close the editor"
		export = "WHEN an export completes, THE Game SHALL notify the player"
	)
	for _, c := range []struct{ repeated, first, second, want string }{
		{reset, "THE Game SHALL rank players by score", "THE Game SHALL ask for the password", "12: this says the same as 1.1"},
		{reset, "THE Game SHALL offer a login with Google", "THE Game SHALL offer a login with GitHub", ""},
		{export, "THE Game SHALL rank players by score", "THE Game SHALL ask for the password", ""},
		{save, "THE Game SHALL rank players by score", "THE Game SHALL ask for the password", ""},
	} {
		if got := warnings(t, spec.Kiro, story(1, "Scores", c.repeated, c.first)+story(2, "Accounts", c.repeated, c.second)); got != c.want {
			t.Errorf("%v: got %s", c, got)
		}
	}
}

func TestWhatAKiroFileMaySayWithoutAWarning(t *testing.T) {
	const text = `## Glossary

- **Date_Mode**: one of "specific", "anniversary" or "same_day"
- **Game Speed**: The rate at which the snake moves, measured in milliseconds per move

## Requirements

### Requirement 1

#### Acceptance Criteria

1. WHEN the date mode is "Same day as", THE Editor SHALL show a picker
2. WHEN the date mode is "specific", THE Editor SHALL show a calendar
3. WHEN a user edits the description, THE Editor SHALL enable the analyze button

### Requirement 2

#### Acceptance Criteria

1. WHILE an update is in progress, THE Editor SHALL disable the analyze button
`
	if got := warnings(t, spec.Kiro, text); got != "" {
		t.Error(got)
	}
}

func FuzzScenarios(f *testing.F) {
	f.Add("they see 10 orders per page by default", "paginate orders (default 25 items per page)")
	f.Add("a title longer than 5-100 characters is rejected within 2 s", "issue passwords with a 7-day expiry, of max 3 MB, every hour")
	f.Fuzz(func(t *testing.T, outcome, statement string) {
		clean := func(s string) string { return strings.ToValidUTF8(strings.ReplaceAll(s, "\x00", ""), "") }
		warnings(t, spec.SpecKit, feature(clean(outcome), clean(statement), clean(outcome)), feature(clean(statement), clean(outcome)))
	})
}
