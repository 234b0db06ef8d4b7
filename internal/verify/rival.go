package verify

import (
	"math"
	"slices"
	"strings"

	"github.com/earsmith/earsmith/internal/codescan/words"
	"github.com/earsmith/earsmith/internal/english"
	"github.com/earsmith/earsmith/internal/trace/codebase"
)

// Code states few of a specification's figures, so the nearest figure is seldom the one that is meant. A site is a claim's
// counterpart only if it measures the same thing, serves the same end, and is tied to it by its name and its place.

// How far the words of a site's name are the statement's.
const (
	misnamed  = iota
	unnamed   // half of them are, or it has none that tell: "timeout"
	named     // all are, or most of many
	wellNamed // all of several are
)

// How near a site stands to the code that is most like the requirement.
const (
	elsewhere = iota
	inLikeFile
	inOwnFile
	inOwnBlock // or is a constant that this uses
)

// tie is the evidence that a site and a claim are about one thing.
type tie struct {
	*site
	name, place int
}

// A tie is close if it is as strong as a site that is named for the claim in its own file.
const closeTie = named + inOwnFile

func (t tie) strength() int { return t.name + t.place }

func (cl *claim) tieTo(s *site) tie {
	t, shared := tie{site: s}, countShared(s.topic, cl.terms)
	switch all := len(s.topic); {
	case shared == all && shared > 1:
		t.name = wellNamed
	case 2*shared > all:
		t.name = named
	case 2*shared >= all:
		t.name = unnamed
	}
	switch fit := cl.files[s.File]; {
	case len(cl.Code) > 0 && s.block == cl.Code[0].Block, s.isConstant() && cl.used[s.Label]:
		t.place = inOwnBlock
	case fit >= 0.9, fit >= 0.7 && cl.blocks[s.block], t.name >= named && s.isConstant() && cl.ownFileHas(s.Label):
		t.place = inOwnFile
	case fit >= 0.5:
		t.place = inLikeFile
	}
	return t
}

func (cl *claim) ownFileHas(name string) bool {
	for f := range cl.checker.Index.Holders(name) {
		if cl.files[f] == 1 {
			return true
		}
	}
	return false
}

func countShared(terms, among []codebase.Term) (shared int) {
	for _, term := range terms {
		if slices.Contains(among, term) {
			shared++
		}
	}
	return shared
}

// isBorneOutBy reports a site that may well be the claim's, given that it has its value.
func (cl *claim) isBorneOutBy(t tie) bool {
	// A figure that does not say what it measures has the value by chance, unless it is in the very place.
	isAlike := t.kind == cl.kind || cl.kind == "count" && t.kind == "characters" ||
		t.kind == "count" && t.Value > 1 && (t.bound != "" || t.place == inOwnBlock && t.Use != codebase.Named || cl.isNamedBeside(t))
	isOffered := cl.isDefault && (t.Use == codebase.Operand || cl.isAmongChoices() && t.Use != codebase.Fallback)
	return isAlike && !isOffered && (t.strength() >= closeTie-1 || t.name >= named && t.kind == cl.kind && t.kind != "count")
}

// isCounterpart reports a site that states the figure of a claim, whatever their values are.
func (cl *claim) isCounterpart(t tie) bool {
	isSetting := t.name >= named && len(t.topic)+len(t.sort) > 1
	switch {
	case t.Use == codebase.Operand, t.File.Role == codebase.Data && !isSetting:
		return false
	case t.Use == codebase.Compared && (!cl.isLimit && !cl.isCondition || len(t.topic) == 0 && t.kind == "time"):
		return false // the statement compares nothing, or the code only converts: minutes < 60
	case t.bound != "" && cl.bound != "" && t.bound != cl.bound, t.bound == "least" && !cl.isLimit, t.Use == codebase.Cut && !cl.isCut:
		return false
	case t.Use == codebase.Argument && !slices.ContainsFunc(words.Split(t.Label), takesFigure.Has) && t.Subject == "":
		return false // what a function does with it is not known
	case len(t.topic) == 0 && !cl.isSurelyPlaced(), t.name < named && len(t.topic) > 0 && !t.isConstant():
		return false
	case len(t.topic) > 0 && !cl.isBeside(t.topic) && cl.hasSiblingLike():
		return false // it may be named for the other figure
	case cl.kind == "pixels": // a page has lengths of every size
		return t.kind == cl.kind && t.bound != "" && t.bound == cl.bound && cl.isSquare && t.place >= inOwnFile
	case cl.kind == "count":
		return cl.isCountedBy(t)
	}
	return cl.isMeasuredBy(t) && cl.isTiedTo(t)
}

