package english

import (
	"strings"

	"github.com/earsmith/earsmith/internal/english/lexicon"
)

var compoundActs = grammar("compound-act")

// Class is a word class.
type Class uint8

// The classes. A quotation counts as a noun.
const (
	Unsure Class = iota
	Noun
	Verb
	Adjective
	Adverb
	Determiner
	Pronoun
	Preposition
	// Conjunction is "and", "or" or "but".
	Conjunction
	// Subordinator opens a clause inside another: "when", "that", "which", "because".
	Subordinator
	// Auxiliary is "be", "have" or "do" before another verb. Alone, they are tagged Verb.
	Auxiliary
	Modal
	// Particle is the "to" of an infinitive.
	Particle
	Numeral
	Mark
)

func (c Class) String() string { return strings.Fields(lexicon.Classes)[c] }

// Form is an inflection.
type Form uint8

// The forms. Base is that of a plain verb, a singular noun and any word that does not inflect.
const (
	Base Form = iota
	// Third is "sends", Past "sent", Participle "(is) sent" and Gerund "sending".
	Third
	Past
	Participle
	Gerund
	Plural
	Comparative
	Superlative
)

func (f Form) trait() lexicon.Traits {
	return [...]lexicon.Traits{lexicon.Base, lexicon.Third, lexicon.Past, lexicon.Participle, lexicon.Gerund,
		lexicon.Plural, lexicon.Comparative, lexicon.Superlative}[f]
}

// Entry is what a word can be, out of context.
type Entry lexicon.Traits

// Bits that the lexicon leaves free.
const (
	guessed Entry = 1 << (24 + iota)
	possessive
	// leadsGroup marks the first word of a verb group of the outermost clause, and leadsInner that of another clause.
	leadsGroup
	leadsInner
	// namesRole marks a noun that its context shows to be a person.
	namesRole
)

// Lookup returns the entry of a word in lower case. For an unknown word it guesses from the ending.
func Lookup(lower string) Entry {
	if traits := lexicon.Find(lower); traits != 0 {
		return Entry(traits)
	}
	return guess(lower)
}

func entryOf(lower string, kind Kind) Entry {
	switch kind {
	case Word:
		return Lookup(lower)
	case Number:
		return Entry(0).as(Numeral)
	case Quoted:
		return Entry(lexicon.Singular).as(Noun)
	}
	if lower == "&" {
		return Entry(0).as(Conjunction)
	}
	return Entry(0).as(Mark)
}

func (e Entry) as(class Class) Entry { return Entry(lexicon.Traits(e).WithLikeliest(uint8(class))) }

func (e Entry) has(traits lexicon.Traits) bool { return lexicon.Traits(e)&traits != 0 }

// Known reports whether the lexicon has the word.
func (e Entry) Known() bool { return e&guessed == 0 }

// Common reports whether the word is in everyday or software use.
func (e Entry) Common() bool { return e.has(lexicon.Common) }

// Person reports whether the word mainly names a kind of person: "nurse", "customer".
func (e Entry) Person() bool { return e.has(lexicon.Person) }

// Abstract reports whether the word mainly names an act, event, attribute or quantity, and so nothing that could act.
func (e Entry) Abstract() bool { return e.has(lexicon.Amount) }

// Likeliest returns the class that the word most often has.
func (e Entry) Likeliest() Class { return Class(lexicon.Traits(e).Likeliest()) }

// Verbiness says how often the word is a verb: 0 hardly ever, 1 sometimes, 2 often, 3 nearly always.
func (e Entry) Verbiness() int { return lexicon.Traits(e).Verbiness() }

// Can reports whether the word can be of a class.
func (e Entry) Can(class Class) bool {
	switch class {
	case Noun:
		return e.has(lexicon.Noun)
	case Verb:
		return e.has(lexicon.Verb)
	case Adjective:
		return e.has(lexicon.Adjective)
	case Adverb:
		return e.has(lexicon.Adverb)
	}
	return e.Likeliest() == class
}

// Is reports whether the word can be a form. Is(Base) asks about the plain form of a verb.
func (e Entry) Is(form Form) bool { return e.has(form.trait()) }

// closed reports a function word, figure or mark.
func (e Entry) closed() bool { return e.Likeliest() > Adverb }

// Entry returns what the token can be, whether or not it has been tagged.
func (t *Token) Entry() Entry { return t.entry }

