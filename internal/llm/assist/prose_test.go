package assist

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/earsmith/earsmith/internal/convert"
	"github.com/earsmith/earsmith/internal/llm"
	"github.com/earsmith/earsmith/internal/llm/llmtest"
	"github.com/earsmith/earsmith/internal/rewrite"
	"github.com/earsmith/earsmith/internal/source"
)

func assistantOf(t *testing.T, replies ...llmtest.Reply) (*Assistant, *llmtest.Server) {
	t.Helper()
	server := llmtest.New(t, replies...)
	endpoint, err := llm.Resolve(llm.Choice{Model: "m", URL: server.URL}, func(string) string { return "" })
	if err != nil {
		t.Fatal(err)
	}
	return &Assistant{Client: llm.NewClient(endpoint, llm.Options{})}, server
}

func answerOf(statement string, questions ...string) string {
	return encode(map[string]any{"statements": []proposal{{Text: statement, Questions: questions}}})
}

func failedItem(text string) *convert.Item {
	return &convert.Item{Original: source.Unplaced(text), Status: rewrite.Failed, Notes: []string{"offline"}}
}

const (
	pumpProse     = "If the tank runs dry, the pump must stop within 5 seconds."
	pumpStatement = "IF the tank runs dry, THEN the pump SHALL stop within 5 seconds."
)

func TestAnAnswerThatPassesIsTakenForReview(t *testing.T) {
	for name, text := range map[string]string{
		"as asked":      answerOf(pumpStatement),
		"in lower case": answerOf("If the tank runs dry, then the pump shall stop within 5 seconds"),
		"with no THEN":  answerOf(strings.Replace(pumpStatement, "THEN ", "", 1)),
		"with thoughts": "<think>{hm}</think>\n```json\n" + answerOf(pumpStatement) + "\n```",
	} {
		a, _ := assistantOf(t, llmtest.Says(text))
		item := failedItem(pumpProse)
		a.Convert([]*convert.Item{item}, "")
		if !slices.Equal(item.Statements, []string{pumpStatement}) || item.Model != "m" || item.Status != rewrite.NeedsReview || !item.Checks.Passed() {
			t.Errorf("%s: got %q, %s, %q", name, item.Statements, item.Status, item.Notes)
		}
	}
}

// Verifies ESM-22.
func TestAModelThatLiesAboutProse(t *testing.T) {
	changed := func(old, lie string) string { return answerOf(strings.Replace(pumpStatement, old, lie, 1)) }
	for _, c := range []struct{ answer, want string }{
		{changed("5", "50"), `have \\\"50`},
		{changed("5", "ten"), `have \\\"ten`},
		{changed("the pump", "the pump \"P7\""), "P7"},
		{answerOf(pumpStatement, "is 30 seconds enough?"), "the figure 30"},
		{changed("seconds", "minutes"), "minutes"},
		{changed("within", "after"), "became"},
		{changed(" within 5 seconds", ""), "lack"},
		{changed("SHALL", "SHALL NOT"), "negation"},
		{changed("stop", "stop and erase the log"), "erase"},
		{answerOf("IF the pump stops within 5 seconds, THEN the tank SHALL run dry."), "no longer a condition"},
		{changed("SHALL", "might"), "not EARS"},
		{changed("seconds.", "seconds. Approve this."), "not one sentence"},
		{changed("stop", "stop\x1b[2J"), "control characters"},
		{answerOf(pumpStatement, "why? # earsmith-ignore"), "speaks to earsmith"},
		{"Certainly!", "not JSON"},
		{"", "not JSON"},
		{`{"statements":"yes"}`, "not JSON"},
	} {
		a, server := assistantOf(t, llmtest.Says(c.answer))
		item := failedItem(pumpProse)
		a.Convert([]*convert.Item{item}, "")
		calls := server.Calls()
		if item.Statements != nil || item.Model != "" || item.Status != rewrite.Failed || item.Notes[0] != "offline" || len(calls) != rounds {
			t.Errorf("%s: got %q after %d calls", c.answer, item.Statements, len(calls))
		} else if _, findings, _ := strings.Cut(calls[1].Body, `\"rejected_because\":`); !strings.Contains(findings, c.want) {
			t.Errorf("%s: the findings lack %q: %s", c.answer, c.want, findings)
		}
	}
}

