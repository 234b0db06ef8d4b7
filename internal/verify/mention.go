package verify

import (
	"slices"
	"strings"

	"github.com/earsmith/earsmith/internal/english"
	"github.com/earsmith/earsmith/internal/verify/fact"
)

// mention is a fact among the words of its statement.
type mention struct {
	*Subject
	fact.Fact
}

// word returns a word in lower case, counting from the fact.
func (m mention) word(offset int) string {
	return english.LowerAt(m.Statement.Syntax.Tokens, m.Token+offset)
}

func (m mention) isQuoted() bool { return m.End-m.Start > len(m.Text) }

// isCondition reports a fact that stands in what is given, and not in what is demanded.
func (m mention) isCondition() bool {
	tokens := m.Statement.Syntax.Tokens
	if m.isCriterion {
		return m.Token < slices.IndexFunc(tokens, func(t english.Token) bool { return t.Lower == "then" })
	}
	return m.Start < m.Statement.Syntax.First().Modal.Span.Start
}

// isRemark reports a fact in a later sentence that demands nothing, but explains.
func (m mention) isRemark() bool {
	tokens := m.Statement.Syntax.Tokens
	endsSentence := func(t english.Token) bool {
		return t.Lower == "." && t.Depth == 0 && strings.HasPrefix(m.Statement.Text.Plain[t.End():], " ")
	}
	start, end := m.Token, m.Token
	for start > 0 && !endsSentence(tokens[start-1]) {
		start--
	}
	for end < len(tokens) && !endsSentence(tokens[end]) {
		end++
	}
	return start > 0 && !m.isCriterion && !modals.In(tokens[start:end])
}

// factAt returns the fact that a token is part of, or nil.
func (m mention) factAt(token int) *fact.Fact {
	start := m.Statement.Syntax.Tokens[token].Start
	if at := slices.IndexFunc(m.Facts, func(f fact.Fact) bool { return f.Contains(start) }); at >= 0 {
		return &m.Facts[at]
	}
	return nil
}

// neighbours returns the nearest words before (-1) or after (+1) the fact, or the list that it is one of.
func (m mention) neighbours(step, most int) []string {
	var found []string
	tokens := m.Statement.Syntax.Tokens
	for i := m.Token + step; i >= 0 && i < len(tokens) && len(found) < most; i += step {
		switch t := tokens[i]; {
		case t.Lower == "." || t.Lower == ";" || t.Lower == "then" || t.Text == "AND":
			return found
		case t.Kind != english.Word || m.factAt(i) != nil || joints.Has(t.Lower) || t.Depth > tokens[m.Token].Depth:
		case step < 0 && english.LowerAt(tokens, i+1) == "," && english.LowerAt(tokens, i-1) == ",": // a plain word of the list
		default:
			found = append(found, t.Lower)
		}
	}
	return found
}

// companions returns the facts of its kind that are listed with it: "`id`, name (text), `due_date` and `paid_at`".
func (m mention) companions() []fact.Fact {
	tokens := m.Statement.Syntax.Tokens
	first, last := m.Token, m.Token
	for step, end := range map[int]*int{-1: &first, +1: &last} {
		for i, since := m.Token+step, 1; i >= 0 && i < len(tokens) && tokens[i].Depth >= tokens[m.Token].Depth; i += step {
			switch t := tokens[i]; {
			case t.Lower == "," || t.Lower == "and" || t.Lower == "or":
				since = 0
			case t.Depth > tokens[m.Token].Depth || t.Lower == "(" || t.Lower == ")":
			case since > 0:
				i = -2 // an item of several words ends the list
			default:
				since, *end = 1, i
			}
		}
	}
	return slices.DeleteFunc(slices.Clone(m.Facts), func(f fact.Fact) bool {
		isListed := first <= f.Token && f.Token <= last && tokens[f.Token].Depth == tokens[m.Token].Depth
		return !isListed || f.Kind != m.Kind || f.Text == m.Text || f.Loose
	})
}
