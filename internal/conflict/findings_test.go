package conflict

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/earsmith/earsmith/internal/lint"
	"github.com/earsmith/earsmith/internal/meaning/gist"
)

func messages(t *testing.T, settings *lint.Settings, statements ...string) []string {
	t.Helper()
	for i := range statements {
		statements[i] = fmt.Sprintf("FR-%d: %s", i+1, statements[i])
	}
	var all []string
	for _, f := range check(t, settings, statements...) {
		all = append(all, f.Requirement+" "+f.Rule+": "+f.Message)
	}
	return all
}

func TestMessages(t *testing.T) {
	for _, c := range []struct{ statements, want string }{
		{"While the temperature is above 80 °C, the unit shall open the valve.|While the temperature is below 90 °C, the unit shall close the valve.",
			"FR-2 conflict: with the temperature at 85 °C, FR-1 opens the valve, but FR-2 closes the valve"},
		{"While the air is above 77 °F, the unit shall turn on the fan.|While the air is below 30 °C, the unit shall turn the fan off.",
			"FR-2 conflict: with the air at 81 °F, FR-1 turns on the fan, but FR-2 turns the fan off"},
		{"When a transfer of more than $5,000 is requested, the bank shall decline it.|When a transfer of less than $8,000 is requested, the bank shall approve it.",
			"FR-2 conflict: when a transfer of $6500 is requested, FR-1 declines it, but FR-2 approves it"},
		{"When the driver presses Start, the car shall start the engine.|While the cable is connected, when the driver presses Start, the car shall not start the engine.",
			"FR-2 conflict: while the cable is connected and when the driver presses Start, FR-1 starts the engine, but FR-2 forbids starting the engine"},
		{"The sensor shall weigh less than 200 g.|The sensor shall weigh at least 0.3 kg.",
			"FR-2 conflict: FR-1 requires the sensor to weigh less than 200 g, but FR-2 requires the sensor to weigh at least 0.3 kg"},
		{"While the draw is above 200 mW, the unit shall dim the lamp.|While the draw is below 0.3 W, the unit shall brighten the lamp.",
			"FR-2 conflict: with the draw at 250 mW, FR-1 dims the lamp, but FR-2 brightens the lamp"},
		{"While the flow is above 60 litres per hour, the unit shall open the valve.|While the flow is below 2 litres per minute, the unit shall close the valve.",
			"FR-2 conflict: with the flow at 90 litres per hour, FR-1 opens the valve, but FR-2 closes the valve"},
		{"The app shall lock the screen when the lid closes.|When the lid closes, the app shall unlock the screen.",
			"FR-2 conflict: when the lid closes, FR-1 locks the screen, but FR-2 unlocks the screen"},
		{"The app shall reply within 1 s.|The app shall reply within 2 s.",
			`FR-2 duplicate: this adds nothing to FR-1, which already implies it; it has "2 s" for "1 s"`},
		{"The app shall reply within 2 s.|The app shall reply within 1 s.",
			`FR-2 duplicate: this implies FR-1, which then adds nothing; it has "1 s" for "2 s"`},
		{"The app shall beep. The lamp shall flash.|The app shall beep. The lamp shall flash.", "FR-2 duplicate: this says the same as FR-1"},
		{"While the level is below 10 cm, the unit shall start the pump.|While the level is above 100 mm, the unit shall stop the pump.",
			`FR-2 range-gap: nothing says what happens at exactly 100 mm: FR-1 covers "below 10 cm" and FR-2 "above 100 mm"`},
		{"When fewer than 3 seats remain, the app shall show a warning.|When more than 3 seats remain, the app shall hide the warning.",
			`FR-2 range-gap: nothing says what happens at exactly 3 seats: FR-1 covers "fewer than 3 seats" and FR-2 "more than 3 seats"`},
		{"While the level is below 10 cm, the unit shall start the pump.|While the level is above 10 cm, the unit shall stop the pump.|While the level is 10 cm, the unit shall beep.", ""},
		{"While the level is below 10 cm, the unit shall start the pump.|While the level is above 20 cm, the unit shall stop the pump.", ""},
		{"If the fuse blows, then the unit shall enter safe mode.|While in safe mode, the unit shall beep.",
			`FR-1 state-never-left: "safe mode" is entered here, and no statement leaves it`},
		{"If the fuse blows, then the unit shall enter safe mode.", ""},
		{"If the fuse blows, then the unit shall enter safe mode.|While in safe mode, when the fuse is replaced, the unit shall switch to normal mode.", ""},
		{"When the job ends, the unit shall enter the final state.", ""},
		{"When the key turns, the unit shall enter run mode.|When the key is pulled, the unit shall exit run mode.|While the unit is in service mode, the unit shall beep.",
			`FR-3 state-never-entered: this applies in "service mode", which no statement enters`},
		{"While the unit is in service mode, the unit shall beep.", ""},
	} {
		if got := strings.Join(messages(t, &lint.Settings{}, strings.Split(c.statements, "|")...), "\n"); got != c.want {
			t.Errorf("%s\n got %s\nwant %s", c.statements, got, c.want)
		}
	}
}

