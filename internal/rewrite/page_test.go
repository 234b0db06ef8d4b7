package rewrite

import (
	"slices"
	"strings"
	"testing"

	"github.com/earsmith/earsmith/internal/format/plain"
	"github.com/earsmith/earsmith/internal/source"
	"github.com/earsmith/earsmith/internal/syntax"
)

func convertPage(text string, options Options) []Conversion {
	return Text(plain.Read(&source.File{Text: text}).Blocks, options)
}

func TestPages(t *testing.T) {
	for name, c := range map[string]struct {
		text string
		want []string
	}{
		"ticket": {
			"Title: Password reset\nPriority: High\n\nBackground\nStaff reset passwords by hand.\n\nAcceptance criteria:\n" +
				"- [ ] Reset link is sent by email\n- [x] Link expires after 30 minutes\n\nOut of scope:\n- Users must get an SMS",
			[]string{"skipped", "skipped", "skipped", "skipped", "skipped", "The system SHALL send the reset link by email.",
				"The system SHALL ensure that the link expires after 30 minutes.", "skipped", "skipped"},
		},
		"criteria in the first person": {
			"As a cook, I want to save a recipe.\n\nAcceptance criteria:\n- I can rename my recipe\n- I get an error if the name is taken",
			[]string{"The system SHALL allow the cook to save a recipe.", "skipped", "The system SHALL allow the cook to rename their recipe.",
				"IF the name is taken, THEN the system SHALL show the cook an error."},
		},
		"fragments that name a function or a user's command": {
			"Requirements:\n- Input validation on all forms\n- Browse the catalogue\n- Forwarding messages to the hub",
			[]string{"skipped", "The system SHALL provide input validation on all forms.",
				"The system SHALL allow the user to browse the catalogue.", "The system SHALL forward messages to the hub."},
		},
		"what is put off, and steps for a tester": {
			"Future enhancements:\n- Display a graph of the blocks\n\nTest steps:\n- Load the application",
			[]string{"skipped", "skipped", "skipped", "skipped"},
		},
		"items under one that names a case": {
			"- Offline mode\n  - Show the cached map",
			[]string{"skipped", "review The system SHALL show the cached map."},
		},
		"bug report": {
			"When the cart has two items, the pay button does nothing.\n\nSteps to reproduce\n1. Add two items\n\nExpected result\nThe till prints a receipt.",
			[]string{"skipped", "skipped", "skipped", "skipped", "The till SHALL print a receipt."},
		},
		"clipped criteria": {
			"Acceptance criteria:\n- Refund button disabled while a refund is in progress\n- Support for gift cards\n- Docs updated",
			[]string{"skipped", "WHILE a refund is in progress, the system SHALL disable the refund button.",
				"review The system SHALL support gift cards.", "skipped"},
		},
		"criteria known by their IDs": {
			"AC1: When I remove the coupon, my total resets\nAC2: Total is shown in euros",
			[]string{"WHEN the user removes the coupon, the system SHALL ensure that their total resets.", "The system SHALL show the total in euros."},
		},
		"a line each for Given, When and Then": {
			"- Given I am logged in\n- When I click Save and close the form\n- Then I see a receipt\n- And the draft is deleted",
			[]string{"skipped", "skipped",
				"WHILE the user is logged in, WHEN the user clicks Save and closes the form, the system SHALL show the user a receipt.",
				"WHILE the user is logged in, WHEN the user clicks Save and closes the form, the system SHALL delete the draft."},
		},
		"names and notes among requirements": {
			"Requirements:\n- Email notifications by SMTP\n- Preconditions: the user is known\n- The report is similar to the old one",
			[]string{"skipped", `review Email notifications by SMTP. ` +
				`[CLARIFY: what is to happen for "email notifications by SMTP"? the text names no action]`, "skipped",
				"review The report SHALL be similar to the old one. [CLARIFY: " + noModal + "]"},
		},
		"headings that leave something open": {
			"# Documentation requirements\n\nTest results shall be stored.\n\n# Login flow\n\n1. Display the form",
			[]string{"review The system SHALL store test results.", "review Display the form. [CLARIFY: " + noModal + "]"},
		},
		"remarks among formal requirements": {
			strings.Repeat("The pump shall weigh 4 kg.\n\n", 5) + "The hub logs each sale.\n\nRationale: it is safe. The hub sends a receipt.",
			append(slices.Repeat([]string{"The pump SHALL weigh 4 kg."}, 5), "review The hub SHALL log each sale.", "skipped", "skipped"),
		},
		"action items": {"Action items\n- Ines must send the contract", []string{"skipped", "skipped"}},
		"actions after a modal": {
			"The till must:\n1. check the card;\n2. store the token, and\n3. never log the PIN.",
			[]string{"The till SHALL check the card.", "The till SHALL store the token.", "The till SHALL NOT log the PIN."},
		},
		"actions that keep a condition": {
			"When an order is cancelled, the shop shall:\n  a) refund the payment\n  b) if the refund fails, notify the buyer",
			[]string{"WHEN an order is cancelled, the shop SHALL refund the payment.", "WHEN an order is cancelled, IF the refund fails, THEN the shop SHALL notify the buyer."},
		},
		"a condition alone": {
			"If the upload fails:\n- retry twice\n- the user is notified",
			[]string{"IF the upload fails, THEN the system SHALL retry twice.", "IF the upload fails, THEN the system SHALL notify the user."},
		},
		"permissions": {
			"Admins should be able to:\n* invite users\n* remove users",
			[]string{"The system SHALL allow admins to invite users.", "The system SHALL allow admins to remove users."},
		},
		"things": {
			"The exporter must support the following formats:\n- CSV\n- JSON",
			[]string{"The exporter SHALL support the following formats: CSV and JSON."},
		},
		"a subject alone": {
			"The service:\n- validates the input\n- writes an audit record with\n  - the caller's ID\n  - the time",
			[]string{"The service SHALL validate the input.", "The service SHALL write an audit record with: the caller's ID and the time."},
		},
		"wrapped lines and pronouns": {
			"The sync agent watches one folder. It must upload each changed file\nwithin 5 minutes. If the upload fails, it should retry.",
			[]string{"The sync agent SHALL watch one folder.", "The sync agent SHALL upload each changed file within 5 minutes.",
				"IF the upload fails, THEN the sync agent SHALL retry."},
		},
		"a pronoun after its own subject": {
			"The queue must keep each job. The relay, if it is idle, must sleep.",
			[]string{"The queue SHALL keep each job.", "WHILE the relay is idle, the relay SHALL sleep."},
		},
		"otherwise": {
			"If the PIN is wrong, the lock must beep. Otherwise, it opens the door.",
			[]string{"IF the PIN is wrong, THEN the lock SHALL beep.", "WHILE the PIN is not wrong, the lock SHALL open the door."},
		},
		"one a line": {
			"The door must lock\nThe light must dim",
			[]string{"The door SHALL lock.", "The light SHALL dim."},
		},
		"a missed space and tags": {
			"The door shall lock for visitors.The light shall dim. (M) The fan shall run. [SYS3] The bell shall ring.",
			[]string{"The door SHALL lock for visitors.", "The light SHALL dim.", "The fan SHALL run.", "The bell SHALL ring."},
		},
		"a document's tasks and slogans": {
			"# Shop\n\n## Goals\n\n- Display more offers\n\n## Notes\n\n- Store the basket\n\n## Requirements\n\n" +
				"- Display the basket\n- Set up the bank link\n- On login: show the basket\n- Load time < 3s on 3G",
			[]string{"skipped", "review Store the basket. [CLARIFY: " + noModal + "]", "The system SHALL display the basket.",
				"review Set up the bank link. [CLARIFY: is this something that the system is to do, or its user, or the team that builds it?]",
				"review On login: show the basket. [CLARIFY: " + noModal + "]", "review Load time < 3s on 3G. [CLARIFY: " + noModal + "]"},
		},
		"requirements that are put off": {
			"# Shop\n\n## Future enhancements\n\n### Functional requirements\n\n- The shop must sell gift cards.",
			[]string{"skipped"},
		},
		"headings": {
			"# Locker\n\n## Background\n\nThe courier scans a label.\n\n## Requirements\n\nThe locker prints a label.",
			[]string{"skipped", "The locker SHALL print a label."},
		},
	} {
		var got []string
		for _, conversion := range convertPage(c.text, Options{Split: true}) {
			line := strings.Join(conversion.Tagged(syntax.UpperCase), " | ")
			got = append(got, map[Status]string{NeedsReview: "review ", Skipped: "skipped", Failed: "failed"}[conversion.Status]+line)
		}
		if !slices.Equal(got, c.want) {
			t.Errorf("%s:\n got %q\nwant %q", name, got, c.want)
		}
	}
}

