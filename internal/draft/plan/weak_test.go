package plan

import (
	"slices"
	"strings"
	"testing"

	"github.com/earsmith/earsmith/internal/draft"
)

func TestWeakLinesAreListedAndLeftOut(t *testing.T) {
	for _, tc := range []struct{ heading, text string }{
		{"Requirements", "Migrations are ordered and repeatable."},
		{"Mail", "In offices with a scanner, we file each letter."},
		{"Mail", "At closing time, send the outbox."},
		{"Features", "Respects the Do Not Track header"},
		{"Mail", "Express post: $5 - $9"},
		{"Mail", "As a clerk, I want drafts hidden from guests."},
		{"Mail", "Fast start-up"},
		{"Mail", "Restores have to be painless"},
		{"Mail", "A letter with no class gets a default of 2 days."},
		{"Features", "Flag and national symbols"},
		{"Features", "Opens store links in new tab"},
		{"Features", "List updates as new clerks join"},
		{"Features", "Icons should be minimal and consistent"},
		{"Features", "Link is unique"},
		{"Features", "Each letter serves as a proof"},
		{"Features", "After sending the message, the bot generates a reply"},
		{"Features", `No results state: "Nothing found"`},
		{"Features", "As a clerk before the deadline, I want to see the status"},
		{"Features", "When I open the group, I can view their wishlist"},
		{"Features", "When the user clicks the button, the app shows the inbox"},
		{"Features", "Font dropdown"},
		{"Mail", "Printer out of paper? Send the bill by email"},
		{"Mail", "Handle empty subjects: show a warning"},
		{"Mail", "Relay 5xx -> queue the letter"},
		{"Mail", "Clerk: can recall a letter"},
		{"Mail", "Missing key: exit code 2"},
		{"API", "`GET /letters` - List all letters of the clerk"},
		{"Mail", "`acme list` - show all drafts"},
		{"Mail", "As a clerk, he/she can recall a letter"},
		{"Features", "As a user, each letter includes a date"},
		{"Mail", "Secrets never persisted in mail logs"},
		{"Mail", "Declined cards trigger a warning."},
		{"Mail", "Clear error if mailbox not found: \"No such mailbox\""},
		{"Features", "Download as PDF"},
		{"Features", "Check the relay is reachable"},
		{"Features", "Accepts: a name, an address or a group"},
		{"Mail", "Refunds over $50 need approval."},
		{"Tasks", "Sign each letter"},
		{"Mail", "Before deleting a folder, ask for confirmation"},
		{"Features", "Cancel button returns to the inbox"},
		{"Mail", "When page loads, hide spinner"},
		{"Mobile", "Show 2 letters"},
		{"Mail", "Show the postage (see section 4)"},
		{"Mail", "The first 3 letters are free."},
		{"Mail", "Save the sender, the date, the weight"},
		{"Mail", "Clerks can open a letter, delete the draft"},
		{"Mail", "Sorting and export must still work offline"},
		{"Mail", "Models with a scale record the weight."},
		{"Features", "Receipt sent within 30 seconds"},
		{"Features", "If algorithm fails, show a warning"},
		{"API", "**GET /letters/{id}** - Get letter details"},
		{"Features", "Supported formats: PDF, PNG, TIFF"},
		{"Features", "Email notifications for late letters"},
		{"Features", "Store letters + receipts in the archive"},
		{"Features", "Bid history tracking"},
		{"Features", "Claims intake and registration"},
		{"Features", "Light/Dark mode toggle"},
		{"Features", "**Sync indicator** - Shows the time of the last upload"},
		{"Features", "Users must be able to move a letter (or the selected letters) to a folder"},
		{"Features", "App Store badge"},
		{"Features", "**Round dashboard:** name, dates, carrier"},
		{"Features", "Clerks edit letters in the outbox"},
		{"API", "`DELETE /letters/{id}` - Delete letter"},
		{"Features", "**Postage:** Automatic postage calculation with a discount for bulk mail"},
		{"Features", "The app must work offline and sync when reconnected"},
		{"Errors", "Playback failed → Check browser compatibility"},
		{"Features", "Hover over a stamp → tooltip appears"},
		{"Features", "Deleting a folder must keep its files; it should move the contained files to the inbox"},
		{"Features", "Shows exactly which letters will be deleted"},
		{"Features", "Escape closes modals/panels"},
		{"Features", "Game state management"},
		{"Features", "Secure token storage"},
		{"Features", "Filter chips for letter types"},
		{"Features", "The API key must be handled securely"},
		{"Features", "If validation fails, show the reason"},
		{"Features", "Avoiding duplicate letters: the worker inserts one row"},
		{"Features", "Modal form with fields matching the data model"},
		{"Acceptance criteria", "Previous postal rates are retained in the archive"},
		{"Features", "Track patterns over time"},
		{"Features", "Filter or search based on type"},
		{"Features", "Support both sorting modes in the office"},
		{"Features", "Optionally show the postage graph"},
		{"Features", "Size limit: 10 MB"},
		{"Features", "Accept / reject dialog for late letters"},
		{"Features", "As a clerk, I want to understand the postage"},
		{"Features", "As a clerk, I want to add another one"},
		{"Acceptance criteria", "On-the-fly tag creation during sorting with a colour for each tag"},
		{"Acceptance criteria", "System ignores old drafts and processes only signed letters"},
		{"Acceptance criteria", `Success message displayed after submission: "Thank you"`},
		{"Acceptance criteria", "Only letters with a stamp are displayed."},
		{"Acceptance criteria", "Results load in under 500 ms"},
		{"Requirements", "Sound sensing is limited to 3 bands and does not include audio recording."},
		{"Stories", "As a clerk, I want the plugin to open a socket to the postal server."},
		{"Requirements", "NFR2: The sorting engine must use browser automation."},
		{"Requirements", "FR1: The system shall fetch new topics from the osu! API."},
		{"Features", "Upload progress indicator shown during file processing"},
		{"Features", "Skip tutorial option for experienced clerks"},
		{"Rules", "Must start with a letter"},
		{"Features", "Retry 3 times with exponential backoff"},
		{"Features", "Search returns results in under 2 seconds for most letters"},
		{"Features", "**What**: Clerks cannot see the postage due"},
		{"Requirements", "NFR-SEC-005 Audit Logging All clerk actions must be logged with a timestamp."},
		{"Requirements", "FR-5: Confirming the form MUST create a new letter and the calendar MUST refresh."},
		{"Speed", "API response time: < 500ms (P95 of sorts)"},
		{"Features", "If the address is incomplete, say so and suggest a postcode"},
		{"Code quality guidelines", "Maximum 300 lines per file"},
		{"Features", "Search filters letters in real-time"},
		{"Requirements", "Maximum drawdown <20%"},
		{"Features", "Ignores old drafts and processes only signed letters"},
		{"Features", "Detect the letter type, return 'parcel' or 'card'"},
		{"Errors", "Quota exceeded → detect and warn before loss, suggest export"},
		{"Requirements", "NFR1: The app must be deployed on two servers."},
		{"Requirements", "FR1: The app shall print the following."},
		{"Features", "Return the postage breakdown"},
		{"Features", "Search results grouped by sender"},
		{"Features", "Clerks can insert the response into a letter"},
		{"Features", "Clerks can list letters (if the office allows it)"},
		{"Features", "On failure, queue the letter"},
		{"Features", "The sorter must be enableable per office"},
		{"Features", "Given I just sent a letter, when I open the outbox, then the app shows the letter"},
		{"Features", "Time elapsed since the last send"},
		{"Features", "Correct margins per printer"},
		{"User journey", "The app shows the inbox"},
		{"Features", "Create a default folder if missing"},
		{"Features", "Send timer: starts at 30"},
		{"Features", "Its last name is shared across tabs"},
		{"Features", "Purchase date (optional)"},
		{"Features", "No hover effects or click interactions on the card"},
		{"Features", "Balance = paid total - purchase price"},
		{"Features", "Realtime updates via a socket"},
		{"Features", "応答時間: 50%以下"},
		{"Features", "Users: students, companies, schools, admins"},
		{"Features", "Share button with an icon on each card"},
		{"Features", "/letters → GET → Retrieve letters"},
		{"Features", "The import could inadvertently alter the address"},
		{"Features", "On success, open the inbox"},
		{"Features", "The app must return the following fields"},
		{"Features", "The app applies the rules, validates the address, and starts"},
		{"Features", "Export button available in settings"},
		{"Features", "Refund model"},
		{"Features", "Outputs clear letters or drafts"},
		{"Features", "Store in the outbox"},
		{"Features", "These settings must survive a restart"},
		{"Features", "The app must retry the other relay instead"},
		{"Features", "Use Postfix for delivery"},
		{"Features", "The architecture must be modular"},
		{"Features", "A draft is a letter without a stamp"},
		{"Features", "Clerks may want to print a letter"},
		{"Features", "If the clerk has no recovery email configured"},
		{"Features", "As a clerk, I don't want to store duplicate letters"},
		{"Features", "Keep the draft, or delete the draft if it is empty"},
		{"Features", "Clear distinction between drafts and letters"},
		{"Features", "Output must be `true`"},
		{"Features", "Handle letter loading and sorting"},
		{"Features", "Restore Purchase"},
		{"Requirements", "The letter history can have eventual consistency."},
		{"Requirements", "Add/remove shows to the archive or custom folders."},
		{"Requirements", "Admins can delete any."},
		{"Requirements", "The price list is expected to be revisited quarterly."},
		{"Requirements", "Nightly Postgres backup with configurable retention"},
		{"Requirements", "Allow edit/open in full editor on double-click"},
		{"Features", "A sender's name is recommended"},
		{"Features", "The export fails when the relay is down and does not use credit"},
		{"Features", "A mailbox has a maximum of 10 owners including the creator, 100 readers, 110 members in total, " +
			"8 open connections per member, and 20 rules per folder"},
	} {
		d := describeSection(t, tc.heading, "- "+tc.text)
		for _, item := range d.Items {
			t.Errorf("%q gives %q", tc.text, item.Text())
		}
		if len(d.Unspecified())+len(d.Notes) == 0 {
			t.Errorf("%q is not accounted for", tc.text)
		}
	}
}

