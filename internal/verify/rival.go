package verify

import (
	"math"
	"slices"
	"strings"

	"github.com/earsmith/earsmith/internal/english"
	"github.com/earsmith/earsmith/internal/trace/codebase"
)

// Good odds alone would pair a claim that the code does not state with whatever figure stands nearest. A site is a rival
// only if it is in the requirement's own code, is named for what the claim is about, and goes against it.

// isOwn reports a site in the code of the requirement, or a setting that bears its words wherever it stands.
func (cl *claim) isOwn(s *site) bool {
	inFile, inBlock := cl.files[s.File] >= 0.7, cl.blocks[s.block] > 0
	isNamed := cl.named(s) == 1 && len(s.topic)+len(s.sort) > 1
	switch {
	case cl.kind == "pixels":
		return cl.files[s.File] == 1
	case cl.isDeadline: // code seldom states one
		return inFile && inBlock && s.bound == "" || isNamed && s.isConstant()
	case s.isConstant():
		return isNamed || inFile || cl.used[s.Label]
	}
	isOnItsLine := cl.files[s.File] == 1 && cl.hasClosest(s.line)
	return inFile && (inBlock || isOnItsLine || cl.named(s) >= 0.5) || isNamed && cl.hasClosest(s.topic)
}

// isNamesake reports a site that says what it is a figure of, as the statement does.
func (cl *claim) isNamesake(s *site) bool {
	q, named := cl.Quantity, cl.named(s)
	switch {
	case cl.isOfOtherUse(s):
		return false
	case s.kind == "pixels" || cl.kind == "pixels": // a page has lengths of every size
		return cl.kind == s.kind && s.bound != "" && s.bound == cl.bound && (cl.isSquare || cl.hasAll(s.sort) && cl.hasAll(s.topic))
	case len(s.topic) > 0 && named < 0.5 && (s.Use == codebase.Named || s.Use == codebase.Fallback):
		return false
	case len(s.topic) > 1 && named == 0, s.isCheck() && cl.isOneOfTheCounted(s):
		return false
	case (cl.isCondition || cl.isDeadline) && cl.kind == "time" && len(s.topic) > 0 && !cl.hasClosest(s.topic) && !cl.awaits():
		return false // the time that something takes is no setting of what is done about it
	case len(cl.siblings) > 1 && len(s.topic) > 0 && !cl.hasClosest(s.topic): // it is named for another of the figures
		return false
	case s.kind != "count":
		return s.kind == cl.kind || s.Use == codebase.Cut && q.Dimension == english.Count
	}
	return cl.isDefaultOf(s) || cl.isPlainNamesake(s)
}

// isOneOfTheCounted reports the size of a "line", where the claim counts lines.
func (cl *claim) isOneOfTheCounted(s *site) bool {
	return cl.kind == "count" && s.Label != cl.Quantity.Unit+"s" && strings.EqualFold(s.Label, english.Singular(cl.Quantity.Unit))
}

// awaits reports a statement that gives up, or tries again, once its time has passed.
func (cl *claim) awaits() bool { return waitingWords.In(cl.Statement.Syntax.Tokens) }

func (s *site) isSetting() bool { return s.isConstant() || s.Use == codebase.Fallback || s.bound != "" }

func (s *site) isCheck() bool { return s.Use == codebase.Compared || s.Use == codebase.Cut }

// isOfOtherUse reports a site that the code does something else with than the statement speaks of.
func (cl *claim) isOfOtherUse(s *site) bool {
	q := cl.Quantity
	switch s.Use {
	case codebase.Compared: // the statement compares nothing, or the code only converts: minutes < 60
		return q.Comparator == "" && cl.bound == "" && !cl.isCondition || len(s.topic) == 0 && s.kind == "time"
	case codebase.Cut:
		return codebase.IsMeasure(s.Dimension) || len(cl.siblings) > 0 && !cl.hasClosest(s.line) || q.Upper != 0
	}
	isThreshold := q.Comparator == english.AtLeast || q.Comparator == english.Above || q.Upper != 0
	return s.Use == codebase.Operand && !codebase.IsMeasure(s.Dimension) || isThreshold && !s.isSetting()
}

func (cl *claim) isDefaultOf(s *site) bool {
	if s.Label == "default" {
		return cl.isDefault && cl.hasClosest(s.line)
	}
	return cl.named(s) >= 0.5 && (cl.isDefault && s.isConstant() || s.Use == codebase.Fallback && (cl.isDefault || cl.hasClosest(s.topic)))
}

// isPlainNamesake is for a site whose name does not say what it measures.
func (cl *claim) isPlainNamesake(s *site) bool {
	named := cl.named(s)
	switch {
	case cl.kind == "characters":
		return s.bound != "" && (named >= 0.5 || len(s.topic) == 0) || s.Use == codebase.Compared && named >= 0.5
	case cl.Quantity.Dimension == "":
		return named == 1 && s.isSetting() && len(cl.siblings) == 0
	case codebase.IsMeasure(cl.Quantity.Dimension):
		return named == 1 && s.Use != codebase.Argument && cl.hasClosest(s.topic)
	case s.bound != "" && s.bound == cl.bound && named == 1:
		return true
	}
	// Any other count has to be of the same things.
	countsAlike := slices.ContainsFunc(cl.noun, func(term codebase.Term) bool { return slices.Contains(s.line, term) })
	isNamed, isLimit := named == 1 && len(s.topic)+len(s.sort) > 1, s.bound != "" && s.Use != codebase.Argument
	return countsAlike && (isNamed || isLimit || s.isCheck() && named >= 0.5)
}

// contradicts reports whether a site's value goes against the claim.
func (cl *claim) contradicts(s *site) bool {
	q, hasUnit := cl.Quantity, codebase.IsMeasure(s.Dimension)
	isFraction := s.Value != math.Trunc(s.Value) && q.Value == math.Trunc(q.Value) && !codebase.IsMeasure(q.Dimension)
	isOtherBound := s.bound != "" && cl.bound != "" && s.bound != cl.bound
	if isOtherBound || isFraction || cl.isTaken(s) || cl.hasOrdinal(s) || s.Value == 1 && !hasUnit {
		return false
	}
	// A value that is no limit itself has only to keep within one, and a figure of another order is of something else.
	isLimit := s.bound != "" || s.isCheck()
	const commonUnits = 4
	order := 4.5
	if s.isConstant() && cl.named(s) == 1 && len(s.topic) > 1 {
		order = 15
	}
	return cl.gauge.Reads(s.Figure, commonUnits, func(reading float64) bool {
		isBelow := q.Comparator == english.AtMost && reading < q.Value && (!s.isConstant() || len(cl.siblings) > 0)
		isAbove := (q.Comparator == english.AtLeast || q.Comparator == english.Above) && reading > q.Value && !cl.isCondition &&
			codebase.IsMeasure(q.Dimension) && cl.kind != "time"
		keeps := cl.isDeadline && reading < q.Value || !isLimit && (isBelow || isAbove || q.Value < reading && reading < q.Upper)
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
