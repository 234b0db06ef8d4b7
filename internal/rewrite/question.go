package rewrite

import (
	"fmt"
	"slices"
	"strings"

	"github.com/earsmith/earsmith/internal/english"
	"github.com/earsmith/earsmith/internal/meaning"
)

var (
	limitOpeners   = list("limit-opener")
	settingVerbs   = list("setting-verb")
	openLists      = list("open-list")
	placeholders   = list("placeholder")
	unmeasured     = list("unmeasured")
	sizeWords      = list("size-word")
	namedBySize    = list("named-by-size")
	limitingVerbs  = list("limiting-verb")
	limitedNouns   = list("limited-noun")
	limitNouns     = list("limit-noun")
	openEndedVerbs = list("open-ended-verb")
)

// OpenQuestions returns what a tester would have to ask about a statement. None of them suggests a figure.
func OpenQuestions(f *meaning.Frame) []string {
	response := f.Response().Words
	parts := []english.Words{f.Actor, response}
	for _, c := range f.Conditions {
		parts = append(parts, c.Words)
	}
	var questions []string
	for _, part := range parts {
		for _, question := range slices.Concat(vagueQuestions(part), gapQuestions(part)) {
			if !slices.Contains(questions, question) {
				questions = append(questions, question)
			}
		}
	}
	if len(questions) == 0 && len(f.Actions) > 0 && len(english.Quantities(response)) == 0 {
		questions = missingFigure(f.Actions[0])
	}
	if response.Last() == ":" {
		questions = append(questions, "which items belong in the list?")
	}
	return questions
}

func vagueQuestions(w english.Words) []string {
	var questions []string
	for _, v := range english.VagueTerms(w) {
		if !v.Mild {
			questions = append(questions, askMeasure(w[v.Start:v.End].String(), v.Ask()))
		}
	}
	if len(questions) > 0 {
		return questions
	}
	for m := range unmeasured.All(w) {
		questions = append(questions, askMeasure(w[m.Start:m.End].String(), m.Label))
	}
	// "large transfers" and "a long battery life" draw a line that nobody has drawn; "the large icon" names a thing.
	for m := range sizeWords.All(w) {
		before, noun := w.Token(m.Start-1), w.Token(m.End)
		opensPhrase := m.Start == 0 || before.Lower == "a" || before.Lower == "an" || before.Class == english.Preposition ||
			before.Class == english.Verb
		if opensPhrase && noun.Class == english.Noun && !noun.IsName() && !namedBySize.Has(noun.Lower) && w.At(m.End+1) != "mode" &&
			len(english.Quantities(w)) == 0 {
			questions = append(questions, askMeasure(w.At(m.Start), english.Vague{Kind: "size"}.Ask()))
		}
	}
	return questions
}

// gapQuestions asks about placeholders, open lists and escape clauses.
func gapQuestions(w english.Words) []string {
	var questions []string
	for i := range w {
		before := w.Token(i - 1)
		if m, ok := placeholders.At(w, i); ok && before.Kind != english.Number || strings.HasPrefix(w[i].Text, "TBD-") {
			if len(w[i].Text) > 1 || w[i].Kind != english.Word {
				m.End = max(m.End, i+1)
			} else {
				m.End = i + 1
			}
			questions = append(questions, fmt.Sprintf("what is the value that is marked %q?", w[i:m.End]))
		} else if m, ok := openLists.At(w, i); ok && (w.At(m.End-1) != "more" || m.End == len(w)) {
			questions = append(questions, fmt.Sprintf("what else does %q cover? name every item", w[i:m.End]))
		} else if (w[i].IsKeyword() || w[i].Lower == "as") && english.IsEscape(w, i) && w.At(i+1) != "specified" &&
			w.At(i+1) != "provided" {
			questions = append(questions, fmt.Sprintf("who or what decides %q? give the condition", w[i:i+2]))
		}
	}
	return questions
}

// missingFigure asks for the figure that an action calls for and lacks: "cap the size", "minimise the delay".
func missingFigure(action meaning.Action) []string {
	w := action.Words
	verb := w.At(0)
	if openEndedVerbs.Has(verb) && (verb != "scale" || len(w) == 1) && w.Last() != "window" {
		return []string{askMeasure(verb, "a target of N, with its unit")}
	}
	object := w.From(1)
	capsNothing := limitingVerbs.Has(verb) && limitedNouns.Has(object.Head()) && !limitOpeners.In(w)
	setsNothing := (object.At(0) == "a" || object.At(0) == "an") && limitNouns.Has(object.Head()) &&
		object.At(object.HeadIndex()+1) != "of" && !w.Has("configurable")
	if verb == "keep" && (w.Last() == "down" || w.Last() == "minimum") {
		return []string{askMeasure(w.String(), "at most N, with its unit")}
	}
	if capsNothing || setsNothing && settingVerbs.Has(verb) {
		return []string{fmt.Sprintf("give the figure for %q: at most N, with its unit", action.Object())}
	}
	return nil
}

// askMeasure returns the question that asks for a vague term to be made measurable.
func askMeasure(term, how string) string { return fmt.Sprintf("make %q measurable: %s", term, how) }
