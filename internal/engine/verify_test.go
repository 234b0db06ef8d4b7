package engine

import (
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/earsmith/earsmith/internal/codescan/parse"
	"github.com/earsmith/earsmith/internal/diag"
	"github.com/earsmith/earsmith/internal/rules/code"
	"github.com/earsmith/earsmith/internal/workspace"
)

func engineOn(files map[string]string) *Engine {
	tree := fstest.MapFS{}
	for name, text := range files {
		tree[name] = &fstest.MapFile{Data: []byte(text)}
	}
	return New(workspace.FromFS(tree), Options{})
}

func verified(t *testing.T, specification string, files map[string]string) []diag.Finding {
	t.Helper()
	run, err := engineOn(files).Verify([]string{specification}, Verification{})
	if err != nil {
		t.Fatal(err)
	}
	var findings []diag.Finding
	for _, result := range run.Results {
		findings = append(findings, result.Findings...)
	}
	return slices.DeleteFunc(findings, func(f diag.Finding) bool { return f.Severity == diag.Info })
}

func TestTheExamplesOfVerifysRulesHold(t *testing.T) {
	if !parse.HasTreeSitter {
		t.Skip("the example is in Python, which this build does not read")
	}
	for _, rule := range code.Rules() {
		name := map[bool]string{true: "spec.ears", false: "spec.md"}[rule.ExampleLayout == ""]
		for example, want := range map[string]bool{rule.Bad: true, rule.Good: false} {
			findings := verified(t, name, map[string]string{name: example + "\n", "app.py": code.Example})
			if got := slices.ContainsFunc(findings, func(f diag.Finding) bool { return f.Rule == rule.Name }); got != want {
				t.Errorf("%s fires: %v, on\n%s", rule.Name, got, example)
			}
		}
	}
}

