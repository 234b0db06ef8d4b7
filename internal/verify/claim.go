package verify

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/earsmith/earsmith/internal/diag"
	"github.com/earsmith/earsmith/internal/english"
	"github.com/earsmith/earsmith/internal/rules/code"
	"github.com/earsmith/earsmith/internal/trace/codebase"
	"github.com/earsmith/earsmith/internal/verify/fact"
)

// claim is a figure of a requirement, with how much each word of the statement says about it.
type claim struct {
	*Subject
	fact.Fact
	weights map[codebase.Term]float64
	// files has how well each file fits the requirement, from 0 to 1, and blocks those that it is most likely about.
	files  map[*codebase.File]float64
	blocks map[*codebase.Block]bool
	// bound is "most" or "least" for a figure that is a limit.
	bound string
	// isDefault says that the statement gives the figure as a default.
	isDefault bool
	// support is the site that agrees and fits best, and rival the one that does not agree.
	support, rival fit
}

func (cl *claim) hasDrifted() bool {
	return !cl.isUnbuilt() && cl.rival.score >= sure && cl.support.score < min(0.42*cl.rival.score, sure)
}

func (cl *claim) finding() diag.Finding {
	who := cl.Name()
	if cl.ID.Empty() {
		who = "the requirement"
	}
	return diag.Finding{
		Rule: code.Drift, Message: fmt.Sprintf("%s says %s; %s", who, cl.Text, describe(*cl.rival.Figure)),
		Help:    "change the requirement or the code, whichever is wrong",
		Related: related(cl.rival.File, cl.rival.Span, "the figure in the code"),
	}
}

// newClaim weighs each word by its rarity in the code, and by its nearness to the figure.
func (c *figureChecker) newClaim(s *Subject, f fact.Fact) *claim {
	cl := &claim{Subject: s, Fact: f, weights: map[codebase.Term]float64{}}
	cl.bound = map[english.Comparator]string{english.AtMost: "most", english.Below: "most", english.AtLeast: "least"}[f.Quantity.Comparator]
	measure, _, _ := strings.Cut(f.Text, " per ")
	for i, t := range s.Statement.Syntax.Tokens {
		distance := math.Abs(float64(i - f.Token))
		cl.isDefault = cl.isDefault || distance <= 4 && strings.HasPrefix(t.Lower, "default") && nearestFigure(s.Facts, i) == f.Token
		if t.Kind == english.Number || codebase.IsMeasure(f.Quantity.Dimension) && f.Start <= t.Start && t.Start < f.Start+len(measure) {
			continue
		}
		for _, term := range c.Index.Terms(t.Text) {
			if label := c.generic[term]; (label == "most" || label == "least") && i < f.Token && distance <= 5 {
				cl.bound = label
			}
			weight := (0.3 + 0.7*c.Index.Rarity(term)) * (0.5 + 0.5*math.Exp(-distance/6))
			cl.weights[term] = max(cl.weights[term], weight)
		}
	}
	if f.Start < s.Statement.Syntax.First().Modal.Span.Start {
		cl.bound = "" // "when it has fewer than 2" is about a minimum
	}
	cl.place()
	return cl
}

// nearestFigure returns the token of the figure that stands nearest to a word, counting from its unit.
func nearestFigure(facts []fact.Fact, word int) int {
	nearest, least := -1, math.MaxInt
	for _, f := range facts {
		if distance := max(f.Token-word, word-f.Quantity.End); f.Kind == fact.Figure && distance < least {
			nearest, least = f.Token, distance
		}
	}
	return nearest
}

func (cl *claim) place() {
	cl.files, cl.blocks = map[*codebase.File]float64{}, map[*codebase.Block]bool{}
	blocks := slices.Clone(cl.Linked)
	for i, candidate := range cl.Code[:min(len(cl.Code), 8)] {
		cl.files[candidate.File] = float64(candidate.Score / cl.Code[0].Score)
		if i < 2 && candidate.Likeness >= 0.25 {
			blocks = append(blocks, candidate.Block)
		}
	}
	for _, b := range blocks {
		cl.files[b.File], cl.blocks[b] = 1, !b.Container
	}
}

func kindOfClaim(q english.Quantity) string {
	if codebase.IsMeasure(q.Dimension) {
		return string(q.Dimension)
	}
	return cmp.Or(countedUnits.Value(q.Unit), "count")
}