// Lemma returns the dictionary form of a tagged token: "send" for "sent", "entry" for "entries".
func (t *Token) Lemma() string {
	switch {
	case t.Kind != Word:
		return t.Lower
	case t.Class == Auxiliary || t.Class == Modal || t.Form >= Third && t.Form <= Gerund || t.entry.Can(Auxiliary):
		return VerbLemma(t.Lower)
	case t.Form == Plural:
		return singular(t.Lower)
	case t.Form != Base:
		_, lemma := lexicon.Lemmas(t.Lower)
		return lemma
	}
	return t.Lower
}

// guess reads a word that the lexicon lacks: a rare plural, a possessive, a compound or a new coinage.
func guess(word string) Entry {
	const noun = Entry(lexicon.Singular)
	if owner, ok := strings.CutSuffix(word, "'s"); ok {
		return (noun | possessive | Entry(lexicon.Find(owner)&(lexicon.Person|lexicon.Common))).as(Noun)
	}
	if _, traits := knownSingular(word); traits != 0 {
		return Entry(lexicon.Plural | traits&(lexicon.Person|lexicon.Amount)).as(Noun)
	}
	if _, stem := verbPrefix(word); stem != "" {
		return Entry(lexicon.Find(stem)&(lexicon.Verb|lexicon.Noun)).verbal(3) | guessed
	}
	if first, second, ok := strings.Cut(word, "/"); ok && Entry(lexicon.Find(first)).Is(Base) && Entry(lexicon.Find(second)).Is(Base) { // "pause/resume"
		return Entry(lexicon.Base|lexicon.Singular).verbal(1).as(Noun) | guessed
	}
	if dash := strings.LastIndexByte(word, '-'); dash > 0 {
		last := Entry(lexicon.Find(word[dash+1:]))
		if last.Is(Participle) && !last.Is(Base) && isDoneTo(word[dash+1:]) {
			return Entry(lexicon.Adjective|lexicon.Participle).as(Adjective) | guessed
		}
		if last.Likeliest() == Adjective || word[dash+1:] == "only" || last.Is(Participle) && !last.Is(Base) {
			return Entry(lexicon.Adjective).as(Adjective) | guessed
		}
	}
	return guessByEnding(word) | guessed
}

// isDoneTo reports the participles that still name an act in a compound: "virus-scanned", but not "web-based".
func isDoneTo(participle string) bool { return compoundActs.Has(participle) }

func (e Entry) verbal(verbiness int) Entry {
	return Entry(lexicon.Traits(e).WithVerbiness(verbiness)).as(Verb)
}

func guessByEnding(word string) Entry {
	plain := len(word) > 4 && !strings.ContainsAny(word, "_./0123456789")
	switch {
	case !plain:
	case lexicon.EndsWith(word, "ize", "ise", "ify"):
		return Entry(lexicon.Base).verbal(3)
	case lexicon.EndsWith(word, "izes", "ises", "ifies"):
		return Entry(lexicon.Third).verbal(3)
	case lexicon.EndsWith(word, "ed"):
		return Entry(lexicon.Past | lexicon.Participle).verbal(2)
	case lexicon.EndsWith(word, "ing"):
		return Entry(lexicon.Gerund | lexicon.Singular).as(Noun)
	case lexicon.EndsWith(word, "ly"):
		return Entry(lexicon.Adverb).as(Adverb)
	case lexicon.EndsWith(word, "able", "ible", "less", "ous", "ful"):
		return Entry(lexicon.Adjective).as(Adjective)
	}
	if len(word) > 2 && lexicon.EndsWith(word, "s") && !lexicon.EndsWith(word, "ss", "us", "sis") {
		return Entry(lexicon.Plural | lexicon.Third).as(Noun)
	}
	return Entry(lexicon.Singular).as(Noun)
}

// verbPrefix splits "re-run" or "auto-saves" into a prefix and a known verb.
func verbPrefix(word string) (prefix, stem string) {
	for _, prefix := range [...]string{
		"re-", "auto-", "pre-", "de-", "un-", "co-", "soft-", "hard-", "force-", "double-",
		"right-", "long-", "cross-", "lazy-", "hot-", "fine-", "rate-", "bulk-", "time-", "date-", "spell-", "back-", "batch-", "re",
		"auto", "pre",
	} {
		stem, ok := strings.CutPrefix(word, prefix)
		if !ok {
			continue
		}
		if traits := lexicon.Find(stem); traits&lexicon.Verb != 0 && traits.Verbiness() > 0 && traits&lexicon.Common != 0 {
			return prefix, stem
		}
	}
	return "", ""
}