// Each statement is true of its code, and untrue once old has become new.
func TestDriftIsFoundInEachKindOfFact(t *testing.T) {
	const neighbours = "FR-2: The tool shall read the `retry_policy` field.\nFR-3: The tool shall read the `output_folder` field.\n"
	for _, c := range []struct{ statement, file, text, old, new, want string }{
		{"If a download fails, then the tool shall retry the download at most 3 times.", "get.go",
			"package get\n\nconst maxDownloadRetries = 3\n", "3", "5", "says 3 times; `maxDownloadRetries` is 5"},
		{"The tool shall expire a reset token after 1 hour.", "token.py",
			"RESET_TOKEN_TTL = timedelta(minutes=60)\n", "60", "15", "says 1 hour; `RESET_TOKEN_TTL` is 15 (15 minutes)"},
		{"The tool shall poll the queue every 30 seconds.", "Queue.java",
			"class Queue {\n  static final Duration POLL_INTERVAL = Duration.ofSeconds(30);\n}\n", "30", "90", "`POLL_INTERVAL` is 90"},
		{"The tool shall keep a cache entry for a lifetime of 10 minutes.", "cache.rs",
			"const CACHE_ENTRY_LIFETIME: Duration = Duration::from_secs(600);\n", "600", "300", "is 300 (5 minutes)"},
		{"The tool shall default the page size to 20 results.", "list.ts",
			"export function listResults(query: Query): Page {\n  const pageSize = query.pageSize ?? 20;\n}\n", "20", "50", "defaults to 50"},
		{"The tool shall require a password of at least 8 characters.", "user.rb",
			"def check_password(password)\n  reject if password.length < 8\nend\n", "8", "12", "`password.length` is compared with 12"},
		{"The tool shall accept a title of between 5 and 100 characters.", "title.ts",
			"const MIN_TITLE_LENGTH = 5;\nconst MAX_TITLE_LENGTH = 100;\n", "100", "80", "`MAX_TITLE_LENGTH` is 80"},
		{"The tool shall limit an avatar to 2 MB.", "settings.yaml", "max_avatar_bytes: 2097152\n", "2097152", "4194304", "(4 MiB)"},
		{"When a loan is overdue, the tool shall show \"Loan 42 is overdue by 3 days\".", "loan.py",
			"def show_overdue(loan):\n    print(f\"Loan {loan.id} is overdue by {loan.late} days\")\n", "is overdue", "is late", "which has \"Loan {loan.id} is late"},
		{"When the cart is empty, the tool shall show \"Your cart doesn't have items\".", "Cart.tsx",
			"export function EmptyCart() {\n  return <p>Your cart doesn&apos;t\n    have items</p>;\n}\n", "items", "products", "nowhere in the code"},
		{"When a `GET /api/loans/{id}/history` request arrives, the tool shall list the loan history.", "loans.js",
			"app.use('/api/loans', router);\nfunction listLoanHistory() {\n  router.get('/:id/history', list);\n}\n", "/history", "/events", "route `GET /api/loans/{id}/history`"},
		{"Where `--dry-run` is given, the tool shall print the planned changes.", "cli.go",
			"package cli\n\nfunc printPlannedChanges() {\n\tflag.Bool(\"dry-run\", false, \"print the planned changes\")\n}\n", "dry-run", "preview", "flag `--dry-run`"},
		{"When a loan is renewed, the tool shall return the `next_due_date` field.", "renew.py",
			"def renew_loan(loan):\n    return {'next_due_date': loan.renewed}\n", "next_", "new_", "which has `new_due_date`"},
		{"When a member presses the \"Sign Out\" button, the tool shall end the session.", "Session.tsx",
			"function endMemberSession() {\n  return <button id=\"sign-out\">Sign Out</button>;\n}\n", "Sign Out", "Leave", `message "Sign Out"`},
		{"The tool shall accept an author of at most 100 characters.", "book.ts",
			"export const book = z.object({\n  author: z.string()\n    .max(100),\n});\n", "100", "60", "says 100 characters; `max` is given 60"},
		{"The tool shall limit a bio to 500 characters.", "Member.cs",
			"class Member {\n  [StringLength(500)]\n  public string Bio { get; set; }\n}\n", "500", "300", "`StringLength` is given 300"},
		{"The tool shall keep a cached response for a TTL of 24 hours.", "cache.py",
			"def cache_response(response: str, cache_ttl_hours: int = 24) -> None:\n    pass\n", "24", "12", "`cache_ttl_hours` is 12"},
		{"The tool shall store the verified_phone of a contact.", "contact.py",
			"def store_contact(contact):\n    save(contact.verified_phone)\n", "verified_phone", "phone_verified", "which has `phone_verified`"},
		{"The tool shall list a loan with loan_id, due_date and late_fee.", "loan.py",
			"def list_loan(loan):\n    return loan.loan_id, loan.due_date, loan.late_fee\n", "late_fee", "fine", "name `late_fee`"},
		{"The tool shall offer a key expiry of 7 days, 30 days (default), or 90 days.", "key.ts",
			"export function keyExpiry(key: Key) {\n  return key.keyExpiryDays ?? 30;\n}\n", "30", "90", "defaults to 90"},
		{"Where SHOP_MAIL_HOST is set, the tool shall send receipts by mail.", "mail.py",
			"def send_receipt_by_mail():\n    host = os.environ['SHOP_MAIL_HOST']\n", "SHOP_MAIL_HOST", "SHOP_SMTP", "setting `SHOP_MAIL_HOST`"},
	} {
		files := map[string]string{"spec.ears": "FR-1: " + c.statement + "\n" + neighbours, c.file: c.text, "config.py": "retry_policy = output_folder = None\n"}
		if findings := verified(t, "spec.ears", files); len(findings) > 0 {
			t.Errorf("%s\nis true, but: %s", c.statement, findings[0].Message)
		}
		files[c.file] = strings.ReplaceAll(c.text, c.old, c.new)
		if findings := verified(t, "spec.ears", files); len(findings) != 1 || !strings.Contains(findings[0].Message, c.want) {
			t.Errorf("%s\nis untrue, want %q, got %+v", c.statement, c.want, findings)
		}
	}
}

