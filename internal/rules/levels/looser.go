package levels

import (
	_ "embed" // for the word lists
	"fmt"
	"math"
	"slices"

	"github.com/earsmith/earsmith/internal/diag"
	"github.com/earsmith/earsmith/internal/english"
	"github.com/earsmith/earsmith/internal/meaning/gist"
	"github.com/earsmith/earsmith/internal/meaning/sense"
	"github.com/earsmith/earsmith/internal/syntax"
)

// bound is a figure in a response, with the words that say what it is a figure of.
type bound struct {
	gist.Figure
	claim    *gist.Claim
	sentence *syntax.Sentence
}

// looserChildren reports the children that allow more of the same thing than their parent does.
func (t *tree) looserChildren(report reporter) {
	r, reported := gist.NewReader(nil), map[*node]bool{}
	for _, parent := range t.nodes {
		if len(parent.children) == 0 {
			continue
		}
		owed := boundsOf(r, parent)
		for i := 0; len(owed) > 0 && i < len(parent.children); i++ {
			child := parent.children[i]
			for _, own := range boundsOf(r, child) {
				j := slices.IndexFunc(owed, func(b bound) bool { return b.isLike(own) && isLooser(own, b) && areOfOneThing(r, own, b) })
				if j >= 0 && !reported[child] {
					reported[child] = true
					report(child, diag.Finding{
						Span: child.Statement.Text.Whole(),
						Message: fmt.Sprintf(`this has "%s", but its parent %s demands "%s"`, own.words(), parent.ID.Plain,
							owed[j].words()),
						Help: "which figure is right? A child has to keep within its " +
							"parent's", Related: []diag.Related{parent.related("its parent")},
					})
				}
			}
		}
	}
}

// boundsOf returns the figures of a requirement's responses, less those of which it has two of a kind.
func boundsOf(r *gist.Reader, n *node) (bounds []bound) {
	if n.Statement == nil {
		return nil
	}
	s := n.Statement.Syntax.First()
	if len(s.System.Tokens) == 0 || len(s.Tokens) > gist.MaxTokens {
		return nil
	}
	claims := r.AppendClaims(nil, s)
	for i := range claims {
		c := &claims[i]
		e := r.Effect(c)
		for _, f := range e.Figures {
			if before := c.Object[:min(f.Start, len(c.Object))]; before.Has("when", "if", "while", "unless") {
				continue // a threshold of a trailing condition
			} else if before.Last() == "±" {
				f.Low = math.Inf(-1) // a tolerance is a cap
			}
			if opposite, oneSided := f.Complement(); c.Forbids && oneSided {
				f.Interval = opposite // "not draw more than 50 µA"
			} else if c.Forbids || f.Role == gist.Status || f.Role == gist.Delay || c.Selects(&f) && c.Verb.Side > 0 {
				continue
			}
			bounds = append(bounds, bound{f, c, s})
		}
	}
	all := slices.Clone(bounds)
	return slices.DeleteFunc(bounds, func(b bound) bool {
		return slices.ContainsFunc(all, func(other bound) bool {
			return other.Interval != b.Interval && other.Role == b.Role && other.Dimension == b.Dimension
		})
	})
}

// isLike reports figures that can be compared. To run for 2 years is to last 2 years.
func (b bound) isLike(other bound) bool {
	isSpan := func(b bound) bool {
		return b.Dimension == english.Time && (b.Role == gist.Amount || b.Role == gist.Duration)
	}
	return b.Slot == other.Slot || isSpan(b) && isSpan(other)
}

func (b bound) isSameSide(other bound) bool {
	return math.IsInf(b.Low, 0) == math.IsInf(other.Low, 0) && math.IsInf(b.High, 0) == math.IsInf(other.High, 0)
}

// isCapacity reports a range that has to be covered, and not kept within: "support up to 100 users", "operate from 0 to 40 °C".
func (b bound) isCapacity() bool {
	words := b.words()
	return b.Role == gist.Amount && (b.Comparator == english.Between && !keeping.Has(b.claim.Lemma) ||
		words.At(0) == "up" && covering.Has(b.claim.Lemma))
}

var (
	keeping   = english.NewWordList(&wordData, "keeping")
	covering  = english.NewWordList(&wordData, "covering")
	additive  = english.NewWordList(&wordData, "additive")
	shares    = english.NewWordList(&wordData, "share")
	reporting = english.NewWordList(&wordData, "reporting")
	cases     = english.NewWordList(&wordData, "case")
)

//go:embed data/words.txt
var wordData string

