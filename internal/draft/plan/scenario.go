package plan

import (
	"strings"

	"github.com/earsmith/earsmith/internal/english"
	"github.com/earsmith/earsmith/internal/outline"
	"github.com/earsmith/earsmith/internal/source"
)

// step is a line that may be part of a Given/When/Then scenario.
type step struct {
	text string
	span source.Span
}

// scenario reads a scenario that has a block for each step, and returns how many blocks that was.
func (r *reader) scenario(blocks []outline.Block, s section) int {
	const longest = 16
	if word, _ := firstWord(bare(blocks[0].Text.Plain)); !among(word, "given when") {
		return 0
	}
	var steps []step
	for _, b := range blocks[:min(len(blocks), longest)] {
		steps = append(steps, step{bare(b.Text.Plain), b.Span})
	}
	return r.steps(steps, s)
}

// steps reads the scenario that the first step opens, if it does, and returns how many steps it has.
func (r *reader) steps(steps []step, s section) int {
	var parts []string
	stage := 0
	for _, st := range steps {
		word, rest := firstWord(st.text)
		next := map[string]int{"given": 1, "when": 2, "then": 3}[word]
		if next <= stage && (stage == 0 || !among(word, "and but")) || next < 3 && mentions(rest, "then") {
			break
		}
		if stage = max(stage, next); next > 0 && len(parts) > 0 {
			parts[len(parts)-1] += ","
		}
		parts = append(parts, word+" "+strings.TrimRight(rest, ".,"))
	}
	if stage < 3 || len(parts) < 2 {
		return 0
	}
	at := r.place(source.Span{Start: steps[0].span.Start, End: steps[len(parts)-1].span.End})
	r.sentence(line{section: s, at: at, bullet: true}.with(english.Capitalise(strings.Join(parts, " "))))
	return len(parts)
}

// code reads the scenarios or the state diagram in a code block. Other code says how, not what.
func (r *reader) code(b outline.Block, s section) {
	var lines []step
	for line := range b.Lines() {
		span := b.Locate(line)
		lines = append(lines, step{strings.TrimSpace(r.file.Slice(span)), span})
	}
	switch language := strings.ToLower(b.Name); {
	case s.role == questions || s.role == assumptions:
	case language == "mermaid" || language == "plantuml":
		r.diagram(lines, s)
	case language == "" || among(language, "gherkin cucumber feature text"):
		for len(lines) > 0 {
			lines = lines[max(r.steps(lines, s), 1):]
		}
	}
}
