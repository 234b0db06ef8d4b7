package rewrite

import (
	"strconv"
	"strings"

	"github.com/earsmith/earsmith/internal/rewrite/transform"
)

// Concern is a kind of question that a caller can act on, whatever its wording.
type Concern = transform.Concern

// The concerns; transform says what each means.
const (
	Garbled     = transform.Garbled
	MayDescribe = transform.MayDescribe
	Dangling    = transform.Dangling
	NoActor     = transform.NoActor
	NoAction    = transform.NoAction
	NoSubject   = transform.NoSubject
	PersonsDuty = transform.PersonsDuty
)

// IsSystemsWork reports whether a verb, in its plain form, is something that a system plainly does itself.
func IsSystemsWork(verb string) bool { return transform.IsSystemsWork(verb) }

// Concerns gives the concern of each note and question that has one.
type Concerns map[string]Concern

// Has reports whether any note or question is of a kind.
func (c Concerns) Has(kind Concern) bool {
	for _, concern := range c {
		if concern == kind {
			return true
		}
	}
	return false
}

func (c *Concerns) set(text string, kind Concern) {
	if *c == nil {
		*c = Concerns{}
	}
	(*c)[text] = kind
}

const beforeTerm, afterTerm = "make ", " measurable: "

// AskMeasure returns the question that asks for a vague term to be made measurable.
func AskMeasure(term, how string) string { return beforeTerm + strconv.Quote(term) + afterTerm + how }

// TermToMeasure returns the term of a question that AskMeasure made.
func TermToMeasure(question string) (term string, ok bool) {
	quoted, _, found := strings.Cut(question, afterTerm)
	term, err := strconv.Unquote(strings.TrimPrefix(quoted, beforeTerm))
	return term, found && err == nil
}
