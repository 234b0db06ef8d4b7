package plan

import (
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/earsmith/earsmith/internal/draft"
	"github.com/earsmith/earsmith/internal/source"
	"github.com/earsmith/earsmith/internal/syntax"
)

var (
	rewriteGolden = flag.Bool("update", false, "rewrite the .golden files")
	scrapRounds   = flag.Int("scraps", 2000, "how many plans TestScraps makes")
)

func describe(name, text string) (*draft.Draft, error) {
	p, err := Read(source.FromString(name, text))
	if err != nil {
		return nil, err
	}
	system, _ := p.System()
	d := draft.New(system)
	Describe(d, p)
	return d, nil
}

func statements(d *draft.Draft) string {
	var texts []string
	for _, item := range d.Items {
		texts = append(texts, item.Text())
	}
	return strings.Join(texts, " ")
}

func TestLines(t *testing.T) {
	for _, tc := range []struct{ heading, text, want string }{
		{"Mail", "- Payload > 2 MB -> reject with 413", "If the payload exceeds 2 MB, then Acme shall reject the request with status 413."},
		{"Mail", "- Retry bounced mails, max 3 attempts", "Acme shall retry bounced mails, up to 3 attempts."},
		{"Mail", "- Attach each invoice as a PDF file", "Acme shall attach each invoice as a PDF file."},
		{"Alarms", "- The pump must stop when the tank is empty.", "When the tank is empty, the pump shall stop."},
		{"Mail", "- Sensor fault: sound the alarm", "If a sensor fault occurs, then Acme shall sound the alarm."},
		{"Mail", "- On SIGHUP, reload the rules within 5s", "When SIGHUP is received, Acme shall reload the rules within 5 seconds."},
		{"Mail", "- FR-MAIL-07: Expired tokens are rejected.", "If a token is expired, then Acme shall reject the token."},
		{"Mail", "- Nightly at 02:00, upload usage", "Acme shall upload usage nightly at 02:00."},
		{"Mail", "**Decision**: Exponential backoff for all sends", ""},
		{"Mail", "We retry a send twice.", "Acme shall retry a send twice."},
		{"Invites", "- Expire after 7 days", "Acme shall ensure that invites expire after 7 days."},
		{"Modes", "- In Fault, ignore the start button", "While Acme is in the Fault state, Acme shall ignore the start button."},
		{"Door states", "- Open -> Shut: 3 failed checks", "While a door is in the Open state, if 3 failed checks occur, then Acme shall move the door to the Shut state."},
		{"Goals", "- Let riders unlock a scooter.", "Acme shall allow riders to unlock a scooter."},
		{"Phase 2", "Acceptance:\n\n- Acme emails a receipt.", ""},
		{"Mail", "- Idle for 60s -> lock the screen", "While Acme has been idle for 60 seconds, Acme shall lock the screen."},
		{"Mail", "- Searches time out after 30s.", "Acme shall ensure that searches time out after 30 seconds."},
		{"Mail", "- Forms without a signature are rejected.", "Acme shall reject forms without a signature."},
		{"Mail", "- Malformed JSON is dropped.", "If the JSON is malformed, then Acme shall drop the JSON."},
		{"Mail", "Every 5 minutes the app sends the outbox.", "Acme shall send the outbox every 5 minutes."},
		{"Mail", "- `geoip` (off by default): adds the country to each record", "Where the `geoip` flag is enabled, Acme shall add the country to each record."},
		{"Features", "- Supports up to 10 mailboxes", "Acme shall support up to 10 mailboxes."},
		{"Mail", "Should the relay fail, the app queues the letter.", "If the relay fails, then Acme shall queue the letter."},
		{"Mail", "- Sign-up needs to be simple.", "Acme shall ensure that sign-up is simple."},
		{"Door states", "- Open -> Shut when the limit switch trips", "While a door is in the Open state, when the limit switch trips, Acme shall move the door to the Shut state."},
		{"Mail", "- While syncing, show a spinner", "While Acme is syncing, Acme shall show a spinner."},
		{"Mail", "- Alert the admin when bounce rate > 5%", "When the bounce rate exceeds 5%, Acme shall alert the admin."},
		{"Mail", "- Reject unsigned requests (401)", "If a request is unsigned, then Acme shall reject the request with status 401."},
		{"Letters", "- Must be highly available", "Acme shall be highly available."},
		{"Mail", "- Expected wait: 5 seconds", ""},
		{"Mail", "- Requeue crashed jobs, max 3 times", "If a job crashes, then Acme shall requeue the job, up to 3 times."},
		{"Mail", "- Lookup takes > 20s -> kill the job", "If the lookup takes more than 20 seconds, then Acme shall kill the job."},
		{"Mail", "Tokens are valid for 12 hours.", "Acme shall ensure that tokens are valid for 12 hours."},
		{"Limits", "| Thing | Limit | What happens |\n|---|---|---|\n| Folders | 10 | New folder is refused |", "If the number of folders exceeds 10, then Acme shall refuse a new folder."},
		{"Features", "- Create `examples/demo/` sample project", ""},
		{"Features", "- Typecheck passes", ""},
		{"Features", "As a developer, I need a base class that sends mail.", ""},
		{"Dates", "The budget must be approved first.", ""},
		{"Roadmap", "### V2: Sharing\n\n- Show the last 10 drafts", ""},
		{"Goals", "- Double the number of paying households.", ""},
		{"Non-goals", "- Acme must send faxes.", ""},
		{"Mail", "- Rename the `mailz` package", ""},
		{"Mail", "- ❌ Send a fax", ""},
		{"Mail", "- Monitor the load and warn if excessive", ""},
		{"Mail", "- **Send early.** Acme sends each bill at noon.", "Acme shall send each bill at noon."},
		{"Mail", "- \x1b[1mSign each payload\x1b[0m", "Acme shall sign each payload."},
		{"Limits", "| Item | Limit | When exceeded |\n|---|---|---|\n| Photo size | 5 MB | Rejected |", "If the photo size exceeds 5 MB, then Acme shall reject the photo."},
		{"Mail", "- Response: 400 Bad Request", ""},
		{"Mail", "- On submit: stored in the browser", ""},
		{"Features", "- Subject: large and bold", ""},
		{"Features", "- Google Mail account selection", ""},
		{"Mail", "- If left blank: send it to everyone", ""},
		{"Mail", "- ~~Send a fax~~", ""},
		{"Mail", "- Send a fax (out of scope)", ""},
		{"Mail", "- March: send the first invoice", ""},
		{"Mail", "This does not include:\n\n- Send a fax", ""},
		{"Mail", "- Send a copy through `deliver()` in mail.go", ""},
		{"Tasks", "- Add a retry queue\n- Store the settings", ""},
		{"Background", "This leads to:\n\n- Hard-to-find data quality issues", ""},
		{"Mail", "- Send confirmation link to user", "Acme shall send a confirmation link to the user."},
		{"Mail", "- If Postfix is missing, show a warning", "If Postfix is missing, then Acme shall show a warning."},
		{"Mail", "- If offline, queue the letter", "While Acme is offline, Acme shall queue the letter."},
		{"Mail", "The app `MUST` sign each letter.", "Acme shall sign each letter."},
		{"Mail", "- Clerks can edit a mailbox after creation", "Acme shall allow clerks to edit a mailbox after creation."},
		{"Mail", "- Clerk: sorts the letters", ""},
		{"Clerk features", "- Archive all letters", "Acme shall allow the clerk to archive all letters."},
		{"Features", "- Support for 500 mailboxes", "Acme shall support 500 mailboxes."},
		{"Speed", "- Searches: < 2 seconds", "Acme shall keep the time for searches below 2 seconds."},
		{"Mail", "- Sorting: 20%", ""},
		{"Mail", "| Setting | Default |\n|---|---|\n| Send timeout | 30s |", "Acme shall set the send timeout to 30 seconds by default."},
		{"Mail", "| Parameter | Type | Default | Description |\n|---|---|---|---|\n| `raw` | bool | false | Return the source |", ""},
		{"Mail", "If the relay is enabled:\n\n- On failure: queue the letter", ""},
		{"Mail", "**Story:** As a clerk, I want to recall a letter so the owner can mend it.", "Acme shall allow the clerk to recall a letter."},
		{"Mail", "Given I am signed in, when I open my inbox, then the app shows new letters.", "While the user is signed in, when the user opens their inbox, Acme shall show new letters."},
		{"Mail", "- Upload stalls for 60s -> restart the transfer", "If the upload stalls for 60 seconds, then Acme shall restart the transfer."},
		{"Mail", "Sorting stops if the lid opens.", ""},
		{"Mail", "- Write a report per run", "Acme shall write a report per run."},
		{"Door states", "- While Open, sound the buzzer", "While a door is in the Open state, Acme shall sound the buzzer."},
		{"Mail", "| Mode | Behaviour |\n|---|---|\n| strict | Reject unsigned letters |", ""},
		{"v2 requirements", "- Send a fax\n\n## v1 requirements", ""},
		{"Option B: a fax line", "- Send a fax", ""},
		{"Mail", "- Active clerks: > 30% of all users", ""},
		{"Mail", "- Free space < 2 GB: skip the backup", "If the free space is below 2 GB, then Acme shall skip the backup."},
		{"State management", "- Storage: save each draft", "Acme shall save each draft."},
		{"Hosting", "| Provider | Free tier |\n|---|---|\n| Postbox | 500 MB |", ""},
		{"Mail", "- The schema must be designed for growth", ""},
		{"Features", "- As a guest, my drafts are kept for 2 days", ""},
		{"Stretch features", "- Send a fax", ""},
		{"Mail", "- Odd letters are flagged instead of merged", ""},
		{"Mail", "If a letter is late, the receipt includes:\n\n- the reason for the delay in plain words", ""},
		{"Phase 2", "Goal:\n\n- Prevent regressions in the sorter", ""},
		{"Work package 3", "Objective: show the postage of each letter.", ""},
		{"Mail", "- Transient failures (timeouts, busy relay) -> send the letter again", "If transient failures (timeouts, busy relay) occur, then Acme shall send the letter again."},
		{"Rules", "The app must reject a letter if:\n\n- the address is missing\n- more than one sender is given", ""},
		{"Known limitations", "- If the app restarts, the draft is lost", ""},
		{"Features", "- Map displays each post box", "The map shall display each post box."},
		{"Features", "- Each booking shows: sender, date, weight", "Acme shall ensure that each booking shows sender, date and weight."},
		{"Features", "As a clerk, I want to sort letters.\n\nAcceptance criteria:\n\n- Cannot open a sealed letter", "Acme shall allow the clerk to sort letters. Acme shall not allow the clerk to open a sealed letter."},
		{"Features", "As someone with deadlines, I want to set due dates.", "Acme shall allow the user to set due dates."},
		{"Features", "- The app signs each letter; clerks can recall a letter", "Acme shall sign each letter. Acme shall allow clerks to recall a letter."},
		{"Features", "The keeper scans the tool and the system closes the loan.", "When the keeper scans the tool, Acme shall close the loan."},
		{"Features", "- On publish, queue each letter", "When a publish event occurs, Acme shall queue each letter."},
		{"Target user & user stories", "- As a clerk, I want to recall a letter.", "Acme shall allow the clerk to recall a letter."},
		{"Stories", "| As a | I want |\n|---|---|\n| Clerk | to recall a letter |", "Acme shall allow the clerk to recall a letter."},
		{"Access", "| Action | Required role |\n|---|---|\n| `POST /loans` | member |", "Acme shall require the member role for `POST /loans`."},
		{"Access", "| Action | Admin | Guest |\n|---|---|---|\n| Delete letters | ✅ | ❌ |", "Acme shall allow the admin role to delete letters. Acme shall not allow the guest role to delete letters."},
		{"Access", "| Role | Can |\n|---|---|\n| Clerk | Recall a letter |", "Acme shall allow the clerk role to recall a letter."},
		{"Stories", "- **As an Admin:**\n  - I can recall a letter.", "Acme shall allow the admin to recall a letter."},
		{"Stories", "As a system, I want to sign each letter.", ""},
		{"Features", "- Each clerk can only see their own letters", "Acme shall allow each clerk to see only their own letters."},
		{"Features", "- When I send a letter, I am taken to the outbox", "When the user sends a letter, Acme shall take the user to the outbox."},
		{"Features", "- When I enter a budget and save it, the app shows the total", "When the user enters a budget and saves it, Acme shall show the total."},
		{"Features", "- Clerks can see when each owner joined", "Acme shall allow clerks to see when each owner joined."},
		{"Mail", "Should we send a fax?", ""},
		{"Stories", "- **Recall**\n- As a clerk,\n- I want to recall a letter,\n- So that I can mend it.", "Acme shall allow the clerk to recall a letter."},
		{"Stories", "1. **Recall**\n   As a clerk, I want to recall a letter.", "Acme shall allow the clerk to recall a letter."},
		{"Stories", "As a busy person, I want to easily find a letter.", "Acme shall allow the user to find a letter."},
		{"Stories", "As Maria, I want to print a label.", "Acme shall allow the user to print a label."},
		{"Stories", "| As a | I want to |\n|---|---|\n| Clerk | View all letters |", "Acme shall allow the clerk to view all letters."},
		{"Mail", "If the relay fails, show a clear error message.", "If the relay fails, then Acme shall show an error message."},
		{"Mail", "**Given** I am signed in **When** I open my inbox **Then** the app shows new letters",
			"While the user is signed in, when the user opens their inbox, Acme shall show new letters."},
		{"API", "| Method | Path | Description |\n|---|---|---|\n| POST | `/letters` | Create a letter from a draft |", ""},
		{"API", "- `GET /letters` - List letters", ""},
		{"Phase 1", "- Add keyboard shortcuts for the sorter\n- Add a job for the index", ""},
		{"Phase 1", "- Clerks can recall a letter", "Acme shall allow clerks to recall a letter."},
		{"Features", "### Task management\n\n- Create, edit and delete tasks\n- Attach photos to tasks",
			"Acme shall allow the user to create, edit and delete tasks. Acme shall allow the user to attach photos to tasks."},
		{"Features", "- Clerks: View all letters", "Acme shall allow clerks to view all letters."},
		{"Stories", "- As a user, I can print a label.\n- As a user, I can print a label.\n- As a developer, I can load fonts safely.", "Acme shall allow the user to print a label."},
		{"Speed", "- Setup takes < 5 minutes", ""},
		{"Mail", "- Sorting should feel fast", "Acme shall ensure that sorting feels fast."},
		{"Mail", "- Show a hint whenever clerks intend to draw", "When clerks intend to draw, Acme shall show a hint."},
		{"Features", "- Let clerks pause the sorter. (Future enhancement)", ""},
		{"Features", "- Enables logging while keeping core flows lightweight.", ""},
		{"Features", "- The export must contain the fields defined in FR2.", ""},
		{"API", "| Feature | Path | Method | Description |\n|---|---|---|---|\n| Post | `/letters` | POST | Creates a new letter. |", ""},
		{"Features", "`acme check` must report each lost letter.", ""},
		{"Features", "No addresses should ever be returned in receipts.", "Acme shall not return any addresses in receipts."},
		{"Goals", "- Send a weekly postage report to the owner", "Acme shall send a weekly postage report to the owner."},
		{"Features", "- The weight, size, and postage limits must be configurable.",
			"Acme shall ensure that the weight, size, and postage limits are configurable."},
		{"Mail", "The system shall allow office_admin to delete letters.", "Acme shall allow office_admin to delete letters."},
		{"Mail", "- Joining a full round shows a warning.", "When the user joins a full round, Acme shall show a warning."},
		{"Features", "While the screen is off, tracking continues.", ""},
		{"Limits", "| Item | Limit | When exceeded |\n|---|---|---|\n| File size | 5 MB | Import is rejected |",
			"If the file size exceeds 5 MB, then Acme shall reject the import."},
		{"Mail", "If no query is provided, the app shows the usage text.", "If no query is provided, then Acme shall show the usage text."},
		{"Stories", "| Story | Text |\n|---|---|\n| Track Postage Usage | As a clerk, I want to record the postage. |",
			"Acme shall allow the clerk to record the postage."},
		{"Features", "- The app correctly captures the full postal address", "Acme shall capture the full postal address."},
		{"Stories", "```\nUS-1: As a clerk, I want to weigh a parcel\n      so that I can price it.\n```",
			"Acme shall allow the clerk to weigh a parcel."},
		{"Errors", "| Case | Status | Message |\n|---|---|---|\n| URL is not HTTPS | 400 | \"Use HTTPS\" |", ""},
		{"Speed", "| Name | Target | Measure |\n|---|---|---|\n| API response | < 200ms | P95 latency |",
			"Acme shall keep the P95 API response time below 200 ms."},
		{"Faults", "| Concern | Requirement |\n|---|---|\n| No van available | Hold the parcel for up to 30 minutes |", ""},
		{"Limits", "- Maximum price: $99 per parcel", "Acme shall limit the price to $99 per parcel."},
		{"Properties", "**Property 1: Audit**\n*For any* successful login, the system should record the postal code", ""},
		{"Properties", "*For any* expired reset token, login attempts should be rejected", ""},
		{"Architecture", "> The manifest SHALL include a postmark; the rest is up to the carrier.", ""},
		{"Errors", "- **Invalid Characters**: Sanitize tag names", ""},
		{"Features", "- Users must be able to log in with a passkey", "Acme shall allow users to log in with a passkey."},
		{"Features", "### Postage page\n\n- Show recent activity\n- Weekly postage chart", ""},
		{"Pain points", "- Must sort each letter twice", ""},
		{"Mail", "- Missing icons - Add a stamp to the build", ""},
		{"User roles", "- Volunteer: Accept assigned letters, update the status of a round",
			"Acme shall allow the volunteer to accept assigned letters and update the status of a round."},
		{"Features", "- View all drafts\n- Send letters to several offices\n- Mark letters as sent",
			"Acme shall allow the user to view all drafts."},
		{"Features (Admin)", "- Edit the postal rates", "Acme shall allow the admin to edit the postal rates."},
		{"Features", "### Route recommendations\n\n- Show the shortest round for each carrier", "Acme shall show the shortest round for each carrier."},
		{"Success metrics", "### User stories\n\nAs a clerk, I want to recall a letter.", "Acme shall allow the clerk to recall a letter."},
		{"Future work", "### User stories\n\nAs a clerk, I want to recall a letter.", ""},
		{"Features", "The app must generate a unique, short link for each letter.", "Acme shall generate a unique, short link for each letter."},
		{"Requirements", "**FR1:** The system shall connect to Postbox and read all its folders", "Acme shall connect to Postbox and read all its folders."},
		{"Requirements", "FR2: The system shall hand over to staff, or call back when a clerk asks, ensuring no call is lost", ""},
		{"Requirements", "3. **FR3:** Users can export their letter and tag data in JSON format for data portability",
			"Acme shall allow users to export their letter and tag data in JSON format for data portability."},
		{"Requirements", "NFR1: The system shall show user-friendly error messages to clerks.", "Acme shall show user-friendly error messages to clerks."},
		{"Stories", "| Story | Description |\n|---|---|\n| Edit letter metadata | As a clerk, I want to rename sent letters. |",
			"Acme shall allow the clerk to rename sent letters."},
		{"Acceptance criteria", "- Given the user is on the postage page, when they click \"Add\", then a stamp menu appears.",
			`While the user is on the postage page, when the user clicks "Add", Acme shall display a stamp menu.`},
		{"Requirements", "**Phase 2**\n7. **FR7**: The system shall print each receipt\n8. **FR8**: The system shall sign each letter",
			"Acme shall print each receipt. Acme shall sign each letter."},
		{"Requirements", "FR1: The system shall look for a letter with the same number. If it exists, the system shall skip that letter.",
			"Acme shall look for a letter with the same number."},
		{"Features", "### Postal Clerk\n\n- View all late letters", "Acme shall allow the postal clerk to view all late letters."},
		{"Features", "- Unsigned requests to private mailboxes are rejected.", "Acme shall reject unsigned requests to private mailboxes."},
		{"Stories", "As a clerk, I want to scan letters OR upload photos.", "Acme shall allow the clerk to scan letters or upload photos."},
		{"Stories", "-\u00a0As a clerk, I want to recall a letter.\n- As an owner, I want to print a label.",
			"Acme shall allow the clerk to recall a letter. Acme shall allow the owner to print a label."},
		{"Requirements", "1. **NFR1: Speed - Latency** The system shall sort a letter within 500 ms.", "Acme shall sort a letter within 500 ms."},
		{"Speed", "- Page load: < 2 seconds", "Acme shall keep the page load time below 2 seconds."},
	} {
		d, err := describe("plan.md", "# Acme\n\n## "+tc.heading+"\n\n"+tc.text+"\n")
		if err != nil {
			t.Fatal(err)
		}
		if got := statements(d); got != tc.want {
			t.Errorf("%s / %q\n got %q\nwant %q", tc.heading, tc.text, got, tc.want)
		}
	}
}

