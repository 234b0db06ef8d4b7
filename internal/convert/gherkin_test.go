package convert

import (
	"context"
	"io"
	"slices"
	"testing"

	"github.com/cucumber/godog"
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
		"### FR-2: Count\n\nIF one or more socks are missing, THEN the washer SHALL beep twice.\n"
	feature := run(t, "a.md", text, Options{To: "gherkin"}).Output
	own := []string{"a wet duvet", "the user presses Start", "the drum stays still", "the load is just over 8 kg", "the washer shows `a|b\\c`"}
	for tags, want := range map[string][]string{
		"@FR-1":               append(slices.Clone(own), "the load is 8 kg", "the washer does not show `a|b\\c`"),
		"@FR-1 && ~@inferred": own,
		"@FR-2":               {"1 sock is missing", "the washer beeps twice", "0 socks are missing", "the washer does not beep"},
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
