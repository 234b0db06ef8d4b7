package author

import (
	"slices"
	"strings"
	"testing"
)

func shortSetup() Setup {
	setup := newSetup()
	setup.Given.Guided = false
	return setup
}

func TestAClearIdeaTakesAtMostSixScreens(t *testing.T) {
	for idea, want := range map[string]string{
		"When a registered customer pays, email the customer a receipt": "FR WHEN a registered customer pays, the system SHALL email the customer a receipt.",
		"If two-factor is turned on, ask for a code":                    "FR WHERE two-factor is turned on, the system SHALL ask for a code.",
		"If auto-save is on, store the draft every 30 seconds":          "FR WHERE auto-save is on, the system SHALL store the draft every 30 seconds.",
		"Passwords must be at least 12 characters":                      "FR IF a password has fewer than 12 characters, THEN the system SHALL reject the password.",
		"Photos must not exceed 5 MB":                                   "FR IF a photo exceeds 5 MB, THEN the system SHALL reject the photo.",
		"The system shall not let anyone withdraw more than 500 euros":  "FR The system SHALL NOT let anyone withdraw more than 500 euros.",
		"95% of requests must return within 300 ms with 500 users":      "NFR The system SHALL answer 95% of requests within 300 ms with 500 users.",
		"The site must be up 99.9% of the time":                         "NFR The site SHALL be up 99.9% of the time. [CLARIFY: over what period is it measured?]",
		"Only managers may approve refunds":                             "FR The system SHALL allow only managers to approve refunds.",
		"when the sensor reads above 80% turn on the fan":               "FR WHEN the sensor reads above 80%, the system SHALL turn on the fan.",
		"call the tax service to calculate VAT when an order is placed": "FR WHEN an order is placed, the system SHALL call the tax service to calculate VAT.",
		"When the user uploads a file, upload the file": "FR WHEN the user uploads a file, the system SHALL upload the file. " +
			"[CLARIFY: what would the user see happen?]",
		"Admins can delete an account": "FR WHEN an admin asks to delete an account, the system SHALL allow the admin to delete an account. " +
			"[CLARIFY: what would the user see happen?]",
	} {
		iv := play(t, shortSetup(), "idea="+idea)
		got := "FR " + statements(t, iv)
		if iv.Requirements()[0].NonFunctional {
			got = "N" + got
		}
		if got != want || len(iv.Answers()) > 6 {
			t.Errorf("%q, after %d screens:\n got %s\nwant %s", idea, len(iv.Answers()), got, want)
		}
	}
}

func TestACircularResponsePassesNoChecklist(t *testing.T) {
	step := play(t, shortSetup(), "idea=Users need to be able to reset their password").Step()
	if step.Name != "result" || !slices.Contains(step.Checklist, Check{"Specific action", Failed}) {
		t.Errorf("at %s with %v", step.Name, step.Checklist)
	}
}

func TestTheCatalogueRaisesNoWarningOfItsOwn(t *testing.T) {
	_, section, _ := strings.Cut(catalogue, "\n@concern\n")
	section, _, _ = strings.Cut(section, "\n\n")
	for line := range strings.Lines(section) {
		kind, rest, _ := strings.Cut(line, ": ")
		concern, _, _ := strings.Cut(rest, " ~ ")
		setup := shortSetup()
		setup.Given = Given{If: concern, Shall: "display the reason"}
		if warnings := New(setup).Step().Warnings; len(warnings) > 0 || !strings.Contains(catalogue, "-> "+kind) {
			t.Errorf("%s: %+v", line, warnings)
		}
	}
}

func criteriaOf(t *testing.T, iv *Interview) (texts []string) {
	t.Helper()
	statements(t, iv)
	for _, criterion := range iv.Requirements()[0].Criteria {
		texts = append(texts, criterion.Text.Plain)
	}
	return texts
}

func TestTheWorkedExample(t *testing.T) {
	iv := play(t, shortSetup(), "idea=Users need to be able to reset their password", "result=send a reset link within 30 seconds",
		"concern=A generic message is displayed.", "concern=within 5 minutes, show a rate limit message")
	want := []string{
		"When a user asks to reset their password, then the system sends a reset link within 30 seconds",
		"Given the email address is not registered, when a user asks to reset their password, then a generic message is displayed",
		"Given an earlier reset was requested within 5 minutes, when a user asks to reset their password, then the system shows a rate limit message",
	}
	if got := criteriaOf(t, iv); !slices.Equal(got, want) || len(iv.Answers()) != 6 {
		t.Errorf("after %d screens: %q", len(iv.Answers()), got)
	}
}

