package syntax

import "github.com/earsmith/earsmith/internal/source"

// Problem is one way in which a sentence departs from the template.
type Problem struct {
	Kind ProblemKind
	// Span covers the words at fault.
	Span source.Span
	// Message says exactly what is wrong. Expected and Found are short, and may be empty.
	Message, Expected, Found string
}

// ProblemKind names a departure.
type ProblemKind uint8

// The departures, by Grade.
const (
	NoModal ProblemKind = iota
	WeakModal
	NoSystem
	NoResponse
	EmptyClause
	Placeholder

	MissingThen
	ClauseOrder
	RepeatedClause
	TrailingCondition
	OpeningPhrase

	MissingComma
	StrayThen
)

// Grade says how far from the template a problem takes a sentence.
type Grade uint8

// The grades.
const (
	// Broken means that a part is missing, so that the sentence has no pattern.
	Broken Grade = iota
	// OffTemplate means that the parts are there in another arrangement; it has no pattern either.
	OffTemplate
	// Slip means that the sentence keeps its pattern.
	Slip
)

// Grade returns the grade of a kind of problem.
func (k ProblemKind) Grade() Grade {
	switch {
	case k >= MissingComma:
		return Slip
	case k >= MissingThen:
		return OffTemplate
	}
	return Broken
}
