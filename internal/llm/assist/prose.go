package assist

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/earsmith/earsmith/internal/codescan/words"
	"github.com/earsmith/earsmith/internal/convert"
	"github.com/earsmith/earsmith/internal/english"
	"github.com/earsmith/earsmith/internal/rewrite"
	"github.com/earsmith/earsmith/internal/syntax"
)

// longestProse is far more than one requirement takes.
const longestProse = 4000

// prose is a piece of text to be turned into EARS, as the model sees it.
type prose struct {
	Text     string   `json:"text"`
	Previous string   `json:"previous,omitempty"`
	System   string   `json:"system"`
	Draft    []string `json:"draft,omitempty"`
	Doubts   []string `json:"doubts,omitempty"`
}

func (p prose) task() *task {
	if !pointsBack(p.Text) || holdsSecret(p.Previous) || len(p.Previous) > longestProse {
		p.Previous = ""
	}
	p.System = cmp.Or(p.System, "the system")
	t := &task{instructions: proseInstructions, data: p, judge: p.judge}
	switch {
	case len(p.Text) > longestProse:
		t.outcome.Reason = reasonTooLong
	case holdsSecret(p.Text) || slices.ContainsFunc(slices.Concat(p.Draft, p.Doubts), holdsSecret):
		t.outcome.Reason = reasonSecret
	}
	return t
}

// holdsSecret goes word by word, or any question mark after a web address would count as its query.
func holdsSecret(text string) bool {
	return slices.ContainsFunc(strings.Fields(text), words.LooksSecret) || strings.Contains(text, "PRIVATE KEY")
}

// pointsBack reports whether a text has a word that may stand for something before it.
func pointsBack(text string) bool {
	return slices.ContainsFunc(english.Tokenize(text), func(t english.Token) bool {
		return slices.Contains([]string{"it", "its", "they", "them", "their", "this", "these", "those", "otherwise"}, t.Lower)
	})
}

// judge lets the previous text lend words, but never a figure.
func (p prose) judge(a *answer) []string {
	previous := english.Words(slices.DeleteFunc(english.Tokenize(p.Previous), isFigure))
	a.checks = rewrite.Check(p.Text, a.tagged(), rewrite.Options{System: p.System}, previous.String())
	faults := a.failures()
	for i := range a.Statements {
		faults = append(faults, a.Statements[i].inventedInQuestions(english.Tokenize(p.Text+" "+strings.Join(p.Draft, " ")))...)
	}
	return faults
}

func isFigure(t english.Token) bool {
	return t.Kind == english.Number || t.Kind == english.Word && t.Entry().Likeliest() == english.Numeral
}

// Convert rewords the items of a conversion; it is what convert.Options.Refine calls.
// A failure of the endpoint is the Client's Err, and leaves the remaining items as they were.
func (a *Assistant) Convert(items []*convert.Item, system string) {
	tasks := make([]*task, len(items))
	for i, item := range items {
		tasks[i] = prose{Text: item.Wording(), Previous: item.Previous, System: system, Draft: item.Statements, Doubts: doubts(item.Notes, item.Checks)}.task()
		tasks[i].outcome.Place = item.Place
	}
	a.run(tasks)
	for i, item := range items {
		accepted := tasks[i].accepted
		outcome := a.record(tasks[i], accepted != nil && sameWords(accepted.tagged(), item.Statements))
		if outcome.Written {
			// The checks compare words and cannot prove a meaning, so a person still has to look.
			item.Statements, item.Checks, item.Status = accepted.tagged(), accepted.checks, rewrite.NeedsReview
			item.Model, item.Notes = a.Client.Model, nil
		}
		item.Notes = append(item.Notes, outcome.Note(a.Client.Model))
	}
}

// Idea returns a better reading of an author's idea, or the offline one.
func (a *Assistant) Idea(idea, system string, offline rewrite.Conversion) rewrite.Conversion {
	if offline.Status == rewrite.Converted && !a.All {
		return offline
	}
	drafts := offline.Tagged(syntax.UpperCase)
	t := prose{Text: idea, System: system, Draft: drafts, Doubts: doubts(offline.Notes, offline.Checks)}.task()
	t.outcome.Place = fmt.Sprintf("%.40q", idea)
	a.run([]*task{t})
	if a.record(t, t.accepted != nil && sameWords(t.accepted.tagged(), drafts)).Written {
		offline.Statements, offline.Checks, offline.Status = t.accepted.statements(), t.accepted.checks, rewrite.NeedsReview
		offline.Model, offline.Notes = a.Client.Model, nil
	}
	return offline
}

func doubts(notes []string, checks rewrite.Checks) []string {
	all := slices.Clone(notes)
	for _, check := range checks {
		if !check.Passed && !slices.Contains(all, check.Reason) {
			all = append(all, check.Reason)
		}
	}
	return all
}

func sameWords(a, b []string) bool { return slices.EqualFunc(a, b, strings.EqualFold) }
