package verify

import (
	"cmp"
	"slices"

	"github.com/earsmith/earsmith/internal/spec"
	"github.com/earsmith/earsmith/internal/trace/codebase"
)

type figureChecker struct {
	*Project
	byTerm map[codebase.Term][]*site
	byFile map[*codebase.File][]*site
	// generic has the terms that say what sort of figure it is, and not what of.
	generic map[codebase.Term]string
	// spokenFor has the closest tie of each site to a claim that it agrees with.
	spokenFor map[*site]int
}

// pairing is what the code has for a claim: the sites that agree with it and those that go against it, best first.
type pairing struct {
	*claim
	agreeing, rivals []tie
}

// checkFigures pairs each figure of a requirement with the one in the code that is most closely tied to it.
func (p *Project) checkFigures(subjects []*Subject, verdicts map[*spec.Requirement]*Verdict) {
	c := p.newFigureChecker()
	var pairings []pairing
	for _, s := range subjects {
		for _, f := range figuresOf(s) {
			if isClaim(s, f) {
				pairings = append(pairings, c.pair(c.newClaim(s, f)))
			}
		}
	}
	for _, pair := range pairings {
		switch verdict, rival := verdicts[pair.Requirement], c.rivalOf(pair); {
		case rival != nil:
			verdict.report(pair.Requirement, pair.Fact, pair.finding(rival))
			verdict.Files = append(verdict.Files, rival.File)
		case len(pair.agreeing) > 0:
			verdict.confirm(pair.agreeing[0].File)
		default:
			verdict.Unplaced++
		}
	}
}

func (c *figureChecker) pair(cl *claim) pairing {
	pair := pairing{claim: cl}
	for _, s := range c.sitesOf(cl) {
		switch t := cl.tieTo(s); {
		case !hasValue(s, cl.gauge):
			if cl.isCounterpart(t) && cl.contradicts(s) {
				pair.rivals = append(pair.rivals, t)
			}
		case cl.isBorneOutBy(t):
			if pair.agreeing = append(pair.agreeing, t); !cl.isListed() { // a mere choice has no claim to a default
				c.spokenFor[s] = max(c.spokenFor[s], t.strength())
			}
		}
	}
	for _, ties := range [...][]tie{pair.agreeing, pair.rivals} {
		slices.SortStableFunc(ties, func(a, b tie) int { return cmp.Compare(b.strength(), a.strength()) })
	}
	return pair
}

// rivalOf returns the site that a claim has drifted from, or nil. One that bears out another requirement as well is that one's.
func (c *figureChecker) rivalOf(pair pairing) *site {
	at := slices.IndexFunc(pair.rivals, func(t tie) bool { return t.strength() > c.spokenFor[t.site] })
	if at < 0 || pair.isUnbuilt() || pair.isListed() {
		return nil
	}
	// A figure that agrees is believed, unless the other is plainly the better named and placed. Of two with no name,
	// neither is.
	rival := pair.rivals[at]
	isBelieved := func(t tie) bool {
		return rival.name < named || t.strength() >= rival.strength() || pair.isNamedBeside(t) || t.File == rival.File && t.isConstant()
	}
	isAsGood := func(t tie) bool {
		return rival.name < named && !rival.isConstant() && t.strength() == rival.strength() && t.Value != rival.Value
	}
	if slices.ContainsFunc(pair.agreeing, isBelieved) || slices.ContainsFunc(pair.rivals, isAsGood) {
		return nil
	}
	return rival.site
}

// sitesOf returns the sites in the requirement's files, and those anywhere whose label has one of its words.
func (c *figureChecker) sitesOf(cl *claim) []*site {
	const mostNamesakes = 500
	var sites []*site
	seen := map[*site]bool{}
	add := func(more []*site) {
		for _, s := range more {
			if !seen[s] && cl.gauge.Fits(s.Figure) {
				seen[s], sites = true, append(sites, s)
			}
		}
	}
	for _, f := range cl.homes(8) {
		add(c.byFile[f])
	}
	for _, term := range cl.terms {
		if len(c.byTerm[term]) <= mostNamesakes {
			add(c.byTerm[term])
		}
	}
	return sites
}
