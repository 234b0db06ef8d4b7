package gherkin

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"

	"github.com/cucumber/godog"

	"github.com/earsmith/earsmith/internal/source"
	"github.com/earsmith/earsmith/internal/spec"
)

const written = `@laundry
Feature: Washer
  A washer for flats.
  \Scenario: this line is prose

  @FR-1 @safety
  Rule: Stop the drum
    WHEN the lid opens, the washer SHALL stop the drum. [CLARIFY: how fast?]
    Priority: Must
    Area: Safety
    Verification: Test: open the lid
    Depends on: NFR-2
    Rationale: hands get caught
    Note: see the risk log

    @AC-1.1 @done
    Scenario: Lid opens
      Given a full drum
      And a closed lid
      When the lid opens
      Then the drum stops

  @NFR-2
  Rule: Noise
    Statement: # of decibels is low
    Kind: non-functional

    Scenario: Quiet
      * nobody wakes
`

func mustRead(t *testing.T, text string) *spec.Document {
	t.Helper()
	doc, err := Read(source.FromString("a.feature", text))
	if err != nil {
		t.Fatal(err)
	}
	return doc
}

func TestWhatIsWrittenReadsBackTheSame(t *testing.T) {
	doc := mustRead(t, written)
	if got := Write(doc); got != written {
		t.Errorf("wrote:\n%s", got)
	}
	first := doc.Requirements[0]
	if at := doc.File.Position(first.Statement.Text.Whole().Start); at.Line != 8 || at.Column != 5 || first.ID.Plain != "FR-1" || !doc.IsSpec {
		t.Errorf("%s is at %v", first.ID.Plain, at)
	}
}

func TestGodogRunsWhatIsWritten(t *testing.T) {
	text := Write(mustRead(t, written))
	var steps []string
	status := godog.TestSuite{
		ScenarioInitializer: func(scenario *godog.ScenarioContext) {
			scenario.Step(`^(.*)$`, func(_ context.Context, step string) { steps = append(steps, step) })
		},
		Options: &godog.Options{
			Format: "progress", Output: io.Discard, Strict: true, Tags: "@FR-1",
			FeatureContents: []godog.Feature{{Name: "a.feature", Contents: []byte(text)}},
		},
	}.Run()
	if want := []string{"a full drum", "a closed lid", "the lid opens", "the drum stops"}; status != 0 || !slices.Equal(steps, want) {
		t.Errorf("status %d, steps %q", status, steps)
	}
}

func TestScenarios(t *testing.T) {
	for text, want := range map[string][]string{
		"Feature: F\nBackground:\nGiven a till\nRule: R\nBackground:\nGiven a card\nScenario: S\nWhen I pay\nThen it beeps\nBut it stays shut": {
			"S in R: Given a till, AND a card, when I pay, then it beeps, AND it stays shut []"},
		"Feature: F\nScenario Outline: Pay <n>\nWhen I pay <n>\nExamples:\n|n|\n|1|\n|2|": {"Pay 1 in : When I pay 1 []", "Pay 2 in : When I pay 2 []"},
		"Feature: F\nScenario Outline: S\nWhen I pay <n>\nExamples:":                      {"S in : When I pay <n> []"},
		"# language: de\nFunktionalität: F\nSzenario: S\nAngenommen a\nWenn b\nDann c":    {"S in : Given a, when b, then c []"},
		"Feature: F\nScenario: S\nGiven users\n|a|b|\n|1|2|\nThen text\n\"\"\"\nhi\n\"\"\"": {
			"S in : Given users, then text [Data of the step “users”: a | b; 1 | 2 Data of the step “text”: hi]"},
		"Feature: F\nScenario: S\nGiven " + strings.Repeat("a", 70000): {"S in : Given " + strings.Repeat("a", 70000) + " []"},
		"": nil,
	} {
		var got []string
		for _, r := range mustRead(t, text).Requirements {
			var notes []string
			for _, note := range r.Notes {
				notes = append(notes, note.Plain)
			}
			got = append(got, fmt.Sprintf("%s in %s: %s %s", r.Title.Plain, r.Area, r.Criteria[0].Text.Plain, notes))
		}
		if !slices.Equal(got, want) {
			t.Errorf("%.80q:\n got %.200q\nwant %.200q", text, got, want)
		}
	}
}

func TestBadFilesAreRefusedWithTheirLine(t *testing.T) {
	for text, want := range map[string]string{
		"\nhello\n":                   "a.feature:2: not valid Gherkin: expected a tag, Feature: but found 'hello'",
		"#language: xx\nFeature: F\n": "a.feature:1: not valid Gherkin: Language not supported: xx",
		"Feature: F\nScenario: S\nGiven a\n|1|\n|1|2|\n": "a.feature:5: not valid Gherkin: inconsistent cell count within the table",
	} {
		_, err := Read(source.FromString("a.feature", text))
		if _, ok := errors.AsType[*source.Error](err); !ok || err.Error() != want {
			t.Errorf("%q: got %v, want %s", text, err, want)
		}
	}
}

func FuzzRead(f *testing.F) {
	f.Add(written)
	f.Add("Feature: F\nRule: R\nabout\n#c\nScenario Outline: <a>\nGiven <a>\n\"\"\"\n<a>\n\"\"\"\nExamples:\n|a|\n|1|\n")
	f.Fuzz(func(t *testing.T, text string) {
		file, err := source.Decode("a.feature", []byte(text))
		if err != nil {
			return
		}
		doc, err := Read(file)
		if err != nil {
			return
		}
		again := Write(doc)
		if got := mustRead(t, again); len(got.Requirements) < len(doc.Requirements) {
			t.Errorf("%d requirements became %d:\n%s", len(doc.Requirements), len(got.Requirements), again)
		}
	})
}