func TestOnlyAnAnswerBecomesACriterion(t *testing.T) {
	iv := play(t, shortSetup(), "idea=When a user uploads a photo, show a thumbnail", "confirm=more")
	if got := iv.Step().Question; got != "What should happen if the connection drops during the upload?" {
		t.Errorf("asked %q", got)
	}
	if got := criteriaOf(t, iv); len(got) != 1 {
		t.Errorf("got %q", got)
	}
}

func TestAnErrorCaseNeverContradictsItsTrigger(t *testing.T) {
	for _, test := range [][3]string{
		{"When a user signs in with a valid password, show the inbox", "the password is wrong",
			"Given the password is wrong, when a user signs in with the password, then the system shows a warning"},
		{"When a user uploads a file of at most 5 MB, store the file", "the file is too large",
			"Given the file is too large, when a user uploads a file, then the system shows a warning"},
		{"When an admin closes a ticket, archive the ticket", "the user is not an admin",
			"Given the user is not an admin, when the user closes a ticket, then the system shows a warning"},
		{"While the user is signed in, when the user opens the basket, show the total", "the user is not signed in",
			"Given the user is not signed in, when the user opens the basket, then the system shows a warning"},
		{"When the payment succeeds, ship the order", "the payment fails", "IF the payment fails, THEN the system SHALL show a warning."},
	} {
		iv := play(t, newSetup(), "idea="+test[0], "error-case="+test[1], "error-action=show a warning")
		if got := strings.Join(append(criteriaOf(t, iv), statements(t, iv)), " | "); !strings.Contains(got, test[2]) {
			t.Errorf("got  %s\nwant %s", got, test[2])
		}
	}
}

func TestAnObservationBecomesAResponse(t *testing.T) {
	for answer, want := range map[string]string{
		"An error message is shown.": "the system SHALL show an error message.",
		"the card is not charged":    "the system SHALL NOT charge the card.",
		"the user sees the reason":   "the system SHALL show the user the reason.",
		"the terminal beeps twice":   "the terminal SHALL beep twice.",
	} {
		iv := play(t, newSetup(), "idea=When the payment succeeds, ship the order", "error-case=the payment fails", "error-action="+answer)
		if got := statements(t, iv); !strings.HasSuffix(got, "IF the payment fails, THEN "+want) {
			t.Errorf("%q: got %s", answer, got)
		}
	}
}

func TestTheReadingCanBeEdited(t *testing.T) {
	const idea = "idea=When the lid opens, stop the drum"
	for want, script := range map[string][]string{
		"WHILE the drum spins, the washer SHALL lock the lid.":            {idea, "reading=edit", "statement=While the drum spins, the washer shall lock the lid"},
		"WHEN the lid closes, the system SHALL start the drum.":           {idea, "reading=edit", "statement=start the drum when the lid closes"},
		"WHEN the lid opens, the washer SHALL stop the drum.":             {idea, "reading=walk", "system=washer"},
		"The site SHALL be up 99% of the time, measured over each month.": {"idea=The site must be up 99% of the time", "period=over each month"},
		"The system SHALL keep logs.":                                     {"idea=The system must keep logs. The system must keep backups.", "reading=", "reading=drop"},
	} {
		if got := statements(t, play(t, shortSetup(), script...)); got != want {
			t.Errorf("got  %s\nwant %s", got, want)
		}
	}
	iv := play(t, shortSetup(), idea, "confirm=details", "priority=could", "confirm=criteria", "criteria=add", "criterion=Given a, when b, then c")
	if got := criteriaOf(t, iv); len(got) != 2 || iv.Requirements()[0].Priority.Plain != "Could" {
		t.Errorf("got %q, priority %s", got, iv.Requirements()[0].Priority.Plain)
	}
}

func TestTheResultMayBeSaidAsItIsSeen(t *testing.T) {
	for answer, want := range map[string]string{
		"the project disappears from the list": "ensure that the project disappears from the list.",
		"The admin sees a confirmation":        "show the admin a confirmation.",
		"a note saying that it is gone":        "show a note saying that it is gone.",
		"a confirmation":                       "show a confirmation.",
		"the system shows a confirmation":      "show a confirmation.",
	} {
		if got := statements(t, play(t, shortSetup(), "idea=Admins can delete a project", "result="+answer)); !strings.HasSuffix(got, "SHALL "+want) {
			t.Errorf("%q gives %s", answer, got)
		}
	}
}

func TestAFunctionWithNoTriggerIsAskedForOne(t *testing.T) {
	iv := play(t, shortSetup(), "idea=The system must print a packing slip", "start=an order is paid")
	if got := criteriaOf(t, iv); got[0] != "When an order is paid, then the system prints a packing slip" {
		t.Errorf("got %q", got)
	}
}
