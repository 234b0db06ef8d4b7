package verify

import (
	"maps"
	"math"
	"slices"

	"github.com/earsmith/earsmith/internal/english"
	"github.com/earsmith/earsmith/internal/spec"
	"github.com/earsmith/earsmith/internal/trace/codebase"
	"github.com/earsmith/earsmith/internal/verify/fact"
)

// fit is how surely a site is the one that a claim is about.
type fit struct {
	*site
	score float64
	// named is the share of the site's label that the statement has.
	named float64
}

type figureChecker struct {
	*Project
	byTerm map[codebase.Term][]*site
	byFile map[*codebase.File][]*site
	// generic has the terms that say what sort of figure it is, and not what of.
	generic map[codebase.Term]string
	// spokenFor has how well each site fits the claims that it agrees with, and anchors the sites that surely bear a requirement out.
	spokenFor map[*site]float64
	anchors   map[*Subject][]*site
}

// checkFigures pairs each figure of a requirement with the one in the code that its words fit best.
func (p *Project) checkFigures(subjects []*Subject, verdicts map[*spec.Requirement]*Verdict) {
	c := p.newFigureChecker()
	var claims []*claim
	for _, s := range subjects {
		for _, f := range s.Facts {
			if f.Kind == fact.Figure && !f.Loose && !isTrivial(f.Quantity) && english.IsEnglish(s.Statement.Syntax.Tokens) {
				claims = append(claims, c.newClaim(s, f))
			}
		}
	}
	others := make([][]fit, len(claims))
	for i, cl := range claims {
		others[i] = c.findSupport(cl)
	}
	for i, cl := range claims {
		c.findRival(cl, others[i])
		switch verdict := verdicts[cl.Requirement]; {
		case cl.hasDrifted():
			verdict.report(cl.Requirement, cl.Fact, cl.finding())
			verdict.Files = append(verdict.Files, cl.rival.File)
		case cl.support.score >= sure/2:
			verdict.confirm(cl.support.File)
		default:
			verdict.Unplaced++
		}
	}
}

// findSupport chooses among the sites that agree with a claim, and returns those others that could be its rival.
func (c *figureChecker) findSupport(cl *claim) (others []fit) {
	for _, f := range c.fitsOf(cl) {
		if !cl.agrees(f.site) {
			if besideFactor*f.score >= sure {
				others = append(others, f)
			}
		} else if c.spokenFor[f.site] = max(c.spokenFor[f.site], f.score); f.score > cl.support.score {
			cl.support = f
		}
	}
	if cl.support.score >= sure {
		c.anchors[cl.Subject] = append(c.anchors[cl.Subject], cl.support.site)
	}
	return others
}

// besideFactor raises a site that stands beside one which bears out another figure of the requirement.
const besideFactor = 1.5

// findRival chooses among the sites that no other figure has as good a claim to.
func (c *figureChecker) findRival(cl *claim, others []fit) {
	for _, f := range others {
		if slices.ContainsFunc(c.anchors[cl.Subject], f.isBeside) {
			f.score *= besideFactor
		}
		isFree := f.score > 1.3*c.spokenFor[f.site] && !cl.hasOtherFigure(f.site) || cl.isDefault && f.Use == codebase.Fallback
		if f.score > cl.rival.score && isFree && c.contradicts(cl, f.site) {
			cl.rival = f
		}
	}
}

// sure is the score from which a site is taken to be the one that a claim is about.
const sure = 0.95

// fitsOf scores the sites in the requirement's files, and those anywhere whose label has one of its words.
func (c *figureChecker) fitsOf(cl *claim) []fit {
	const mostNamesakes = 500
	var sites []*site
	for _, f := range cl.homes(8) {
		sites = append(sites, c.byFile[f]...)
	}
	for _, term := range slices.Sorted(maps.Keys(cl.weights)) {
		if len(c.byTerm[term]) <= mostNamesakes {
			sites = append(sites, c.byTerm[term]...)
		}
	}
	var fits []fit
	seen := map[*site]bool{}
	for _, s := range sites {
		if !seen[s] && s.Readings(cl.Quantity) != nil {
			seen[s], fits = true, append(fits, c.fitOf(cl, s))
		}
	}
	return fits
}