func describeSection(t *testing.T, heading, text string) *draft.Draft {
	t.Helper()
	d, err := describe("plan.md", "# Acme\n\n## "+heading+"\n\n"+text+"\n")
	if err != nil {
		t.Fatal(err)
	}
	return d
}

func TestDemandInTermsOfCodeIsNotYetSpecified(t *testing.T) {
	for _, text := range []string{"A `render(letter)` function must be provided.", "FR2: Extend the sorter in `sort.go`."} {
		d := describeSection(t, "Requirements", "- "+text)
		if len(d.Items) != 0 || len(d.Unspecified()) != 1 || len(d.Notes) != 0 {
			t.Errorf("%q gives %q, the units %v and the notes %v", text, statements(d), d.Units, d.Notes)
		}
	}
}

func TestWhatIsTakenOutIsNotYetSpecified(t *testing.T) {
	for _, text := range []string{"Clerks can easily list all letters", "Clerks can list all letters (Postgres view)"} {
		d := describeSection(t, "Features", "- "+text)
		if got := statements(d); got != "Acme shall allow clerks to list all letters." || len(d.Unspecified()) != 1 {
			t.Errorf("%q gives %q and the units %v", text, got, d.Units)
		}
	}
}

func TestRemarkIsLeftOut(t *testing.T) {
	d := describeSection(t, "Features", "- **Receipts**: the app must send a postage receipt. The ledger then holds the receipt as evidence.")
	if got := statements(d); got != "Acme shall send a postage receipt." {
		t.Errorf("got %q", got)
	}
}

