package author

import (
	"cmp"
	"strings"

	"github.com/earsmith/earsmith/internal/english"
	"github.com/earsmith/earsmith/internal/rewrite"
	"github.com/earsmith/earsmith/internal/spec"
	"github.com/earsmith/earsmith/internal/syntax"
)

var hasty = listed("hasty")

// usualSystem returns the name that the settings give first, or else the one that the file uses most.
func (s *state) usualSystem() string {
	if names := s.setup.Target.Settings.Systems; len(names) > 0 {
		return systemNamed(names[0])
	}
	best, uses := "the system", map[string]int{}
	for _, r := range s.setup.Target.Doc.Requirements {
		if r.Statement == nil || !r.Statement.Syntax.First().System.Present() {
			continue
		}
		name := systemNamed(r.Statement.Syntax.First().Subject())
		if uses[name]++; uses[name] > uses[best] {
			best = name
		}
	}
	return best
}

// readIdea also tries the comma that "when the tank is full turn off the pump" lacks, before each word that can open an order.
func readIdea(idea string, options rewrite.Options) rewrite.Conversion {
	const longest = 40
	reading, words := rewrite.Sentence(idea, options), wordsOf(idea)
	isRead := func(c rewrite.Conversion) bool { return len(c.Statements) > 0 && len(c.Statements[0].Clauses) > 0 }
	if isRead(reading) || !words.Token(0).IsKeyword() || words.Has(",") || len(words) > longest {
		return reading
	}
	for i := 3; i < len(words)-1; i++ {
		if entry := words[i].Entry(); entry.Is(english.Base) && entry.Verbiness() >= 2 && english.IsClause(words[1:i].AsClause()) {
			if other := rewrite.Sentence(words[:i].String()+", "+words[i:].String(), options); isRead(other) {
				return other
			}
		}
	}
	return reading
}

// takeIdea fills in the answers that the converter can read from the idea.
func (s *state) takeIdea(idea string) error {
	s.idea, s.model, s.doubts = idea, "", nil
	typed := strings.Split(idea, " ")
	for i, word := range typed {
		typed[i] = cmp.Or(hasty.Value(strings.ToLower(word)), word)
	}
	idea = strings.Join(typed, " ")
	system := s.current().system
	reading := readIdea(idea, rewrite.Options{System: system, Terse: true, KeepSubject: true, Draft: true})
	if s.setup.Read != nil && !s.previewing {
		reading = s.setup.Read(idea, system, reading)
	}
	if len(reading.Statements) == 0 {
		s.unread, s.guided = "I could not read an action from the idea.", true
		return nil
	}
	s.drafts = nil
	for _, statement := range reading.Statements {
		d := draftOf(statement.Sentence)
		d.refine(idea, system)
		s.drafts = append(s.drafts, d)
	}
	if words := english.Words(english.Tokenize(idea)); words.At(0) == "as" && words.Has("i") {
		s.story = idea
	}
	if s.model = reading.Model; reading.Status == rewrite.NeedsReview && len(s.drafts) == 1 &&
		s.drafts[0].text() == reading.Statements[0].Print(syntax.UpperCase) {
		s.doubts = reading.Notes
	}
	if wordsOf(idea).At(0) == "only" { // its "may" is a rule, and no option
		reading.Priority = ""
	}
	s.rationale, s.priority = reading.Rationale, cmp.Or(spec.Priority(reading.Priority), s.priority)
	s.applyGiven()
	return nil
}
