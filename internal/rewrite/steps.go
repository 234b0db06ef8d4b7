package rewrite

import (
	"strings"

	"github.com/earsmith/earsmith/internal/english"
	"github.com/earsmith/earsmith/internal/outline"
)

// steps remembers the lines of an acceptance criterion that has a line each for its Given, When and Then.
type steps struct {
	conditions english.Words
	// answered says that the Then has come.
	answered bool
	// ahead is the blocks after the one that is being read.
	ahead []outline.Block
}

// leadsToThen reports whether the next lines are more conditions, and then a Then.
func (s *steps) leadsToThen() bool {
	const mostSteps = 8
	for _, block := range s.ahead[:min(len(s.ahead), mostSteps)] {
		opener, _, _ := strings.Cut(block.Plain, " ")
		if !strings.EqualFold(opener, "and") && !strings.EqualFold(opener, "when") {
			return strings.EqualFold(opener, "then")
		}
	}
	return false
}

// complete returns a Then with the conditions before it, "" for such a condition, and any other line as it is.
func (s *steps) complete(line string) (whole string, isStep bool) {
	if s.conditions == nil && !s.leadsToThen() {
		return line, false
	}
	w := itemWords(line)
	opener := w.At(0)
	switch {
	case len(w) < 3:
	case (opener == "given" || opener == "when") && !w.Has("then") && !binds(w) && s.leadsToThen():
		if s.answered {
			s.conditions, s.answered = nil, false
		}
		s.conditions = english.Join(s.conditions, w.Lowered(), english.Say(","))
		return "", true
	case s.conditions == nil:
	case opener == "and" && !s.answered:
		s.conditions = english.Join(s.conditions[:len(s.conditions)-1], w.Lowered(), english.Say(","))
		return "", true
	case opener == "and" && w[1].IsKeyword(): // it has a condition of its own
		return w[1:].String(), true
	case opener == "then" || opener == "and":
		s.answered = true
		return english.Join(s.conditions, w[1:]).String(), true
	}
	s.conditions, s.answered = nil, false
	return line, false
}
