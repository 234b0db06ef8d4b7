// Package gist reduces the parts of a frame to what they come down to, whatever their wording: a response to claims,
// and a condition to ranges of variables. It then says which claims exclude or imply each other.
//
// It takes more for the same than meaning.Compare does, so it serves to point at two statements, never to replace one.
package gist

import (
	_ "embed" // for the word lists
	"math"
	"slices"
	"strings"
	"sync/atomic"

	"github.com/earsmith/earsmith/internal/english"
	"github.com/earsmith/earsmith/internal/meaning/sense"
)

//go:embed data/lists.txt
var listData string

func list(name string) *english.WordList { return english.NewWordList(&listData, name) }

var (
	fillers     = list("filler")
	openers     = list("opener")
	sameOpeners = list("same-opener")
	channels    = list("channel")
)

// Reader reads with one vocabulary.
type Reader struct {
	words sense.Vocabulary
	// teamWords says that the settings have added words, which may be phrases.
	teamWords bool
	recent    *wordCache
}

// wordCache holds the keys of words by a quick hash of their spelling, since specifications use few words many times.
type wordCache [4096]atomic.Pointer[cachedWord]

type cachedWord struct {
	word string
	key  sense.Key
}

var builtInCache wordCache

// NewReader returns a reader for a team's vocabulary, or for the built-in one if that is nil.
func NewReader(team sense.Vocabulary) *Reader {
	if team == nil {
		return &Reader{words: sense.BuiltIn(), recent: &builtInCache}
	}
	return &Reader{words: team, teamWords: true, recent: new(wordCache)}
}

func (r *Reader) senseOf(t *english.Token) sense.Sense { return r.words.Of(sense.Stem(t)) }

// isFiller reports whether a token adds nothing that the comparison of two statements needs.
func isFiller(t *english.Token) bool {
	switch t.Lower {
	case "the":
		return true
	case "that", "this":
		return t.Class == english.Determiner
	case "a":
		return t.Text == "a" // "A" names something: "valve A"
	}
	return fillers.Has(t.Lower)
}

// added makes a word that a rephrased claim needs. It stands nowhere in the text.
func added(word string) english.Words {
	class := english.Noun
	if english.Lookup(word).Can(english.Preposition) || word == "to" || word == "most" {
		class = english.Preposition
	}
	return english.Words{{Text: word, Lower: word, Start: math.MinInt32, Class: class}}
}

// term returns the key of the word, or listed pair of words, at w[i], and how many tokens that takes.
func (r *Reader) term(w english.Words, i int) (sense.Key, int) {
	if r.teamWords {
		if s, ok := r.pairAt(w, i); ok {
			return s.Word, 2
		}
	}
	word := w[i].Lower
	if word == "" {
		return 0, 1
	}
	hash := len(word)*977 + int(word[0])*331 + int(word[len(word)/2])*59 + int(word[len(word)-1])*7 + int(word[len(word)/3])
	slot := &r.recent[hash%len(r.recent)]
	cached := slot.Load()
	if cached != nil && cached.word != word { // two common words may share a slot
		slot = &r.recent[(hash+1)%len(r.recent)]
		cached = slot.Load()
	}
	if cached == nil || cached.word != word {
		// The key depends on the spelling alone, and so not on which file came first.
		plain := w[i].Respelt(word)
		cached = &cachedWord{strings.Clone(word), r.senseOf(&plain).Word}
		slot.Store(cached)
	}
	return cached.key, 1
}

// pairAt returns the sense of two words that are listed as one.
func (r *Reader) pairAt(w english.Words, i int) (s sense.Sense, ok bool) {
	if i+1 < len(w) {
		s, ok = r.words[sense.Stem(&w[i])+" "+sense.Stem(&w[i+1])]
	}
	return s, ok
}

// Terms returns the meanings of the words that matter. "Of" is left out, so that
// "the timeout of the session" is "the session timeout".
func (r *Reader) Terms(w english.Words) sense.Terms {
	return r.appendTerms(make(sense.Terms, 0, len(w)), w)
}

