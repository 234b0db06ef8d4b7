package engine

import (
	"flag"
	"fmt"
	"strings"
	"testing"
	"testing/fstest"

	"pgregory.net/rapid"

	"github.com/earsmith/earsmith/internal/diag"
	"github.com/earsmith/earsmith/internal/workspace"
)

type failer interface{ Fatal(...any) }

// fixed returns a file's text after fixing, and the run on that text.
func fixed(t failer, text string, level FixLevel) (string, *Validated) {
	const name = "a.md"
	files := workspace.FromFS(fstest.MapFS{name: {Data: []byte(text)}})
	run, err := New(files, Options{}).Validate([]string{name}, Validation{Fix: level})
	if err != nil || len(run.Errors) > 0 {
		t.Fatal(err, run.Errors)
	}
	return string(run.Results[0].File.Bytes()), run
}

func TestFixes(t *testing.T) {
	for _, c := range []struct {
		level         FixLevel
		before, after string
	}{
		{SafeFixes, "If the lid jams the washer shall stop.", "If the lid jams, then the washer shall stop."},
		{SafeFixes, "**IF** the lid **jams**, the washer **SHALL** stop.", "**IF** the lid **jams**, THEN the washer **SHALL** stop."},
		{SafeFixes, "WHEN the user taps [Go](go.md) the washer SHALL start.", "WHEN the user taps [Go](go.md), the washer SHALL start."},
		{SafeFixes, "WHEN the lid opens **THEN** the washer SHALL stop.", "WHEN the lid opens, the washer SHALL stop."},
		{SafeFixes, "WHEN the lid opens\n  THEN the washer SHALL stop.", "WHEN the lid opens,\n  the washer SHALL stop."},
		{SafeFixes, "When the lid opens, while it\n  spins, the washer shall stop.", "While it\n  spins, when the lid opens, the washer shall stop."},
		{SafeFixes, "IF the lid jams, WHILE it spins, the washer SHALL stop.", "WHILE it spins, IF the lid jams, THEN the washer SHALL stop."},
		{SafeFixes, "The washer must stop when the lid opens.", "The washer must stop when the lid opens."},
		{UnsafeFixes, "The washer must stop when the lid opens.", "When the lid opens, the washer shall stop."},
		{UnsafeFixes, "The washer shall stop when the [lid](lid.md) opens.", "The washer shall stop when the [lid](lid.md) opens."},
		{SafeFixes, "While it spins, only the owner shall open the lid.", "While it spins, only the owner shall open the lid."},
		{SafeFixes, "While it spins, adding a load shall stop the drum.", "While it spins, adding a load shall stop the drum."},
		{SafeFixes, "When it ends, the first user to open the lid shall get a note.", "When it ends, the first user to open the lid shall get a note."},
		{SafeFixes, "Where a load is mixed — wool with silk — the program washing it shall stay cold.",
			"Where a load is mixed — wool with silk — the program washing it shall stay cold."},
		{UnsafeFixes, "The washer shall use the saved program when one exists.", "The washer shall use the saved program when one exists."},
		{UnsafeFixes, "The washer shall skip the rinse when explicitly set.", "The washer shall skip the rinse when explicitly set."},
		{UnsafeFixes, "The washer shall, in each cycle, beep when the lid opens.", "The washer shall, in each cycle, beep when the lid opens."},
		{UnsafeFixes, "The washer shall heat the water, while the dryer heats the air.", "The washer shall heat the water, while the dryer heats the air."},
		{UnsafeFixes, "The washer shall refuse any load unless the load is dry.", "The washer shall refuse any load unless the load is dry."},
		{UnsafeFixes, "The washer shall use rain when available, and use the tap when the tank is dry.",
			"The washer shall use rain when available, and use the tap when the tank is dry."},
		{UnsafeFixes, "The washer shall lock the lid first and fill the drum.", "The washer shall lock the lid first and fill the drum."},
		{UnsafeFixes, "The washer shall count the faults and send their total to the app.", "The washer shall count the faults and send their total to the app."},
		{UnsafeFixes, "The washer shall accept wool and reject any other load.", "The washer shall accept wool and reject any other load."},
		{UnsafeFixes, "The washer shall verify two things: (a) the hoses exist and have water.", "The washer shall verify two things: (a) the hoses exist and have water."},
		{UnsafeFixes, "The washer shall stop the drum and sound the horn.\n- OQ-1: The lamp shall glow.",
			"The washer shall stop the drum.\n- REQ-2: The washer shall sound the horn.\n- OQ-1: The lamp shall glow."},
		{UnsafeFixes, "The washer shall run only when the lid is shut.", "The washer shall run only when the lid is shut."},
		{UnsafeFixes, "When the lid opens, the washer shall stop the drum, close the valve and sound the horn.",
			"When the lid opens, the washer shall stop the drum.\n- REQ-2: When the lid opens, the washer shall close the valve.\n" +
				"- REQ-3: When the lid opens, the washer shall sound the horn."},
		{UnsafeFixes, "WHEN the lid opens, THE Washer SHALL stop the drum and sound the horn",
			"WHEN the lid opens, THE Washer SHALL stop the drum\n- REQ-2: WHEN the lid opens, THE Washer SHALL sound the horn"},
	} {
		const opening = "# Washer\n\n## Requirements\n\n- REQ-1: "
		if got, _ := fixed(t, opening+c.before+"\n", c.level); got != opening+c.after+"\n" {
			t.Errorf("%s\n got %q\nwant %q", c.before, strings.TrimPrefix(got, opening), c.after)
		}
	}
}

