package cases

import (
	"slices"
	"strings"

	"github.com/earsmith/earsmith/internal/english"
	"github.com/earsmith/earsmith/internal/meaning"
	"github.com/earsmith/earsmith/internal/syntax"
)

var twoValued = words("two-valued")

// wording puts the rows of one design into words.
type wording struct {
	*design
	owed, withheld []string
	// insisted is the part of withheld that a tester can hold the system to.
	insisted []string
}

func newWording(d *design) *wording {
	w := &wording{design: d, owed: d.outcomes()}
	if len(d.conditions) > 0 {
		w.withheld, w.insisted = d.absences()
	}
	return w
}

func (w *wording) caseOf(r row, first bool) Case {
	c := Case{Kind: Normal, Holds: make([]bool, len(w.conditions)), Values: make([]*string, len(w.conditions))}
	c.Given, c.When = []string{}, []string{}
	unsaid := w.unsaid(w.formula, r.truths)
	for i := range w.conditions {
		step := w.step(i, r)
		if c.Holds[i] = r.truths.has(i); w.conditions[i].bound != nil {
			c.Values[i] = new(r.points[w.conditions[i].variable].String())
		}
		if i == r.shown || r.shown < 0 && !unsaid.has(i) {
			c.label = step
		}
		if i == r.tested {
			c.trial = trial{*c.Values[i], step, w.conditions[i].atom.Words.String()}
		}
		if !unsaid.has(i) {
			c.add(step, w.isTrigger(i))
		}
	}
	c.Applies = w.applies(r.truths)
	c.isFault = len(c.When) > 0 && !w.has(syntax.When)
	c.Given = append(c.Given, loadOf(w.frame.Actions[0].Words)...)
	if c.Applies {
		c.Then = w.owed
	} else {
		c.Kind, c.Then, c.Inferred = Negative, w.withheld, !w.isExclusive
		isTest, isLone := w.hasContrast(r)
		c.isTest = isTest && (!isLone || w.refusals() != nil)
		if isTest && (!isLone || w.signals()) && (r.tested >= 0 || !w.isShared()) {
			c.expected = w.insisted
		}
	}
	if r.tested >= 0 && !first {
		c.Kind = Boundary
	}
	return c
}

func (c *Case) add(step string, isTrigger bool) {
	switch {
	case slices.Contains(c.Given, step) || slices.Contains(c.When, step):
	case isTrigger:
		c.When = append(c.When, step)
	default:
		c.Given = append(c.Given, step)
	}
}

// isTrigger reports a condition that is a When. A fault is one if it happens, and there is no other trigger.
func (d *design) isTrigger(i int) bool {
	if kind := d.conditions[i].atom.Kind; kind != syntax.If {
		return kind == syntax.When
	}
	return !d.has(syntax.When) &&
		slices.ContainsFunc(d.conditions, func(c condition) bool { return c.atom.Kind == syntax.If && !isLasting(c.atom.Words) })
}

func (d *design) isTriggered() bool {
	for i := range d.conditions {
		if d.isTrigger(i) {
			return true
		}
	}
	return false
}

func (d *design) hasBound() bool {
	return slices.ContainsFunc(d.conditions, func(c condition) bool { return c.bound != nil })
}

func (d *design) has(kind syntax.ClauseKind) bool {
	return slices.ContainsFunc(d.frame.Conditions, func(c meaning.Condition) bool { return c.Kind == kind })
}

func isLasting(clause english.Words) bool {
	aspect := english.AspectOf(clause)
	return aspect == english.State || aspect == english.LikelyState
}

// unsaid returns the false alternatives that go without saying beside a true one: other events, or other values of its variable.
func (d *design) unsaid(f meaning.Formula, t truths) truths {
	var unsaid truths
	for _, part := range f.Parts {
		unsaid |= d.unsaid(part, t)
		if f.Op != meaning.Any || !d.holds(f, t) {
			continue
		}
		if part.Op != meaning.Is {
			for _, atom := range part.Atoms() {
				if !d.holds(part, t) && !isLasting(atom.Words) && d.conditions[d.indexOf(atom)].bound == nil {
					unsaid |= 1 << d.indexOf(atom)
				}
			}
			continue
		}
		i := d.indexOf(part.Atom)
		c := &d.conditions[i]
		isOtherValue := d.variables[c.variable].conditions&t != 0
		_, plain := denial(c.atom.Words)
		isAny := !plain || c.atom.Words.OpensWith("a", "an") // its denial would speak of them all
		if !t.has(i) && (c.bound == nil && (!isLasting(c.atom.Words) || isOtherValue || isAny) || d.sharesSubject(f, c.atom)) {
			unsaid |= 1 << i
		}
	}
	return unsaid
}

