package author

import (
	"reflect"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/earsmith/earsmith/internal/diag"
	"github.com/earsmith/earsmith/internal/lint"
	"github.com/earsmith/earsmith/internal/rewrite"
	"github.com/earsmith/earsmith/internal/rules"
	"github.com/earsmith/earsmith/internal/source"
	"github.com/earsmith/earsmith/internal/spec"
	"github.com/earsmith/earsmith/internal/syntax"
)

func newSetup() Setup {
	return Setup{
		Target: lint.Target{Doc: &spec.Document{File: source.FromString("spec.md", ""), Layout: spec.Canonical}, Settings: &lint.Settings{}},
		Rules:  rules.All(),
		Lesson: func(syntax.Pattern) Lesson { return Lesson{} },
		Given:  Given{Guided: true},
	}
}

// play gives each "step=answer" at the next step of that name, and the default at those between.
func play(t *testing.T, setup Setup, script ...string) *Interview {
	t.Helper()
	iv := New(setup)
	for _, line := range script {
		name, answer, _ := strings.Cut(line, "=")
		reach(t, iv, name)
		if err := iv.Answer(answer); err != nil {
			t.Fatalf("%s: %v", line, err)
		}
	}
	return iv
}

func reach(t *testing.T, iv *Interview, name string) Step {
	t.Helper()
	for iv.Step().Name != name {
		if err := iv.Answer(""); err != nil {
			t.Fatalf("at %s on the way to %s: %v", iv.Step().Name, name, err)
		}
	}
	return iv.Step()
}

func statements(t *testing.T, iv *Interview) string {
	t.Helper()
	if err := iv.Finish(); err != nil {
		t.Fatal(err)
	}
	var texts []string
	for _, r := range iv.Requirements() {
		texts = append(texts, r.Statement.Text.Plain)
	}
	return strings.Join(texts, " | ")
}

func TestStatements(t *testing.T) {
	const saves = "idea=When the user saves, store the file"
	for name, test := range map[string]struct {
		script []string
		want   string
	}{
		"an ability": {[]string{"idea=Admins can easily export reports"},
			"WHEN an admin asks to export reports, the system SHALL allow the admin to easily export reports. [CLARIFY: what would the user see happen?]"},
		"a wish":           {[]string{"idea=We need search"}, "The system SHALL provide search."},
		"a ban":            {[]string{"idea=Store cards", "action=Never store card numbers."}, "The system SHALL NOT store card numbers."},
		"an unread idea":   {[]string{"idea=???", "core-action=It should keep logs"}, "The system SHALL keep logs."},
		"typed keywords":   {[]string{saves, "trigger=when the lid opens, then", "system=washer shall", "action=Stops"}, "WHEN the lid opens, the washer SHALL stop."},
		"a whole sentence": {[]string{saves, "action=the editor shall store the file"}, "WHEN the user saves, the editor SHALL store the file."},
		"another pattern":  {[]string{saves, "pattern=unwanted"}, "IF the user saves, THEN the system SHALL store the file."},
		"no pattern":       {[]string{saves, "pattern=1"}, "The system SHALL store the file."},
		"a measure": {[]string{saves, "action=store the file quickly", "warning=measure", "mend=within 2 s"},
			"WHEN the user saves, the system SHALL store the file within 2 s."},
		"a measure to come": {[]string{saves, "action=store the file quickly", "warning=later"},
			`WHEN the user saves, the system SHALL store the file quickly. [CLARIFY: what is the measure for "quickly"?]`},
		"a verb": {[]string{saves, "action=handle the file", "warning=verb", "mend=encrypt"}, "WHEN the user saves, the system SHALL encrypt the file."},
		"an actor": {[]string{saves, "system=the file", "action=be stored", "warning=actor", "mend=archive"},
			"WHEN the user saves, the archive SHALL store the file."},
		"an actor and no object": {[]string{saves, "action=be logged", "warning=actor", "mend=the system", "mend=log the save"},
			"WHEN the user saves, the system SHALL log the save."},
		"a split": {[]string{saves, "action=validate and store the file", "warning=split"},
			"WHEN the user saves, the system SHALL validate the file. | WHEN the user saves, the system SHALL store the file."},
		"a detail":  {[]string{saves, "action=store the file using SQL", "warning=remove"}, "WHEN the user saves, the system SHALL store the file."},
		"an escape": {[]string{saves, "action=store the file, if possible", "warning=remove"}, "WHEN the user saves, the system SHALL store the file."},
		"a fault":   {[]string{saves, "trigger=the disk fails", "warning=move"}, "IF the disk fails, THEN the system SHALL store the file."},
		"a trailing condition": {[]string{saves, "action=store the file while the link is up", "warning=move"},
			"WHILE the link is up, WHEN the user saves, the system SHALL store the file."},
		"a missing trigger": {[]string{"idea=Lock the lid", "warning=trigger", "mend=a cycle starts"}, "WHEN a cycle starts, the system SHALL lock the lid."},
		"kept wording":      {[]string{saves, "action=handle the file", "warning=keep"}, "WHEN the user saves, the system SHALL handle the file."},
		"an error requirement": {[]string{saves, "error-case=if the disk is full", "error-action=warn the user", "error-place=requirement"},
			"WHEN the user saves, the system SHALL store the file. | WHEN the user saves, IF the disk is full, THEN the system SHALL warn the user."},
		"two ideas, one dropped": {[]string{"idea=The system must keep logs. The system must keep backups.", "pattern=", "pattern=drop"},
			"The system SHALL keep logs."},
		"two ideas, one changed": {[]string{"idea=The system must keep logs. The system must keep backups.", "action=", "action=keep 3 backups"},
			"The system SHALL keep logs. | The system SHALL keep 3 backups."},
	} {
		t.Run(name, func(t *testing.T) {
			if got := statements(t, play(t, newSetup(), test.script...)); got != test.want {
				t.Errorf("got  %s\nwant %s", got, test.want)
			}
		})
	}
}

