package assist

import (
	"net/http"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/earsmith/earsmith/internal/draft"
	"github.com/earsmith/earsmith/internal/engine"
	"github.com/earsmith/earsmith/internal/llm/llmtest"
	"github.com/earsmith/earsmith/internal/workspace"
)

const shopCode = `package main

import (
	"net/http"
	"time"
)

const holdTime = 20 * time.Minute

func main() {
	http.HandleFunc("POST /holds", createHold)
}

func createHold(w http.ResponseWriter, r *http.Request) {
	keepSeat(r.FormValue("seat"), "key=ab12cd34ef56gh78ij90")
}

func keepSeat(seat, key string) {
	frob(seat, time.Now().Add(holdTime))
}
`

const (
	onHold    = "WHEN a `POST /holds` request arrives, the shop SHALL "
	holdsSeat = onHold + "hold the seat for 20 minutes."
)

func answerWith(statements ...string) llmtest.Reply {
	proposals := make([]proposal, len(statements))
	for i, text := range statements {
		proposals[i].Text = text
	}
	return llmtest.Says(encode(map[string]any{"statements": proposals}))
}

// specify has the model write for the first unit of a file, as if the rules had worded nothing. It returns the draft's items.
func specify(t *testing.T, name, text string, replies ...llmtest.Reply) ([]*draft.Item, []llmtest.Call) {
	t.Helper()
	files := workspace.FromFS(fstest.MapFS{name: {Data: []byte(text)}})
	a, server := assistantOf(t, replies...)
	d, err := engine.New(files, engine.Options{}).Generate(name, engine.GenerateOptions{System: "shop", Refine: func(j *engine.Judge) {
		d := j.Draft()
		if name == "plan.md" {
			d.Units = []*draft.Unit{{Kind: draft.Section, Name: "Receipts", Sources: []draft.Source{{Path: name, Line: 3, EndLine: 5}}}}
		}
		d.Items, d.Units = nil, d.Units[:1]
		d.Units[0].Items = nil
		a.Specify(j)
	}})
	if err != nil {
		t.Fatal(err)
	}
	if written := len(d.Items) > 0; a.Outcomes[0].Written != written || (len(d.Unspecified()) == 0) != written {
		t.Errorf("outcomes %v for %d items", a.Outcomes, len(d.Items))
	}
	return d.Items, server.Calls()
}

func TestAModelWritesWhatTheRulesCouldNot(t *testing.T) {
	const keeps = "WHEN a seat is held, the shop SHALL keep the seat."
	items, calls := specify(t, "main.go", shopCode,
		answerWith(keeps, onHold+"hold the seat for 90 days.", "Seats are held."),
		answerWith(strings.Replace(keeps, "a seat", "the seat", 1), holdsSeat))
	if len(items) != 2 || !strings.EqualFold(items[1].Text(), holdsSeat) || items[1].Model != "m" || items[1].ID == "" || len(items[1].Sources) < 2 {
		t.Fatalf("got %+v after %v", items, calls)
	}
	if sent := calls[0].Body; strings.Contains(sent, "ab12cd34") || !strings.Contains(sent, "19 frob(seat") {
		t.Errorf("want the function that the route calls, and no key: %s", sent)
	}
	if !strings.Contains(calls[0].Body, `"maxItems":12`) {
		t.Errorf("a local model's answer has no bound: %s", calls[0].Body)
	}
	if again := calls[1].Body; strings.Count(again, `"role"`) != 2 || !strings.Contains(again, "19 frob(seat") || !strings.Contains(again, "90 days is not in") {
		t.Errorf("want the code and the faults in one turn: %s", again)
	}
}

func TestAModelThatLiesAboutCode(t *testing.T) {
	for statement, want := range map[string]string{
		onHold + "hold the seat for 20 seconds.":                  "20 seconds is not in",
		onHold + "refuse the seat with status 409.":               "409",
		onHold + `refuse the seat with the message "All taken".`:  "All taken",
		onHold + "hold the seat quickly.":                         "vague-term",
		onHold + "switch off the heater.":                         "no word of",
		onHold + "hold the seat. [CLARIFY: for 90 days?]":         "the figure 90",
		strings.Replace(holdsSeat, "POST /holds", "PUT /seat", 1): "/seat",
		strings.Replace(holdsSeat, "shop", "kettle", 1):           "the subject is not",
	} {
		items, calls := specify(t, "main.go", shopCode, answerWith(statement))
		if len(items) > 0 || len(calls) != rounds {
			t.Errorf("%s: taken, or %d calls", statement, len(calls))
		} else if _, findings, _ := strings.Cut(calls[1].Body, `\"rejected_because\":`); !strings.Contains(findings, want) {
			t.Errorf("the findings lack %q: %s", want, findings)
		}
	}
}

func TestAStatementMayNotContradictAnother(t *testing.T) {
	if items, _ := specify(t, "main.go", shopCode, answerWith(onHold+"hold the seat.", onHold+"NOT hold the seat.")); len(items) != 1 {
		t.Errorf("got %d items", len(items))
	}
}

func TestAUnitThatIsTooLongIsShortened(t *testing.T) {
	long := strings.Replace(shopCode, "\tkeepSeat(", "\tfrob(holdTime, seat)\n"+strings.Repeat("\tfrob(w, r, w, r)\n", 300)+"\tkeepSeat(", 1)
	items, _ := specify(t, "main.go", long, func(w http.ResponseWriter, call llmtest.Call) {
		if len(call.Body) > 5000 {
			llmtest.Status(400, `{"error":{"type":"exceed_context_size_error"}}`)(w, call)
			return
		}
		answerWith(holdsSeat)(w, call)
	})
	if len(items) != 1 {
		t.Errorf("got %d items", len(items))
	}
}

func TestAPlansWordsAreKept(t *testing.T) {
	const plan = "# Shop\n\n## Receipts\n\nCourier receipts by post, kept for 30 days.\n"
	for statement, taken := range map[string]bool{
		"The shop SHALL post courier receipts.":             true,
		"The shop SHALL keep courier receipts for 30 days.": true,
		"The shop SHALL keep courier receipts for 5 days.":  false,
		"The shop SHALL post encrypted courier receipts.":   false,
		"The shop SHALL NOT post courier receipts.":         false,
	} {
		if items, _ := specify(t, "plan.md", plan, answerWith(statement)); (len(items) > 0) != taken {
			t.Errorf("%s: taken is %v", statement, !taken)
		}
	}
	_, calls := specify(t, "plan.md", strings.Replace(plan, "post", "postgres://app:hunter2@db/app", 1), answerWith())
	if slices.ContainsFunc(calls, func(call llmtest.Call) bool { return strings.Contains(call.Body, "hunter2") }) {
		t.Errorf("a secret was sent: %v", calls)
	}
}
