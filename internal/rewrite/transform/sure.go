package transform

import (
	_ "embed" // for the word lists
	"slices"
	"strings"

	"github.com/earsmith/earsmith/internal/english"
	"github.com/earsmith/earsmith/internal/meaning"
	"github.com/earsmith/earsmith/internal/syntax"
)

// A fix is written to a file unread. So it is not enough that nothing was in doubt:
// the sentence must have one of the plain shapes that this file describes.

//go:embed data/fixes.txt
var fixWords string

var (
	effectVerbs     = english.NewWordList(&fixWords, "effect-verb")
	makingVerbs     = english.NewWordList(&fixWords, "making-verb")
	reportingVerbs  = english.NewWordList(&fixWords, "reporting-verb")
	clauseNouns     = english.NewWordList(&fixWords, "clause-noun")
	holdingVerbs    = english.NewWordList(&fixWords, "holding-verb")
	writings        = english.NewWordList(&fixWords, "writing")
	showingVerbs    = english.NewWordList(&fixWords, "showing-verb")
	followingNouns  = english.NewWordList(&fixWords, "following-noun")
	lastingResults  = english.NewWordList(&fixWords, "lasting-result")
	defects         = english.NewWordList(&fixWords, "defect")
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
	onlyDescribes := d.verb() == "be" && (!d.subject.IsSystem() || d.action().Has("able") && !d.subject.IsWholeSystem())
	if d.lacksActor() || onlyDescribes {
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
		if c.cue == "while" || c.cue == "unless" {
			return aspect == english.Event || c.cue == "unless" && (troubleAnswers.Has(d.verb()) || d.verb() == "prevent")
		}
		// It was a "when" or an "if", so both the condition and the response have to last.
		verb, _ := english.MainVerb(c.Words)
		return aspect != english.State || verb.Passive && !verb.Progressive || !d.isOngoing() && !showingVerbs.Has(d.verb())
	case c.Kind == syntax.Where:
		return c.cue != "where" || kindOf(&c, d) != c.Kind
	case c.Kind == syntax.When && !c.chosen:
		return !d.isSureTrigger(c.Words, aspect)
	}
	return kindOf(&c, d) != c.Kind
}

// isSureTrigger reports a clause that tells of a moment, before a response that is done once.
func (d *demand) isSureTrigger(clause words, aspect english.Aspect) bool {
	quantities := english.Quantities(clause)
	if slices.ContainsFunc(quantities, func(q english.Quantity) bool { return q.Dimension == english.Time }) {
		return false // it may be the response's deadline
	}
	crossesLimit := d.isMomentary() && len(quantities) > 0
	verb, _ := english.MainVerb(clause)
	happens := aspect == english.Event || aspect == english.EitherAspect && !verb.Negated && !verb.Perfect && verb.Modal == ""
	happens = happens && (!holdingVerbs.Has(verb.Lemma) || len(quantities) > 0)
	if verb.Passive && showingVerbs.Has(d.verb()) && lastingResults.Has(verb.Lemma) || defects.Opens(clause) {
		return false
	}
	return (happens || crossesLimit) && clause.At(0) != "no" && !d.isOngoing()
}

func (d *demand) isOngoing() bool {
	return d.negated || lastingVerbs.Has(d.verb()) || d.verb() == "provide"
}

// movesPlainly reports that each condition after a verb is a short clause that closes a short response.
func (s *Sentence) movesPlainly() bool {
	for i := range s.Trees {
		for _, p := range s.Trees[i].Predicates {
			last, at := len(p.Parts)-1, firstCondition(p.Parts)
			if at < 0 && nestedCondition(p.Parts[last]) == nil {
				continue
			}
			if at != last || !closesPlainly(&s.Trees[i], p.Parts[:last], p.Parts[last]) {
				return false
			}
		}
	}
	return true
}

func closesPlainly(tree *english.Tree, action []node, clause node) bool {
	// "Frontend" would keep a capital that it has only as the first word.
	first := tree.Main.Token(0)
	losesPlace := first.Capitalised() && first.Entry().Common() && first.Class != english.Determiner && first.Lower != "system"
	return len(tree.Openings) == 0 && !losesPlace && isPlainAction(action, 3) && !mayTakeClause(action) && isPlainClause(clause) &&
		!leansOnMain(clause.Parts[0].Words, english.WordsOf(tree.Subject), english.WordsOf(action))
}

