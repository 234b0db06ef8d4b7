package transform

import (
	"slices"
	"strings"

	"github.com/earsmith/earsmith/internal/english"
)

var (
	personalPronouns = list("personal-pronoun")
	dummyComplements = list("after-dummy-it")
	outwardPointers  = list("points-outside")
)

// resolveSubject names the system for an imperative and for "the system", and finds what "it" or "they" stands for.
func (s *Sentence) resolveSubject(d *demand) {
	word := d.subject.At(0)
	saysSystem := d.subject.Last() == "system" && (len(d.subject) == 1 || len(d.subject) == 2 && word == "the")
	switch {
	case len(d.subject) == 0, saysSystem && s.System.Last() != "system":
		d.subject = s.System
	case len(d.subject) > 1:
	case word == "it" && isDummyIt(join(d.subject, d.action())):
		s.doubt(NoActor, "which system is to see to this? \"it\" names none")
	case word == "it" || word == "they":
		if noun := s.subjectAntecedent(d, word == "they"); noun != nil {
			d.subject = noun
		} else {
			s.doubt(Dangling, "what does %q stand for?", word)
		}
	case d.subject[0].Class == english.Determiner || word == "that" || personalPronouns.Has(word):
		s.doubt(Dangling, "what does %q stand for?", word)
	}
}

// isDummyIt reports the "it" of "it is dark" and "it shall be clear that", which stands for nothing.
func isDummyIt(clause words) bool {
	rest := clause.From(2)
	if rest.At(0) == "not" {
		rest = rest[1:]
	}
	return english.VerbLemma(clause.At(1)) == "be" && (dummyComplements.Opens(rest) || rest.At(1) == "that")
}

// subjectAntecedent looks in the demand's own opening clause, then at the demand or sentence before.
func (s *Sentence) subjectAntecedent(d *demand, plural bool) words {
	if at := slices.IndexFunc(d.adjuncts, func(n node) bool { return n.Kind == english.Adverbial }); at >= 0 {
		verb, _ := english.MainVerb(d.adjuncts[at].Body())
		subject, object := words(verb.Subject), words(nil)
		if parts := english.Chunk(slices.Clone(verb.Rest)); len(parts) > 0 && parts[0].Kind == english.NP {
			object = parts[0].Words
		}
		switch {
		case subject.Has("and", "or") || len(english.MainVerbs(d.adjuncts[at].Body())) != 1:
			return nil
		case plural && subject.IsPerson():
			return english.Anaphor(subject)
		case subject.IsPerson() && d.isPassive() && object != nil && object.Plural() == plural:
			return english.Anaphor(object)
		case subject.Plural() != plural || subject.IsPerson() || subject.Token(0).Class == english.Pronoun:
		case d.isPassive() && object == nil, (subject.IsSystem() || verb.Progressive && object == nil) && !object.IsSystem() &&
			!d.isPassive() && s.Earlier.Subject == nil:
			return english.Anaphor(subject)
		case d.isPassive():
			return nil
		}
	}
	earlier := s.Earlier.Subject
	if d.before != nil {
		earlier = d.before.subject
	}
	if earlier == nil || earlier.Plural() != plural || d.isStative() && !earlier[len(earlier)-1].Placed() || d.isPassive() ||
		!earlier.IsSystem() {
		return nil
	}
	s.Borrowed = join(s.Borrowed, earlier)
	return earlier.Borrowed()
}

// antecedent returns the one noun of the main clause that a condition's pronoun, or its missing subject, can stand for.
func (s *Sentence) antecedent(d *demand, pronoun *english.Token, opening bool) words {
	fits := func(noun words) bool {
		return len(noun) > 0 && noun[0].Class != english.Pronoun && len(english.Quantities(noun)) == 0 &&
			(pronoun == nil || noun.Plural() == (pronoun.Lower == "they") && (pronoun.Lower == "they" || !noun.IsPerson()))
	}
	var candidates []words
	if len(d.tree.Subject) > 0 && fits(d.subject) {
		candidates = append(candidates, d.subject)
	}
	for _, n := range d.complements() {
		if noun := n.Body(); (n.Kind == english.NP || n.Kind == english.PP) && fits(noun) && len(noun) > 1 &&
			(!opening || len(candidates) == 0) {
			candidates = append(candidates, noun)
		}
	}
	if d.before != nil && len(d.before.conditions) == 1 { // "when a payment succeeds, …; if it fails, …"
		verb, _ := english.MainVerb(d.before.conditions[0].Words)
		if opening && len(d.tree.Subject) == 0 {
			candidates = nil
		}
		candidates = append(candidates, verb.Subject)
	}
	if len(candidates) != 1 || d.grantsAbility() && pronoun != nil || !fits(candidates[0]) ||
		candidates[0].At(0) != "the" && !candidates[0][0].IsName() && d.before == nil {
		return nil
	}
	return english.Anaphor(candidates[0])
}

