package verify

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/earsmith/earsmith/internal/diag"
	"github.com/earsmith/earsmith/internal/english"
	"github.com/earsmith/earsmith/internal/rules/code"
	"github.com/earsmith/earsmith/internal/trace/codebase"
	"github.com/earsmith/earsmith/internal/verify/fact"
)

// claim is a figure of a requirement.
type claim struct {
	*Subject
	fact.Fact
	// terms are those of the statement, closest those that stand right beside the figure, and noun those of what it counts.
	terms, closest, noun []codebase.Term
	// files has how well each file fits the requirement, from 0 to 1, and blocks has those that are like it.
	files  map[*codebase.File]float32
	blocks map[*codebase.Block]bool
	// used has the names in the blocks that it is most like.
	used map[string]bool
	// siblings are the statement's other figures.
	siblings []*codebase.Gauge
	gauge    *codebase.Gauge
	// kind is what it measures, and bound is "most" or "least" for a limit.
	kind, bound string
	// purposes are what a time may be for, by the words of the statement.
	purposes map[string]bool
	// isDefault says that the statement gives the figure as a default, and isDeadline as the time that something may take.
	isDefault, isDeadline, isCondition, isLimit bool
	// isCut says that what is beyond the limit may be dropped, and not refused.
	isCut   bool
	checker *figureChecker
	// isSquare says that it is a side, as in "44×44 points".
	isSquare bool
}

// figuresOf returns a statement's figures, with "between 5 and 100" as two limits.
func figuresOf(s *Subject) (figures []fact.Fact) {
	for _, f := range s.Facts {
		if f.Kind != fact.Figure {
			continue
		}
		if q := f.Quantity; q.Upper != 0 && s.Statement.Syntax.Tokens[q.Start].Lower == "between" {
			f.Quantity.Comparator, f.Quantity.Upper = english.AtLeast, 0
			figures = append(figures, f)
			f.Quantity.Comparator, f.Quantity.Value = english.AtMost, q.Upper
		}
		figures = append(figures, f)
	}
	return figures
}

// isClaim reports a figure that code would state: no example, label, range or date, and not "at least one".
func isClaim(s *Subject, f fact.Fact) bool {
	if f.Loose || isTrivial(f.Quantity) || f.Token == 0 || f.Quantity.Upper != 0 || !isReadable(s) {
		return false
	}
	isPadded := len(f.Text) > 1 && f.Text[0] == '0' && f.Text[1] != '.'           // "spec 007"
	isArticle := strings.HasPrefix(f.Text, "one ") && f.Quantity.Comparator == "" // "from one day to the next"
	return !isPadded && !isArticle
}

func (cl *claim) finding(rival *site) diag.Finding {
	who := cl.Name()
	if cl.ID.Empty() {
		who = "the requirement"
	}
	return diag.Finding{
		Rule: code.Drift, Message: fmt.Sprintf("%s says %s; %s", who, cl.Text, describe(*rival.Figure)),
		Help: driftHelp, Related: related(rival.File, rival.Span, "the figure in the code"),
	}
}

func (c *figureChecker) newClaim(s *Subject, f fact.Fact) *claim {
	q, tokens := f.Quantity, s.Statement.Syntax.Tokens
	cl := &claim{Subject: s, Fact: f, purposes: map[string]bool{}, kind: kindOfClaim(q), gauge: codebase.GaugeOf(q), checker: c}
	cl.bound = map[english.Comparator]string{english.AtMost: "most", english.Below: "most", english.AtLeast: "least"}[q.Comparator]
	if cl.isSquare = english.LowerAt(tokens, f.Token+1) == "×"; cl.isSquare {
		cl.kind = "pixels"
	}
	cl.noun, cl.isCondition, cl.isDefault = c.termSet(q.Unit), mention{s, f}.isCondition(), q.Per == "page"
	opener := tokens[q.Start].Lower
	if cl.isCondition && opener != "between" { // "when it has fewer than 2" is about a minimum
		cl.bound = map[english.Comparator]string{english.Above: "most", english.Below: "least"}[q.Comparator]
	}
	cl.isDeadline = cl.kind == "time" && !cl.isCondition && (deadlines.Has(opener) || english.LowerAt(tokens, q.Start-1) == "within")
	for i := range tokens {
		cl.readWord(i)
	}
	for cue := range purposes.All(tokens) {
		for purpose := range strings.FieldsSeq(cue.Label) {
			cl.purposes[purpose] = true
		}
	}
	if q.Unit == "time" { // "retry 3 times" counts what is done
		if cl.noun = c.termSet("retry attempt"); countShared(cl.noun, cl.terms) > 0 {
			cl.terms = append(cl.terms, cl.noun...)
		}
	}
	for _, other := range figuresOf(s) {
		if other.Quantity.Value != q.Value {
			cl.siblings = append(cl.siblings, codebase.GaugeOf(other.Quantity))
		}
	}
	cl.isLimit = cl.isLimit || cl.bound != "" || q.Comparator == english.AtLeast || q.Comparator == english.AtMost
	cl.isCut = cl.isLimit && (limits.In(tokens) || opener == "up")
	cl.place()
	return cl
}