func TestLengthMakesNoDifference(t *testing.T) {
	for path, text := range samples(t) {
		short, err := describe(path, text)
		if err != nil {
			t.Fatal(err)
		}
		long, err := describe(path, text+"\n\n"+strings.Repeat("word ", 2000)+"\n")
		if err != nil {
			t.Fatal(err)
		}
		if statements(short) != statements(long) {
			t.Errorf("%s gives %q when it is long", path, statements(long))
		}
	}
}

func TestListBeforeTheFirstHeading(t *testing.T) {
	d, err := describe("plan.txt", "Acme\n\nClerks send each bill by hand.\n\nWhat it should do:\n- Send a bill every month.\n\nNot now:\n- Send a fax\n")
	if err != nil {
		t.Fatal(err)
	}
	if len(d.Items) != 1 || d.Items[0].Text() != "Acme shall send a bill every month." {
		t.Errorf("got %v", d.Items)
	}
}

// In the output, a heading that opened with "Requirement:" would be read as a requirement without a statement.
func TestAreaIsNoRequirementHeading(t *testing.T) {
	d, err := describe("plan.md", "# Acme\n\n### Requirement: Postage\n\nThe system shall show the postage.\n")
	if err != nil {
		t.Fatal(err)
	}
	if len(d.Items) != 1 || d.Items[0].Area != "Postage" {
		t.Errorf("got %v", d.Items)
	}
}