// sharesSubject reports an alternative such as "is empty" in "is missing or empty", which may make no sense beside the other.
func (d *design) sharesSubject(f meaning.Formula, atom *meaning.Atom) bool {
	return !slices.ContainsFunc(f.Atoms(), func(other *meaning.Atom) bool { return !meaning.Same(other.Verb.Subject, atom.Verb.Subject) })
}

// step words one condition as it is in a row.
func (d *design) step(i int, r row) string {
	c := &d.conditions[i]
	if c.bound != nil {
		return c.bound.at(r.points[c.variable])
	}
	clause := d.standingAlone(c.atom)
	if !r.truths.has(i) {
		clause, _ = denial(clause)
	}
	return clause.String()
}

// standingAlone gives "in demo mode" and "invoked twice" the system as their subject.
func (d *design) standingAlone(atom *meaning.Atom) english.Words {
	first := atom.Words.Token(0)
	// Whoever is "editing the title" may as well be a user.
	isPredicate := first.Class == english.Preposition && !atom.Words[:1].Has("after", "before", "using") || first.Lower == "not" ||
		first.Kind == english.Word && first.Entry().Can(english.Adjective) && len(atom.Words) == 1 && atom.Kind == syntax.While ||
		first.Form == english.Participle && atom.Words.Token(1).Class == english.Preposition ||
		first.Form == english.Gerund && atom.Kind == syntax.While && atom.Words.Token(1).Class != english.Determiner && !d.isTriggered()
	if len(atom.Verb.Subject) > 0 || !isPredicate {
		return atom.Words
	}
	subject := d.frame.Actor.Lowered()
	if first.Lower == "on" && screens.Has(headOf(atom.Words[1:])) {
		subject = english.NounsOf("a user")
	}
	return english.Join(english.Finite(subject, "be"), atom.Words).AsClause()
}

// denial returns the words for a clause being false: "the upload succeeds" rather than "does not fail".
// plain is false for a roundabout wording.
func denial(clause english.Words) (words english.Words, plain bool) {
	verb, _ := english.MainVerb(clause)
	if rest := english.Words(verb.Rest); verb.Lemma == "fail" && len(verb.Group) == 1 && rest.At(0) == "to" &&
		isOneThing(verb.Subject) && !rest.Has("and", "or") {
		if done, ok := english.Present(rest[1:].AsAction(), english.Words(verb.Subject).Plural(), false); ok { // "fails to load"
			return english.Join(verb.Subject, done), true
		}
	}
	if last := clause.Token(len(clause) - 1); len(verb.Subject) > 0 && !verb.Negated && isDefinite(verb.Subject) {
		isComplement := len(verb.Rest) == 1 && verb.Lemma == "be" || len(verb.Rest) == 0 && verb.Passive
		if opposite := oppositeOf(last.Lower); opposite != "" && isComplement {
			return clause.Replace(len(clause)-1, len(clause), english.Say(opposite)), true
		}
		if verb.Lemma == "fail" && len(verb.Rest) == 0 && len(verb.Group) == 1 && isAttempt(verb.Subject) {
			return english.Finite(verb.Subject, "succeed"), true
		}
	}
	if opposite, ok := english.Negate(clause); ok {
		if subject := english.Words(verb.Subject); len(subject) == 1 && subject[0].Form == english.Plural && !verb.Negated &&
			len(verb.Rest) == 0 {
			opposite = english.Join(english.Say("no"), clause) // "no errors occur"
		}
		return opposite, true
	}
	return english.Opposite(clause), false
}

func isOneThing(subject english.Words) bool {
	return len(subject) > 0 && isDefinite(subject[1:]) && (isDefinite(subject) || english.IsArticle(subject.At(0)))
}

func isDefinite(subject english.Words) bool {
	return !subject.Has("a", "an", "any", "all", "no", "some", "or", "one", "every", "each")
}

// isAttempt reports what can succeed, as an upload can and a fan cannot.
func isAttempt(subject english.Words) bool {
	head := subject.Head()
	return attempts.Has(head) || len(head) > 6 && (strings.HasSuffix(head, "tion") || strings.HasSuffix(head, "ing"))
}

// isTwoValued reports a condition with just one other case, which its opposite names: "is disabled", "the upload fails".
func isTwoValued(atom *meaning.Atom) bool {
	verb := atom.Verb
	if verb.Lemma != "be" && !verb.Passive {
		return verb.Lemma == "fail" && len(verb.Rest) == 0 && isDefinite(verb.Subject) && isAttempt(verb.Subject)
	}
	last := atom.Words.Last()
	isState := len(verb.Rest) == 1 && verb.Lemma == "be" || len(verb.Rest) == 0
	return isState && isOneThing(verb.Subject) && (oppositeOf(last) != "" || twoValued.Has(last))
}

func hasNegation(w english.Words) bool {
	return slices.ContainsFunc(w, func(t english.Token) bool { return english.IsNegation(&t) })
}
