package english

import (
	"strings"
)

// LongestHead bounds each look ahead for a modal, so that a very long line costs time in proportion.
const LongestHead = 120

// How surely a modal marks a requirement.
const (
	NotModal    = iota
	LooseModal  // will, may, can: as often plain description
	StrongModal // must, should, and MAY in capitals
	ShallModal
)

// Force says how surely the token, as a modal, marks a requirement.
func (t *Token) Force() int {
	if t.hasPlainClass() {
		return NotModal
	}
	return t.force()
}

func (t *Token) force() int {
	switch t.Lower {
	case "shall", "shan't":
		return ShallModal
	case "must", "should", "mustn't", "shouldn't":
		return StrongModal
	case "may":
		switch t.Text {
		case "MAY":
			return StrongModal
		case "may":
			return LooseModal
		}
	case "will", "won't", "cannot", "can't":
		return LooseModal
	case "can":
		if t.Text != "CAN" { // the bus
			return LooseModal
		}
	}
	return NotModal
}

// FindModal returns the index of the sentence's own modal, or -1. One in brackets, in a condition
// or in a relative clause is passed over for a better one.
func FindModal(tokens []Token) int {
	at, _ := findModal(tokens)
	return at
}

// findModal also reports whether the modal stands free of brackets, conditions and relative clauses.
func findModal(tokens []Token) (at int, free bool) {
	best, bestRank := -1, 0
	inCondition, inRelative := len(tokens) > 0 && tokens[0].IsKeyword(), false
	for i := range tokens {
		t := &tokens[i]
		strength := t.Force()
		if strength == NotModal {
			switch {
			case t.IsPlain() || t.Depth > 0:
			case t.Lower == "," || t.Lower == "then" || t.Lower == "—" && IsArticle(LowerAt(tokens, i+1)):
				inCondition, inRelative = i+1 < len(tokens) && tokens[i+1].IsKeyword(), false
			case isRelativePronoun(t.Lower), t.Lower == "where" && i > 0 && IsSubjectPronoun(LowerAt(tokens, i+1)):
				inRelative = true
			}
			continue
		}
		if isNoDemand(tokens, i, strength) {
			continue
		}
		free := t.Depth == 0 && !inCondition && !inRelative
		if free && (strength == ShallModal || strength == StrongModal && leadsResponse(tokens, i)) &&
			bestRank < rankOf(ShallModal, true, false) {
			return i, true
		}
		if rank := rankOf(strength, t.Depth == 0, free); rank > bestRank {
			best, bestRank = i, rank
		}
		if strength == ShallModal && t.Depth == 0 && t.Text == "SHALL" {
			return i, true
		}
	}
	return best, bestRank > 1 && bestRank%2 == 1
}

// isNoDemand reports the noun in "a can", and a modal in brackets that is weak or only a gloss.
func isNoDemand(tokens []Token, i, strength int) bool {
	return i > 0 && IsArticle(tokens[i-1].Lower) && strength == LooseModal ||
		tokens[i].Depth > 0 && (strength < ShallModal || isGloss(tokens, i))
}

// isGloss reports "(shall)" or "(shall not)", which translates the modal of another language.
func isGloss(tokens []Token, modal int) bool {
	after := modal + 1
	if LowerAt(tokens, after) == "not" {
		after++
	}
	return LowerAt(tokens, modal-1) == "(" && LowerAt(tokens, after) == ")"
}

func rankOf(strength int, unbracketed, free bool) int {
	if !unbracketed {
		return 1
	}
	if free {
		return 2*strength + 1
	}
	return 2 * strength
}

// leadsResponse reports whether a must or should is the main modal, although a SHALL may follow:
// it is not in "Should the pump fail, …", or in a condition with a list in it.
func leadsResponse(tokens []Token, modal int) bool {
	if modal == 0 {
		return false
	}
	if tokens[modal].Text == strings.ToUpper(tokens[modal].Text) || !tokens[0].IsKeyword() {
		return true
	}
	for i := modal + 1; i < min(len(tokens), modal+LongestHead); i++ {
		if tokens[i].Lower == "shall" {
			return IsConnective(tokens[i-1].Lower)
		}
	}
	return true
}