// isTiedTo reports a close tie. The lines around may make up for a name that says nothing, and the name for a distant place.
func (cl *claim) isTiedTo(t tie) bool {
	switch {
	case len(t.topic) == 0 && t.isConstant():
		return t.place == inOwnBlock || t.place == inOwnFile && (t.isOnlyOne || cl.isExplained(t.site))
	case len(t.topic) == 0:
		isTheOne := t.isOnlyOne && (t.Use == codebase.Argument || t.purpose != "") || cl.isDefault && t.Use == codebase.Fallback
		return t.place >= inOwnFile && (isTheOne || cl.isExplained(t.site))
	case t.strength() >= closeTie:
		return true
	}
	isSetting := t.name == wellNamed || t.File.Role == codebase.Data || t.place == inLikeFile && (t.kind != "time" || t.isConstant())
	return isSetting && t.kind == cl.kind && (cl.isNamedBeside(t) || t.name == wellNamed && t.purpose != "" && cl.isBeside(t.sort))
}

// isSurelyPlaced reports a requirement that is so like some code that a figure there may be its own without a name.
func (cl *claim) isSurelyPlaced() bool {
	return len(cl.Code) > 0 && cl.Code[0].IsClose() || len(cl.Linked) > 0
}

// isExplained reports a site whose line, with the two above, has a telling word from beside the claim.
func (cl *claim) isExplained(s *site) bool {
	const reach = 300 // bytes, however long the lines are
	line := s.File.Line(s.Start)
	start, end := max(s.File.LineSpan(max(line-2, 1)).Start, s.Start-reach), min(s.File.LineSpan(line).End, s.End+reach)
	around := cl.checker.termSet(s.File.Text[start:end])
	return cl.isBeside(slices.DeleteFunc(around, func(term codebase.Term) bool { return cl.checker.generic[term] != "" }))
}

func (cl *claim) isNamedBeside(t tie) bool { return t.name >= named && cl.isBeside(t.topic) }

func (cl *claim) isMeasuredBy(t tie) bool {
	switch {
	case cl.kind == "characters":
		isLength := t.kind == cl.kind || t.kind == "count" && t.bound != "" && !t.isConstant()
		isOfTheField := cl.isNamedBeside(t) || t.name >= named && t.place >= inOwnFile || len(t.topic) == 0 && t.Use != codebase.Argument
		return isLength && cl.isLimit && isOfTheField
	case cl.kind == "size":
		return t.kind == cl.kind && t.Use != codebase.Argument || t.kind == "count" && math.Mod(t.Value, 1024) == 0
	case cl.kind != "time":
		return t.kind == cl.kind && cl.isNamedBeside(t) && (t.isConstant() || t.Use == codebase.Fallback) && len(cl.siblings) < 2
	case cl.isDeadline && !cl.purposes["timeout"]: // code states one only by waiting that long
		return t.kind == cl.kind && t.purpose == "delay" && !t.isConstant() && (cl.blocks[t.block] || cl.isExplained(t.site))
	}
	if t.purpose == "" { // one thing may last for many times, and a table of them has a field for each
		return t.kind == cl.kind && (len(t.topic) == 0 || !t.isField() && (t.place == inOwnBlock || cl.isBeside(t.topic)))
	}
	return t.kind == cl.kind && (cl.purposes[t.purpose] || len(cl.purposes) == 0 && t.name >= named && t.Dimension != "")
}

