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

func TestFeaturesShareTheLimitsOfNamedThings(t *testing.T) {
	first := feature("it is empty", "require passwords of at least 8 characters", "limit the timeout to 5 s")
	second := feature("it is empty", "reject passwords shorter than 12 characters", "use a timeout of 9 s")
	const want = `13: FR-001 in f1.md requires passwords of at least 8 characters, but FR-001 rejects passwords shorter than 12 characters`
	if got := warnings(t, spec.SpecKit, first, second); got != want {
		t.Errorf("got %s", got)
	}
}

func TestWhereAStatementStandsDecidesOnAWarning(t *testing.T) {
	const (
		reset   = "WHEN a player resets their account, THE Game SHALL clear the high score\n"
		story   = "### Requirement %d: %s\n\n#### Acceptance Criteria\n\n1. " + reset + "\n"
		on, off = "The controller shall turn on the lamp.\n", "The controller shall turn off the lamp.\n"
		a, b    = "The pump shall log each dose.\n", "The pump shall show the time.\n"
	)
	under := func(first, x, second, y string) string {
		return "# Unit\n\n## " + first + "\n\n- R-1: " + x + "\n## " + second + "\n\n- R-2: " + y
	}
	for _, c := range []struct {
		in         spec.Layout
		text, want string
	}{
		{spec.Kiro, fmt.Sprintf(story, 1, "Scores") + fmt.Sprintf(story, 2, "Accounts"), ""},
		{spec.Kiro, fmt.Sprintf(story, 1, "Scores") + "2. " + reset, "7: this says the same as 1.1"},
		{spec.Freeform, "# Test\n\n## Expected results\n\n1. " + on + "2. " + off + "3. " + off, ""},
		{spec.Freeform, "# Unit\n\n- R-1: " + on + "- R-2: " + off, "4: R-1 turns on the lamp, but R-2 turns off the lamp"},
		{spec.Freeform, under("Night", on, "Day", off), ""},
		{spec.Freeform, under("Create", "The API shall return status 201.\n", "Delete", "The API shall return status 204.\n"), ""},
		{spec.Freeform, under("Radio", "The timeout shall be 2 s.\n", "Cable", "The timeout shall be 5 s.\n"), ""},
		{spec.Freeform, under("Eco mode", "The fan speed shall be 600 rpm.\n", "Boost mode", "The fan speed shall be 900 rpm.\n"), ""},
		{spec.Freeform, under("Audit", "The shop shall store card numbers.\n", "Privacy", "The shop shall not store card numbers.\n"),
			"9: R-1 stores card numbers, but R-2 forbids storing card numbers"},
		{spec.Freeform, "# Unit\n\n- NFR-001b: " + a + "- NFR-002b: " + a, ""},
		{spec.Freeform, "# Shop\n\n## Glossary\n\n- Credit: a unit of currency (grids cost 2-3)\n\n## Requirements\n\n" +
			"- R-1: When a plan renews, the shop shall reset the credit to 100.\n", ""},
		{spec.Plain, "R-1: " + a + "R-2: " + b + "R-3: " + a + "R-4: " + b, "3: this says the same as R-1"},
	} {
		if got := warnings(t, c.in, c.text); got != c.want {
			t.Errorf("%s\n got %s\nwant %s", c.text, got, c.want)
		}
	}
}

func TestAListIsHeldToItsCount(t *testing.T) {
	for list, want := range map[string]string{
		"offer three roles: owner, editor, viewer, and guest":                `this says "three roles", but lists 4`,
		"support 5 file formats: PNG, JPEG, GIF (not animated), WebP":        `this says "5 file formats", but lists 4`,
		"offer three roles: owner, editor and viewer":                        "",
		"show 3 steps: Concept, Grid, Pick and upscale":                      "",
		"offer four levels: Low, Normal, High, and Top, with Low by default": "",
		"offer at least three roles: owner, editor, viewer, guest":           "",
		"show any three fields: name, age, town, job":                        "",
		"offer five roles: owner, editor, viewer, etc.":                      "",
		"seed 4 users: 1 admin, 2 editors, 1 guest":                          "",
		"apply the Level 3 rules: contrast, focus, labels, order":            "",
	} {
		if _, got, _ := strings.Cut(warnings(t, spec.SpecKit, feature("it is empty", list)), ": "); got != want {
			t.Errorf("%s: got %s", list, got)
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

func FuzzFeatures(f *testing.F) {
	f.Add("they see 10 orders per page by default", "paginate orders (default 25 items per page)")
	f.Add("a title longer than 5-100 characters is rejected within 2 s", "issue passwords with a 7-day expiry, of max 3 MB, every hour")
	f.Fuzz(func(t *testing.T, outcome, statement string) {
		clean := func(s string) string { return strings.ToValidUTF8(strings.ReplaceAll(s, "\x00", ""), "") }
		warnings(t, spec.SpecKit, feature(clean(outcome), clean(statement), clean(outcome)), feature(clean(statement), clean(outcome)))
	})
}