func (r *Reader) appendTerms(terms sense.Terms, w english.Words) sense.Terms {
	for i := 0; i < len(w); i++ {
		if !isFiller(&w[i]) && w[i].Lower != "of" {
			word, n := r.term(w, i)
			terms, i = append(terms, word), i+n-1
		}
	}
	return terms
}

// Name returns the same key for "Plugin_Manager", "the plugin manager" and "the manager of plugins".
func (r *Reader) Name(w english.Words) sense.Key {
	if slices.ContainsFunc(w, func(t english.Token) bool { return t.Kind == english.Quoted || strings.IndexByte(t.Lower, '_') >= 0 }) {
		w = english.Tokenize(strings.Join(strings.FieldsFunc(w.String(), partsNames), " "))
	}
	return r.appendTerms(make(sense.Terms, 0, 8), w).Sum()
}

// partsNames reports the marks that stand around a name, or between its words.
func partsNames(c rune) bool { return strings.ContainsRune(" _`\"“”‘’", c) }

// verb returns the sense of a verb, with its particle if it has one, and the other words after it.
func (r *Reader) verb(lemma string, rest english.Words) (sense.Sense, english.Words) {
	for i := range rest {
		word := rest[i].Lower
		// The particle follows the verb or its object: "turn on the light", "turn the light on".
		isParticle := len(word) <= len("down") && english.Particles.Has(word) &&
			(i == 0 || i == len(rest)-1 || word != "in" && word != "on" || rest[i+1].Class == english.Preposition)
		if isParticle || i == 0 && (r.teamWords || word == "for" || word == "with" || word == "to") {
			if s, ok := r.words[lemma+" "+word]; ok {
				return s, rest.Replace(i, i+1, nil)
			}
		}
	}
	return r.words.Of(lemma), rest
}

// phrase is some words with the preposition that opens them.
type phrase struct {
	opener string
	terms  sense.Terms
	words  english.Words
}

func (p phrase) key() sense.Key {
	if len(p.terms) == 0 && p.opener == "" {
		return 0
	}
	return sense.KeyOf(p.opener).Then(p.terms.Sum())
}

func opensPhrase(t *english.Token) bool {
	switch t.Class {
	case english.Preposition:
		return t.Lower != "of"
	case english.Particle, english.Subordinator, english.Conjunction:
		return true
	case english.Determiner:
		return false
	}
	return openers.Has(t.Lower)
}

// FirstPhrase returns the words before the next phrase opens. Rephrased words are no sentence, so they have no tree to ask.
func FirstPhrase(w english.Words) english.Words {
	for i := range w {
		if opensPhrase(&w[i]) {
			return w[:i]
		}
	}
	return w
}

// appendPhrases adds each phrase, and holds their terms in room. The first has no opener, and may be empty.
func (r *Reader) appendPhrases(phrases []phrase, room sense.Terms, w english.Words) []phrase {
	for opener := ""; ; {
		words := FirstPhrase(w)
		if len(phrases) == 0 || len(words) > 0 || opener != "and" {
			room = r.appendTerms(room[len(room):], words)
			phrases = append(phrases, phrase{opener, slices.Clip(room), words})
		}
		if len(words) == len(w) {
			return phrases
		}
		opener, w = w[len(words)].Lower, w[len(words)+1:]
		switch same := sameOpeners.Value(opener); {
		case opener == ",":
			opener = "and"
		case same == "with" && channels.Has(w.At(0)):
			opener = "by"
		case same != "":
			opener = same
		}
	}
}

// phraseKey is the same for the same words in any order, as long as each keeps its preposition.
func (r *Reader) phraseKey(w english.Words) (k sense.Key) {
	if len(FirstPhrase(w)) == len(w) {
		return phrase{terms: r.appendTerms(make(sense.Terms, 0, 8), w)}.key()
	}
	for _, p := range r.appendPhrases(nil, make(sense.Terms, 0, len(w)), w) {
		k += p.key()
	}
	return k
}

// isSystem reports whether some words name a system, in full or by its last words.
func (r *Reader) isSystem(w, system english.Words) bool {
	return len(w) > 0 && len(w) <= len(system)+1 && (w.Last() == system.Last() && r.Terms(w).Within(r.Terms(system)) || w.Opens("it"))
}