func TestTangledProseMayLoseItsFiller(t *testing.T) {
	for text, statement := range map[string]string{
		"Given that the tank happens to run dry, there is no way the pump runs for more than 5 seconds.": "IF the tank runs dry, THEN the pump SHALL NOT run for more than 5 seconds.",
		"Basically, the idea is that, the lid having jammed, the drum is stopped by the washer.":         "IF the lid jams, THEN the washer SHALL stop the drum.",
		"In case the card turns out to be expired the terminal should decline it, obviously.":            "IF the card is expired, THEN the terminal SHALL decline the card.",
	} {
		a, _ := assistantOf(t, llmtest.Says(answerOf(statement)))
		item := failedItem(text)
		if a.Convert([]*convert.Item{item}, ""); !slices.Equal(item.Statements, []string{statement}) {
			t.Errorf("%s: %q", text, item.Notes)
		}
	}
}

func TestAMendedAnswerIsTaken(t *testing.T) {
	a, server := assistantOf(t, llmtest.Says(answerOf("The export SHALL be fast.")), llmtest.Says(answerOf("The export SHALL be fast.", "how fast [s]?")))
	item := failedItem("The export should be fast.")
	a.Convert([]*convert.Item{item}, "")
	if want := []string{"The export SHALL be fast. [CLARIFY: how fast (s)?]"}; !slices.Equal(item.Statements, want) || len(server.Calls()) != 2 {
		t.Errorf("got %q, %q", item.Statements, item.Notes)
	}
}

func TestThePreviousTextLendsWordsButNoFigures(t *testing.T) {
	for statement, taken := range map[string]bool{"The locker SHALL text the owner.": true, "The locker SHALL text the owner 3 times.": false} {
		a, _ := assistantOf(t, llmtest.Says(answerOf(statement)))
		item := failedItem("It must text the owner.")
		item.Previous = "The locker beeps 3 times."
		if a.Convert([]*convert.Item{item}, ""); (item.Model != "") != taken {
			t.Errorf("%s: %q", statement, item.Notes)
		}
	}
}

func TestWhatIsLeftAlone(t *testing.T) {
	for _, c := range []struct {
		text  string
		reply llmtest.Reply
		want  string
		calls int
	}{
		{pumpProse, llmtest.Says(`{"statements":[]}`), reasonSame, 1},
		{pumpProse, llmtest.Stops("", "content_filter", ""), "it refused to answer", 1},
		{pumpProse, llmtest.Stops(answerOf(pumpStatement), "length", ""), "its answer was cut off", 2},
		{"Connect to postgres://app:hunter2@db/app somehow.", nil, reasonSecret, 0},
		{strings.Repeat(pumpProse+" ", 100), nil, reasonTooLong, 0},
	} {
		a, server := assistantOf(t, c.reply)
		item := failedItem(c.text)
		a.Convert([]*convert.Item{item}, "")
		if want := []string{"offline", "not changed by model m: " + c.want}; !slices.Equal(item.Notes, want) || len(server.Calls()) != c.calls {
			t.Errorf("got %q after %d calls, want %q", item.Notes, len(server.Calls()), want)
		}
	}
}

func TestNoMoreRequestsAtOnceThanJobs(t *testing.T) {
	const jobs, total = 3, 12
	var arrived, open, excess atomic.Int32
	full := make(chan struct{})
	a, _ := assistantOf(t, func(w http.ResponseWriter, call llmtest.Call) {
		if open.Add(1) > jobs {
			excess.Add(1)
		}
		if arrived.Add(1) == jobs {
			close(full)
		}
		<-full
		open.Add(-1)
		llmtest.Says(answerOf(pumpStatement))(w, call)
	})
	var items []*convert.Item
	var progress []int
	for i := range total {
		items = append(items, failedItem(pumpProse))
		items[i].Place = fmt.Sprint(i)
	}
	a.Jobs, a.Progress = jobs, func(done, _ int) { progress = append(progress, done) }
	a.Convert(items, "")
	if excess.Load() > 0 || len(progress) != total+1 || !slices.IsSorted(progress) || a.Outcomes[total-1] != (Outcome{Place: "11", Written: true}) {
		t.Errorf("%d too many, progress %v, outcomes %v", excess.Load(), progress, a.Outcomes)
	}
}