func TestVerifyIsSilentWhenUnsure(t *testing.T) {
	const source = `const SESSION_TIMEOUT_MS = 45_000;
const RETENTION_DAYS = 90;
const retry_policy = 1, output_folder = 2;
function saveDraft() { setTimeout(save, 500); }
const CONNECT_TIMEOUT_MS = 5000, sample_hz = 250, heading = "Draft Owner";
const DRAFT_BACKLOG = 1024, wait = "Retry in " + n + "s";
registration.showNotice(draft);
const DRAFT_POLL_INTERVAL_MS = 15000, lost = "Network error. Please check your connection.", bye = "Cerrar sesión";
const saved = 'データが保存されました', timer = "draft_save_duration", failure = new ReadError();
const page = '<list hint="No drafts found." />';
const draftCard = { minHeight: 80, font: "a b" };
`
	for why, statement := range map[string]string{
		"not built":          `When a member presses "Export to PDF", the portal shall print the invoices.`,
		"an example":         "The portal shall end a session in a mode such as `fast_logout`.",
		"ruled out":          "The portal shall not end a session with `kill_session`.",
		"a deadline met":     "When a member types, the portal shall save the draft within 2 seconds.",
		"within the range":   "The portal shall allow a retention of at least 7 days and at most 365 days.",
		"another matter":     "The portal shall answer a search in 2 seconds.",
		"one of a row":       "The portal shall offer a retention of 7 days, 30 days, or 60 days.",
		"a formula":          "The portal shall save a draft at the value (draft_size * 2).",
		"to be merged":       "The portal shall merge the fields `draft_body` and `output_folder`, which are then removed.",
		"a label":            "The portal shall end a session after the timeout of spec 011.",
		"another length":     "The portal shall give the draft card a padding of 40px.",
		"a nickname":         `When a member types, the portal shall save the draft in the "save as you go" manner.`,
		"one of two":         `When a member types, the portal shall save the draft and show "Draft saved" or "Saved".`,
		"a folder":           "The portal shall save a draft in the `/drafts` directory.",
		"a tool's flag":      "The portal shall save a draft with a Docker option of `--no-cache`.",
		"a format":           "The portal shall save a draft with the date value `YYYY-MM-DD`.",
		"a rate that is met": "The portal shall sample at >=100 Hz.",
		"another time":       "When a member leaves, the portal shall release the connection within 8 seconds.",
		"a build folder":     "The portal shall save a draft at `/src/drafts/build/`.",
		"a repository":       "The portal shall save a draft as `acme-corp/draft-tools` does.",
		"a quotation":        `The portal shall save a draft, as ADR-7 concludes: "Drafts are kept for the member who typed them".`,
		"a column":           "The portal shall display each saved draft with the column draft_owner.",
		"a placeholder":      `When a member types, the portal shall save the draft and show "Retry in Xs".`,
		"a type":             "The portal shall save a draft and return `Buffer | Uint8Array | string`.",
		"a method's type":    "The portal shall save a draft and call `WorkerRegistration.showNotice()`.",
		"a header of CORS":   "The portal shall save a draft and set the header `Access-Control-Allow-Headers`.",
		"a figure ruled out": "The portal shall set a draft backlog instead of the default of 511.",
		"a plural":           "The portal shall save a draft in the field `output_folders`.",
		"another purpose":    "The portal shall give up on a draft after a timeout of 30 seconds.",
		"a symbol":           "The portal shall save a draft and return the value v_min.",
		"a way of speaking":  "The portal shall save a draft for the draft_lifetime.",
		"a section":          `The portal shall save a draft and display a "Recent Work" section.`,
		"only the sense":     `The portal shall save a draft, and the message shall indicate "Nothing was lost".`,
		"more words":         `The portal shall save a draft and display "Network error, check your connection".`,
		"without accents":    `The portal shall save a draft and display "Cerrar sesion".`,
		"a format of time":   `The portal shall save a draft and display "Xm Ys".`,
		"a remark":           "The portal shall save a draft. Earlier builds did so in `save_later`.",
		"a private file":     "The portal shall save a draft, and `.env.local` shall contain DRAFT_SECRET.",
		"a library's route":  "The portal shall save a draft and serve the `/swagger` endpoint.",
		"a figure of speech": `The portal shall save a draft to show "street cred".`,
		"a library's type":   "The portal shall save a draft and accept an id, a name, or `InputChannel`.",
		"a library's call":   "The portal shall save a draft with a `drafts.getFullDraft` call.",
		"within markup":      `The portal shall save a draft and display a "No Drafts Found" message.`,
		"another script":     `The portal shall save a draft and display the message "データが保存されました".`,
		"a metric's unit":    "The portal shall save a draft and record a metric named `draft_save_duration_seconds`.",
		"a kind of failure":  `The portal shall save a draft or report the error "read error".`,
		"the same amount":    "The portal shall end a session after a timeout of 0.75 minutes.",
	} {
		text := "FR-1: " + statement + "\nFR-2: The portal shall read `retry_policy` and `output_folder`.\n"
		if findings := verified(t, "spec.ears", map[string]string{"spec.ears": text, "a.ts": source}); len(findings) > 0 {
			t.Errorf("%s: %s", why, findings[0].Message)
		}
	}
}

