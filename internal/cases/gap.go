package cases

import (
	"slices"
	"strings"

	"github.com/earsmith/earsmith/internal/english"
	"github.com/earsmith/earsmith/internal/meaning"
)

func (t *Table) leaveOpen(question Case, cause, advice string) {
	t.Gaps, t.open = append(t.Gaps, "no scenario for "+english.Quote(cause)+": "+advice), append(t.open, question)
}

// noteOpenTerm names a vague word that the outcome of a response was worded without.
func (t *Table) noteOpenTerm(action meaning.Action) {
	if term := openTermIn(action.Words); term != "" {
		t.Gaps = append(t.Gaps, "no step checks "+english.Quote(term)+": no test can pass or fail it")
	}
}

// noteLeftOut names the words of a response that its checks have no step for: "confirm" in "confirm and reject bookings".
func (t *Table) noteLeftOut(action meaning.Action, checks []Case) {
	var steps, missing []string
	for _, c := range checks {
		steps = slices.Concat(steps, c.Given, c.When, c.Then, []string{c.trial.limit})
	}
	said := strings.ToLower(strings.Join(steps, " "))
	w := withoutManner(essence(action.Words))
	if rest, _, ok := capabilities.Cut(w); ok {
		w = rest
	}
	for _, paraphrased := range []*english.WordList{purposes, occasions} {
		if m, ok := paraphrased.Find(w); ok {
			w = w[:m.Start]
		}
	}
	for _, word := range w.From(1) {
		// A stem is enough, as a step may have another form of the word.
		stem := strings.ToLower(word.Text)
		stem = stem[:min(len(stem), 4)]
		isContent := word.Class == english.Noun || word.Class == english.Verb || word.Kind == english.Quoted
		if isContent && !strings.Contains(said, stem) && !deedNouns.Has(word.Lower) {
			missing = append(missing, word.Text)
		}
	}
	// A recipe may well say one word in its own way.
	if len(missing) > 1 || len(missing) == 1 && w.Has("and", "or") {
		t.Gaps = append(t.Gaps, "no step checks "+english.Quote(strings.Join(missing, " … "))+"; write a criterion for that part")
	}
}