func sloppyStatement(t *rapid.T) string {
	pick := func(options ...string) string { return rapid.SampledFrom(options).Draw(t, "word") }
	keyword := func(word string) string {
		return fmt.Sprintf(pick("%s", "%s", "**%s**"), pick(word, word, strings.ToLower(word)))
	}
	var words []string
	clauses := rapid.Permutation([][2]string{{"WHERE", "a dryer is fitted"}, {"WHILE", "the drum is turning"}, {"WHEN", "the lid opens"}, {"IF", "the pump fails"}})
	for _, clause := range clauses.Draw(t, "clauses")[:rapid.IntRange(0, 3).Draw(t, "count")] {
		words = append(words, keyword(clause[0]), clause[1]+pick(",", ",", ""))
	}
	if len(words) > 0 && rapid.Bool().Draw(t, "then") {
		words = append(words, keyword("THEN"))
	}
	words = append(words, "the washer", keyword(pick("SHALL", "SHALL", "SHALL", "SHOULD")),
		pick("stop the motor", "lock the `door`", "close the valve and sound the horn", "flash the lamp when the timer expires"))
	return strings.Join(words, " ") + pick(".", "", ". [CLARIFY: which?]")
}

func sloppyFile(t *rapid.T) string {
	pick := func(options ...string) string { return rapid.SampledFrom(options).Draw(t, "form") }
	layouts := [][2]string{
		{"# Café\n\n## Context\n\nA.\n\n## Problem Statement\n\nB.\n\n## Functional Requirements\n\n",
			"### FR-%[1]d: Guard the drum\n\n" + pick("", "**Pattern:** Optional\n") + "**Priority:** Must\n\n%[2]s\n\n#### Acceptance Criteria\n\n- [ ] " +
				pick("AC-%[1]d.1: ", "AC-9.1: ", "") + "Given a load, when it starts, then the lamp is lit\n\n"},
		{"# Café\n\n| ID | Requirement |\n|---|---|\n", "| R-%d | %s |\n"},
		{"# Café\n\n### Requirement 1\n\n#### Acceptance Criteria\n\n", "%d. %s\n"},
		{"# Café requirements\n\n", "- REQ-%d: %s\n"},
	}
	layout := rapid.SampledFrom(layouts).Draw(t, "layout")
	text := layout[0]
	for n := range rapid.IntRange(1, 4).Draw(t, "requirements") {
		text += fmt.Sprintf(layout[1], n+1, sloppyStatement(t))
	}
	return strings.ReplaceAll(text, "\n", pick("\n", "\r\n"))
}

func TestFixingConvergesAndAddsNoError(t *testing.T) {
	if err := flag.Set("rapid.seed", "1"); err != nil {
		t.Fatal(err)
	}
	rapid.Check(t, func(t *rapid.T) {
		text, level := sloppyFile(t), rapid.SampledFrom([]FixLevel{SafeFixes, UnsafeFixes}).Draw(t, "level")
		_, before := fixed(t, text, NoFixes)
		once, after := fixed(t, text, level)
		if twice, _ := fixed(t, once, level); twice != once {
			t.Fatalf("once:\n%s\ntwice:\n%s", once, twice)
		}
		if after.Counts()[diag.Error] > before.Counts()[diag.Error] {
			t.Fatalf("an error was added:\n%s", once)
		}
		if strings.Contains(text, "\r") && strings.Count(once, "\n") != strings.Count(once, "\r\n") {
			t.Fatalf("the line ends changed: %q", once)
		}
	})
}

func TestSplitsOfOneListAreMadeTogether(t *testing.T) {
	const head = "### Requirement 1\n\n#### Acceptance Criteria\n\n"
	e := New(workspace.FromFS(fstest.MapFS{}), Options{})
	target, err := e.Parse("requirements.md", []byte(head+
		"1. WHEN the lid opens, THE pump SHALL stop the drum and sound the horn.\n"+
		"2. WHEN the lid shuts, THE pump SHALL start the drum and light the lamp.\n"))
	if err != nil {
		t.Fatal(err)
	}
	result, _ := e.Check(target)
	next, count := (&fixer{Engine: e}).applySplits(target, result.Findings)
	want := head + "1. WHEN the lid opens, THE pump SHALL stop the drum.\n2. WHEN the lid shuts, THE pump SHALL start the drum.\n" +
		"3. WHEN the lid opens, THE pump SHALL sound the horn.\n4. WHEN the lid shuts, THE pump SHALL light the lamp.\n"
	if got := next.Doc.File.Text; count != 2 || got != want {
		t.Errorf("%d splits gave\n%s", count, got)
	}
}

func TestASplitTakesTheNextTypedNumber(t *testing.T) {
	const head = "### Requirement 5\n\n#### Acceptance Criteria\n\n"
	const first = "5.1. WHEN the lid opens, THE pump SHALL stop the drum"
	e := New(workspace.FromFS(fstest.MapFS{}), Options{})
	target, err := e.Parse("requirements.md", []byte(head+first+" and sound the horn\n"))
	if err != nil {
		t.Fatal(err)
	}
	result, _ := e.Check(target)
	next, _ := (&fixer{Engine: e}).applySplits(target, result.Findings)
	if got := next.Doc.File.Text; got != head+first+"\n\n5.2. WHEN the lid opens, THE pump SHALL sound the horn\n" {
		t.Errorf("got\n%s", got)
	}
}