func TestCriteria(t *testing.T) {
	iv := play(t, newSetup(), "idea=When a user uploads more than 10 files, show a queue", "error-case=the disk is full", "error-action=reject the files")
	proposed := reach(t, iv, "criteria").Criteria
	if len(proposed) < 3 || proposed[1] != "Given the disk is full, when a user uploads more than 10 files, then the system rejects the files" {
		t.Fatalf("proposed %q", proposed)
	}
	const added, edited = "Given a, when b, then c", "Given d, when e, then f"
	for _, answer := range []string{"drop", "2", "add", added, "edit", "1", edited} {
		if err := iv.Answer(answer); err != nil {
			t.Fatalf("%s: %v", answer, err)
		}
	}
	got := iv.Step().Criteria
	if len(got) != len(proposed) || got[0] != edited || got[len(got)-1] != added || slices.Contains(got, proposed[1]) {
		t.Errorf("got %q", got)
	}
	if err := iv.Answer("add"); err != nil || iv.Answer("it works") == nil {
		t.Error("a criterion with no steps was taken")
	}
}

func TestNoCriterionForAnEventThatDoesNotCome(t *testing.T) {
	iv := play(t, newSetup(), "idea=When the lid opens, stop the drum")
	if got := reach(t, iv, "criteria").Criteria; len(got) != 1 {
		t.Errorf("proposed %q", got)
	}
}

func TestPreviewChecksEachAntiPattern(t *testing.T) {
	iv := play(t, newSetup(), "idea=When the user saves, store the file")
	before := reach(t, iv, "action")
	for answer, want := range map[string][]string{
		"store the file":                  nil,
		"store the file and send a mail":  {"Several actions"},
		"manage the file":                 {"Vague verb"},
		"be notified":                     {"Missing actor"},
		"store the file efficiently":      {"Unmeasurable"},
		"store the file via the REST API": {"Implementation detail"},
		"store it and shall be logged":    {"Lower-case keywords", "Several actions", "Missing actor"},
	} {
		var failed []string
		for _, check := range iv.Preview(answer).AntiPatterns {
			if check.Verdict != Passed {
				failed = append(failed, check.Name)
			}
		}
		if !slices.Equal(failed, want) {
			t.Errorf("%q: %q, want %q", answer, failed, want)
		}
	}
	if !reflect.DeepEqual(iv.Step(), before) {
		t.Error("a preview changed the interview")
	}
}

func TestARuleThatIsOffNeverPasses(t *testing.T) {
	setup := newSetup()
	setup.Target.Settings.Severities = map[string]diag.Severity{"vague-verb": diag.Off}
	if checks := play(t, setup, "idea=Handle the order").Step().AntiPatterns; !slices.Contains(checks, Check{"Vague verb", Pending}) {
		t.Errorf("got %v", checks)
	}
}

func TestInvalidWordingCannotBeKept(t *testing.T) {
	iv := play(t, newSetup(), "idea=Keep logs", "action=keep <action>")
	if iv.Answer("keep") == nil || iv.Finish() == nil {
		t.Error("a placeholder was kept")
	}
}