func TestSystem(t *testing.T) {
	for _, tc := range []struct {
		file, text, want string
		guess            bool
	}{
		{"a.md", "# PRD: Photo Vault", "Photo Vault", false},
		{"a.md", "# RFC 7 — Mail Gateway (draft)", "the Mail Gateway", false},
		{"a.md", "# Ticket Kiosk v2 TODO", "the Ticket Kiosk", false},
		{"a.md", "# Design document for Kerbside", "Kerbside", false},
		{"a.md", "# Reminders\n\n**Product:** CareCall", "CareCall", false},
		{"a.md", "# Reminders\n\n**Product:** CareCall **Status:** Draft", "CareCall", false},
		{"a.md", "# Saved searches: implementation plan", "system", true},
		{"billing-service-plan.md", "## Goals\n\n- Send bills", "system", true},
		{"a.md", "# Add support for shared mailboxes", "system", true},
		{"a.md", "# Make receipts optional", "system", true},
		{"a.md", "# UI Design Decision", "system", true},
		{"a.md", "# Design System Documentation", "system", true},
		{"a.md", "# Change: Decouple Sorting from Sending", "system", true},
		{"a.md", "# Azora Master Implementation Plan", "Azora", false},
		{"a.md", "# AI D&D DM PRD", "AI D&D DM", false},
		{"a.md", "# Epic 2: Production Infrastructure", "system", true},
		{"a.md", "# Repository Planning Graph (RPG) Method - PRD Template", "system", true},
		{"a.md", "# Planning Graph (RPG) - Document Insight Engine", "system", true},
		{"a.md", "# Requirements\n\n**Product:** For Windsurf", "system", true},
		{"a.md", "# TraceAI internal requirements", "system", true},
		{"a.md", "# PRD: Competitor Analysis", "system", true},
		{"a.md", "# LLMO Product Requirements Document", "LLMO", false},
		{"prd.md", "# Elevator Pitch\n\nPost for all.\n\n# Features", "system", true},
		{"a.md", "# UX Implementation PRD", "system", true},
		{"a.md", "# Database Design", "system", true},
		{"a.md", "# Concept Document", "system", true},
		{"a.md", "# Support Desk PRD", "Support Desk", false},
		{"a.md", "# Postage status and production readiness\n" + padding, "system", true},
		{"plan.md", "# Product Name", "system", true},
		{"postbox.md", "# User stories", "system", true},
		{"rxcalc.md", "# User stories\n\nRxCalc is for chemists.", "system", true},
		{"a.md", "# Build in Public Bot", "the Build in Public Bot", false},
		{"a.md", "# Requirements\n\npostix must sort.\n\npostix must print.\n\npostix should beep.", "Postix", false},
		{"a.md", "# Feature Plan — Search, Following, Discovery", "system", true},
		{"a.md", "# 0xbox", "0xbox system", false},
		{"a.md", "# PLAN_FOR_THE_QUEUE.md", "system", true},
	} {
		p, err := Read(source.FromString(tc.file, tc.text))
		if err != nil {
			t.Fatal(err)
		}
		if got, from := p.System(); got != tc.want || (from != "") != tc.guess {
			t.Errorf("%q: got %q from %q, want %q", tc.text, got, from, tc.want)
		}
	}
}

