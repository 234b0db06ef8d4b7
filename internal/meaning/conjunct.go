package meaning

import (
	"slices"

	"github.com/earsmith/earsmith/internal/english"
	"github.com/earsmith/earsmith/internal/syntax"
)

var intransitives = english.NewWordList(&wordData, "intransitive")

// conjunct is what stands between two conjunctions, with the subject or verb that it shares with a neighbour.
type conjunct struct {
	words english.Words
	// joint is the "and" or "or" before it.
	joint string
	verb  english.VerbPhrase
	// fresh marks one with a subject and verb of its own, denied one under "neither" or "nor", and either one that opens a choice.
	ownVerb, fresh, denied, either bool
}

func (c conjunct) formula(kind syntax.ClauseKind) Formula {
	if isBracketed(c.words) {
		inner := slices.Clone(c.words[1 : len(c.words)-1])
		for i := range inner {
			inner[i].Depth--
		}
		return Condition{kind, inner.AsClause()}.Formula()
	}
	f := Formula{Atom: &Atom{Kind: kind, Words: english.Join(c.verb.Subject, c.verb.Group, c.verb.Rest), Verb: c.verb}}
	if c.denied {
		return Formula{Op: Not, Parts: []Formula{f}}
	}
	return f
}

func isBracketed(w english.Words) bool {
	return len(w) > 2 && w[0].Lower == "(" && !slices.ContainsFunc(w, func(t english.Token) bool { return t.Depth == 0 })
}

func isJoint(t *english.Token) bool {
	return t.Depth == 0 && (t.Class == english.Conjunction && t.Lower != "plus" || t.Lower == ",")
}

func conjuncts(body english.Words) []conjunct {
	parts := splitAtJoints(body)
	for i := range parts {
		p := &parts[i]
		if p.verb, p.ownVerb = english.MainVerb(p.words); isBracketed(p.words) {
			p.verb, p.ownVerb = english.VerbPhrase{Subject: p.words}, true
		} else if !p.ownVerb && len(parts) > 1 {
			p.readAlone(parts[max(i-1, 0)])
		}
	}
	parts = rejoin(body, parts)
	shareWords(parts)
	return parts
}

// readAlone finds a verb that the tagger took for a noun beside its neighbours: "… or the motion sensor trips".
// After a verb with an object it may as well be another object, unless "either" opens it.
func (c *conjunct) readAlone(previous conjunct) {
	words := c.words
	if words.At(0) == "either" {
		words = words[1:]
	} else if !previous.ownVerb || len(previous.verb.Rest) > 0 && previous.verb.Lemma != "be" && words.At(0) != "a" && words.At(0) != "an" {
		return
	}
	if verb, ok := english.MainVerb(words.AsClause()); ok && len(verb.Subject) > 1 && verb.Subject[0].Class == english.Determiner {
		verb.Subject = english.Join(c.words[:len(c.words)-len(words)], verb.Subject)
		c.verb, c.ownVerb = verb, true
	}
}

func splitAtJoints(body english.Words) []conjunct {
	if !slices.ContainsFunc(body, func(t english.Token) bool { return isJoint(&t) }) {
		return []conjunct{{words: body}}
	}
	var parts []conjunct
	quantities := english.Quantities(body)
	start, joint := 0, ""
	for i := 0; i <= len(body); i++ {
		if i < len(body) && (!isJoint(&body[i]) || body.At(i) == "&" && body.Token(i+1).Start == body[i].End() ||
			body.At(i) == "or" && body.Token(i-1).Class == english.Preposition && body.Token(i+1).Class == english.Preposition || // "at or below"
			slices.ContainsFunc(quantities, func(q english.Quantity) bool { return q.Start <= i && i < q.End })) {
			continue
		}
		if i > start {
			parts = append(parts, conjunct{words: body[start:i], joint: joint, denied: joint == "nor"})
		}
		switch start, joint = i+1, body.At(i); joint {
		case "and/or":
			joint = "or"
		case "but", "&":
			joint = "and"
		}
	}
	if len(parts) == 0 {
		return []conjunct{{words: body}}
	}
	// The commas of a list stand for the word before its last item.
	for i := len(parts) - 2; i > 0; i-- {
		if parts[i].joint == "," {
			parts[i].joint = parts[i+1].joint
		}
	}
	return parts
}

// rejoin undoes the splits inside a phrase: "a GET or HEAD request", "between the hub and the gate", "a name and a password".
func rejoin(body english.Words, parts []conjunct) []conjunct {
	kept := parts[:1]
	for _, next := range parts[1:] {
		last := &kept[len(kept)-1]
		if standsApart(kept, next) {
			kept = append(kept, next)
			continue
		}
		last.words = body[indexOf(body, &last.words[0]) : indexOf(body, &next.words[0])+len(next.words)]
		last.verb, last.ownVerb = english.MainVerb(last.words)
	}
	return kept
}

func indexOf(body english.Words, t *english.Token) int {
	for i := range body {
		if &body[i] == t {
			return i
		}
	}
	return 0
}

