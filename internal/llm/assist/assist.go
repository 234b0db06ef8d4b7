// Package assist has a language model write what the offline path doubts or could not word, and judges each answer.
// The model only proposes: unless its answer passes every check, the offline result stands.
package assist

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/earsmith/earsmith/internal/llm"
)

// DefaultJobs is how many requests are under way at once.
const DefaultJobs = 4

// rounds is the first answer and two more.
const rounds = 3

// mostFaults keeps a later round within a small window.
const mostFaults = 4

// Assistant puts the items of one command to one model.
type Assistant struct {
	Client *llm.Client
	// All sends the items that the offline path was sure of as well.
	All  bool
	Jobs int
	// Progress, if set, is told of the start and of each finished item, by one goroutine at a time.
	Progress func(done, total int)
	// Outcomes has an entry for each item that was meant for the model, in order.
	Outcomes []Outcome
}

// Outcome is what came of one item.
type Outcome struct {
	// Place names the item: "ticket.txt:3".
	Place string
	// Written says that the model's words were taken. Otherwise Reason says why not.
	Written bool
	Reason  string
}

// Note says what happened, as the notes of a report do.
func (o Outcome) Note(model string) string {
	if o.Written {
		return "written by model " + model + "; check it against its source"
	}
	return "not changed by model " + model + ": " + o.Reason
}

// task is one item as a question.
type task struct {
	instructions string
	// data is the item. It is sent as JSON, so that nothing in it can pass for an instruction's frame.
	data any
	// judge returns the faults of an answer.
	judge func(*answer) []string
	// shorten, if set, makes data shorter, and reports whether it could.
	shorten func() bool

	outcome Outcome
	// accepted is the answer that passed, if one did.
	accepted *answer
}

// ReasonEndpoint is the Reason of an item that was left because of the Client's Err.
const ReasonEndpoint = "the endpoint failed"

// The other reasons that need no answer to be judged.
const (
	reasonSecret  = "it was not sent, since it seems to hold a secret"
	reasonTooLong = "it was not sent, since it is too long"
	reasonSame    = "it had nothing to add"
)

// run settles each task that has no reason yet to be left alone.
func (a *Assistant) run(tasks []*task) {
	var group errgroup.Group
	group.SetLimit(max(a.Jobs, 1))
	var reporting sync.Mutex
	done := 0
	if a.Progress != nil && len(tasks) > 0 {
		a.Progress(0, len(tasks))
	}
	for _, t := range tasks {
		group.Go(func() error {
			if t.outcome.Reason == "" {
				t.accepted, t.outcome.Reason = a.converse(t)
			}
			reporting.Lock()
			defer reporting.Unlock()
			if done++; a.Progress != nil {
				a.Progress(done, len(tasks))
			}
			return nil
		})
	}
	_ = group.Wait() // a task keeps its own failure
}

// record ends a task. same says that the accepted answer changes nothing.
func (a *Assistant) record(t *task, same bool) Outcome {
	if same && t.outcome.Reason == "" {
		t.outcome.Reason = reasonSame
	}
	t.outcome.Written = t.outcome.Reason == ""
	a.Outcomes = append(a.Outcomes, t.outcome)
	return t.outcome
}

// converse returns an answer that passed, or else the reason why there is none.
func (a *Assistant) converse(t *task) (*answer, string) {
	var last rejection
	for range rounds {
		text, err := a.ask(t, last)
		if none, ok := errors.AsType[llm.NoAnswer](err); ok {
			return nil, string(none)
		} else if err != nil {
			return nil, ReasonEndpoint
		}
		proposed, faults := readAnswer(text)
		if len(proposed.Statements)+len(faults) == 0 {
			return nil, reasonSame
		}
		if len(proposed.Statements) > 0 {
			faults = append(faults, t.judge(proposed)...)
		}
		if len(faults) == 0 {
			return proposed, ""
		}
		last = rejection{Answer: fmt.Sprintf("%.*s", longestText, text), Faults: faults[:min(len(faults), mostFaults)]}
	}
	return nil, fmt.Sprintf("%d answers were rejected, the last because %.300s", rounds, last.Faults[0])
}

// rejection is what a later round adds to the item.
type rejection struct {
	Answer string   `json:"last_answer"`
	Faults []string `json:"rejected_because"`
}

// ask puts the item and its last rejection in one object, and shortens an item that is too long for the model.
func (a *Assistant) ask(t *task, last rejection) (string, error) {
	request := llm.Request{System: t.instructions + "\n\nAnswer with one JSON object in this schema:\n" + schema, Schema: json.RawMessage(schema)}
	if a.Client.IsLocal() {
		request.Schema = json.RawMessage(boundedSchema())
	}
	for {
		if request.Question = encode(t.data); last.Faults != nil {
			request.Question = strings.TrimSuffix(request.Question, "}") + "," + strings.TrimPrefix(encode(last), "{")
		}
		text, err := a.Client.Ask(request)
		if !errors.Is(err, llm.ErrTooLong) || t.shorten == nil || !t.shorten() {
			return text, err
		}
	}
}

func encode(data any) string {
	var out strings.Builder
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(data) // strings and numbers cannot fail
	return strings.TrimSpace(out.String())
}