func samples(t testing.TB) map[string]string {
	paths, _ := filepath.Glob("testdata/*")
	texts := map[string]string{}
	for _, path := range slices.DeleteFunc(paths, func(p string) bool { return !strings.HasSuffix(p, ".md") && !strings.HasSuffix(p, ".txt") }) {
		data, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		texts[path] = string(data)
	}
	return texts
}

// Each plan in testdata has all that it gives, with the lines cited, in a .golden file.
func TestPlans(t *testing.T) {
	for path, text := range samples(t) {
		d, err := describe(path, text)
		if err != nil {
			t.Fatal(err)
		}
		var got strings.Builder
		for _, item := range d.Items {
			fmt.Fprintf(&got, "%d [%s] %s\n", item.Sources[0].Line, item.Area, item.Tagged())
		}
		for _, r := range d.Recommendations {
			fmt.Fprintf(&got, "%d recommended: %s\n", r.Sources[0].Line, r.Text)
		}
		for _, note := range d.Notes {
			fmt.Fprintf(&got, "%s: %s\n", note.Kind, note.Text)
		}
		if *rewriteGolden {
			if err := os.WriteFile(path+".golden", []byte(got.String()), 0o644); err != nil {
				t.Fatal(err)
			}
		}
		if want, _ := os.ReadFile(path + ".golden"); got.String() != string(want) {
			t.Errorf("%s gives:\n%s\nwant:\n%s", path, &got, want)
		}
	}
}