func TestConversionsPointIntoTheFile(t *testing.T) {
	const text = "# Door\n\nHello all. R-1: The door\nmust lock.\n\nThe fan must:\n  - stop"
	var got []string
	for _, c := range convertPage(text, Options{}) {
		for _, part := range []source.Text{c.Original, c.ID, c.LeadIn} {
			got = append(got, text[part.Whole().Start:part.Whole().End])
		}
		if c.Heading != "Door" {
			t.Errorf("heading %q", c.Heading)
		}
	}
	if want := []string{"Hello all.", "", "", "R-1: The door\nmust lock.", "R-1", "", "stop", "", "The fan must:"}; !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

func FuzzText(f *testing.F) {
	for i, e := range examples(f) {
		if i%4 == 0 {
			f.Add(e.text, i%8 == 0)
		}
	}
	f.Add("# A\nIf it fails:\n- must:\n  1. x, and\n\n(M) [CLARIFY: as a, I want]", true)
	f.Fuzz(func(t *testing.T, text string, terse bool) {
		text = strings.ToValidUTF8(text, "")
		for _, c := range convertPage(text, Options{Split: !terse, Terse: terse}) {
			assertSound(t, c)
		}
		Check(text, []string{text}, Options{})
	})
}

func assertSound(t *testing.T, c Conversion) {
	t.Helper()
	if made := c.Status == Converted || c.Status == NeedsReview; made != (len(c.Statements) > 0) || !made && (len(c.Notes) == 0 || c.Notes[0] == "") {
		t.Fatalf("%q: %s with %d statements and notes %q", c.Original.Plain, c.Status, len(c.Statements), c.Notes)
	}
	if (c.Status == Converted) != c.Checks.Passed() {
		t.Fatalf("%q: %s with checks %v", c.Original.Plain, c.Status, c.Checks)
	}
	for _, statement := range c.Tagged(syntax.UpperCase) {
		if c.Status == Converted && !syntax.Parse(statement).First().Valid() {
			t.Fatalf("%q became %q, which is not EARS", c.Original.Plain, statement)
		}
	}
}
