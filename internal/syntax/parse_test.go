package syntax

import (
	"encoding/json"
	"os"
	"slices"
	"strings"
	"testing"
)

// outline writes a valid sentence as "when:x | system | responses".
func outline(s *Sentence) string {
	var parts []string
	for _, clause := range s.Clauses {
		parts = append(parts, clause.Kind.String()+":"+clause.Body.Text)
	}
	return strings.Join(append(parts, s.System.Text), " | ")
}

// The cases are model-labelled.
// Verifies ESM-1.
func TestLabelledCases(t *testing.T) {
	data, err := os.ReadFile("testdata/cases.jsonl")
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(data)) {
		var c struct {
			Text, System string
			Pattern      Pattern
			Clauses      []struct{ Kind, Text string }
		}
		if err := json.Unmarshal([]byte(line), &c); err != nil {
			t.Fatal(err)
		}
		want := ""
		for _, clause := range c.Clauses {
			want += clause.Kind + ":" + clause.Text + " | "
		}
		s := Parse(c.Text).First()
		if s.Valid() != (c.Pattern != "") || s.Valid() && (s.Shape() != c.Pattern || outline(s) != want+c.System) {
			t.Errorf("%s\n got %s %v\nwant %s%s", c.Text, outline(s), s.Problems, want, c.System)
		}
	}
}

func TestValidSentences(t *testing.T) {
	for text, want := range map[string]string{
		"When the user logs in the system shall show the inbox.":                                     "when:the user logs in | system",
		"At least one port shall stay open.":                                                         "At least one port",
		"When the operator turns the pump on the controller shall open the valve.":                   "when:the operator turns the pump on | controller",
		"When the door opens the controller of the lift shall stop the motor.":                       "when:the door opens | controller of the lift",
		"WHEN a card payment settles Ledger Service SHALL post an entry.":                            "when:a card payment settles | Ledger Service",
		"WHEN the user presses the button Checkout Service SHALL lock the basket.":                   "when:the user presses the button | Checkout Service",
		"WHEN the alarm fires the primary FMS SHALL log it.":                                         "when:the alarm fires | primary FMS",
		"WHEN a client connects `authd` SHALL send a challenge.":                                     "when:a client connects | `authd`",
		"WHEN user clicks save system SHALL store the draft":                                         "when:user clicks save | system",
		"WHILE the heater, the fan, and the humidifier are running the incubator SHALL hum.":         "while:the heater, the fan, and the humidifier are running | incubator",
		"When the clerk edits the name, the address or the phone number the CRM shall save a copy.":  "when:the clerk edits the name, the address or the phone number | CRM",
		"When the link drops, the client, the proxy and the server shall close the session.":         "when:the link drops | client, the proxy and the server",
		"When the link drops, the client and the server shall close the session.":                    "when:the link drops | client and the server",
		"When the link drops, the node that holds the lock shall release it.":                        "when:the link drops | node that holds the lock",
		"When the link drops, the node holding the lock shall release it.":                           "when:the link drops | node holding the lock",
		"When the user presses Start and then Stop, the oven shall beep.":                            "when:the user presses Start and then Stop | oven",
		"When the user presses A, then B, the console shall unlock the menu.":                        "when:the user presses A, then B | console",
		"If the user enters a PIN and then cancels, then the terminal shall eject the card.":         "if:the user enters a PIN and then cancels | terminal",
		"When a window opens while the alarm is armed, the hub shall ring.":                          "when:a window opens while the alarm is armed | hub",
		"When the user asks if the shop is open, the assistant shall read the hours.":                "when:the user asks if the shop is open | assistant",
		"While the display shows when the train arrives, the kiosk shall stay lit.":                  "while:the display shows when the train arrives | kiosk",
		"While the car is moving when the door opens the cluster shall chime.":                       "while:the car is moving | when:the door opens | cluster",
		"WHILE the pump runs AND WHEN the tank empties, the controller SHALL stop the pump.":         "while:the pump runs | when:the tank empties | controller",
		"While the pump runs, while the valve is shut, the controller shall sound the horn.":         "while:the pump runs | while:the valve is shut | controller",
		"When the user cannot log in, the portal shall offer a reset.":                               "when:the user cannot log in | portal",
		"When a file must be deleted, the agent shall ask first.":                                    "when:a file must be deleted | agent",
		"Users who must pay shall see the invoice.":                                                  "Users who must pay",
		"The CAN gateway shall forward frames.":                                                      "CAN gateway",
		"After Sales Portal shall list open claims.":                                                 "After Sales Portal",
		"On-call Scheduler shall page the engineer.":                                                 "On-call Scheduler",
		"Each node shall report its load.":                                                           "Each node",
		"The folder where logs are kept shall be private.":                                           "folder where logs are kept",
		"Security: the vault shall encrypt keys.":                                                    "vault",
		"[Event-driven] WHEN the lid opens, the washer SHALL stop.":                                  "when:the lid opens | washer",
		"WHEN 顾客点击按钮，THE 网店 SHALL 显示日期。":                                                             "when:顾客点击按钮 | 网店",
		"THE Plugin_Manager SHALL return a List<T> of items[index]":                                  "Plugin_Manager",
		"The pump shall stop quickly [CLARIFY: within N seconds? It's \"fast\".] and beep.":          "pump",
		"When the lid [CLARIFY: which lid, if any?] opens, the washer shall stop.":                   "when:the lid opens | washer",
		"The agent shall restore the draft if possible.":                                             "agent",
		"The agent shall, where applicable, restore the draft.":                                      "agent",
		"The agent shall ask the user if the file may be replaced.":                                  "agent",
		"The app shall tell the driver when the next service is due.":                                "app",
		"The app shall show the date when the order was placed.":                                     "app",
		"The app shall let the user choose when reminders are sent.":                                 "app",
		"The app shall keep a record of when each door opened.":                                      "app",
		"The app shall log who opened the door and when.":                                            "app",
		"The app shall open the file and check if it is empty.":                                      "app",
		"The app shall determine if the cache is stale.":                                             "app",
		"The app shall list the files that were open when it crashed.":                               "app",
		"The app shall behave as if the cache were empty.":                                           "app",
		"The app shall keep the draft even if the network drops.":                                    "app",
		"The app shall compress images while preserving their metadata.":                             "app",
		"The app shall list the folder where plugins are installed.":                                 "app",
		"The app shall add a WHERE clause to each query.":                                            "app",
		"The app shall explain what to do if the alarm sounds.":                                      "app",
		"When a line arrives that is no JSON — the agent shall halt, shall log it, and shall exit.":  "when:a line arrives that is no JSON | agent",
		"The app shall let the user choose what happens when the lid closes.":                        "app",
		"The app shall wait for a while.":                                                            "app",
		"The app shall offer a \"Notify when ready\" button.":                                        "app",
		"The app shall show the Sleep When Idle setting.":                                            "app",
		"The app shall follow [RD-12] and keep x < y and y > z.":                                     "app",
		"The app shall return: 200 if found, 404 if not.":                                            "app",
		"When the level is above 2.5 m, i.e. in flood, the gauge shall warn.":                        "when:the level is above 2.5 m, i.e. in flood | gauge",
		"When Dr. Lee signs form No. 4, the archive shall store it.":                                 "when:Dr. Lee signs form No. 4 | archive",
		"When the user's 'save if changed' option is set, the editor shall save.":                    "when:the user's 'save if changed' option is set | editor",
		"When the tank is full, the pump, shall stop.":                                               "when:the tank is full | pump",
		"When the user clicks \"Save,\" the editor shall save.":                                      "when:the user clicks \"Save,\" | editor",
		"When the job ends, the file the agent writes shall hold a checksum.":                        "when:the job ends | file the agent writes",
		"While in demo mode, the map, project list, search, and filter features shall work offline.": "while:in demo mode | map, project list, search, and filter features",
		"When a path is given, the tool shall use that folder, creating it if it is missing.":        "when:a path is given | tool",
		"When the timer expires it shall ring.":                                                      "when:the timer expires | it",
	} {
		if s := Parse(text).First(); !s.Valid() || outline(s) != want {
			t.Errorf("%s\n got %s %v\nwant %s", text, outline(s), s.Problems, want)
		}
	}
}