// fitOf adds up the words that a claim shares with a site, and scales that by the other signs that they are about one thing.
func (c *figureChecker) fitOf(cl *claim, s *site) fit {
	f := fit{site: s}
	var counted []codebase.Term
	for i, terms := range [...][]codebase.Term{s.label, s.statement, s.around} {
		for _, term := range terms {
			if weight := cl.weights[term]; weight > 0 && !slices.Contains(counted, term) {
				counted = append(counted, term)
				f.score += weight * [...]float64{1.5, 0.7, 0.4}[i]
			}
		}
	}
	kind, bound := c.kindOf(s)
	isSameBound := bound != "" && bound == cl.bound || s.Use == codebase.Cut
	if kind == kindOfClaim(cl.Quantity) && kind != "count" {
		f.score += 0.2
	}
	if isSameBound {
		f.score += 0.2
	}
	specific, shared := 0.0, 0.0
	for _, term := range s.label {
		if c.generic[term] == "" {
			if specific++; cl.weights[term] > 0 {
				shared++
			}
		}
	}
	inBlock := cl.blocks[s.File.BlockAt(s.Start)]
	if f.named = 0.7; specific > 0 {
		f.named = shared / specific
	}
	if inBlock {
		f.named = max(f.named, 0.7)
	}
	if kind != kindOfClaim(cl.Quantity) && kind != "count" {
		f.score /= 2
	}
	f.score *= (0.25 + 0.75*f.named) * (0.5 + 0.5*cl.files[s.File])
	hasUnit := codebase.IsMeasure(s.Dimension) && s.Dimension == cl.Quantity.Dimension
	for _, sign := range [...]bool{inBlock, hasUnit, isSameBound, s.isConstant() && f.named == 1, shared > 1 && f.named == 1} {
		if sign {
			f.score *= 1.3
		}
	}
	return f
}

// contradicts reports whether a site is of the claim's kind, so that their difference matters.
func (c *figureChecker) contradicts(cl *claim, s *site) bool {
	q := cl.Quantity
	kind, bound := c.kindOf(s)
	hasUnit := codebase.IsMeasure(s.Dimension)
	isLocal := s.Use == codebase.Argument || s.Use == codebase.Named && !s.isConstant() && !cl.isDefault
	isFraction := s.Value != math.Trunc(s.Value) && q.Value == math.Trunc(q.Value)
	switch {
	case kind != kindOfClaim(q), bound != "" && cl.bound != "" && bound != cl.bound, isFraction && !codebase.IsMeasure(q.Dimension):
		return false // it is of another kind
	case s.Use == codebase.Operand && (!hasUnit || !cl.blocks[s.File.BlockAt(s.Start)]), s.Value == 1 && !hasUnit,
		isLocal && kind == "count" && bound == "":
		return false // code is full of such figures
	case q.Comparator == english.About, s.Agrees(q.Value, q):
		return false
	}
	// A value that is no limit itself has only to keep within one, and a figure of another order is of something else.
	isLimit := bound != "" || s.Use == codebase.Compared || s.Use == codebase.Cut
	isDeadline := cl.Statement.Syntax.Tokens[q.Start].Lower == "within"
	values, order := s.Readings(q), 15.0
	if kind == "pixels" || isDeadline {
		order = 4 // a page has lengths of every size, and a program has waits of every length
	}
	return slices.ContainsFunc(values[:min(len(values), 4)], func(reading float64) bool {
		keeps := cl.bound == "most" && reading < q.Value || cl.bound == "least" && reading > q.Value || q.Value < reading && reading < q.Upper
		return reading < order*q.Value && reading > q.Value/order && (!keeps || isLimit && !isDeadline)
	})
}