func TestUnhandledFaultsAreReportedOnlyWhenSwitchedOn(t *testing.T) {
	statements := func() []string {
		return []string{
			"When the user uploads a photo, the app shall send the photo to the storage service.",
			"When the user enters a postcode, the app shall query the address API.",
			"If the postcode is unknown, then the app shall show a hint.",
			"If the storage service is down, then the app shall queue the upload.",
		}
	}
	if got := messages(t, &lint.Settings{}, statements()...); got != nil {
		t.Errorf("by default: %q", got)
	}
	want := []string{
		`FR-1 unhandled-fault: nothing says what happens if "photo" is not valid`,
		`FR-2 unhandled-fault: nothing says what happens if "address API" fails or does not answer`,
	}
	if got := messages(t, &lint.Settings{Presets: []string{lint.Coverage}}, statements()...); !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

func TestATeamsWords(t *testing.T) {
	settings := &lint.Settings{
		Synonyms:        [][]string{{"shred", "delete"}, {"card holder", "customer"}},
		Opposites:       [][]string{{"dock", "float"}, {"open", "seal"}},
		ExclusiveStates: [][]string{{"washing", "rinsing", "spinning"}},
	}
	for _, c := range []struct{ statements, without, with string }{
		{"The app shall shred drafts.|The app shall remove drafts.", "none", "duplicate"},
		{"The app shall email the card holder.|The app shall not email the customer.", "none", "conflict"},
		{"When the tide turns, the crane shall dock the barge.|When the tide turns, the crane shall float the barge.", "none", "conflict"},
		{"When the tide turns, the crane shall seal the hatch.|When the tide turns, the crane shall open the hatch.", "conflict", "conflict"},
		{"When the tide turns, the crane shall seal the hatch.|When the tide turns, the crane shall close the hatch.", "none", "none"},
		{"While the drum is washing, the unit shall close the drain.|While the load is spinning, the unit shall open the drain.", "conflict", "none"},
		{"While the drum is not washing, the unit shall close the drain.|While the drum is spinning, the unit shall open the drain.", "none", "conflict"},
	} {
		statements := strings.Split(c.statements, "|")
		if without, with := verdict(check(t, &lint.Settings{}, statements...)), verdict(check(t, settings, statements...)); without != c.without || with != c.with {
			t.Errorf("%s: got %s without the settings and %s with them", c.statements, without, with)
		}
	}
}

func TestAThousandCopiesAreOneFinding(t *testing.T) {
	got := messages(t, &lint.Settings{}, slices.Repeat([]string{"The pump shall stop within 2 s."}, 1000)...)
	if want := []string{"FR-2 duplicate: this says the same as FR-1, and so do 998 more statements"}; !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

func TestConflictsAreFoundFarApartAmongThousandsAlike(t *testing.T) {
	statements := oneTopic(2000)
	statements = append(statements, "When sensor S7 trips, the unit shall close the valve.", "When sensor S9 trips, the unit shall open the valve within 2 s.")
	want := []string{
		"FR-2001 conflict: when sensor S7 trips, FR-8 opens the valve, but FR-2001 closes the valve",
		`FR-2002 duplicate: this implies FR-10, which then adds nothing; it adds "within 2 s"`,
	}
	if got := messages(t, &lint.Settings{}, statements...); !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

func TestAConditionOverTheLimitIsNotPassed(t *testing.T) {
	large := "While the a1 is on" + strings.Repeat(" and the a2 is on", gist.MaxComparisons) + ", the unit shall open the valve."
	result := lint.CheckSet(Rules(), []lint.Target{target(t, &lint.Settings{}, large, "The unit shall close the valve.")})[0]
	named := len(result.Findings) == 1 && result.Findings[0].Rule == "not-compared"
	if !named || slices.ContainsFunc(result.Checks, func(c lint.Check) bool { return c.Rule.Name == "conflict" }) {
		t.Errorf("got %v and %v", result.Findings, result.Checks)
	}
}

func FuzzRules(f *testing.F) {
	f.Add("While the level is not between 1 and 5 m or (a is on and b), the unit shall not keep the door locked.", "When x fails to go, the unit shall enter safe mode every hour.")
	f.Add("If more than 3 tries fail, then it shall send the user a note.", "The unit shall allow no users to set it to 5%.")
	f.Add("# The unit has the states A, B (initial) and `C`. The flow ranges from 0 to 5 L/min.", "While in A, when the flow exceeds [1, 9] bar, the unit shall change from A to mode B.")
	f.Add("When the fan stops, the unit shall accept only cards or coins of up to 5 MB in steps of 2.", "If a file is larger than 2 MB, then the unit shall reject it.")
	f.Fuzz(func(t *testing.T, a, b string) {
		a, b = strings.ToValidUTF8(strings.ReplaceAll(a, "\x00", ""), ""), strings.ToValidUTF8(strings.ReplaceAll(b, "\x00", ""), "")
		set := target(t, &lint.Settings{Presets: []string{lint.Coverage}}, a, strings.Replace(a, "shall", "shall not", 1), b, b, strings.ReplaceAll(a, "1", "2"))
		for _, finding := range lint.CheckSet(Rules(), []lint.Target{set})[0].Findings {
			if finding.Message == "" || finding.Span.Start > finding.Span.End || finding.Span.End > len(set.Doc.File.Text) {
				t.Errorf("malformed finding %+v", finding)
			}
		}
	})
}