func TestProblems(t *testing.T) {
	for _, c := range []struct {
		text  string
		kind  ProblemKind
		words string
	}{
		{"The pump stops.", NoModal, "The pump stops."},
		{"펌프는 멈춰야 한다(shall).", NoModal, "펌프는 멈춰야 한다(shall)."},
		{"When the user can't pay, the shop will keep the cart.", WeakModal, "will"},
		{"The pump must stop and shall beep.", WeakModal, "must"},
		{"WHEN the invoice is paid SHALL send a receipt.", NoSystem, "SHALL"},
		{"WHILE it rains, WHEN 2 hours have passed since dawn, SHALL close the roof.", NoSystem, "SHALL"},
		{"On Linux, the agent shall read its settings from the folder of the user.", OpeningPhrase, "On Linux"},
		{"When a key is pressed, the pad shall beep and reset if the key is wrong.", TrailingCondition, "if the key is wrong"},
		{"The page shall sort rows, and shall keep the filter while the user is paging.", TrailingCondition, "while the user is paging"},
		{"The app shall show a spinner while the page loads.", TrailingCondition, "while the page loads"},
		{"The app shall ring if and only if the job fails.", TrailingCondition, "if and only if the job fails"},
		{"When the lid opens, the shall stop.", NoSystem, "shall"},
		{"The pump shall not.", NoResponse, "shall"},
		{"WHEN the system SHALL stop.", EmptyClause, "WHEN"},
		{"WHILE , WHEN the lid opens, the washer SHALL stop.", EmptyClause, "WHILE"},
		{"The pump shall <response> within 2 s.", Placeholder, "<response>"},
		{"WHEN [user does X], the pump SHALL stop.", Placeholder, "[user does X]"},
		{"If the lid jams the washer shall stop.", MissingThen, "the washer"},
		{"IF x fails, WHILE y runs, THEN Hub SHALL stop.", ClauseOrder, "WHILE"},
		{"When a job ends or when it is cancelled, the queue shall advance.", RepeatedClause, "when"},
		{"The app shall open the log when the user taps Help.", TrailingCondition, "when the user taps Help"},
		{"The app shall notify the user when the build ends.", TrailingCondition, "when the build ends"},
		{"The app shall show a map where GPS is fitted.", TrailingCondition, "where GPS is fitted"},
		{"The app shall, if the disk is full, delete old logs.", TrailingCondition, "if the disk is full"},
		{"The app, while it is idle, shall dim the screen.", TrailingCondition, "while it is idle"},
		{"The pump shall run only when the lid is shut.", TrailingCondition, "when the lid is shut"},
		{"The pump shall run unless the user holds the key.", TrailingCondition, "unless the user holds the key"},
		{"Upon receipt of a reset, the radio shall restart.", OpeningPhrase, "Upon receipt of a reset"},
		{"After the nurse confirms the dose the pump shall start.", OpeningPhrase, "After the nurse confirms the dose"},
		{"During a scan, the console shall lock.", OpeningPhrase, "During a scan"},
		{"In DSS gVent shall sound the buzzer.", OpeningPhrase, "In DSS"},
		{"Every 5 seconds, the probe shall report.", OpeningPhrase, "Every 5 seconds"},
		{"By default, the app shall use UTC.", OpeningPhrase, "By default"},
		{"GIVEN the cart is full, WHEN the user pays, THEN the shop SHALL ship.", OpeningPhrase, "GIVEN the cart is full"},
		{"When the lid opens the washer shall stop.", MissingComma, "opens"},
		{"When the lid opens then the washer shall stop.", StrayThen, "then"},
	} {
		problems := Parse(c.text).First().Problems
		if len(problems) != 1 || problems[0].Kind != c.kind || c.text[problems[0].Span.Start:problems[0].Span.End] != c.words {
			t.Errorf("%s\n got %+v\nwant kind %d at %q", c.text, problems, c.kind, c.words)
		}
	}
}

