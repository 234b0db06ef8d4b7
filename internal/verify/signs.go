package verify

import (
	"math"
	"slices"

	"github.com/earsmith/earsmith/internal/english"
	"github.com/earsmith/earsmith/internal/trace/codebase"
)

// The weights here are logarithms of odds. They were fitted to 1,750 figures of public specifications, so that the site
// which scores best, with its value hidden, is most often one that has the requirement's value.

// oddsOf returns the odds that a site is the one which a claim is about, whatever their values are.
// anchors are the sites that bear out the statement's other figures.
func (c *figureChecker) oddsOf(cl *claim, s *site, anchors []*site) float64 {
	const prior, besideBytes = -9.3, 200
	c.readAround(s)
	isBeside := func(a *site) bool {
		return a != s && a.File == s.File && max(a.Start-s.Start, s.Start-a.Start) < besideBytes
	}
	place := 3.1*cl.files[s.File] + 8.6*cl.blocks[s.block] + when(0.7, s.isConstant() && cl.used[s.Label]) +
		when(2.8, slices.ContainsFunc(anchors, isBeside)) + when(-5, cl.isTaken(s))
	return math.Exp(prior + place + cl.signsInWords(s) + cl.signsInKind(s) + cl.signsOfItself())
}

func when(weight float64, holds bool) float64 {
	if holds {
		return weight
	}
	return 0
}

func (cl *claim) signsInWords(s *site) float64 {
	var all, topic, sort, line, nearby, covered float64
	for _, term := range cl.terms {
		weight := cl.weights[term]
		isNearby, isAround := slices.Contains(s.nearby, term), slices.Contains(s.around, term)
		all, covered = all+weight, covered+when(weight, isNearby || isAround)
		switch {
		case slices.Contains(s.topic, term):
			topic += weight
		case slices.Contains(s.sort, term):
			sort += weight
		case slices.Contains(s.line, term):
			line += weight
		case isNearby && !isAround:
			nearby += weight
		}
	}
	return 2.9*math.Sqrt(topic) + 1.3*math.Sqrt(sort) + 1.2*math.Sqrt(line) + 1.1*math.Sqrt(nearby) + 2.2*covered/max(all, 0.001) +
		when(1.2, len(s.topic) == 0) + when(0.4, cl.hasClosest(s.topic)) + when(0.7, cl.hasClosest(s.line)) +
		when(1.7, s.isConstant() && cl.named(s) == 1)
}

func (cl *claim) signsInKind(s *site) float64 {
	isCompared := cl.bound != "" || cl.Quantity.Comparator == english.Above || cl.Quantity.Comparator == english.Below
	signs := when(-0.7, s.isConstant()) + when(2, s.File.Role == codebase.Data) + when(-3, s.Value == 1)
	switch s.kind {
	case "count":
		signs += when(-0.3, codebase.IsMeasure(cl.Quantity.Dimension))
	case cl.kind:
		signs += 2.7
	default:
		signs -= 1.2
	}
	switch {
	case s.bound == "":
	case cl.bound == "":
		signs += 0.7
	case cl.bound == s.bound:
		signs += 1.2
	default:
		signs -= 1.2
	}
	return signs + [...]float64{
		codebase.Operand: -1.2, codebase.Argument: -0.7, codebase.Cut: 0.8, codebase.Compared: when(1, isCompared),
		codebase.Named: when(2, cl.isDefault), codebase.Fallback: when(2, cl.isDefault),
	}[s.Use]
}

// signsOfItself says how likely it is that code states a claim at all.
func (cl *claim) signsOfItself() float64 {
	const usualTerms = 12
	return when(-0.3, cl.isDeadline) + when(-0.7, cl.isListed()) + when(0.8, cl.Quantity.Dimension == "") +
		when(-0.8, cl.kind == "percent") +
		when(-2.8, cl.kind == "pixels" && cl.bound == "") - 1.5*math.Log(float64(len(cl.terms)+1)/usualTerms)
}

// named returns the share of a label's topic that the statement has.
func (cl *claim) named(s *site) float64 {
	shared := 0.0
	for _, term := range s.topic {
		shared += when(1, cl.weights[term] > 0)
	}
	return shared / float64(max(len(s.topic), 1))
}

func (cl *claim) hasClosest(terms []codebase.Term) bool {
	return slices.ContainsFunc(cl.closest, func(term codebase.Term) bool { return slices.Contains(terms, term) })
}

func (cl *claim) hasAll(terms []codebase.Term) bool {
	return !slices.ContainsFunc(terms, func(term codebase.Term) bool { return cl.weights[term] == 0 })
}