func FuzzDescribe(f *testing.F) {
	for _, text := range samples(f) {
		for section := range strings.SplitSeq(text, "\n## ") {
			f.Add("# Acme\n## " + section)
		}
	}
	f.Add("- -> :\n|a|\n|---|\n||\n```mermaid\nstateDiagram\n[*] --> [*]: /")
	f.Fuzz(func(t *testing.T, text string) {
		file, err := source.Decode("plan.md", []byte(text))
		if err != nil {
			return
		}
		d, err := describe("plan.md", file.Text)
		if err != nil {
			return
		}
		d.Finish()
		for _, item := range d.Items {
			if at := item.Sources[0]; at.Line < 1 || at.EndLine > strings.Count(file.Text, "\n")+1 {
				t.Errorf("%q cites %v", item.Text(), at)
			}
			if !syntax.Parse(item.Text()).First().Valid() {
				t.Errorf("%q is no EARS", item.Text())
			}
		}
	})
}

// Scraps of the sample plans, in any order and in any place, give valid statements or none.
func TestScraps(t *testing.T) {
	texts := samples(t)
	var scraps []string
	for _, path := range slices.Sorted(maps.Keys(texts)) {
		scraps = append(scraps, strings.Fields(texts[path])...)
	}
	marks := strings.Fields(`: -> , ; ( ) [ ] / — > < "a" must not if when so I we the max 5 As can | : -> ?`)
	random := rand.New(rand.NewPCG(1, 2))
	scrap := func() (text string) {
		for range random.IntN(4) + 1 {
			at := random.IntN(len(scraps) - 4)
			text += strings.Join(scraps[at:at+random.IntN(4)], " ") + " " + marks[random.IntN(len(marks))] + " "
		}
		return strings.TrimSuffix(text[:len(text)-random.IntN(3)], ":")
	}
	places := []string{
		"## Features\n- %s\n- %s:\n  - %s\n", "## Door states\n- %s -> %s: %s\n", "## %s\n**%s** %s\n", "## Rules\n- Given %s\n- When %s\n- Then %s\n",
		"## Limits\n|Item|Limit|Effect|\n|-|-|-|\n|%s|5 %s|%s|\n", "## Mail\n|Role|Can|Pro|\n|-|-|-|\n|%s|%s|%s|\n",
		"## Mail\n|From|To|Event|\n|-|-|-|\n|%s|%s|%s|\n", "## Mail\n- As a %s, I want %s\n- On %s\n", "## Mail\n- %s: %s\n- If %s\n",
	}
	for i := range *scrapRounds {
		text := "# Acme\n" + fmt.Sprintf(places[i%len(places)], scrap(), scrap(), scrap())
		d, err := describe("plan.md", text)
		if err != nil {
			t.Fatal(err)
		}
		for _, item := range d.Items {
			if !syntax.Parse(item.Text()).First().Valid() {
				t.Errorf("%q gives %q", text, item.Text())
			}
		}
	}
}

func BenchmarkDescribe(b *testing.B) {
	text := strings.Repeat(samples(b)["testdata/ingest.md"], 20)
	b.SetBytes(int64(len(text)))
	for b.Loop() {
		if _, err := describe("plan.md", text); err != nil {
			b.Fatal(err)
		}
	}
}
