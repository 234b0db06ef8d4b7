package verify

import (
	"fmt"
	"maps"
	"math"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/earsmith/earsmith/internal/codescan/words"
	"github.com/earsmith/earsmith/internal/diag"
	"github.com/earsmith/earsmith/internal/english"
	"github.com/earsmith/earsmith/internal/rules/code"
	"github.com/earsmith/earsmith/internal/spec"
	"github.com/earsmith/earsmith/internal/trace/codebase"
	"github.com/earsmith/earsmith/internal/verify/fact"
)

// site is a figure of the code, with the words that say what it is a figure of.
type site struct {
	*codebase.Figure
	// label has the terms of its name, statement those of its line and comment, and around those of its block and file.
	label, statement, around []codebase.Term
}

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

// fit is how surely a site is the one that a claim is about.
type fit struct {
	*site
	score float64
	// named is the share of the site's label that the statement has.
	named float64
}

type figureChecker struct {
	*Project
	sites  []*site
	byTerm map[codebase.Term][]*site
	byFile map[*codebase.File][]*site
	// generic has the terms that say what sort of figure it is, and not what of.
	generic map[codebase.Term]string
}

// checkFigures pairs each figure of a requirement with the one in the code that its words fit best.
func (p *Project) checkFigures(subjects []*Subject, verdicts map[*spec.Requirement]*Verdict) {
	c := p.newFigureChecker()
	var claims []*claim
	// spokenFor has how well each site fits the claims that it agrees with.
	spokenFor := map[*site]float64{}
	for _, s := range subjects {
		for _, f := range s.Facts {
			if f.Kind == fact.Figure && !f.Loose && !isTrivial(f.Quantity) && english.IsEnglish(s.Statement.Syntax.Tokens) {
				claims = append(claims, c.newClaim(s, f))
			}
		}
	}
	fits, anchors := make([][]fit, len(claims)), map[*Subject][]*site{}
	for i, cl := range claims {
		for _, f := range c.fitsOf(cl) {
			if !cl.agrees(f.site) {
				fits[i] = append(fits[i], f)
			} else if spokenFor[f.site] = max(spokenFor[f.site], f.score); f.score > cl.support.score {
				cl.support = f
			}
		}
		if cl.support.score >= sure {
			anchors[cl.Subject] = append(anchors[cl.Subject], cl.support.site)
		}
	}
	for i, cl := range claims {
		for _, f := range fits[i] {
			if slices.ContainsFunc(anchors[cl.Subject], f.isBeside) {
				f.score *= 1.5
			}
			isFree := f.score > 1.3*spokenFor[f.site] && !cl.hasOtherFigure(f.site) || cl.isDefault && f.Use == codebase.Fallback
			if f.score > cl.rival.score && isFree && c.contradicts(cl, f.site) {
				cl.rival = f
			}
		}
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

// isConstant reports a figure that is given to a name outside any function, and not to a field of some sample.
func (s *site) isConstant() bool {
	return s.Use == codebase.Named && s.File.BlockAt(s.Start).Container &&
		(s.File.Role == codebase.Data || strings.Contains(s.File.Slice(s.Statement), "=") || s.Label == strings.ToUpper(s.Label))
}

// isBeside reports whether two sites stand as close as the settings of one mechanism do.
func (s *site) isBeside(other *site) bool {
	const lines = 6
	return s.File == other.File && max(s.File.Line(s.Start)-s.File.Line(other.Start), s.File.Line(other.Start)-s.File.Line(s.Start)) <= lines
}

// hasOtherFigure reports whether the statement has a site's value elsewhere.
func (cl *claim) hasOtherFigure(s *site) bool {
	return slices.ContainsFunc(cl.Facts, func(f fact.Fact) bool {
		return f.Kind == fact.Figure && (s.Agrees(f.Quantity.Value, f.Quantity) || s.Agrees(f.Quantity.Upper, f.Quantity))
	}) || slices.ContainsFunc(cl.Statement.Syntax.Tokens, func(t english.Token) bool {
		return strings.TrimRight(t.Lower, "stndrh") == strconv.FormatFloat(s.Value, 'f', -1, 64) // "5th"
	})
}

// sure is the score from which a site is taken to be the one that a claim is about.
const sure = 0.95

func (cl *claim) hasDrifted() bool {
	return !cl.isUnbuilt() && cl.rival.score >= sure && cl.support.score < min(0.42*cl.rival.score, sure)
}

func (cl *claim) finding() diag.Finding {
	who := cl.Name()
	if cl.ID.Empty() {
		who = "the requirement"
	}
	return diag.Finding{
		Rule: code.Drift, Message: fmt.Sprintf("%s says %s; %s", who, cl.Fact.Text, describe(*cl.rival.Figure)),
		Help:    "change the requirement or the code, whichever is wrong",
		Related: related(cl.rival.File, cl.rival.Span, "the figure in the code"),
	}
}

func (p *Project) newFigureChecker() *figureChecker {
	c := &figureChecker{Project: p, byTerm: map[codebase.Term][]*site{}, byFile: map[*codebase.File][]*site{}, generic: map[codebase.Term]string{}}
	for label, list := range figureWords() {
		for _, term := range p.Index.Terms(list) {
			c.generic[term] = label
		}
	}
	for _, f := range p.Index.Files {
		arounds := map[*codebase.Block][]codebase.Term{}
		for i := range f.Figures {
			figure := &f.Figures[i]
			if figure.Value == 0 || f.IsTest(figure.Start) || isSample(f) {
				continue
			}
			block := f.BlockAt(figure.Start)
			s := &site{Figure: figure, label: p.Index.Terms(figure.Label), statement: p.Index.Terms(f.Slice(figure.Statement))}
			if arounds[block] == nil {
				arounds[block] = p.Index.Terms(describeBlock(block))
			}
			s.around = arounds[block]
			c.byFile[f] = append(c.byFile[f], s)
			for _, term := range s.label {
				if c.generic[term] == "" {
					c.byTerm[term] = append(c.byTerm[term], s)
				}
			}
		}
	}
	return c
}

// isSample reports a file of records, whose figures set nothing.
func isSample(f *codebase.File) bool {
	name := strings.ToLower(f.Path)
	isRecords := strings.HasSuffix(name, ".json") || strings.HasSuffix(name, ".xml")
	return isRecords && !strings.Contains(name, "config") && !strings.Contains(name, "settings") ||
		slices.ContainsFunc([]string{"fixture", "mock", "seed", "example", "sample"}, func(word string) bool {
			return strings.Contains(path.Base(name), word) && f.Role == codebase.Product
		})
}

// describeBlock returns the names of a block and its file, with the comments on it and on a small type around it.
func describeBlock(block *codebase.Block) string {
	const smallType = 1000
	text := block.Title() + " " + block.File.Blocks[0].Name
	for b := block; b.Parent != nil; b = b.Parent {
		if !b.Container || b.End-b.Start < smallType {
			text += " " + b.Lead()
		}
	}
	return text
}

// newClaim weighs each word by its rarity in the code, and by its nearness to the figure.
func (c *figureChecker) newClaim(s *Subject, f fact.Fact) *claim {
	cl := &claim{Subject: s, Fact: f, weights: map[codebase.Term]float64{}}
	cl.bound = map[english.Comparator]string{english.AtMost: "most", english.Below: "most", english.AtLeast: "least"}[f.Quantity.Comparator]
	for i, t := range s.Statement.Syntax.Tokens {
		distance := math.Abs(float64(i - f.Token))
		cl.isDefault = cl.isDefault || distance <= 4 && strings.HasPrefix(t.Lower, "default") && nearestFigure(s.Facts, i) == f.Token
		if t.Kind == english.Number || f.Contains(t.Start) && codebase.IsMeasure(f.Quantity.Dimension) && t.Start < f.Start+len(strings.Split(f.Text, " per ")[0]) {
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
	cl.place(c.Index)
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

func (cl *claim) place(index *codebase.Index) {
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

func (cl *claim) agrees(s *site) bool {
	q := cl.Quantity
	if cl.isDefault && s.Use != codebase.Fallback && s.Use != codebase.Named && s.Use != codebase.Argument {
		return false
	}
	return s.Agrees(q.Value, q) || q.Upper != 0 && s.Agrees(q.Upper, q)
}

// contradicts reports whether a site is of the claim's kind, so that their difference matters.
func (c *figureChecker) contradicts(cl *claim, s *site) bool {
	q := cl.Quantity
	if s.Use == codebase.Operand && (!codebase.IsMeasure(s.Dimension) || !cl.blocks[s.File.BlockAt(s.Start)]) || s.Value == 1 && !codebase.IsMeasure(s.Dimension) || q.Comparator == english.About || s.Agrees(q.Value, q) {
		return false
	}
	kind, bound := c.kindOf(s)
	if kind != kindOfClaim(q) {
		return false
	}
	if bound != "" && cl.bound != "" && bound != cl.bound || !codebase.IsMeasure(q.Dimension) && s.Value != math.Trunc(s.Value) && q.Value == math.Trunc(q.Value) {
		return false
	}
	if isLocal := s.Use == codebase.Argument || s.Use == codebase.Named && !s.isConstant() && !cl.isDefault; isLocal && kind == "count" && bound == "" {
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

func kindOfClaim(q english.Quantity) string {
	switch {
	case codebase.IsMeasure(q.Dimension):
		return string(q.Dimension)
	case slices.Contains([]string{"character", "char", "digit", "letter"}, q.Unit):
		return "characters"
	case slices.Contains([]string{"point", "pt", "dp"}, q.Unit):
		return "pixels"
	}
	return "count"
}

// kindOf returns what a site measures, by its unit or its label, and whether it is a bound.
func (c *figureChecker) kindOf(s *site) (kind, bound string) {
	kind = "count"
	measured, _, _ := strings.Cut(words.Split(s.Label).String(), " per ")
	for _, term := range c.Index.Terms(measured) {
		switch label := c.generic[term]; label {
		case "", "any":
		case "most", "least":
			bound = label
		default:
			kind = label
		}
	}
	if s.Use == codebase.Cut {
		kind = "characters"
	}
	if codebase.IsMeasure(s.Dimension) {
		kind = string(s.Dimension)
	}
	return kind, bound
}