// namingPerson puts a person for the "they" or "their" that opens a condition which has moved to the front.
func namingPerson(person, clause words) words {
	if !person.Plural() || person[0].Class == english.Determiner {
		person = english.Anaphor(person)
	}
	if clause.At(0) == "their" {
		last := person[len(person)-1]
		suffix := "'s"
		if person.Plural() {
			suffix = "'"
		}
		return join(person[:len(person)-1], words{last.Respelt(last.Text + suffix)}, clause[1:]).AsClause()
	}
	if adverb, verb := clause.Token(1), clause.Token(2); !person.Plural() && strings.HasSuffix(adverb.Lower, "ly") && verb.Entry().Is(english.Base) {
		return join(person, clause[1:2], words{verb.Respelt(english.Agree(verb.Lower, false))}, clause[3:]).AsClause()
	}
	if verb := clause.Token(1); !person.Plural() && verb.Form == english.Base && verb.Class != english.Modal &&
		verb.Class != english.Adverb {
		return join(english.Finite(person, english.VerbLemma(verb.Lower)), clause[2:]).AsClause()
	}
	return clause.Replace(0, 1, person).AsClause()
}

// resolveObject names the noun behind "it" or "them" in an action that has been split from the one before.
func (s *Sentence) resolveObject(d *demand) {
	at := slices.IndexFunc(d.parts, func(n node) bool { return len(n.Body()) == 1 && (n.Body().At(0) == "it" || n.Body().At(0) == "them") })
	if at < 0 || d.tied || d.before == nil || d.before.tree != d.tree {
		return
	}
	noun := d.before.object()
	rivals := slices.ContainsFunc(d.before.complements(), func(n node) bool { return n.Kind == english.PP && n.Body().At(0) == "the" })
	switch {
	case noun == nil || noun[0].Class == english.Pronoun: // it points further back, as the one before does
	case noun.Plural() == (d.parts[at].Body().At(0) == "them") && !rivals && !noun.IsPerson() && d.before.verb() != "send" &&
		!strings.Contains(noun.Last(), "-"):
		if noun.At(0) != "each" && noun.At(0) != "all" {
			noun = english.Anaphor(noun)
		}
		d.parts[at].Words = join(d.parts[at].Opener(), noun)
	default:
		d.tied = true
	}
}

// checkReferences asks about the words that point to something outside the sentence.
func (s *Sentence) checkReferences(d *demand) {
	var whole words
	for _, c := range d.conditions {
		whole = join(whole, c.Words)
	}
	whole = join(whole, d.subject, d.action())
	if at := slices.IndexFunc(whole, isAuthor); at >= 0 {
		s.doubt(Ambiguous, "is %s part of the requirement, or the author's remark?", quote(whole[at:]))
	}
	for m := range outwardPointers.All(whole) {
		t, rest := &whole[m.Start], whole[m.Start:]
		switch {
		case t.Depth > 0, rest.At(1) == "own", d.tied && m.Label == "pronoun", rest.Opens("such", "as"), rest.Opens("such", "that"),
			rest.Token(1).Class == english.Preposition && m.Label == "determiner":
		case m.Label == "pronoun" && (isDummyIt(rest) || hasAntecedent(whole[:m.Start], t, d)):
		case m.Label == "determiner" && (t.Class != english.Determiner || isMentioned(d.tree.Words, t, rest.Head()) || rest.Has(":")):
		case m.Label == "list" && rest.Has(":"), m.Label == "closing" && whole.Token(m.End).Kind != english.Punct:
		case m.Label == "pronoun" || m.End == len(whole) || whole[m.End].Class != english.Noun && whole[m.End].Class != english.Adjective:
			s.doubt(Dangling, "what does %q stand for?", t.Lower)
		default:
			s.doubt(Dangling, "what does %s point to?", quote(rest[:min(m.End-m.Start+1, len(rest))].Trimmed()))
		}
	}
}

// isAuthor reports the "I" or "we" of a remark in brackets.
func isAuthor(t english.Token) bool {
	return t.Depth > 0 && t.Kind == english.Word && (t.Text == "I" || t.Lower == "we")
}

// hasAntecedent reports whether a noun before a pronoun agrees with it. "log it" cannot mean a system that has failed.
func hasAntecedent(before words, pronoun *english.Token, d *demand) bool {
	singular := pronoun.Lower == "it" || pronoun.Lower == "its"
	for i := range before {
		noun := before[i : i+1]
		if before[i].Class != english.Noun || !before[i].Placed() && !noun.IsPerson() || before.Token(i+1).Class == english.Noun {
			continue
		}
		isObject := pronoun.Lower == "it" && d.object().At(0) == "it"
		if singular && !noun.Plural() && noun.At(0) != "user" && (!isObject || !noun.IsSystem()) ||
			!singular && (noun.Plural() || noun.IsPerson()) {
			return true
		}
	}
	return false
}

// isMentioned reports whether the sentence has a noun before the "this" that goes with it again.
func isMentioned(sentence words, determiner *english.Token, noun string) bool {
	return slices.ContainsFunc(sentence, func(t english.Token) bool {
		return t.Placed() && t.Start < determiner.Start && english.Singular(t.Lower) == noun
	})
}
