package cases

import (
	"cmp"
	"slices"
	"strings"

	"github.com/earsmith/earsmith/internal/english"
	"github.com/earsmith/earsmith/internal/meaning"
	"github.com/earsmith/earsmith/internal/syntax"
)

var (
	backReferences = words("back-reference")
	unsettable     = words("unsettable")
	generics       = words("generic")
	fittings       = words("fitting")
)

// isForeign reports a sentence that is not in English, so that there is no telling what of it can be seen.
func (d *design) isForeign() bool {
	response := d.frame.Response().Words
	verb := response.Token(0)
	isInfinitive := slices.ContainsFunc([]string{"ar", "er", "ir"}, func(ending string) bool { return strings.HasSuffix(verb.Lower, ending) })
	return !english.IsEnglish(response) || !verb.Entry().Known() && isInfinitive && !strings.Contains(verb.Lower, "-")
}

// isSettable reports a condition that names something for a tester to do or to arrange.
func (d *design) isSettable(clause english.Words) bool {
	runsOn := clause.Has("shall", "—", ";") || clause.Index("if") > 2 && !clause.Has("check", "checks")
	if len(clause) < 2 || runsOn || cmp.Or(openTermIn(clause), danglingIn(clause, &d.frame)) != "" {
		return false
	}
	if first := clause.At(0); strings.HasSuffix(first, "ing") && clause[0].Entry().Is(english.Gerund) && !english.IsClause(clause) {
		return first != "being" && !unsettable.Has(english.VerbLemma(first)) && !isGeneric(clause[1:]) && !projectNouns.In(clause) // "viewing an order"
	}
	verb, _ := english.MainVerb(clause)
	subject, rest := english.Words(verb.Subject), english.Words(verb.Rest)
	isOwn := !verb.Passive && !isPerson(subject)
	switch kind := unsettable.Value(verb.Lemma); {
	case len(subject) == 0 || subject[0].Class == english.Preposition || subject.Last() == "one" || pointsBack(clause):
		return false
	case kind == "always", kind == "done" && verb.Passive, kind == "inward" && (isOwn || verb.Passive && subject.At(0) != "the"):
		return false
	case verb.Lemma == "need" && rest.At(0) != "to", projectNouns.Has(headOf(subject)) && !isPerson(subject):
		return false
	}
	return (!isGeneric(subject) || verb.Passive && subject.Has("data", "content")) && (verb.Lemma != "encounter" || !isGeneric(rest))
}

// isGeneric reports a noun phrase that names a whole class of things, and no one of them: "performance issues", "an error".
func isGeneric(w english.Words) bool {
	if len(w) == 0 || hasValue(w) || w.At(w.HeadIndex()+1) == "(" || w.OpensWith("the", "no") {
		return false
	}
	head := headOf(w)
	if generics.Value(head) == "named" {
		return len(w) == 1
	}
	return w[0].Class != english.Determiner && (generics.Has(head) || abstractions.Has(head) && w.Plural())
}

// pointsBack reports words that open with one that stands for something said elsewhere.
func pointsBack(w english.Words) bool {
	m, ok := backReferences.At(w, 0)
	return ok && (m.Label == "" || w.Token(m.End).IsFinite())
}

// isSplitSurely reports conditions whose atoms and test values can stand in for the author's words.
// "The form is sent and the name and address differ" may be split wrongly, and "cannot be read or parsed" may not mean both.
func (d *design) isSplitSurely() bool {
	for n, clause := range d.frame.Conditions {
		part, text := d.formula.Parts[n], clause.Words.String()
		isReworded := func(atom *meaning.Atom) bool { // two bounds on one quantity are sure to share it
			c := d.conditions[d.indexOf(atom)]
			return !strings.Contains(text, atom.Words.String()) && (c.bound == nil || d.variables[c.variable].conditions == 1<<d.indexOf(atom))
		}
		isJoined := part.Op == meaning.All || clause.Words.Has("and")
		if isJoined && len(part.Atoms()) > 1 && !clause.Words.Has("both", "neither") &&
			(clause.Words.Has("whose", "which") || slices.ContainsFunc(part.Atoms(), isReworded)) {
			return false
		}
	}
	return !slices.ContainsFunc(d.conditions, func(c condition) bool { return c.bound != nil && !c.bound.isPlain() })
}

// hasContrast reports whether a row in which the response is not owed is a test. It takes a sign that the author meant
// the contrast: a bound, an option, a guard beside a trigger, or a state with just one other, which is then a lone one.
func (d *design) hasContrast(r row) (ok, isLone bool) {
	const longest = 9
	isTriggered := d.hasBound()
	for i := range d.conditions {
		isTriggered = isTriggered || r.truths.has(i) && d.isTrigger(i) && (!isLasting(d.conditions[i].atom.Words) || d.has(syntax.While))
	}
	for i, c := range d.conditions {
		if c.bound != nil || !d.decides(i, r.truths) {
			continue
		}
		clause := d.standingAlone(c.atom)
		opposite, plain := denial(clause)
		isDeniable := plain && len(clause) <= longest && isOneThing(c.atom.Verb.Subject) && !clause.Has("any", "or", "state", "all", "to")
		isOption := c.atom.Kind == syntax.Where && fittings.In(clause)
		if !r.truths.has(i) && (!isDeniable || opposite.At(0) == "no" && !isOption || d.actsOn(c.atom)) {
			return false, false
		}
		isGuard := isTriggered && (c.atom.Kind != syntax.When || isLasting(clause) || isTwoValued(c.atom) || c.atom.Verb.Negated)
		isGuard = isGuard || c.atom.Kind == syntax.While && len(d.conditions) > 1 && isTwoValued(c.atom)
		if d.isExclusive || isOption || isGuard || isSelection(c.atom) && d.refusals() != nil {
			continue
		}
		if isLone = true; !isTwoValued(c.atom) || len(d.conditions) > 1 || c.atom.Kind >= syntax.When && isLasting(clause) {
			return false, false
		}
	}
	return true, isLone
}

// actsOn reports a response about what the opposite of a condition takes away, so that it cannot happen there at all:
// "log the error" where nothing fails, "replace the backup" where no backup exists.
func (d *design) actsOn(atom *meaning.Atom) bool {
	response := english.Join(d.frame.Actor, d.frame.Actions[0].Words)
	if object := d.frame.Actions[0].Object(); object.At(0) == "the" && faultNouns.In(object) {
		return true
	}
	thing := english.Words(atom.Verb.Subject)
	if atom.Verb.Lemma == "have" {
		thing = atom.Verb.Rest
	}
	isGone := !atom.Verb.Negated && (atom.Verb.Lemma == "have" || fittings.Value(atom.Words.Last()) == "there")
	return isGone && response.Has("it", "them", thing.Last())
}
