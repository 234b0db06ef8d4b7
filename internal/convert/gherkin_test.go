package convert

import (
	"context"
	"io"
	"slices"
	"strings"
	"testing"

	"github.com/cucumber/godog"

	"github.com/earsmith/earsmith/internal/rewrite"
)

func stepsRun(t *testing.T, feature []byte, tags string) (steps []string) {
	t.Helper()
	status := godog.TestSuite{
		ScenarioInitializer: func(scenario *godog.ScenarioContext) {
			scenario.Step(`^(.*)$`, func(_ context.Context, step string) { steps = append(steps, step) })
		},
		Options: &godog.Options{
			Format: "progress", Output: io.Discard, Strict: true, Tags: tags, FeatureContents: []godog.Feature{{Name: "a.feature", Contents: feature}},
		},
	}.Run()
	if status != 0 {
		t.Fatalf("Cucumber ends with %d on:\n%s", status, feature)
	}
	return steps
}

func TestCucumberRunsTheAuthorsCriteriaAndThenTheBounds(t *testing.T) {
	const text = "### FR-1: Refuse\n\nIF the load exceeds 8 kg, THEN the washer SHALL show `a|b\\c`.\n\n" +
		"#### Acceptance Criteria\n\n- [ ] AC-1.1: Given a wet duvet, when the user presses Start, then the drum stays still\n\n" +
		"### FR-2: Count\n\nIF at least two socks are missing, THEN the washer SHALL beep twice.\n"
	feature := run(t, "a.md", text, Options{To: "gherkin"}).Output
	own := []string{"a wet duvet", "the user presses Start", "the drum stays still", "the load is just over 8 kg", "the washer shows `a|b\\c`"}
	for tags, want := range map[string][]string{
		"@FR-1":               append(slices.Clone(own), "the load is 8 kg", "the washer does not show `a|b\\c`"),
		"@FR-1 && ~@inferred": own,
		"@FR-2":               {"2 socks are missing", "the washer beeps twice", "1 sock is missing", "the washer does not beep"},
	} {
		if got := stepsRun(t, feature, tags); !slices.Equal(got, want) {
			t.Errorf("%s:\n got %q\nwant %q", tags, got, want)
		}
	}
	again := run(t, "a.feature", string(feature), Options{To: "gherkin"}).Output
	if got, want := stepsRun(t, again, "~@inferred"), stepsRun(t, feature, "~@inferred"); !slices.Equal(got, want) {
		t.Errorf("converted again:\n got %q\nwant %q", got, want)
	}
}

func TestWhatHasNoScenarioIsSaidAndNeedsReview(t *testing.T) {
	const text = "A-1: The app shall use TLS.\n"
	const reason = `o test for "use TLS": what does a tester do to see it? Verify it by inspection`
	for to, want := range map[string]string{"gherkin": "Note: N" + reason, "canonical": "When [CLARIFY: ", "openspec": "**WHEN** [CLARIFY: "} {
		result := run(t, "a.ears", text, Options{To: to})
		if item := result.Items[0]; item.Status != rewrite.NeedsReview || !slices.Contains(item.Notes, "n"+reason) {
			t.Errorf("%s: %s, %q", to, item.Status, item.Notes)
		}
		if !strings.Contains(string(result.Output), want) {
			t.Errorf("%s lacks %q:\n%s", to, want, result.Output)
		}
	}
	feature := string(run(t, "a.ears", text, Options{To: "gherkin"}).Output)
	if steps := stepsRun(t, []byte(feature), ""); steps != nil || !strings.Contains(feature, "@A-1") {
		t.Errorf("steps %q in:\n%s", steps, feature)
	}
	if again := string(run(t, "a.feature", feature, Options{To: "gherkin"}).Output); again != feature {
		t.Errorf("converted again:\n%s", again)
	}
}

func TestScenarioSteps(t *testing.T) {
	for statement, want := range map[string]string{
		"IF the pump jams, THEN the washer SHALL stop.": "Given the pump jams\n      Then the washer stops\n",
		"The app SHALL fill the form when a preset is selected.": "Scenario: A preset is selected\n" +
			"      When a preset is selected\n      Then the app fills the form\n",
	} {
		if got := string(run(t, "a.ears", statement, Options{To: "gherkin"}).Output); !strings.HasSuffix(got, want) {
			t.Errorf("%q gives:\n%s", statement, got)
		}
	}
}
