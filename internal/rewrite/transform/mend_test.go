package transform

import (
	"strings"
	"testing"

	"github.com/earsmith/earsmith/internal/syntax"
)

func printed(sentences []*syntax.Sentence) string {
	var texts []string
	for _, s := range sentences {
		texts = append(texts, s.Print(syntax.UpperCase))
	}
	return strings.Join(texts, " ")
}

// An empty result means that no rewrite may be offered.
func TestOnTemplate(t *testing.T) {
	for _, c := range [][2]string{
		{"On Linux, the agent shall read its settings from the folder of the user.",
			"WHERE the platform is Linux, the agent SHALL read its settings from the folder of the user."},
		{"When a key is pressed, the pad shall beep and reset if the key is wrong."},
		{"The page shall sort rows, and shall keep the filter while the user is paging.",
			"The page SHALL sort rows. WHILE the user is paging, the page SHALL keep the filter."},
		{"When a job ends or when it is cancelled, the queue shall advance.",
			"WHEN a job ends or it is cancelled, the queue SHALL advance."},
		{"The app shall open the log when the user taps Help.",
			"WHEN the user taps Help, the app SHALL open the log."},
		{"The app shall notify the user when the build ends.",
			"WHEN the build ends, the app SHALL notify the user."},
		{"The app shall show a map where GPS is fitted.",
			"WHERE GPS is fitted, the app SHALL show a map."},
		{"The app shall, if the disk is full, delete old logs.",
			"IF the disk is full, THEN the app SHALL delete old logs."},
		{"The app, while it is idle, shall dim the screen.",
			"WHILE the app is idle, the app SHALL dim the screen."},
		{"The pump shall run only when the lid is shut."},
		{"The pump shall run unless the user holds the key.",
			"WHILE the user does not hold the key, the pump SHALL run."},
		{"Upon receipt of a reset, the radio shall restart.",
			"WHEN the radio receives a reset, the radio SHALL restart."},
		{"After the nurse confirms the dose the pump shall start.",
			"WHEN the nurse confirms the dose, the pump SHALL start."},
		{"During a scan, the console shall lock.",
			"WHILE a scan is in progress, the console SHALL lock."},
		{"Every 5 seconds, the probe shall report.",
			"The probe SHALL report every 5 seconds."},
		{"By default, the app shall use UTC.",
			"The app SHALL use UTC by default."},
		{"GIVEN the cart is full, WHEN the user pays, THEN the shop SHALL ship.",
			"WHILE the cart is full, WHEN the user pays, the shop SHALL ship."},
		{"The lift shall move unless any door is open.", "WHILE no door is open, the lift SHALL move."},
		{"The pump shall stop the motor and, if the tank is empty, sound the alarm.",
			"The pump SHALL stop the motor. IF the tank is empty, THEN the pump SHALL sound the alarm."},
		{"For each channel in the Channel Table (CT) MON shall keep the age.", "MON SHALL keep the age for each channel in the Channel Table (CT)."},
		{"The app shall let the user define rules to run when a file changes."},
		{"The meter shall reject a reading when any of these holds: the clock is unset, or the cover is open."},
		{"The page shall show a message when there are no orders of that type."},
		{"When a user asks for a reset, the shop shall send a reset email if the email exists."},
		{"The tests shall verify the alert behaviour when an event is created."},
		{"The shop shall use the current zone when it sets due dates (not the zone of the order)."},
		{"When the page loads, the shop shall only show the link if mail is enabled."},
		{"The app shall show a toast when a reward event occurs: a streak, an unlock or a referral."},
		{"The app shall unlock badges when learners meet the criteria and surface badge status to the learner."},
		{"The app shall notify the user when a payout fails after all retry attempts with clear messages."},
		{`The shop shall set the status to "Active" when the flag is true and "Inactive" when the flag is false.`},
		{"The shop shall use the default tags when page-specific ones are not set."},
		{"The shop shall keep old values when the form changes for ideas submitted before the change."},
		{"The menu shall keep its settings when inactive."},
		{"The data shall not be committed while its licence is unstated."},
		{"The shop shall cancel an order when the order is unpaid."},
	} {
		if got := printed(OnTemplate(syntax.Parse(c[0]).First())); got != c[1] {
			t.Errorf("%s\n got %s\nwant %s", c[0], got, c[1])
		}
	}
}