// readWord takes in what one word of the statement says of the figure, which is more the nearer it stands.
func (cl *claim) readWord(i int) {
	q, tokens := cl.Quantity, cl.Statement.Syntax.Tokens
	word, distance, isOurs := tokens[i].Lower, max(q.Start-i, i-q.End+1, 0), nearestFigure(cl.Facts, i) == cl.Token
	mayBound := isOurs && tokens[q.Start].Lower != "between" && (i < cl.Token && distance <= 5 || i == q.End)
	cl.isDefault = cl.isDefault || isOurs && distance <= 6 && strings.HasPrefix(word, "default")
	cl.isLimit = cl.isLimit || mayBound && limits.Has(word)
	for _, term := range cl.checker.termSet(tokens[i].Text) {
		switch label, purpose, _ := strings.Cut(cl.checker.generic[term], ":"); {
		case purpose != "":
			cl.purposes[purpose] = true
		case mayBound && (label == "most" || label == "least"):
			cl.bound = label
		}
		if cl.terms = append(cl.terms, term); distance <= 3 && isOurs {
			cl.closest = append(cl.closest, term)
		}
	}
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
	const longest = 8000 // of a block whose names are read
	cl.files, cl.blocks, cl.used = map[*codebase.File]float32{}, map[*codebase.Block]bool{}, map[string]bool{}
	for i, c := range cl.Code {
		cl.files[c.File] = max(cl.files[c.File], c.Score/cl.Code[0].Score)
		if cl.blocks[c.Block] = true; i < 3 && c.End-c.Start < longest {
			for _, name := range codebase.Atoms(c.File.Slice(c.Span)) {
				cl.used[name] = true
			}
		}
	}
	for _, b := range cl.Linked {
		cl.files[b.File], cl.blocks[b] = 1, true
	}
}

func kindOfClaim(q english.Quantity) string {
	if codebase.IsMeasure(q.Dimension) {
		return string(q.Dimension)
	}
	if characters.Has(q.Unit) {
		return "characters"
	}
	return "count"
}

func hasValue(s *site, g *codebase.Gauge) bool {
	return g.Agrees(s.Figure, g.Value) || g.Upper != 0 && g.Agrees(s.Figure, g.Upper)
}

// hasSiblingLike reports another figure of the statement that measures the same, and is no other choice or end of its range.
func (cl *claim) hasSiblingLike() bool {
	return !cl.isAmongChoices() && slices.ContainsFunc(cl.siblings, func(g *codebase.Gauge) bool {
		return kindOfClaim(g.Quantity) == cl.kind && g.Figure != cl.Quantity.Figure
	})
}

// isTaken reports a site that is another figure's. The default among some choices may have become any of the others.
func (cl *claim) isTaken(s *site) bool {
	isSiblings := slices.ContainsFunc(cl.siblings, func(g *codebase.Gauge) bool { return hasValue(s, g) })
	return isSiblings && (!cl.isDefault || s.Use != codebase.Fallback)
}

// hasOrdinal reports whether the statement has a site's value as in "5th".
func (cl *claim) hasOrdinal(s *site) bool {
	value := strconv.FormatFloat(s.Value, 'f', -1, 64)
	isOrdinal := func(t english.Token) bool { return t.Lower != value && strings.TrimRight(t.Lower, "stndrh") == value }
	return slices.ContainsFunc(cl.Statement.Syntax.Tokens, isOrdinal)
}

// isListed reports a figure that code keeps in a list or spells out.
func (cl *claim) isListed() bool { return !cl.isDefault && cl.isAmongChoices() }

// isAmongChoices reports one of a row of figures, as in "7 days, 30 days, or 90 days".
func (cl *claim) isAmongChoices() bool {
	isNext := func(other fact.Fact) bool {
		gap := cl.Statement.Text.Plain[min(other.End, cl.End):max(other.Start, cl.Start, min(other.End, cl.End))]
		return other.Kind == fact.Figure && slices.Contains([]string{", ", ", or ", ", and "}, strings.TrimPrefix(gap, " (default)"))
	}
	return slices.ContainsFunc(cl.Facts, isNext)
}
