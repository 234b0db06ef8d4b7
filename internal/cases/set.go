package cases

import (
	"slices"

	"github.com/earsmith/earsmith/internal/english"
	"github.com/earsmith/earsmith/internal/meaning"
	"github.com/earsmith/earsmith/internal/spec"
	"github.com/earsmith/earsmith/internal/syntax"
)

// A sibling is sought among so many of the nearest sentences that speak of the same thing, and a case takes so many outcomes.
const (
	siblingReach = 50
	mostSiblings = 3
	// neighbourReach is how far on either side another sentence with the same response is sought.
	neighbourReach = 8
)

// Set holds requirements that are judged together, so that one can give the outcome where another does not apply.
// Its methods may be called side by side.
type Set struct {
	designs []*design
	places  map[*syntax.Sentence]int
	// mentions has the places of the designs that set each variable.
	mentions map[mention][]int
}

// mention is a variable within a Kiro story: under another story, the same words are about something else.
type mention struct {
	group *spec.Group
	key   string
}

// NewSet takes apart the statements of some documents.
func NewSet(docs ...*spec.Document) *Set {
	s := &Set{places: map[*syntax.Sentence]int{}, mentions: map[mention][]int{}}
	for _, doc := range docs {
		for _, r := range doc.Requirements {
			for i := 0; r.Statement != nil && i < len(r.Statement.Syntax.Sentences); i++ {
				s.add(r, i)
			}
		}
	}
	return s
}

func (s *Set) add(r *spec.Requirement, i int) {
	sentence := &r.Statement.Syntax.Sentences[i]
	d, place := newDesign(r.Name(), sentence), len(s.designs)
	isSequel := i > 0 && (len(d.conditions) == 0 || pointsBack(d.frame.Actor))
	isCut := len(r.Statement.Syntax.Notes) > 0 && english.Words(sentence.Response.Tokens).Has(":") // its list goes on after a ";"
	d.isPart = d.isPart || isSequel || isCut
	d.neighbours = func() []*design {
		return s.designs[max(place-neighbourReach, 0):min(place+neighbourReach+1, len(s.designs))]
	}
	s.designs, s.places[sentence] = append(s.designs, d), place
	for _, v := range d.variables {
		if m := (mention{r.Group, v.key}); !d.isBroken() {
			s.mentions[m] = append(s.mentions[m], place)
		}
	}
}

// Table returns the table of one sentence of a requirement.
func (s *Set) Table(r *spec.Requirement, sentence *syntax.Sentence) Table {
	place, known := s.places[sentence]
	if !known {
		return Of(sentence)
	}
	d := s.designs[place]
	return d.table(func(here, normal row) []*design {
		var siblings []*design
		for n, v := range d.variables {
			if (here.truths^normal.truths)&v.conditions == 0 {
				continue
			}
			for _, at := range nearest(s.mentions[mention{r.Group, v.key}], place) {
				other := s.designs[at]
				if len(siblings) < mostSiblings && d.isAnsweredBy(other) && other.isSureIn(d, here, n) &&
					!slices.Contains(siblings, other) {
					siblings = append(siblings, other)
				}
			}
		}
		return siblings
	})
}

// Unusual returns a table with only those tests that an author's own criteria cannot be taken to stand for.
// One criterion is the normal case. Several have the errors too, but seldom both sides of a bound.
func (s *Set) Unusual(r *spec.Requirement, sentence *syntax.Sentence, written int) Table {
	isUsual := func(c Case) bool { return c.trial.step == "" && (c.Kind == Normal || written > 1) }
	return Table{Tests: slices.DeleteFunc(s.Table(r, sentence).Tests, isUsual)}
}

// isAnsweredBy reports whether another sentence can be about the same thing. "The temperature" of another system
// may be another temperature, unless all else agrees too.
func (d *design) isAnsweredBy(other *design) bool {
	return other != d && (len(other.variables) == len(d.variables) || meaning.Same(other.frame.Actor, d.frame.Actor))
}

// isShared reports a first response that a neighbour asks for too, so that it may happen without these conditions.
func (d *design) isShared() bool {
	own := d.frame.Actions[0]
	isLike := func(a meaning.Action) bool {
		return a.Words.At(0) == own.Words.At(0) && a.Negated == own.Negated && a.Object().Head() == own.Object().Head()
	}
	return d.neighbours != nil &&
		slices.ContainsFunc(d.neighbours(), func(other *design) bool { return other != d && slices.ContainsFunc(other.frame.Actions, isLike) })
}

func nearest(places []int, own int) []int {
	at, _ := slices.BinarySearch(places, own)
	return places[max(at-siblingReach, 0):min(at+siblingReach+1, len(places))]
}

// isSureIn reports whether a sentence applies in another's row, whatever the row leaves open, and does so because of one variable.
func (d *design) isSureIn(other *design, r row, because int) bool {
	valueWithout := func(unset int) int {
		return sureValue(d.formula, func(atom *meaning.Atom) int {
			c := &d.conditions[d.indexOf(atom)]
			n := slices.IndexFunc(other.variables, func(v variable) bool { return v.key == d.variables[c.variable].key })
			switch {
			case n < 0 || n == unset || r.points[n] == point{} && isSelection(atom) && !other.speaksOf(n, c.choice()):
				return 0
			case c.holdsAt(r.points[n]):
				return 1
			}
			return -1
		})
	}
	return valueWithout(-1) > 0 && valueWithout(because) <= 0
}

// speaksOf reports whether a condition names one value of a variable. "The mode is not `fast`" leaves all others open.
func (d *design) speaksOf(variable int, choice string) bool {
	return slices.ContainsFunc(d.conditions, func(c condition) bool { return c.variable == variable && c.choice() == choice })
}

// sureValue evaluates a formula in Kleene's logic: 1 is true, -1 false and 0 unknown.
func sureValue(f meaning.Formula, value func(*meaning.Atom) int) int {
	sign := 1
	switch f.Op {
	case meaning.Is:
		return value(f.Atom)
	case meaning.Not:
		return -sureValue(f.Parts[0], value)
	case meaning.Any:
		sign = -1
	}
	least := 1
	for _, part := range f.Parts {
		if least = min(least, sign*sureValue(part, value)); least < 0 {
			break
		}
	}
	return sign * least
}

// Requirement is the table of one sentence, with its place.
type Requirement struct {
	Path  string `json:"path"`
	ID    string `json:"id"`
	Line  int    `json:"line"`
	Place string `json:"place,omitempty"`
	Text  string `json:"text"`
	Table
}

// Requirements returns a table for each sentence of one of the set's documents.
func (s *Set) Requirements(doc *spec.Document) []Requirement {
	tables := make([]Requirement, 0, len(doc.Requirements))
	for _, r := range doc.Requirements {
		for i := 0; r.Statement != nil && i < len(r.Statement.Syntax.Sentences); i++ {
			sentence, at := &r.Statement.Syntax.Sentences[i], doc.File.Position(r.Statement.Text.Whole().Start)
			tables = append(tables, Requirement{doc.File.Path, r.Name(), at.Line, at.Place, sentence.Text, s.Table(r, sentence)})
		}
	}
	return tables
}