func TestSplit(t *testing.T) {
	for _, c := range [][2]string{
		{"The shop shall reject a slug that is in use and prompt the user to choose a different one."},
		{"When a player steps on fire, they shall take the damage and lose the points."},
		{"The pipeline shall run the linter and report violations."},
		{"When a limit is hit, the API shall return HTTP status codes and retry headers."},
		{"When a page is seeded, the CMS shall mark it with creation and update timestamps."},
		{"When the page loads, the shop shall show a form with new password and confirm password fields."},
		{"When a job ends, the hub shall provide signed APIs to list and fetch bulk operations."},
		{"When a user signs in, the app shall store the token client-side and include it in the header."},
		{"Upon loss of power, the pump shall stop the motor and close the valve.",
			"IF power is lost, THEN the pump SHALL stop the motor. IF power is lost, THEN the pump SHALL close the valve."},
		{"When a photo arrives, the gallery shall create a thumbnail and store it in the cache.",
			"WHEN a photo arrives, the gallery SHALL create a thumbnail. WHEN a photo arrives, the gallery SHALL store the thumbnail in the cache."},
		{"The desk shall hide edit and create loan buttons in the toolbar."},
		{"The desk shall show a page explaining cursor and offset pagination."},
		{"The bank shall debit the source account and credit the target account in one transaction."},
		{"The pump shall stop the motor and close the valve within 2 seconds."},
		{"The store shall atomically write the record and update the index."},
		{"The item shall have complete requirements, clear acceptance criteria, and all dependencies satisfied."},
		{"The cluster shall include auto-scaling, auto-repair, and auto-upgrade capabilities."},
		{"The publisher shall normalize the event and append the normalized event to the log."},
		{"The filler shall drain the line and then open the guard."},
		{"The washer shall not open the lid and spin the drum."},
	} {
		if got := printed(Split(syntax.Parse(c[0]).First())); got != c[1] {
			t.Errorf("%s\n got %s\nwant %s", c[0], got, c[1])
		}
	}
}

func TestSplitKeepsEachActionWhole(t *testing.T) {
	for response, want := range map[string]string{
		"lock the door and arm the alarm":                            "SHALL lock the door|SHALL arm the alarm",
		"validate and store the order":                               "SHALL validate the order|SHALL store the order",
		"be frozen and reported to the bank":                         "",
		"be held in memory and not persisted":                        "",
		"print the path and SHALL NOT exit":                          "SHALL print the path|SHALL NOT exit",
		"NOT exit and SHALL print the path":                          "SHALL NOT exit|SHALL print the path",
		"stop and report the fault":                                  "SHALL stop|SHALL report the fault",
		"keep the flag and would be dropped":                         "",
		"add a branch — today neither flag is stored and be dropped": "",
		"lock the door — front only — and arm the alarm":             "",
		"NOT store the key and send the secret":                      "",
	} {
		var got []string
		for _, part := range Split(syntax.Parse("When a job ends, the app SHALL " + response + ".").First()) {
			got = append(got, strings.TrimSuffix(strings.TrimPrefix(part.Print(syntax.UpperCase), "WHEN a job ends, the app "), "."))
		}
		if strings.Join(got, "|") != want {
			t.Errorf("%s: got %q", response, got)
		}
	}
}