func isLooser(child, parent bound) bool {
	switch {
	case parent.isCapacity() || child.isCapacity():
		return parent.isCapacity() && child.isCapacity() && !parent.Within(child.Interval)
	case parent.Role == gist.Period && parent.Low == parent.High:
		return child.High > parent.High // to do it more often is no harm
	case parent.Low == parent.High:
		isFloor := parent.Role == gist.Duration && child.claim.Verb.Trait == sense.Selective ||
			parent.Dimension == english.Count && parent.claim.Lemma == "support" && child.claim.Lemma == "support"
		return isFloor && child.Low < parent.Low && child.Low > 0
	}
	// A bound on the other side is about something else, unless it shuts the parent's out.
	return !child.Within(parent.Interval) && (child.isSameSide(parent) || !child.Overlaps(parent.Interval))
}

// areOfOneThing reports whether two figures are surely of the same quantity, and hold on the same occasion.
// A child often has a figure of its own: for its share, for a special case, or for what is done besides.
func areOfOneThing(r *gist.Reader, child, parent bound) bool {
	x, y := r.Condition(child.sentence), r.Condition(parent.sentence)
	if len(x) == 0 || len(y) == 0 || !gist.Compatible(x[0], y[0]) && len(x)+len(y) == 2 {
		return false
	}
	sameOccasion := slices.ContainsFunc(x[0], func(l gist.Literal) bool {
		return slices.ContainsFunc(y[0], func(m gist.Literal) bool { return l.Variable == m.Variable || l.Origin.Terms.Meets(m.Origin.Terms) })
	})
	isSpecial := child.sentence.Problem(syntax.OpeningPhrase) != nil && parent.sentence.Valid() ||
		!sameOccasion && slices.ContainsFunc(x[0], func(l gist.Literal) bool { return l.Fault || !l.Trigger })
	isShare := shares.Has(child.sentence.Tokens[0].Lower) && math.IsInf(child.High, 1)
	isBesides := reporting.Has(child.claim.Lemma) && !reporting.Has(parent.claim.Lemma) && parent.claim.Lemma != "detect"
	if isSpecial || isShare || isBesides && child.Role == gist.Deadline || child.namedCase() != parent.namedCase() {
		return false
	}
	own, theirs := r.Terms(child.named()), r.Terms(parent.named())
	r.Link([]*gist.Claim{child.claim, parent.claim})
	sameVerb := gist.SameVerb(child.claim, parent.claim) || child.claim.StatesProperty() && parent.claim.StatesProperty()
	switch {
	case len(y[0]) > 0 && len(x[0]) > 0 && !sameOccasion:
		return sameVerb && len(own) > 0 && own.Sum() == theirs.Sum()
	case child.Dimension == english.Count && child.Unit != "time":
		return child.Unit == parent.Unit && (sameVerb || own.Meets(theirs) || child.isCapacity())
	case child.Role == gist.Deadline && sameOccasion:
		return true // it is on the way to the parent's response
	case math.IsInf(child.Low, -1) && additive.Has(string(child.Dimension)):
		return true // a part cannot weigh or draw more than the whole
	case len(own) == 0 || len(theirs) == 0:
		return sameVerb || own.Meets(r.Terms(parent.sentence.System.Tokens))
	}
	return own.Within(theirs) || theirs.Within(own) || own.Meets(theirs) && (child.Role == gist.Deadline || own[len(own)-1] == theirs[len(theirs)-1])
}

// namedCase returns a word such as "peak" or "average" from the response, or "".
func (b bound) namedCase() string {
	if m, ok := cases.Find(b.claim.Words); ok {
		return b.claim.Words[m.Start].Lower
	}
	return ""
}

// named returns the words that say what a figure is of.
func (b bound) named() english.Words {
	w := slices.Clone(b.claim.Object[:min(b.Start, len(b.claim.Object))])
	if b.claim.Lemma == "be" || b.claim.Lemma == "exceed" {
		w = english.Join(b.sentence.System.Tokens, w)
	}
	return slices.DeleteFunc(w, func(t english.Token) bool { return t.Class != english.Noun && t.Class != english.Adjective })
}

func (b bound) words() english.Words {
	w := b.claim.Object
	if b.claim.Lemma == "exceed" {
		w = b.claim.Words
	}
	// The figure's indices leave out any remark in brackets.
	figures := gist.FiguresIn(w)
	if i := slices.IndexFunc(figures, func(f gist.Figure) bool { return f.Unit == b.Unit && f.Role == b.Role }); i >= 0 &&
		!b.claim.Negated {
		return w[figures[i].Start:figures[i].End]
	} else if b.claim.Negated {
		return english.Join(english.Say("not"), b.claim.Words)
	}
	return b.claim.Words
}
