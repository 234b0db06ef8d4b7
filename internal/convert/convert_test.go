package convert

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/earsmith/earsmith/internal/format/gherkin"
	"github.com/earsmith/earsmith/internal/layout"
	"github.com/earsmith/earsmith/internal/rewrite"
	"github.com/earsmith/earsmith/internal/source"
	"github.com/earsmith/earsmith/internal/spec"
)

func read(t *testing.T, name, text string) *spec.Document {
	t.Helper()
	file := source.FromString(name, text)
	doc, err := layout.ReadText(file, "")
	switch {
	case strings.HasSuffix(name, ".md"):
		doc, err = layout.ReadText(file, "")
	case strings.HasSuffix(name, ".feature"):
		doc, err = gherkin.Read(file)
	}
	if err != nil {
		t.Fatal(err)
	}
	return doc
}

func run(t *testing.T, name, text string, options Options) *Result {
	t.Helper()
	result, err := Run(read(t, name, text), options)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

const specKit = "# Feature Specification: Till\n\n## User Scenarios & Testing\n\nA clerk sells.\n\n### Functional Requirements\n\n" +
	"- **FR-001**: When a sale ends, the till MUST print a receipt.\n- **FR-002**: The till SHOULD weigh 4 kg.\n"

func TestItems(t *testing.T) {
	for name, c := range map[string]struct {
		file, text string
		options    Options
		from       string
		want       []string
	}{
		"valid statements are copied whole": {"a.ears", "T-1: The till shall open the drawer and print a receipt.", Options{}, "ears",
			[]string{"needs-review [T-1] [The till shall open the drawer and print a receipt.]"}},
		"a split keeps the ID for the first part": {"a.ears", "T-01: The till shall open the drawer and print a receipt.\nT-02: The till shall weigh 4 kg.", Options{Split: true}, "ears",
			[]string{"converted [T-01 T-03] [The till shall open the drawer. The till shall print a receipt.]", "converted [T-02] [The till shall weigh 4 kg.]"}},
		"invalid statements are rewritten for EARS": {"a.ears", "T-1: The till must beep when a sale ends.", Options{}, "ears",
			[]string{"converted [T-1] [WHEN a sale ends, the till SHALL beep.]"}},
		"and kept for other targets": {"a.ears", "T-1: The till must beep when a sale ends.", Options{To: "table"}, "ears",
			[]string{"needs-review [T-1] [The till must beep when a sale ends.]"}},
		"unless asked": {"a.ears", "T-1: The till must beep when a sale ends.", Options{To: "kiro", Rewrite: true}, "ears",
			[]string{"converted [1.1] [WHEN a sale ends, the till SHALL beep.]"}},
		"Kiro's THEN becomes a comma": {"a.md", "### Requirement 1\n\n#### Acceptance Criteria\n\n1. WHILE the till is open WHEN a sale ends THEN the till SHALL beep\n" +
			"2. IF the roll jams THEN the till SHALL stop\n", Options{To: "canonical"}, "kiro",
			[]string{"converted [FR-1] [WHILE the till is open, WHEN a sale ends, the till SHALL beep]", "converted [FR-2] [IF the roll jams, THEN the till SHALL stop]"}},
		"SHOULD becomes a priority": {"a.md", strings.Replace(specKit, "weigh", "be under", 1), Options{To: "canonical"}, "speckit",
			[]string{"converted [FR-001] [WHEN a sale ends, the till SHALL print a receipt.]", "converted [FR-002] [The till SHALL be under 4 kg.]"}},
		"or else needs review": {"a.md", specKit, Options{}, "speckit",
			[]string{"converted [FR-001] [When a sale ends, the till SHALL print a receipt.]", "needs-review [FR-002] [The till SHALL weigh 4 kg.]"}},
		"MUST stays where it is at home": {"a.md", specKit, Options{To: "openspec"}, "speckit",
			[]string{"converted [FR-001] [When a sale ends, the till MUST print a receipt.]",
				"needs-review [FR-002] [The till SHOULD weigh 4 kg. [CLARIFY: OpenSpec asks for SHALL or MUST; is this required?]]"}},
		"a repeated ID is renumbered": {"a.ears", "FR-1: The till shall be under 4 kg.\nFR-1: The till shall print within 2 s.", Options{To: "canonical"}, "ears",
			[]string{"converted [FR-1] [The till SHALL be under 4 kg.]", "converted [FR-2] [The till SHALL print within 2 s.]"}},
		"one sentence is prose": {"<stdin>", "The till should keep a journal.", Options{}, "prose", []string{"converted [] [The till SHALL keep a journal.]"}},
		"steps make a statement": {"a.feature", "Feature: F\nScenario: S\nGiven I am signed in\nWhen I scan a book\nThen the till displays the price\nAnd the till prints a label", Options{}, "gherkin",
			[]string{"converted [] [WHILE the user is signed in, WHEN the user scans a book, the till SHALL display the price and print a label.]"}},
		"a Given of unclear kind needs review": {"a.feature", "Feature: F\nScenario: S\nGiven a full drawer\nThen the till displays a warning", Options{}, "gherkin",
			[]string{"needs-review [] [WHILE there is a full drawer, the till SHALL display a warning.]"}},
		"no outcome, no statement": {"a.feature", "Feature: F\nScenario: S\nGiven a till", Options{}, "gherkin", []string{"failed [] []"}},
	} {
		t.Run(name, func(t *testing.T) {
			result := run(t, c.file, c.text, c.options)
			got := each(result.Items, func(item *Item) string { return fmt.Sprintf("%s %v %v", item.Status, item.IDs, item.Statements) })
			if result.From != c.from || !slices.Equal(got, c.want) {
				t.Errorf("from %s:\n got %q\nwant %q", result.From, got, c.want)
			}
		})
	}
}

const canonical = `# Till

## Context

A shop.

## Problem Statement

Queues.

## Functional Requirements

### FR-1: Beep

**Pattern:** Ubiquitous
**Priority:** Could
**Owner:** Ops

The till SHALL beep.

#### Acceptance Criteria

- [x] AC-1.1: Given a till, when it starts, then it beeps

#### Notes

- Not too loud.

## Non-Functional Requirements

### NFR-1: Start

**Pattern:** Ubiquitous
**Priority:** Must

The till SHALL start within 5 seconds.

#### Acceptance Criteria

- [ ] AC-NFR-1.1: Given a till, when it is switched on, then it starts within 5 seconds

## Dependencies

- NFR-1 depends on FR-1
`

func TestCanonicalIsAFixedPoint(t *testing.T) {
	if result := run(t, "a.md", canonical, Options{To: "canonical"}); string(result.Output) != canonical || len(result.Losses) > 0 {
		t.Errorf("lost %v, and wrote:\n%s", result.Losses, result.Output)
	}
}

func TestDetailsSurviveWhereThereIsRoom(t *testing.T) {
	for _, name := range []string{"table", "openspec", "gherkin"} {
		there := run(t, "a.md", canonical, Options{To: name})
		back := string(run(t, "a"+there.To.Extension, string(there.Output), Options{To: "canonical"}).Output)
		for _, want := range []string{"### FR-1: Beep", "**Priority:** Could", "**Owner:** Ops", "it beeps", "- Not too loud.", "A shop.", "### NFR-1: Start", "NFR-1 depends on FR-1"} {
			if !strings.Contains(back, want) {
				t.Errorf("through %s, %q was lost:\n%s", name, want, back)
			}
		}
	}
}

// Verifies ESM-19.
func TestLosses(t *testing.T) {
	text := strings.Replace(canonical, "The till SHALL beep.\n", "The till SHALL beep.\n\n```\nbeep(440)\n```\n", 1)
	got := each(run(t, "a.md", text, Options{To: "speckit"}).Losses, func(l spec.Loss) string { return l.Requirement + " " + l.What })
	want := []string{"FR-1 title", "FR-1 priority", "FR-1 notes", "FR-1 the field Owner", "NFR-1 title", "NFR-1 priority", " the code on line 22"}
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestProseThatWouldBeReadAsRequirementsIsALoss(t *testing.T) {
	doc := read(t, "a.md", canonical)
	doc.Sections = append(doc.Sections, spec.Section{Title: source.Unplaced("Old Ideas"), Body: "| ID | Requirement |\n|---|---|\n| X-1 | The till shall sing. |"})
	table, _ := TargetNamed("table")
	output, losses, err := table.Write(doc)
	if err != nil || strings.Contains(string(output), "sing") || !slices.Equal(losses, []spec.Loss{{What: "the section Old Ideas"}}) {
		t.Errorf("%v; lost %v, and wrote:\n%s", err, losses, output)
	}
}

func TestChecksOfCopies(t *testing.T) {
	marks := func(item *Item) string {
		return strings.Join(each(item.Checks, func(o rewrite.Outcome) string { return fmt.Sprint(o.Passed) }), " ")
	}
	kiro := "### Requirement 1\n\n#### Acceptance Criteria\n\n1. WHEN a sale ends THEN the till SHALL beep\n2. The till shall start quickly\n"
	got := each(slices.Concat(run(t, "a.md", kiro, Options{}).Items, run(t, "a.md", specKit, Options{}).Items[1:]), marks)
	if want := []string{"true true true true true true", "true true true true false", "false true true true true true"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestRefineReplacesDoubtfulItems(t *testing.T) {
	const text = "The till must keep a journal.\n\nThe till must start quickly.\n"
	result := run(t, "a.txt", text, Options{Refine: func(doubtful []*Item) error {
		for _, item := range doubtful {
			item.Statements, item.Status = []string{"The till SHALL start within 5 seconds."}, rewrite.Converted
		}
		return nil
	}})
	if want := "The till SHALL keep a journal.\nThe till SHALL start within 5 seconds.\n"; string(result.Output) != want {
		t.Errorf("got %q", result.Output)
	}
	refusal := errors.New("refused")
	if _, err := Run(read(t, "a.txt", text), Options{Refine: func([]*Item) error { return refusal }}); !errors.Is(err, refusal) {
		t.Errorf("got %v", err)
	}
}

func FuzzRun(f *testing.F) {
	f.Add(canonical)
	f.Add(specKit)
	f.Add("IF 2 to 5 kg or more are lost, THEN it SHALL NOT exceed $5 and SHALL be up to -3+ and")
	f.Fuzz(func(t *testing.T, text string) {
		file, err := source.Decode("a.txt", []byte(text))
		if err != nil {
			return
		}
		doc, err := layout.ReadText(file, "")
		if err != nil {
			return
		}
		for _, to := range []string{"ears", "canonical", "gherkin", "json"} {
			if _, err := Run(doc, Options{To: to}); err != nil {
				t.Errorf("to %s: %v", to, err)
			}
		}
	})
}

func TestJSONKeepsAControlCharacterAsAnEscape(t *testing.T) {
	output := string(run(t, "a.ears", "The till shall print \u202ethe total.\n", Options{To: "json"}).Output)
	if !strings.Contains(output, `print \u202ethe total`) {
		t.Errorf("the character was not kept as a JSON escape:\n%s", output)
	}
}

func TestStoriesInACodeFenceAreConverted(t *testing.T) {
	text := "```\nUS-1: As a cook, I want to save a recipe\n  so that I can reuse it.\n\nUS-2: As a cook, I want to print a recipe.\n```\n\n```\nmake all\n```\n"
	result := run(t, "stories.md", text, Options{From: Prose, To: "ears"})
	if len(result.Items) != 2 || result.Items[1].Statements[0] != "The system SHALL allow the cook to print a recipe." {
		t.Errorf("got %+v", result.Items)
	}
}

func TestDemandsOutsideTheRequirementsAreListed(t *testing.T) {
	for target, want := range map[string]rewrite.Status{"ears": rewrite.Converted, "table": rewrite.Skipped} {
		items := run(t, "a.md", canonical+"\n## Hosting\n\n- Must run on Linux\n", Options{From: Prose, To: target}).Items
		if last := items[len(items)-1]; last.Status != want || last.Original.Plain != "Must run on Linux" {
			t.Errorf("for %s, the last item is %s: %s", target, last.Status, last.Original.Plain)
		}
	}
}

func TestProseOfOtherLayouts(t *testing.T) {
	for name, c := range map[string]struct{ text, want string }{
		"a faulty copy is rewritten": {
			"# Shop\n\n## Requirements\n\n### Functional Requirements\n\n- **FR-001**: Users MUST be able to export orders.\n",
			"FR-001: The system SHALL allow users to export orders.\n",
		},
		"a demand outside the statements of a freeform file": {
			"# Shop\n\n## Requirements\n\n- The till shall beep.\n- The till shall print.\n- The till shall lock.\n\n" +
				"## Storage\n\nThe till should keep each sale.\n",
			"The till SHALL keep each sale.\n",
		},
		"a listed requirement with no modal, and not its reason": {
			"# Shop\n\n## Requirements\n\n- The till shall beep.\n- The till shall print.\n- The till shall lock.\n" +
				"- Users can void a sale.\n- So that: I can access the drawer.\n",
			"The system SHALL allow users to void a sale.\n",
		},
		"a row that is not wanted": {
			"| Need | Priority |\n|---|---|\n| The box should beep. | Must |\n| The box should sing. | Won't have |\n",
			"The box SHALL beep.\n",
		},
	} {
		options := Options{}
		if strings.HasPrefix(c.text, "|") {
			options.From = Prose
		}
		if got := string(run(t, "spec.md", c.text, options).Output); !strings.HasSuffix(strings.ToLower(got), strings.ToLower(c.want)) {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}
