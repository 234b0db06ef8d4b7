package rewrite

import (
	"slices"
	"strings"
	"testing"
)

func TestCheck(t *testing.T) {
	const prose = `If the door is open for more than 30 seconds, the fridge must sound the "Ajar" alarm.`
	for _, c := range []struct {
		original, statement string
		failed              []CheckName
		reason              string
	}{
		{prose, `IF the door is open for more than 30 seconds, THEN the fridge SHALL sound the "Ajar" alarm.`, nil, ""},
		{prose, `IF the door is open for more than 60 seconds, THEN the fridge SHALL sound the "Ajar" alarm.`, []CheckName{NothingLost, NothingAdded}, `"30"`},
		{prose, `IF the door is open for more than 30 minutes, THEN the fridge SHALL sound the "Ajar" alarm.`, []CheckName{NothingLost, NothingAdded}, `"minutes"`},
		{prose, `IF the door is open for 30 seconds, THEN the fridge SHALL sound the "Ajar" alarm.`, []CheckName{MeaningPreserved, NothingLost}, `"more than 30 seconds" became "30 seconds"`},
		{prose, `IF the door is open for more than 30 seconds, THEN the fridge SHALL sound the "ajar" alarm.`, []CheckName{NothingLost, NothingAdded}, `Ajar`},
		{prose, `IF the door is open for more than 30 seconds, THEN the fridge SHALL NOT sound the "Ajar" alarm.`, []CheckName{MeaningPreserved}, "a negation was added"},
		{prose, `If the door is open for more than 30 seconds, then the fridge shall sound the "Ajar" alarm.`, []CheckName{KeywordsCapitalised}, ""},
		{prose, `IF the door is open for more than 30 seconds, the fridge SHALL sound the "Ajar" alarm.`, []CheckName{PatternIdentified}, "THEN"},
		{"The app must not store the PIN.", "The app SHALL store the PIN.", []CheckName{MeaningPreserved}, "a negation was lost"},
		{"If the card is not valid, open the gate.", "IF the card is valid, THEN the system SHALL NOT open the gate.", []CheckName{MeaningPreserved}, "does not forbid"},
		{"When the pump stops, close the valve.", "WHEN the valve closes, the system SHALL stop the pump.", []CheckName{MeaningPreserved}, "no longer a condition"},
		{"Keep the speed above 5 km/h.", "The system SHALL keep the speed below 5 km/h.", []CheckName{MeaningPreserved}, "became"},
		{"Lock the door before the drum spins.", "WHEN the drum spins, the system SHALL lock the door.", []CheckName{MeaningPreserved}, `"before" was lost`},
		{"Results should load quickly.", "The system SHALL load results within 500 ms.", []CheckName{NothingLost, NothingAdded}, `"500"`},
		{"Results should load quickly.", "The system SHALL load results quickly.", []CheckName{Testable}, "quickly"},
		{"Log each sale. [CLARIFY: where?]", "The system SHALL log each sale.", []CheckName{NothingLost}, "was dropped"},
		{"Hide the tab unless the user is an admin.", "WHILE the user is an admin, the system SHALL hide the tab.", []CheckName{MeaningPreserved}, "a negation was lost"},
		{"Hide the tab unless the user is an admin.", "WHILE the user is not an admin, the system SHALL hide the tab.", nil, ""},
		{"Copy the file from the card to the disk.", "The system SHALL copy the file from the disk to the card.", []CheckName{MeaningPreserved}, "from"},
		{"Turn the heater off.", "The system SHALL turn the heater on.", []CheckName{MeaningPreserved}, "off"},
		{"Delete some drafts.", "The system SHALL delete all drafts.", []CheckName{MeaningPreserved}, "all"},
		{"As a cook, I want to set a timer so that I save rice.", "The system SHALL allow the cook to set a timer.", nil, ""},
		{"On loss of power, park the head.", "IF power is lost, THEN the system SHALL park the head.", nil, ""},
	} {
		checks := Check(c.original, []string{c.statement}, Options{})
		var failed []CheckName
		var reasons string
		for _, outcome := range checks {
			if !outcome.Passed {
				failed, reasons = append(failed, outcome.Name), reasons+outcome.Reason+"\n"
			}
		}
		if len(checks) != 6 || !slices.Equal(failed, c.failed) || !strings.Contains(reasons, c.reason) {
			t.Errorf("%s\n%s\n got %q: %s\nwant %q: %s", c.original, c.statement, failed, reasons, c.failed, c.reason)
		}
	}
}

func TestCheckAgreesWithTheConverter(t *testing.T) {
	for _, e := range examples(t) {
		if checks := Check(e.text, e.statements, Options{}); e.status == Converted && !strings.Contains(e.text, ". ") && !checks.Passed() {
			t.Errorf("%s: %v", e.text, checks)
		}
	}
}

func TestNoStatementsPassNoCheck(t *testing.T) {
	if Check("Lock the door.", nil, Options{}).Passed() {
		t.Error("passed")
	}
}