// isCountedBy is for a figure with no unit. Code has many of those, so it has to be a default or a limit of the same things.
func (cl *claim) isCountedBy(t tie) bool {
	isInitial := cl.isDefault && t.Subject != "" && (len(t.sort) > 0 || cl.Quantity.Per == "page")
	isValue := t.isConstant() && !t.isField() || t.Use == codebase.Fallback || isInitial
	if t.kind != "count" && (t.kind != "characters" || isValue) {
		return false
	}
	isFullyNamed := t.name >= named && t.place >= inOwnFile && countShared(t.topic, cl.closest) == len(t.topic)
	if cl.Quantity.Dimension == "" {
		return isValue && isFullyNamed && len(cl.siblings) == 0
	}
	isOfTheThings := countShared(cl.noun, t.topic) > 0 && cl.has(t.topic) && !cl.isOneOfTheCounted(t.site)
	switch {
	case isValue && isFullyNamed && (cl.isDefault || isOfTheThings && t.name == wellNamed):
		return true
	case t.Use == codebase.Compared && cl.isLimit && isFullyNamed && t.place == inOwnBlock && t.kind == "count":
		return !cl.isOneOfTheCounted(t.site)
	case !cl.isLimit && !cl.isDefault, t.bound == "" && t.Use != codebase.Compared && t.Use != codebase.Cut:
		return false
	}
	return t.strength() >= closeTie && (isOfTheThings || t.bound != "" && t.name == wellNamed)
}

// isOneOfTheCounted reports the size of a "line", where the claim counts lines.
func (cl *claim) isOneOfTheCounted(s *site) bool {
	label := strings.ToLower(s.Label)
	return strings.HasSuffix(label, "("+cl.Quantity.Unit+")") || strings.HasPrefix(label, cl.Quantity.Unit+".")
}

func (cl *claim) isBeside(terms []codebase.Term) bool { return countShared(terms, cl.closest) > 0 }

func (cl *claim) has(terms []codebase.Term) bool { return countShared(terms, cl.terms) == len(terms) }

// contradicts reports whether a site's value goes against the claim.
func (cl *claim) contradicts(s *site) bool {
	q, hasUnit := cl.Quantity, codebase.IsMeasure(s.Dimension)
	isFraction := s.Value != math.Trunc(s.Value) && q.Value == math.Trunc(q.Value) && !codebase.IsMeasure(q.Dimension)
	if isFraction || cl.isTaken(s) || cl.hasOrdinal(s) || s.Value == 1 && (!hasUnit || s.Use == codebase.Compared) {
		return false
	}
	// A value that is no limit itself has only to keep within one, and a figure of another order is of something else.
	isLimit := s.bound != "" || s.Use == codebase.Compared || s.Use == codebase.Cut
	const commonUnits, order = 4, 4.5
	return cl.gauge.Reads(s.Figure, commonUnits, func(reading float64) bool {
		isBelow := q.Comparator == english.AtMost && reading < q.Value && (!s.isConstant() || len(cl.siblings) > 0)
		isAbove := (q.Comparator == english.AtLeast || q.Comparator == english.Above) && reading > q.Value && !cl.isCondition &&
			codebase.IsMeasure(q.Dimension) && (cl.kind != "time" || !s.isConstant())
		keeps := cl.isDeadline && reading < q.Value && s.purpose != "timeout" || !isLimit && (isBelow || isAbove)
		return reading < order*q.Value && reading > q.Value/order && !keeps && (hasUnit || s.mayBeScaled(reading, cl.kind))
	})
}

// mayBeScaled reports whether a figure with no unit would be written so to mean a value. Nobody counts thousands or
// fractions of minutes, or writes milliseconds as 24 * 60 * 60.
func (s *site) mayBeScaled(value float64, kind string) bool {
	switch {
	case kind != "time" || value == s.Value:
		return true
	case value > s.Value:
		return s.Value < 500 && s.Value == math.Trunc(s.Value)
	}
	return math.Mod(s.Value, 1000) == 0 || s.Value == s.Factor && math.Mod(s.Value, 50) == 0
}
