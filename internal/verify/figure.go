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
	// spokenFor has how well each site fits the claims that it agrees with.
	spokenFor map[*site]float64
}

// fit is a site with the odds that it is a claim's.
type fit struct {
	*site
	odds float64
}

// pairing is what the code has for a claim.
type pairing struct {
	*claim
	// support is the best of the sites that agree, and agreement the odds of them all.
	support   fit
	agreement float64
	// rivals differ from it, best first.
	rivals []fit
}

// A rival needs leastOdds, and to outweigh the sites that agree: by far, if those are likely in their own right.
const leastOdds, lead, wideLead = 2.0, 15, 100

// checkFigures pairs each figure of a requirement with the one in the code that its words fit best.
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
		case pair.support.odds >= 0.1:
			verdict.confirm(pair.support.File)
		default:
			verdict.Unplaced++
		}
	}
}

func (c *figureChecker) pair(cl *claim) pairing {
	pair, sites := pairing{claim: cl}, c.sitesOf(cl)
	anchors := slices.DeleteFunc(slices.Clone(sites), func(s *site) bool { return s.Value <= 2 || cl.named(s) == 0 || !cl.isSiblings(s) })
	for _, s := range sites {
		f := fit{s, c.oddsOf(cl, s, anchors)}
		if hasValue(s, cl.gauge) {
			if cl.isDefault && (s.Use == codebase.Operand || cl.isAmongChoices() && len(s.topic) == 0) { // it is only offered
				continue
			}
			c.spokenFor[s], pair.agreement = max(c.spokenFor[s], f.odds), pair.agreement+f.odds
			if f.odds > pair.support.odds {
				pair.support = f
			}
		} else if f.odds >= leastOdds/2 && cl.isOwn(s) && cl.isNamesake(s) && cl.contradicts(s) {
			pair.rivals = append(pair.rivals, f)
		}
	}
	slices.SortStableFunc(pair.rivals, func(a, b fit) int { return cmp.Compare(b.odds, a.odds) })
	return pair
}

// rivalOf returns the site that a claim has drifted from, or nil. One that bears out another requirement nearly as well is that one's.
func (c *figureChecker) rivalOf(pair pairing) *site {
	at := slices.IndexFunc(pair.rivals, func(f fit) bool { return f.odds > 3*c.spokenFor[f.site] })
	if at < 0 || pair.isDefault && pair.support.site != nil && pair.support.Use == codebase.Fallback && pair.named(pair.support.site) == 1 {
		return nil // a caller may pass what it likes
	}
	if pair.isUnbuilt() || pair.isListed() {
		return nil
	}
	rival, odds := pair.rivals[at].site, 0.0
	for _, f := range pair.rivals {
		odds += when(f.odds, f.Value == rival.Value)
	}
	if rival.isConstant() && pair.named(rival) >= 0.5 {
		odds *= 2 // it has already passed a stricter test than others
	}
	if odds > max(leastOdds, lead*pair.agreement) && (pair.agreement < 2*leastOdds || odds > wideLead*pair.agreement) {
		return rival
	}
	return nil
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