// standsApart reports whether a part is a condition of its own, given those before it.
func standsApart(before []conjunct, next conjunct) bool {
	last, first := before[len(before)-1], &next.words[0]
	verbAt := slices.IndexFunc(before, func(c conjunct) bool { return c.ownVerb })
	switch {
	case (next.joint == "," || last.words.Has("between")) && (!next.ownVerb || !last.ownVerb):
		return false
	case hasRelativeSubject(last) && (!next.ownVerb || len(next.verb.Subject) == 0 || last.words.Has("neither", "either", "both")):
		return false
	case len(next.words) == 1 && first.Entry().Can(english.Noun) && last.words.At(len(last.words)-2) == "of": // "of power-up or reset"
		return false
	case verbAt < 0: // a list of subjects, or of states without a verb
		return first.Class == english.Determiner && !last.words[1:].Has("of", "with", "for", "in") || first.Class == english.Preposition ||
			!next.ownVerb && len(next.words) == 1 && len(last.words) == 1 || sharesArticle(before, next)
	case next.ownVerb && len(next.verb.Subject) == 0:
		isInner := hasInnerClause(last.verb.Rest) || next.verb.Form == english.Base && hasInfinitive(last.verb.Rest)
		return !isOneAct(last, next) && !isInner
	case next.ownVerb && goesOnNaming(last, next):
		return false
	case next.ownVerb, next.joint == "nor" && english.Words(last.verb.Group).Token(0).Lemma() == "be":
		return true
	}
	for i := len(before) - 1; !last.ownVerb; i-- {
		last = before[i]
	}
	return isOtherComplement(last, next)
}

// hasRelativeSubject reports "a user who …", after which it is not sure which verb a later part goes with.
func hasRelativeSubject(c conjunct) bool {
	at := c.words.Index("who", "that", "which")
	return at > 0 && !slices.ContainsFunc(c.words[:at], func(t english.Token) bool { return t.IsFinite() })
}

// isOtherComplement reports a part with no verb that could stand after an earlier one's: "is lost or stolen".
func isOtherComplement(last, next conjunct) bool {
	first := &next.words[0]
	rest := english.Words(last.verb.Rest)
	if hasInnerClause(rest) || hasInfinitive(rest) || english.LowerAt(last.verb.Subject, 0) == "there" {
		return false
	}
	if last.verb.Lemma == "be" || last.verb.Passive && len(rest) == 0 {
		inPhrase := len(rest) > 2 && len(english.Quantities(next.words)) == 0 &&
			(slices.ContainsFunc(rest[1:], isPreposition) || isPreposition(rest[0]) && first.Text != first.Lower)
		return !inPhrase && (first.Class != english.Noun || len(rest) == 1 && len(next.words) == 1)
	}
	if next.joint == "or" && len(rest) == 1 && len(next.words) == 1 && rest[0].Capitalised() && first.Capitalised() {
		return true // "presses Stop or Reset"
	}
	bounded := hasBound(next.words) && hasBound(rest) && first.Class != english.Noun
	return bounded || next.joint == "or" && first.Class == english.Determiner && rest.Token(0).Class == english.Determiner &&
		len(english.Chunk(slices.Clone(rest))) == 1
}

func isPreposition(t english.Token) bool { return t.Class == english.Preposition }

func hasInfinitive(w english.Words) bool {
	return slices.ContainsFunc(w, func(t english.Token) bool { return t.Class == english.Particle && t.Depth == 0 })
}

func hasBound(w english.Words) bool {
	return slices.ContainsFunc(english.Quantities(w), func(q english.Quantity) bool { return q.Comparator != "" || q.Value != 1 })
}

// goesOnNaming reports a part that only seems to be a clause, and ends a pair of nouns: "via latitude and longitude
// coordinates", "in places where fire or explosion hazards exist".
func goesOnNaming(last, next conjunct) bool {
	end := len(last.words) - 1
	if last.words[end].Class != english.Noun || next.words[0].Class != english.Noun {
		return false
	}
	before := last.words.Token(end - 1)
	mayBeNoun := len(next.words) == 2 && next.words[1].Entry().Is(english.Plural) && next.words[1].Form == english.Third &&
		!intransitives.Has(next.verb.Lemma)
	return before.Class == english.Subordinator || before.Lower == "where" || before.Class == english.Preposition && mayBeNoun
}

// hasInnerClause reports words after which a verb may belong to either of two clauses: "a path that is empty or is too long".
func hasInnerClause(w english.Words) bool {
	return slices.ContainsFunc(w, func(t english.Token) bool { return t.Class == english.Subordinator && t.Depth == 0 })
}

// isOneAct reports two verbs that cannot be done apart: "drags and drops a file".
func isOneAct(last, next conjunct) bool {
	return next.joint == "and" && last.ownVerb && len(last.verb.Rest) == 0 && len(last.verb.Group) == 1 && len(next.verb.Group) == 1 &&
		!intransitives.Has(last.verb.Lemma)
}