// isPlainAction reports a verb with at most so many phrases, none of which has a verb or is a list.
func isPlainAction(parts []node, most int) bool {
	return len(parts) > 0 && len(parts) <= 1+most && parts[0].Kind == english.VG && !slices.ContainsFunc(parts[1:], func(n node) bool {
		return n.Kind == english.VG || n.Kind > english.AdvP
	})
}

// mayTakeClause reports a response whose last noun could have the condition for its own: "a prop for display when …".
func mayTakeClause(parts []node) bool {
	last := parts[len(parts)-1]
	return last.Kind == english.PP && last.Words.At(0) == "for" && len(english.Quantities(last.Words)) == 0 ||
		last.Kind != english.VG && clauseNouns.Has(last.Body().Head())
}

// leansOnMain reports a condition's subject that takes its sense from the words before it: "show the count of … when the count is …".
func leansOnMain(subject, actor, response words) bool {
	head := subject.Head()
	switch {
	case subject.IsPerson(), subject[0].Class == english.Pronoun, meaning.Same(subject, actor):
		return false
	case len(subject) == 1 && english.IsCountNoun(head) && !subject.Plural():
		return true
	}
	isNamed := func(t english.Token) bool { return english.Singular(t.Lower) == head }
	return len(subject) <= 2 && slices.ContainsFunc(join(actor, response), isNamed)
}

// isPlainClause reports a subject and its verb, with nothing after them that could be the response's.
func isPlainClause(n node) bool {
	if len(n.Parts) < 2 || n.Parts[0].Kind != english.NP || !isPlainAction(n.Parts[1:], 2) || n.Words.At(0) == "whenever" {
		return false
	}
	if body := n.Body(); body[0].Entry().Is(english.Gerund) && len(body) == 2 || body[1:].Has("it", "them") {
		return false // it has no subject, or points to a noun that would come after it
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
		if !isPlainAction(d.parts, 2) || !isEveryday(d.action()) || d.before != nil && d.follows() {
			return false
		}
		if slices.ContainsFunc(d.conditions, d.mayBeState) || d.tree.Words.Has("—") {
			return false
		}
	}
	return true
}

// isEveryday reports a few common words. A name, a figure or a longer phrase tends to tie an action to the data of the one beside it.
func isEveryday(action words) bool {
	const longest = 6
	return len(action) <= longest && !slices.ContainsFunc(action, func(t english.Token) bool {
		return t.Kind != english.Word || t.Text != t.Lower || strings.Contains(t.Text, "_") || t.Lower == "its" || t.Lower == "their"
	})
}

// mayBeState reports a WHEN or IF that might be a WHILE, which is no keyword to copy.
func (d *demand) mayBeState(c condition) bool {
	verb, _ := english.MainVerb(c.Words)
	return c.cue != "" && c.Kind != syntax.While && (kindOf(&c, d) == syntax.While || verb.Perfect && c.Kind == syntax.When)
}

// follows reports an action that may be owed only once the one before has gone well, or that says little without it.
func (d *demand) follows() bool {
	object, before := d.object(), d.before.verb()
	if len(d.conditions) == 0 && (object.At(0) != "the" || d.before.object().At(0) != "the" || troubleAnswers.Has(before)) {
		return true // its only occasion is the action before
	}
	endsRefusal := troubleAnswers.In(d.action()) && len(d.conditions) > 0 && d.conditions[0].Kind == syntax.If
	switch {
	case !effectVerbs.Has(before), makingVerbs.Has(before) && !reportingVerbs.Has(d.verb()),
		!d.joint.Has("and", ","), d.negated != d.before.negated:
		return true
	case !effectVerbs.Has(d.verb()) && (d.verb() != "return" || !endsRefusal),
		followingNouns.In(object) && d.verb() != "send" && !endsRefusal:
		return true
	}
	if refused := d.before.object(); troubleAnswers.Has(before) && len(refused) > 2 &&
		!slices.ContainsFunc(d.conditions, func(c condition) bool { return c.Words.Has(refused.Head()) }) {
		return true // only the refusal says what was asked for
	}
	// A pronoun is gone from the action by now, so look at the author's words.
	for _, p := range d.tree.Predicates {
		if english.WordsOf(p.Parts).Has("it", "them") {
			return true
		}
	}
	return object == nil && !english.WordsOf(d.complements()).Has("the") || object != nil && object[0].Class != english.Determiner
}
