package plan

import (
	"slices"
	"strings"

	"github.com/earsmith/earsmith/internal/draft"
	"github.com/earsmith/earsmith/internal/english"
	"github.com/earsmith/earsmith/internal/syntax"
)

var (
	fallible    = list("fallible")
	reversible  = list("reversible")
	gapTopics   = list("gap-topic")
	doingVerbs  = list("doing-verb")
	undoneWords = list("undoing")
)

// gaps collects what requirements leave open, and what others settle. Each is known by its recommendation.
type gaps struct {
	raised  []draft.Recommendation
	known   map[string]bool
	settled map[string]bool
}

func (g *gaps) raise(text string, item *draft.Item) {
	if !g.known[text] {
		g.known[text], g.raised = true, append(g.raised, draft.Recommendation{Text: text, Sources: item.Sources[:1]})
	}
}

const (
	howManyRetries = "Say how many times to retry."
	lastRetry      = "Say what happens when the last retry fails."
	atStartUp      = "Say what happens at start-up to work that was left unfinished."
	atShutdown     = "Say what happens at shutdown to work that is under way."
)

func ifItFails(operation string) string { return "Say what happens if " + operation + " fails." }

func howUndone(state string) string {
	return "Say when and how what is " + state + " returns to normal."
}

// recommend lists behaviour that the requirements imply and none of them states.
func recommend(d *draft.Draft) {
	g := gaps{known: map[string]bool{}, settled: map[string]bool{}}
	for _, item := range d.Items {
		g.note(item)
	}
	for _, gap := range g.raised {
		if !g.settled[gap.Text] {
			d.Recommend(gap.Text, gap.Sources...)
		}
	}
}

func (g *gaps) note(item *draft.Item) {
	s := item.Sentence
	all, response := words(s.Tokens), words(s.Response.Tokens)
	verb := response.At(0)
	var topics []string
	for m := range gapTopics.All(all) {
		topics = append(topics, m.Label)
	}
	has := func(topic string) bool { return slices.Contains(topics, topic) }
	for m := range fallible.All(response) {
		if !s.Negated() && (m.Start == 0 || doingVerbs.Has(verb) && !strings.HasPrefix(response.At(m.End), "address")) {
			g.raise(ifItFails(m.Label), item)
		}
	}
	for m := range fallible.All(all) {
		g.settled[ifItFails(m.Label)] = g.settled[ifItFails(m.Label)] || has("failure") || has("retry")
	}
	if state := reversible.Value(verb); state != "" && s.Shape() != syntax.StateDriven && !response.Has("for", "until") {
		g.raise(howUndone(state), item)
	}
	for m := range undoneWords.All(all) {
		g.settled[howUndone(m.Label)] = true
	}
	if verb == "retry" && !s.Negated() {
		g.raise(howManyRetries, item)
		g.raise(lastRetry, item)
	}
	if has("retry") {
		g.settled[howManyRetries] = g.settled[howManyRetries] || len(english.Quantities(all)) > 0 || all.Has("once", "twice")
		g.settled[lastRetry] = g.settled[lastRetry] || verb != "retry" && (has("failure") || has("last"))
	}
	if has("pending") {
		g.raise(atStartUp, item)
		g.raise(atShutdown, item)
	}
	g.settled[atStartUp], g.settled[atShutdown] = g.settled[atStartUp] || has("start"), g.settled[atShutdown] || has("shutdown")
	if to := response.Index("to"); verb == "limit" && to > 1 && english.HasNumber(response[to:]) {
		g.raise("Say what happens when the limit on "+response[1:to].String()+" is reached.", item)
	}
}
