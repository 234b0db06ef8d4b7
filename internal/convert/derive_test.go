package convert

import (
	"strings"
	"testing"

	"github.com/earsmith/earsmith/internal/source"
	"github.com/earsmith/earsmith/internal/spec"
	"github.com/earsmith/earsmith/internal/syntax"
)

func TestTitle(t *testing.T) {
	for statement, want := range map[string]string{
		"WHEN a code is entered, the system SHALL unlock the assigned door within 2 seconds.":             "Unlock the assigned door",
		"The system SHALL NOT store card numbers in the log.":                                             "Do not store card numbers in the log",
		"IF the lid jams, THEN the washer SHALL stop.":                                                    "Stop if the lid jams",
		"The audit log SHALL be encrypted with a rotating key.":                                           "Audit log is encrypted with a rotating key",
		"The app SHALL save the draft and the tab SHALL close.":                                           "Save the draft",
		"The hub SHALL verify that a fresh node joins the cluster.":                                       "Verify that a fresh node joins the cluster",
		"The app SHALL show a short notice taken from the opening paragraph of the latest release notes.": "Show a short notice",
		"The app SHALL store the name, age, town, street, phone number, badge number and start date.":     "Store the name and more",
		"WHEN a plugin is bought, the app SHALL install it.":                                              "Install it when a plugin is bought",
		"No client SHALL open the valve.":                                                                 "No client opens the valve",
		"Neither pump SHALL start the mixer.":                                                             "Neither pump starts the mixer",
		"Only administrators SHALL delete accounts.":                                                      "Only administrators delete accounts",
		"The service SHALL set the booking status to confirmed.":                                          "Set the booking status to confirmed",
		"The app SHALL return only events that match the filter.":                                         "Return only events that match the filter",
		"Users SHALL be able to view a list of all of their open tasks in the side bar.":                  "Users are able to view a list of all of their open tasks",
		"The checker SHALL exit 2.":                                                                       "Checker exits 2",
		"A file SHALL only be listed once.":                                                               "File is only listed once",
		"The pump SHALL sound the alarm and close the valve.":                                             "Sound the alarm",
	} {
		if got := Title(syntax.Parse(statement).First()); got != want {
			t.Errorf("%q: got %q, want %q", statement, got, want)
		}
	}
}

func TestLongPhraseWithNoOpenerHasATitle(t *testing.T) {
	const statement = "The logger SHALL support backfilling of missed sensor readings (stored in flash) upon reconnection " +
		"via the Record Access Control Point characteristic."
	if got := Title(syntax.Parse(statement).First()); !strings.HasPrefix(got, "Support backfilling of missed sensor readings") {
		t.Errorf("got %q", got)
	}
}

func TestNumberedCriterionGainsAName(t *testing.T) {
	c := spec.Criterion{Text: source.Unplaced("Case 1: Given a full tank, when the lid opens, then the drum stops")}
	if name(&c); c.Title.Plain != "Case 1: The drum stops" {
		t.Errorf("got %q", c.Title.Plain)
	}
}

func TestThirdPerson(t *testing.T) {
	for step, want := range map[string]string{
		"I open my basket and pay the bill": "the user opens their basket and pays the bill",
		"I am signed in":                    "the user is signed in",
		"I'm signed in":                     "the user is signed in",
		"I don't have a card":               "the user does not have a card",
		`my name is "I"`:                    `the user's name is "I"`,
	} {
		if got := thirdPerson(step); got != want {
			t.Errorf("%q: got %q, want %q", step, got, want)
		}
	}
}