func TestVerifyIsSilentOnARequirementWhoseTasksAreOpen(t *testing.T) {
	files := map[string]string{
		"spec.ears": "FR-1: The portal shall end a session after a timeout of 30 seconds.\n",
		"a.ts":      "const SESSION_TIMEOUT_MS = 45_000;\n",
	}
	for box, want := range map[string]int{"[ ]": 0, "[x]": 1} {
		files["tasks.md"] = "- " + box + " Shorten the session (FR-1)\n"
		if got := len(verified(t, "spec.ears", files)); got != want {
			t.Errorf("with %s: %d findings, want %d", box, got, want)
		}
	}
}

// A feature that is written ahead of its code is not drift, however much of the rest is there.
func TestAKiroRequirementThatNoTaskClaimsNeedsMoreEvidence(t *testing.T) {
	const name = ".kiro/specs/loans/requirements.md"
	files := map[string]string{
		name: "# Requirements Document\n\n## Requirements\n\n### Requirement 1\n\n**User Story:** As a member, I want loans, so that I can read.\n\n" +
			"#### Acceptance Criteria\n\n1. THE Desk SHALL renew a loan with `renew_loan`, `loan_id` and `due_date`.\n" +
			"2. WHEN a loan is renewed, THE Desk SHALL display the message \"Enjoy your book\".\n",
		"loan.py": "def renew_loan(loan_id: int, due_date: str) -> None:\n    display_message('loan renewed')\n",
	}
	if findings := verified(t, name, files); len(findings) > 0 {
		t.Error(findings[0].Message)
	}
	files[".kiro/specs/loans/tasks.md"] = "- [x] 1. Renew loans\n  - _Requirements: 1.1, 1.2_\n"
	if findings := verified(t, name, files); len(findings) != 1 {
		t.Errorf("with a ticked task, got %+v", findings)
	}
	files[".gitmodules"] = "[submodule \"server\"]\n\tpath = server\n"
	if findings := verified(t, name, files); len(findings) > 0 {
		t.Errorf("with a submodule that is not checked out, got %+v", findings)
	}
	files["server/main.py"] = "pass\n"
	if findings := verified(t, name, files); len(findings) != 1 {
		t.Errorf("with the submodule, got %+v", findings)
	}
}

func TestAMainSpecificationIsBuiltWhateverItsHeadings(t *testing.T) {
	const text = "## ADDED Requirements\n\n### Requirement: Timeout\nThe portal SHALL end a session after a timeout of 30 seconds.\n"
	for name, want := range map[string]int{"openspec/specs/session/spec.md": 1, "openspec/changes/shorten/specs/session/spec.md": 0} {
		if got := len(verified(t, name, map[string]string{name: text, "a.ts": "const SESSION_TIMEOUT_MS = 45_000;\n"})); got != want {
			t.Errorf("%s: %d findings, want %d", name, got, want)
		}
	}
}

func TestAScenariosRouteMayHaveSampleValues(t *testing.T) {
	const name = "openspec/specs/profile/spec.md"
	findings := verified(t, name, map[string]string{
		name: "## Requirements\n\n### Requirement: Profile\nThe site SHALL show a profile.\n\n" +
			"#### Scenario: Open\n- **WHEN** a member opens a profile\n- **THEN** the site navigates to `/profile/bob`\n",
		"profile.ts": "function showProfile() {\n  site.get(\"/profile/:member\", open);\n}\n",
	})
	if len(findings) > 0 {
		t.Error(findings[0].Message)
	}
}

func TestScenariosAreCheckedButNotTheirSampleValues(t *testing.T) {
	const name = "openspec/specs/archive/spec.md"
	findings := verified(t, name, map[string]string{
		name: "# Archive\n\n## Requirements\n\n### Requirement: Archive\nThe tool SHALL archive a change.\n\n" +
			"#### Scenario: Refused\n- **WHEN** the user archives \"add dark mode\" with `--dry-run`\n- **THEN** the tool shows \"No changes were archived\"\n",
		"archive.ts": "function archiveChange() {\n  option('--dry-run');\n  show('No changes were made');\n}\n",
	})
	if len(findings) != 1 || !strings.Contains(findings[0].Message, `"No changes were archived" is nowhere in the code, which has "No changes were made"`) {
		t.Errorf("got %+v", findings)
	}
}
