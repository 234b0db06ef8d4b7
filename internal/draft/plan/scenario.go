package plan

import (
	"slices"
	"strings"

	"github.com/earsmith/earsmith/internal/english"
	"github.com/earsmith/earsmith/internal/outline"
	"github.com/earsmith/earsmith/internal/source"
)

var stepWords = list("step-word")

// step is a line of a code block, or a block that may be part of a Given/When/Then scenario.
type step struct {
	text string
	span source.Span
}

// scenario reads a scenario that has a block for each step, and returns how many blocks that was.
func (r *reader) scenario(blocks []outline.Block, s section) int {
	const longest = 16
	if len(blocks) < 2 || !mayOpen(&blocks[0], "given", "when") || !mayOpen(&blocks[1], "when", "then", "and", "but") {
		return 0
	}
	steps := make([]step, min(len(blocks), longest))
	for i := range steps {
		steps[i] = step{blocks[i].Plain, blocks[i].Span}
	}
	return r.steps(steps, s)
}

// inlineScenario reads a block whose steps are marked only by their capitals: "Given … When … Then …".
func (r *reader) inlineScenario(b *outline.Block, s section) bool {
	if !mayOpen(b, "given", "when") || !strings.Contains(b.Plain, "Then") && !strings.Contains(b.Plain, "THEN") {
		return false
	}
	var steps []step
	start := 0
	for _, t := range tokenize(b.Plain) {
		if stepWords.Has(t.Lower) && t.Text != t.Lower && len(wordsOf(b.Plain[start:t.Start])) > 0 {
			steps, start = append(steps, step{b.Plain[start:t.Start], b.Span}), t.Start
		}
	}
	steps = append(steps, step{b.Plain[start:], b.Span})
	read := r.steps(steps, s)
	if read > 0 && read < len(steps) {
		r.book(r.place(b.Span), unworded)
	}
	return read > 0
}

// mayOpen reports whether one of some words stands at the start of a block, after any check box.
func mayOpen(b *outline.Block, keywords ...string) bool {
	opening := strings.ToLower(b.Plain[:min(len(b.Plain), len("[x] given"))])
	return slices.ContainsFunc(keywords, func(keyword string) bool { return strings.Contains(opening, keyword) })
}

// steps reads the scenario that the first step opens, if it does, and returns how many steps it has.
func (r *reader) steps(steps []step, s section) int {
	var conditions words
	var outcomes []line
	stage, count := "", 0
	for _, st := range steps {
		w := wordsOf(st.text)
		next, body := stepWords.Value(w.At(0)), w.From(1)
		if body.At(0) == ":" {
			body = body[1:]
		}
		if next == "" || next == "more" && stage == "" || next != "more" && next <= stage || next < "3" && body.Has("then") ||
			next == "3" && stage == "" {
			break
		}
		if count++; next != "more" {
			stage = next
		}
		switch {
		case stage == "3":
			outcomes = append(outcomes, line{section: s, words: body, form: scenarioForm,
				at: r.place(source.Span{Start: steps[0].span.Start, End: st.span.End})})
		case next == "more":
			conditions = join(conditions, say("and"), body)
		default:
			conditions = join(conditions, say(", "+w.At(0)), body).Trimmed()
		}
	}
	for _, l := range outcomes {
		if conditions.Has(":") { // a step with a list of its own
			r.book(l.at, unworded)
			continue
		}
		r.read(l.with(join(conditions, say(", then"), l.words)))
	}
	return min(len(outcomes), 1) * count
}

// code reads the scenarios or the state diagram in a code block. Other code says how, not what.
func (r *reader) code(b *outline.Block, s section) {
	language := strings.ToLower(b.Name)
	if s.role == questions || s.role == assumptions || language != "" && !proseLanguages.Has(language) {
		return
	}
	var lines []step
	for span := range b.Lines() {
		lines = append(lines, step{strings.TrimSpace(b.Plain[span.Start:span.End]), b.Locate(span)})
	}
	if proseLanguages.Value(language) == "diagram" {
		r.diagram(lines, s)
		return
	}
	for len(lines) > 0 {
		lines = lines[max(r.steps(lines, s), r.fencedStory(lines, s), 1):]
	}
}

// fencedStory reads the story that some lines of a code block open with, and returns how many it takes.
func (r *reader) fencedStory(lines []step, s section) int {
	const longest = 4
	if !strings.Contains(lines[0].text, "As a") {
		return 0
	}
	text, n := lines[0].text, 1
	for n < min(len(lines), longest) && (strings.HasPrefix(lines[n].text, "I ") ||
		strings.HasPrefix(strings.ToLower(lines[n].text), "so ")) {
		text, n = text+" "+lines[n].text, n+1
	}
	story := tidied(tokenize(text))
	if !isStory(story) {
		return 0
	}
	at := r.place(source.Span{Start: lines[0].span.Start, End: lines[n-1].span.End})
	r.read(line{section: s, words: story, at: at, bullet: true})
	return n
}

// withUser names the "they" of "Given the user is signed in, when they click Save".
func withUser(w words) words {
	at := w.Index("they")
	if !w.Opens("given", "the", "user") || w.At(at-1) != "when" || !w.Token(at+1).Entry().Is(english.Base) || w[:at].Has("users") ||
		w[at:at+max(w[at:].Index(","), 0)].Has("and", "or") {
		return w
	}
	return w.Replace(at, at+2, english.Finite(say("the user"), w.At(at+1)))
}