func TestSeveralSentences(t *testing.T) {
	for text, want := range map[string][]string{
		"The pump shall stop. This can take a while. The horn shall sound.":          {"stop", "sound"},
		"Pumps wear out. The pump shall count its starts.":                           {"count its starts"},
		"The pump shall stop; the horn shall sound.":                                 {"stop", "sound"},
		"The pump shall stop; the operator is then paged.":                           {"stop"},
		"The panel shall show: the level; the flow; the time.":                       {"show: the level; the flow; the time"},
		"The pump shall stop, and if it overheats, then the fan shall start.":        {"stop", "start"},
		"If the key fits, then the lock shall open; otherwise, the lock shall beep.": {"open", "beep"},
	} {
		var got []string
		for _, s := range Parse(text).Sentences {
			if got = append(got, s.Response.Text); !s.Valid() {
				t.Errorf("%s: %+v", text, s.Problems)
			}
		}
		if !slices.Equal(got, want) {
			t.Errorf("%s\n got %q\nwant %q", text, got, want)
		}
	}
}

func TestAnnotationsAreKeptApart(t *testing.T) {
	statement := Parse("The pump shall stop [NEEDS CLARIFICATION: see [a] or b]. " + Clarify("which [pump?"))
	var questions []string
	for _, annotation := range statement.Annotations {
		questions = append(questions, annotation.Question)
	}
	if want := []string{"see [a] or b", "which (pump?"}; !slices.Equal(questions, want) || statement.First().Response.Text != "stop" {
		t.Errorf("got %q and %q", questions, statement.First().Response.Text)
	}
}

func FuzzParse(f *testing.F) {
	for _, seed := range []string{
		"", "shall", "WHEN, IF THEN SHALL", "[CLARIFY", "WHERE a, WHILE b, WHEN c, IF d, THEN the e SHALL NOT f and g.",
		"Upon x, the y, if z, shall w only when 'q' unless (a; b) <c>", "When a, b, and c the d shall e; f must g. \"h.\" The i",
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		for _, s := range Parse(text).Sentences {
			serious := 0
			for _, problem := range s.Problems {
				if problem.Span.Start < 0 || problem.Span.End > len(text) || problem.Message == "" {
					t.Fatalf("bad problem %+v", problem)
				}
				if problem.Kind != WeakModal && problem.Kind.Grade() != Slip {
					serious++
				}
			}
			if serious > 1 {
				t.Fatalf("a cascade: %+v", s.Problems)
			}
		}
	})
}

func BenchmarkParse(b *testing.B) {
	b.ReportAllocs()
	for b.Loop() {
		Parse("WHILE the site is in audit mode, WHEN the nurse submits a draft referral, the clinic portal SHALL send the referral to the physician within 5 seconds.")
	}
}
