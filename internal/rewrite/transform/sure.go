package transform

import (
	_ "embed" // for the word lists
	"slices"

	"github.com/earsmith/earsmith/internal/english"
	"github.com/earsmith/earsmith/internal/syntax"
)

// A fix is written to a file unread. So it is not enough that nothing was in doubt:
// the sentence must have one of the plain shapes that this file describes.

//go:embed data/fixes.txt
var fixWords string

var (
	leadingVerbs    = english.NewWordList(&fixWords, "leading-verb")
	makingVerbs     = english.NewWordList(&fixWords, "making-verb")
	reportingVerbs  = english.NewWordList(&fixWords, "reporting-verb")
	followingVerbs  = english.NewWordList(&fixWords, "following-verb")
	followingNouns  = english.NewWordList(&fixWords, "following-noun")
	closesCondition = english.NewWordList(&fixWords, "closes-condition")
)

func (s *Sentence) isSound() bool {
	return !slices.ContainsFunc(s.demands, func(d *demand) bool { return !d.isSound() })
}

// movesNothing reports that the conditions are those that the template has found.
func (s *Sentence) movesNothing(original *syntax.Sentence) bool {
	return !slices.ContainsFunc(s.demands, func(d *demand) bool { return len(d.conditions) != len(original.Clauses) })
}

// isSound reports a demand that is left with no fault of form: a system acts, on the right keywords, and hides no condition.
func (d *demand) isSound() bool {
	isMany := d.subject.Plural() || d.subject[:min(1, len(d.subject))].Has("all", "any", "each", "every")
	if d.lacksActor() || isMany || d.verb() == "be" && !d.subject.IsSystem() {
		return false
	}
	return !slices.ContainsFunc(d.conditions, d.hasWrongKeyword) && !slices.ContainsFunc(d.parts, func(n node) bool {
		return cueOf(n) != "" && cueOf(n) != "until" || nestedCondition(n) != nil || namesEvent(n, d.verb())
	})
}

func (d *demand) hasWrongKeyword(c condition) bool {
	aspect := english.AspectOf(c.Words)
	switch {
	case c.cue == "", c.chosen && c.Kind == syntax.If: // the author may know of a fault that no list has
		return false
	case c.Kind == syntax.While:
		return aspect == english.Event || aspect == english.EitherAspect && c.cue != "while" && c.cue != "unless"
	case c.Kind == syntax.When && !c.chosen:
		crossesLimit := d.isMomentary() && len(english.Quantities(c.Words)) > 0
		isOngoing := d.negated || lastingVerbs.Has(d.verb()) || d.verb() == "provide"
		verb, _ := english.MainVerb(c.Words)
		happens := aspect == english.Event || aspect == english.EitherAspect && !verb.Negated && !verb.Perfect && verb.Modal == ""
		return !happens && !crossesLimit || c.Words.At(0) == "no" || isOngoing
	}
	return kindOf(&c, d) != c.Kind
}

// movesPlainly reports that each condition after a verb is a short clause that closes a short response.
func (s *Sentence) movesPlainly() bool {
	for i := range s.Trees {
		for _, p := range s.Trees[i].Predicates {
			last := len(p.Parts) - 1
			switch at := firstCondition(p.Parts); {
			case at < 0 && nestedCondition(p.Parts[last]) == nil:
			case at != last, len(s.Trees[i].Openings) > 0, !isPlainAction(p.Parts[:at], 3), !isPlainClause(p.Parts[at], p.Parts[:at]):
				return false
			}
		}
	}
	return true
}

// isPlainAction reports a verb with at most so many phrases, none of which has a verb or is a list.
func isPlainAction(parts []node, most int) bool {
	return len(parts) > 0 && len(parts) <= 1+most && parts[0].Kind == english.VG && !slices.ContainsFunc(parts[1:], func(n node) bool {
		return n.Kind == english.VG || n.Kind > english.AdvP
	})
}

// isPlainClause reports a subject and its verb, with nothing after them that could be the response's, or lean on it.
func isPlainClause(n node, response []node) bool {
	if len(n.Parts) < 2 || n.Parts[0].Kind != english.NP || !isPlainAction(n.Parts[1:], 2) {
		return false
	}
	subject, said := n.Parts[0].Words, english.WordsOf(response)
	if subject[0].Class != english.Determiner && (len(subject) == 1 && english.IsCountNoun(subject.Head()) && !subject.Plural() || said.Has(subject.Last())) {
		return false // "when count exceeds 50", "resolve codes when codes arrive"
	}
	for i, phrase := range n.Parts[2:] {
		isLimit := len(english.Quantities(phrase.Words)) > 0
		if phrase.Kind == english.PP && (!closesCondition.Opens(phrase.Words) && !isLimit || i > 0 && n.Parts[1+i].Kind == english.PP) {
			return false
		}
	}
	return true
}

// standApart reports short actions on one occasion, of which none waits for another.
func (s *Sentence) standApart() bool {
	for _, d := range s.demands {
		if !isPlainAction(d.parts, 2) || d.before != nil && d.follows() {
			return false
		}
		if slices.ContainsFunc(d.conditions, d.mayBeState) {
			return false
		}
	}
	return true
}

// mayBeState reports a WHEN or IF that might be a WHILE, which is no keyword to copy.
func (d *demand) mayBeState(c condition) bool {
	verb, _ := english.MainVerb(c.Words)
	return c.cue != "" && c.Kind != syntax.While && (kindOf(&c, d) == syntax.While || verb.Perfect && c.Kind == syntax.When)
}

// follows reports an action that may be owed only once the one before has gone well, or that says little without it.
func (d *demand) follows() bool {
	object, before := d.object(), d.before.verb()
	if len(d.conditions) == 0 && (object.At(0) == "a" || object.At(0) == "an" || troubleAnswers.Has(before)) {
		return true // its only occasion is the action before
	}
	endsRefusal := troubleAnswers.In(d.action()) && len(d.conditions) > 0 && d.conditions[0].Kind == syntax.If
	switch {
	case leadingVerbs.Has(before), makingVerbs.Has(before) && !reportingVerbs.Has(d.verb()),
		!d.joint.Has("and", ","), d.negated != d.before.negated:
		return true
	case (followingVerbs.Has(d.verb()) || followingNouns.In(object) && d.verb() != "send") && !endsRefusal:
		return true
	}
	// A pronoun is gone from the action by now, so look at the author's words.
	for _, p := range d.tree.Predicates {
		if english.WordsOf(p.Parts).Has("it", "them") {
			return true
		}
	}
	return !english.WordsOf(d.complements()).Has("the", "a", "an", "all", "each", "every")
}