// sharesArticle reports the last of some one-word subjects under one article: "the fan or pump fails".
func sharesArticle(before []conjunct, next conjunct) bool {
	first := before[0].words
	return next.ownVerb && next.joint == "or" && len(next.verb.Subject) == 1 && next.words[0].Class == english.Noun &&
		len(before) == 1 && len(first) == 2 && english.IsArticle(first.At(0)) && first[1].Class == english.Noun
}

// shareWords gives each part the subject or verb that it leaves to a neighbour.
func shareWords(parts []conjunct) {
	first := slices.IndexFunc(parts, func(c conjunct) bool { return c.ownVerb })
	for i := range parts {
		p := &parts[i]
		switch {
		case first < 0:
			p.verb = english.VerbPhrase{Rest: p.words}
		case i < first:
			p.verb = parts[first].verb
			p.verb.Subject = p.words
		case i == first && i > 0 && sharesArticle(parts[:i], *p):
			p.verb.Subject = withArticleOf(parts[0].words, p.verb.Subject)
		case i == first:
		case !p.ownVerb:
			p.shareVerb(parts[i-1].verb)
		case len(p.verb.Subject) == 0:
			p.shareSubject(parts[i-1].verb)
		default:
			p.fresh = true
		}
	}
	if len(parts) == 1 {
		return
	}
	for i := len(parts) - 1; i >= 0; i-- {
		if parts[i].dropCorrelative(i <= first && first > 0); i+1 < len(parts) {
			parts[i].shareObject(&parts[i+1])
			parts[i].shareDuration(&parts[i+1])
		}
	}
}

func withArticleOf(model, noun english.Words) english.Words {
	if model.At(0) == "the" {
		return english.Join(model[:1], noun)
	}
	return english.Join(english.Say(english.Article(noun.String())), noun)
}

// shareObject completes "renames or …" from "… deletes a page".
func (c *conjunct) shareObject(next *conjunct) {
	bare := c.ownVerb && len(c.verb.Rest) == 0 && !c.verb.Passive && !intransitives.Has(c.verb.Lemma)
	if bare && !next.fresh && next.ownVerb && next.verb.Lemma != "be" && !next.verb.Passive &&
		english.Words(next.verb.Rest).Token(0).Class != english.Adverb {
		c.verb.Rest = next.verb.Rest
	}
}

// shareDuration completes "is below 2 °C or …" from "… above 8 °C for 10 minutes".
func (c *conjunct) shareDuration(next *conjunct) {
	if next.ownVerb || next.fresh {
		return
	}
	own, later := english.Quantities(c.verb.Rest), english.Quantities(next.verb.Rest)
	if len(own) == 1 && own[0].End == len(c.verb.Rest) && len(later) > 1 && later[0].Dimension == own[0].Dimension {
		c.verb.Rest = english.Join(c.verb.Rest, next.verb.Rest[later[0].End:])
	}
}

// shareVerb completes "… or stolen" and "… or above 14 V".
func (c *conjunct) shareVerb(earlier english.VerbPhrase) {
	c.verb = earlier
	if c.verb.Rest = c.words; earlier.Passive && (len(earlier.Rest) == 0 || c.denied) {
		c.verb.Lemma, c.verb.Passive, c.verb.Group = "be", false, earlier.Group[:len(earlier.Group)-1]
	}
	if c.verb.Negated && c.joint == "or" {
		c.joint = "and" // "is not open or locked" is neither
	}
}

// shareSubject completes "… and does not match", and gives a participle the auxiliary that it shares.
func (c *conjunct) shareSubject(earlier english.VerbPhrase) {
	c.verb.Subject = earlier.Subject
	if form := c.verb.Form; len(c.verb.Group) == 1 && len(earlier.Group) > 1 && (form == english.Participle || form == english.Gerund) {
		c.verb.Group = english.Join(earlier.Group[:len(earlier.Group)-1], c.verb.Group)
		c.verb.Passive, c.verb.Perfect = earlier.Passive, earlier.Perfect
		c.verb.Progressive, c.verb.Negated = earlier.Progressive, earlier.Negated
		if c.verb.Negated && c.joint == "or" {
			c.joint = "and"
		}
	}
}

// dropCorrelative takes out "both", "either" or "neither", and makes a verb agree with one subject of a list.
func (c *conjunct) dropCorrelative(inSubjectList bool) {
	for _, w := range [...]*[]english.Token{&c.verb.Subject, &c.verb.Rest} {
		if first := english.LowerAt(*w, 0); len(*w) > 1 && (first == "both" && inSubjectList || first == "either" || first == "neither") {
			*w, c.denied, c.either = (*w)[1:], c.denied || first == "neither", first == "either"
		}
	}
	if !inSubjectList || len(c.verb.Group) == 0 || english.Words(c.verb.Subject).Plural() {
		return
	}
	if finite := c.verb.Group[0]; finite.Form == english.Base && finite.Class != english.Modal && finite.Class != english.Adverb {
		finite = finite.Respelt(english.Agree(english.VerbLemma(finite.Lower), false))
		finite.Form = english.Third
		c.verb.Group = english.Join(english.Words{finite}, c.verb.Group[1:])
	}
}
