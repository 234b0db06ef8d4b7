package english

import "github.com/earsmith/earsmith/internal/english/lexicon"

// VerbPhrase is the main verb of a clause or action, with what stands around it.
type VerbPhrase struct {
	// Subject is all before the verb group, less adverbs; Group is the auxiliaries, adverbs and verb; Rest is all after it.
	Subject, Group, Rest []Token
	// Index is that of the main verb among the tokens given.
	Index int
	// Lemma and Form are the main verb's: "send" and Participle in "has not been sent".
	Lemma string
	Form  Form
	// Modal is the modal that opens the group, in lower case, or "".
	Modal string
	// Passive is "is sent", Progressive "is sending" and Perfect "has sent".
	Negated, Passive, Progressive, Perfect bool
}

// MainVerb returns the first verb group of the outermost clause of tagged tokens. ok is false if the tagger found none.
func MainVerb(tokens []Token) (phrase VerbPhrase, ok bool) {
	for _, role := range [...]Entry{leadsGroup, leadsInner} {
		for i := range tokens {
			// What follows a repeated SHALL has lost the word that led its group.
			if tokens[i].entry&role != 0 || tokens[i].Form == Base && (tokens[i].Class == Verb || tokens[i].Class == Auxiliary) &&
				onlyAdverbs(tokens[:i]) {
				return verbPhraseAt(tokens, i), true
			}
		}
		// A run cut from inside a sentence has only inner verbs; a noun phrase with a relative clause has no main verb.
		for i := range tokens {
			if tokens[i].entry&leadsInner != 0 {
				break
			}
			if tokens[i].Class == Subordinator || tokens[i].Class == Particle {
				return VerbPhrase{}, false
			}
		}
	}
	return VerbPhrase{}, false
}

func onlyAdverbs(tokens []Token) bool {
	for i := range tokens {
		if tokens[i].Class != Adverb {
			return false
		}
	}
	return true
}

// MainVerbs returns every verb group of the outermost clause: two in "the door opens and the light is on".
// The Subject and Rest of each stop at its neighbours' joining words.
func MainVerbs(tokens []Token) []VerbPhrase {
	var phrases []VerbPhrase
	start, lead := 0, -1
	add := func(end int) {
		phrase := verbPhraseAt(tokens[start:end], lead-start)
		phrase.Index += start
		phrases = append(phrases, phrase)
	}
	for i := range tokens {
		if tokens[i].entry&leadsGroup == 0 {
			continue
		}
		if lead >= 0 {
			joint := i - 1
			for joint > lead+1 && tokens[joint].Class != Conjunction && tokens[joint].Lower != "," && tokens[joint].Lower != ";" {
				joint--
			}
			end := max(joint, lead+1)
			if end > lead+1 && tokens[end-1].Lower == "," {
				end--
			}
			add(end)
			start = joint + 1
		}
		lead = i
	}
	if lead >= 0 {
		add(len(tokens))
	}
	return phrases
}

func verbPhraseAt(tokens []Token, lead int) VerbPhrase {
	start, end := lead, groupEnd(tokens, lead)
	for start > 0 && (tokens[start-1].Class == Adverb || tokens[start-1].Lower == "longer" ||
		tokens[start-1].Lower == "no" && tokens[start].Lower == "longer") {
		start--
	}
	verb := &tokens[end-1]
	p := VerbPhrase{Index: end - 1, Lemma: verb.Lemma(), Form: verb.Form}
	if verb.entry.Can(Auxiliary) && end < len(tokens) && (tokens[end].Lower == "not" || tokens[end].Lower == "never") {
		end++
	} else if p.Lemma == "be" && end+1 < len(tokens) && tokens[end].Lower == "no" && tokens[end+1].Lower == "longer" {
		end += 2
	}
	p.Subject, p.Group, p.Rest = tokens[:start], tokens[start:end], tokens[end:]
	helper := ""
	for i := range p.Group {
		t := &p.Group[i]
		p.Negated = p.Negated || t.Lower == "not" || t.Lower == "never" || t.Lower == "no" || t.Lower == "cannot" ||
			lexicon.EndsWith(t.Lower, "n't")
		switch t.Class {
		case Modal:
			p.Modal = t.Lemma()
		case Auxiliary, Verb:
			p.Passive = p.Passive || (helper == "be" || helper == "get") && t.Form == Participle
			p.Progressive = p.Progressive || helper == "be" && t.Form == Gerund
			p.Perfect = p.Perfect || helper == "have"
			helper = t.Lemma()
		}
	}
	return p
}

// NounPhrase is a noun with the determiners and modifiers before it, as tokens[Start:End] of the tokens given.
type NounPhrase struct {
	Start, End int
	// Name is the index of the first word after any determiners.
	Name   int
	Plural bool
}

// Head returns the index of the phrase's noun.
func (p NounPhrase) Head() int { return p.End - 1 }

// NounPhraseAt returns the noun phrase that starts at a tagged token.
func NounPhraseAt(tokens []Token, start int) (phrase NounPhrase, ok bool) {
	p := NounPhrase{Start: start, Name: start}
	for p.Name < min(start+reach, len(tokens)) && tokens[p.Name].Class == Determiner {
		p.Name++
	}
	for i := p.Name; i < min(start+reach, len(tokens)); i++ {
		t := &tokens[i]
		if t.Class == Pronoun && i == start {
			return NounPhrase{Start: i, Name: i, End: i + 1, Plural: isPluralPronoun(t.Lower) || t.Lower == "them"}, true
		}
		if t.Class == Noun || t.Class == Unsure && !t.entry.closed() {
			p.End, p.Plural = i+1, t.Form == Plural
		} else if t.Class != Adjective && (p.End > 0 || t.Class != Numeral && (t.Class != Adverb || i == start)) {
			break
		}
	}
	return p, p.End > 0
}

// NounPhrases returns the noun phrases of tagged tokens, in order.
func NounPhrases(tokens []Token) []NounPhrase {
	var phrases []NounPhrase
	for i := 0; i < len(tokens); i++ {
		if phrase, ok := NounPhraseAt(tokens, i); ok {
			phrases, i = append(phrases, phrase), phrase.Head()
		}
	}
	return phrases
}

// IsPlural reports whether a tagged subject takes a plural verb: "the users of a team", "the name and address".
func IsPlural(subject []Token) bool {
	phrase, ok := NounPhraseAt(subject, 0)
	return ok && (phrase.Plural || phrase.End < len(subject) && subject[phrase.End].Lower == "and")
}