func TestAFixLeavesDependentActionsTogether(t *testing.T) {
	for _, text := range []string{
		"When a bounce arrives, the mailer shall set the status to \"bounced\" and set the `bounced_at` field.",
		"When an admin clicks Remove, the shop shall prompt for confirmation and update the user status.",
		"The shop shall reject files of other types and show a clear validation message.",
		"When data is missing, the shop shall skip those checks and proceed.",
		"When a user signs in, the app shall fetch the profile and display the name.",
		"When a user signs in, the app shall create a session and redirect the user to the desk.",
		"When a driver uploads a form, the app shall store the file and save the reference.",
		"When a user edits an item, the app shall lock the row and show a success message.",
		"When a sync is in progress, the app shall disable the button and show a spinner.",
		"When a preview opens, the page shall strip markup from the note and display plain text in the preview.",
		"When a lead deletes a section, the app shall require confirmation and archive the content.",
		"When a limit is hit, the app shall queue the requests and retry with delays.",
		"The app shall be intuitive and require no training.",
		"When a user types, the app shall debounce the input and call the API.",
		"When a user drops a coupon, the cart shall remove the discount and recalculate the total.",
		"When a buff expires, the server shall remove the buff and broadcast the removal to clients.",
		"When a bounce arrives, the hook shall update the record and set the bounce timestamp.",
		"If no closed year is found, then the app shall reject the archive request and return an error.",
		"Where an action fails, the app shall display an error and keep the state.",
	} {
		if got := printed(SplitUnread(syntax.Parse(text).First())); got != "" {
			t.Errorf("%s: got %s", text, got)
		}
	}
}

func TestAFixMovesOnlyAPlainCondition(t *testing.T) {
	for _, c := range [][2]string{
		{"The feed shall return an empty list when invalid categories are requested."},
		{"The CLI shall display the version when viewing issues."},
		{"The app shall remove a task when the user deletes it."},
		{"The hub shall prevent the deletion unless the requester is the owner."},
		{"The meter shall raise an alert when the level falls below 3 mm.", "WHEN the level falls below 3 mm, the meter SHALL raise an alert."},
		{"The app shall show a notice when the upload fails.", "IF the upload fails, THEN the app SHALL show a notice."},
		{"The meter shall shut down when the voltage drops below 2 V to prevent data loss."},
		{"The app shall run a check when the link appears connected using requests to a known host."},
		{"The shop shall resolve codes to works when codes are submitted."},
		{"The bar shall not animate the avatar when the wallet is shown."},
		{"The shop shall allow a negative balance if the user has already spent the credits."},
		{"When a product is on sale, the shop shall show a timer if sale has end date."},
		{"The forms shall show an error if validation fails."},
		{"The tool shall delete the files when the --force flag is used."},
		{"The app shall close the game when the player presses Quit in less than 0.5 seconds."},
		{"The canvas shall display an indicator when changes are persisted."},
		{"The app shall retrieve the address if a session exists."},
		{"The bell shall show a badge when there are unread notes.", "WHILE there are unread notes, the bell SHALL show a badge."},
		{"The widget shall draw the outline whenever the model exposes a view."},
		{"The contract shall clarify paging expectations when data changes."},
		{"The list container shall scroll when the list exceeds the visible height."},
		{"The badge shall show the count of unread notes when the count is greater than zero."},
		{"The editor shall accept a placeholder for display when content is empty."},
	} {
		if got := printed(Mended(syntax.Parse(c[0]).First())); got != c[1] {
			t.Errorf("%s\n got %s\nwant %s", c[0], got, c[1])
		}
	}
}

func TestLacksOnlyShall(t *testing.T) {
	for text, want := range map[string]bool{
		"The page SHOULD show a banner.":                                           false,
		"The hub should also run on tablets.":                                      false,
		"The charger must not draw more than 16 A.":                                true,
		"The service must return HTTP 503 if the database is unreachable.":         true,
		"If the door is open, then the oven must not heat.":                        true,
		"The hub must support three kinds of listener:":                            true,
		"The hub must stop and print the errors when validation fails.":            false,
		"The hub must roll back on any startup failure.":                           false,
		"When a sync is in progress, the app should dim the button.":               false,
		"Editing or removing a site must disturb only its schedule.":               false,
		"The Manager must be able to:":                                             false,
		"Pipeline internals — embeddings must continue to work.":                   false,
		"Every test task must include a check.":                                    false,
		"The latitude must be between -90 and 90.":                                 false,
		"The hub must log a warning when the token is empty, reminding the owner.": false,
	} {
		if got := LacksOnlyShall(syntax.Parse(text).First()); got != want {
			t.Errorf("%s: got %v", text, got)
		}
	}
}
