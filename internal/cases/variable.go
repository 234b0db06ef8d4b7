package cases

import (
	_ "embed" // for the word lists
	"slices"
	"strings"

	"github.com/earsmith/earsmith/internal/english"
	"github.com/earsmith/earsmith/internal/meaning"
)

//go:embed data/words.txt
var wordData string

func words(name string) *english.WordList { return english.NewWordList(&wordData, name) }

var (
	opposites = words("opposite")
	selectors = words("selector")
)

// truths has a bit for each condition of a design.
type truths uint16

func (t truths) has(i int) bool { return t>>i&1 == 1 }

// variable is something that a tester sets: a fact, a quantity, or a status with several values.
// Its conditions cannot be set apart from each other.
type variable struct {
	key        string
	conditions truths
	// settings are the truths that its conditions can have together. A quantity has one for each of its points.
	settings []setting
}

type setting struct {
	truths truths
	point  point
}

// add puts an atom among the conditions, and under the variable that it is about.
func (d *design) add(atom *meaning.Atom) {
	c := condition{atom: atom, bound: boundOf(atom)}
	var key string
	switch {
	case c.bound != nil:
		key = c.bound.key()
	case isSelection(atom):
		key, c.affirmed = "="+factOf(atom.Verb.Subject), !atom.Verb.Negated
	default:
		key, c.affirmed = claimOf(atom.Words)
	}
	if c.variable = slices.IndexFunc(d.variables, func(v variable) bool { return v.key == key }); c.variable < 0 {
		c.variable, d.variables = len(d.variables), append(d.variables, variable{key: key})
	}
	v := &d.variables[c.variable]
	v.conditions |= 1 << len(d.conditions)
	d.conditions = append(d.conditions, c)
	v.settings = d.settingsOf(v)
}

func (d *design) settingsOf(v *variable) []setting {
	var points []point
	for i, c := range d.conditions {
		switch {
		case !v.conditions.has(i):
		case c.bound != nil:
			points = append(points, c.bound.points()...)
		default:
			points = append(points, point{choice: c.choice()}, point{})
		}
	}
	settings := make([]setting, len(points))
	for n, p := range points {
		settings[n].point = p
		for i, c := range d.conditions {
			if v.conditions.has(i) && c.holdsAt(p) {
				settings[n].truths |= 1 << i
			}
		}
	}
	return settings
}

// choice returns the value of its variable that a condition with no bound speaks of.
func (c *condition) choice() string {
	if isSelection(c.atom) {
		return factOf(c.atom.Verb.Rest)
	}
	return "true"
}

func (c *condition) holdsAt(p point) bool {
	if c.bound != nil {
		return c.bound.holdsAt(p)
	}
	return (p.choice == c.choice()) == c.affirmed
}

// isSelection reports "the status is cancelled" and "the mode is `fast`": while it has that value, it has no other.
func isSelection(atom *meaning.Atom) bool {
	verb := atom.Verb
	if len(verb.Subject) == 0 || verb.Lemma != "be" || len(verb.Rest) != 1 {
		return false
	}
	value := &verb.Rest[0]
	return value.Kind == english.Quoted || value.Kind == english.Number ||
		selectors.Has(english.Words(verb.Subject).Head()) && !opposites.Has(value.Lower)
}

// claimOf returns one key for a clause and for those that say the opposite, with the side that this one is on.
func claimOf(clause english.Words) (key string, affirmed bool) {
	clause, affirmed = english.Expanded(clause), true
	var text strings.Builder
	for i := range clause {
		t := &clause[i]
		word := t.Lemma()
		if t.Class == english.Adjective || t.Form == english.Participle {
			word = t.Lower
		}
		switch opposite := oppositeOf(word); {
		case t.Lower == "not" || t.Lower == "no" && clause.At(i+1) != "longer":
			affirmed = !affirmed
			continue
		case english.IsArticle(t.Lower) || t.Lower == "any" || t.Class == english.Auxiliary || word == "be":
			continue
		case opposite != "" && i == len(clause)-1:
			word, affirmed = opposite, !affirmed
		}
		text.WriteString(word + " ")
	}
	return text.String(), affirmed
}

func factOf(w english.Words) string {
	key, _ := claimOf(w)
	return key
}

// oppositeOf returns the plain word that one such as "unavailable" or "fail" denies, or "".
func oppositeOf(word string) string {
	if opposite := opposites.Value(word); opposite != "" {
		return opposite
	}
	// Only an adjective: to be unmounted is more than not to be mounted.
	if stem, ok := strings.CutPrefix(word, "un"); ok && len(stem) > 3 && english.Lookup(stem).Known() &&
		!english.Lookup(word).Can(english.Verb) {
		return stem
	}
	return ""
}