func TestAnOpenTagCannotSwallowTheResponse(t *testing.T) {
	setup := newSetup()
	setup.Given = Given{When: "é <x>", System: "é [CLARIFY:", Shall: "1"}
	if New(setup).Finish() == nil {
		t.Error("a statement with no SHALL was accepted")
	}
}

func TestReadIsAskedOnlyForAnAnswer(t *testing.T) {
	setup, calls := newSetup(), 0
	setup.Read = func(string, string, rewrite.Conversion) rewrite.Conversion {
		calls++
		return rewrite.Sentence("The system shall keep logs.", rewrite.Options{})
	}
	iv := New(setup)
	iv.Preview("logging")
	if err := iv.Answer("logging"); err != nil || calls != 1 || iv.Step().Default != "keep logs" {
		t.Errorf("%v, %d calls, default %q", err, calls, iv.Step().Default)
	}
}

func TestDraftHoldsAllThatWasSaid(t *testing.T) {
	iv := play(t, newSetup(), "idea=When the lid opens, stop the drum", "error-case=the brake is worn")
	reach(t, iv, "action")
	draft := iv.Draft("stop the mot")
	for _, want := range []string{"WHEN the lid opens, the system SHALL stop the mot.", "Idea: When the lid opens, stop the drum", "Error case: the brake is worn"} {
		if !strings.Contains(draft, want) {
			t.Errorf("no %q in\n%s", want, draft)
		}
	}
}

func TestChoose(t *testing.T) {
	step := Step{Default: "could", Choices: []Choice{{Key: "must"}, {Key: "could"}, {Key: "can"}}}
	several := Step{Several: true, Optional: true, Choices: []Choice{{Key: "FR-12"}, {Key: "FR-3"}}}
	for _, test := range []struct {
		step         *Step
		answer, want string
	}{
		{&step, "", "could"}, {&step, " M ", "must"}, {&step, "3", "can"}, {&step, "c", "error"}, {&step, "4", "error"}, {&step, None, "error"},
		{&several, "fr-3 FR-12, 2", "FR-3, FR-12"}, {&several, "FR-1", "error"}, {&several, None, ""},
	} {
		got, err := test.step.resolve(test.answer)
		if err != nil {
			got = "error"
		}
		if got != test.want {
			t.Errorf("%q gave %q, want %q", test.answer, got, test.want)
		}
	}
}

// Whatever is answered: the pieces make the sentence, going back undoes a step, a replay agrees, and the end is valid EARS.
func TestAnyAnswers(t *testing.T) {
	words := rapid.SampledFrom(strings.Fields(`the user saves file handle quickly and if when while shall not be stored using SQL
		within 2 seconds , . ; " <x> [CLARIFY: ] é İ 用户 then fails allow users to` + " \x1b \xff"))
	text := rapid.Map(rapid.SliceOfN(words, 1, 7), func(w []string) string { return strings.Join(w, " ") })
	answers := rapid.SliceOfN(rapid.OneOf(rapid.Just(""), rapid.SampledFrom([]string{"", "1", "2", "3", "6", None}), text), 60, 60)
	setup := newSetup()
	for seed := range 60 {
		setup.Given.Guided = seed%2 == 0
		iv := New(setup)
		for _, answer := range answers.Example(seed) {
			before, count := iv.Step(), len(iv.Answers())
			var joined string
			for _, segment := range before.Segments {
				joined += segment.Text
			}
			if joined != before.Sentence || strings.ContainsAny(joined+iv.Draft(answer), "\x1b") {
				t.Fatalf("%q: the pieces make %q of %q", iv.Answers(), joined, before.Sentence)
			}
			if iv.Answer(answer) == nil && len(iv.Answers()) > count {
				iv.Back()
				if !reflect.DeepEqual(iv.Step(), before) {
					t.Fatalf("%q: going back from %q changed the step", iv.Answers(), answer)
				}
				_ = iv.Answer(answer) // it was taken a moment ago
			}
		}
		wantSameOnReplay(t, setup, iv)
		for _, r := range iv.Requirements() {
			if iv.Done() && !r.Statement.Syntax.First().Valid() {
				t.Fatalf("%q ended in %q", iv.Answers(), r.Statement.Text.Plain)
			}
		}
	}
}

func wantSameOnReplay(t *testing.T, setup Setup, iv *Interview) {
	t.Helper()
	replayed := New(setup)
	for _, answer := range iv.Answers() {
		if err := replayed.Answer(answer); err != nil {
			t.Fatalf("%q: the replay refuses %q: %v", iv.Answers(), answer, err)
		}
	}
	if !reflect.DeepEqual(replayed.Step(), iv.Step()) {
		t.Fatalf("%q: the replay differs", iv.Answers())
	}
}