func TestTheRestOfASectionIsAUnit(t *testing.T) {
	d := describeSection(t, "Features", "- Font dropdown\n- Send a postage receipt\n- Colour picker")
	left := []draft.Source{{Path: "plan.md", Line: 5, EndLine: 5}, {Path: "plan.md", Line: 7, EndLine: 7}}
	if len(d.Units) != 2 || len(d.Units[0].Items) != 1 || d.Units[0].Sources[0] != (draft.Source{Path: "plan.md", Line: 3, EndLine: 7}) {
		t.Fatalf("the units are %+v", d.Units)
	}
	if rest := d.Units[1]; rest.Name != "Features, in part" || !slices.Equal(rest.Sources, left) || rest.Excerpt != "- Font dropdown" {
		t.Errorf("the rest is %+v", rest)
	}
}

func TestRowThatIsNotReadLeavesItsSectionUnspecified(t *testing.T) {
	d := describeSection(t, "Mail", "| Event | Result |\n|---|---|\n| Send (second try) | Stop the spinner |")
	if left := d.Unspecified(); len(d.Items) != 0 || len(left) != 1 || !strings.Contains(left[0].Excerpt, "| Send (second try) |") {
		t.Errorf("got %q and the units %+v", statements(d), left)
	}
}

func TestSecretStaysOutOfExcerpts(t *testing.T) {
	d := describeSection(t, "Features", "- Send a postage receipt\n- The app must use the password hunter2024")
	all := statements(d) + d.ExcerptOf(draft.Source{Path: "plan.md", Line: 1, EndLine: 9}) + d.Units[0].Excerpt
	if strings.Contains(all, "hunter") || strings.Count(all, "end a postage receipt") != 3 {
		t.Errorf("got %q", all)
	}
}

func TestPronounDoesNotReachPastAnUnreadSentence(t *testing.T) {
	d := describeSection(t, "Requirements",
		"`/api/tips` produces a short list of tips. The AI never diagnoses; it recommends a visit for anything clinical.")
	if got := statements(d); strings.Contains(got, "`/api/tips` recommends") {
		t.Errorf("got %q", got)
	}
}

func TestKeyIsNoPartOfARole(t *testing.T) {
	d := describeSection(t, "Key User Features", "- View the postage of each letter")
	if got := statements(d); got != "Acme shall allow the user to view the postage of each letter." {
		t.Errorf("got %q", got)
	}
}

func TestCoinedNameTakesNoArticle(t *testing.T) {
	d, err := describe("plan.md", "# mailomat\n\n## Features\n\n- Send a postage receipt\n")
	if err != nil {
		t.Fatal(err)
	}
	if got := statements(d); got != "Mailomat shall send a postage receipt." {
		t.Errorf("got %q", got)
	}
}

func TestSystemAsAnAdjectiveIsNoName(t *testing.T) {
	d, err := describe("plan.md", "## Requirements\n\nFR1: The system shall read labels that follow postal system patterns.\n")
	if err != nil {
		t.Fatal(err)
	}
	if got := statements(d); got != "The system shall read labels that follow postal system patterns." {
		t.Errorf("got %q", got)
	}
}
