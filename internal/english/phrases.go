package english

import (
	"iter"
	"math/bits"
	"strings"

	"github.com/earsmith/earsmith/internal/english/lexicon"
)

// Phrases finds listed words and phrases among tokens. Make one with sync.OnceValue, so that it costs nothing at start-up.
type Phrases struct {
	// phrases are in the order of the list. Index 0 is no phrase.
	phrases []listedPhrase
	// chains has the index of the longest phrase for each group of keys. The sieve has a bit for each key, and is so sparse
	// that most tokens get no further.
	chains []int32
	sieve  []uint64
	// shift takes a key to its place in both.
	shift uint8
}

type listedPhrase struct {
	// rest is the tokens after the first, with spaces between.
	first, rest, label string
	// next is the index of the next phrase of its chain, which is no longer.
	length, next int32
}

// key is the outline of the first two words, since many phrases start with "the" or "of", or else of the first.
func (l *listedPhrase) key() uint32 {
	if second, _, _ := strings.Cut(l.rest, " "); second != "" && second != "*" {
		return pairOutline(lexicon.Outline(l.first), lexicon.Outline(second))
	}
	return lexicon.Outline(l.first)
}

func pairOutline(first, second uint32) uint32 { return first + second*31 }

// Match is a listed phrase, found at tokens[Start:End].
type Match struct {
	Start, End int
	// Label is the heading that the phrase is listed under.
	Label string
}

// NewPhrases reads a list in lower case. A line "@label" heads the lines after it, "#" opens a comment line,
// and other lines hold phrases, with "|" between them. Spaces separate a phrase's tokens; "*" stands for any one after the first.
func NewPhrases(list string) *Phrases {
	p, label := phrasesFor(list), ""
	for line := range strings.Lines(list) {
		switch line = strings.TrimSpace(line); {
		case line == "" || line[0] == '#':
		case line[0] == '@':
			label = line[1:]
		default:
			for phrase := range strings.SplitSeq(line, "|") {
				first, rest, _ := strings.Cut(strings.TrimSpace(phrase), " ")
				p.add(first, rest, label)
			}
		}
	}
	return p
}

// Add lists one more phrase, as a user would write it.
func (p *Phrases) Add(phrase, label string) {
	var words []string
	for _, t := range Tokenize(phrase) {
		words = append(words, t.Lower)
	}
	if len(words) > 0 {
		p.add(words[0], strings.Join(words[1:], " "), label)
	}
}

// phrasesFor returns no phrases, with room for about those of a list.
func phrasesFor(list string) *Phrases {
	p := &Phrases{phrases: make([]listedPhrase, 1, strings.Count(list, "|")+strings.Count(list, "\n")+2)}
	p.reindex()
	return p
}

func (p *Phrases) add(first, rest, label string) {
	if first == "" {
		return
	}
	phrase := listedPhrase{first: first, rest: rest, label: label, length: 1}
	if rest != "" {
		phrase.length = int32(2 + strings.Count(rest, " "))
	}
	if p.phrases = append(p.phrases, phrase); len(p.phrases) > len(p.chains) {
		p.reindex()
	} else {
		p.link(int32(len(p.phrases) - 1))
	}
}

func (p *Phrases) reindex() {
	size := max(bits.Len(uint(cap(p.phrases))), 3)
	p.chains, p.sieve, p.shift = make([]int32, 1<<size), make([]uint64, 1<<size), uint8(32-size)
	for i := 1; i < len(p.phrases); i++ {
		p.link(int32(i))
	}
}

func (p *Phrases) link(i int32) {
	key := p.phrases[i].key()
	p.sieve[key>>p.shift] |= bitOf(key)
	before := &p.chains[key>>p.shift]
	for *before != 0 && p.phrases[*before].length >= p.phrases[i].length {
		before = &p.phrases[*before].next
	}
	p.phrases[i].next, *before = *before, i
}

func bitOf(key uint32) uint64 { return 1 << (key >> 14 & 63) }

func (p *Phrases) mayHave(key uint32) bool { return p.sieve[key>>(p.shift&31)]&bitOf(key) != 0 }

// longest returns the index of the longest phrase with a key that is a word and the start of the tokens after it, or 0.
func (p *Phrases) longest(key uint32, first string, after []Token) int32 {
	if !p.mayHave(key) {
		return 0
	}
	i := p.chains[key>>p.shift]
	for ; i != 0; i = p.phrases[i].next {
		phrase := &p.phrases[i]
		if more := int(phrase.length) - 1; more <= len(after) && phrase.first == first && spells(after[:more], phrase.rest) {
			break
		}
	}
	return i
}

// Label returns the heading that a single word is listed under.
func (p *Phrases) Label(word string) (label string, ok bool) {
	key := lexicon.Outline(word)
	if !p.mayHave(key) {
		return "", false
	}
	i := p.longest(key, word, nil)
	return p.phrases[i].label, i != 0
}

// At returns the longest phrase that starts at a token.
func (p *Phrases) At(tokens []Token, start int) (match Match, ok bool) {
	if start < 0 || start >= len(tokens) {
		return Match{}, false
	}
	return p.after(tokens[start].Lower, tokens[start].key(), tokens, start)
}

// after is At with another first word and its outline, such as the token's lemma.
func (p *Phrases) after(first string, alone uint32, tokens []Token, start int) (Match, bool) {
	pair := alone
	if start+1 < len(tokens) {
		pair = pairOutline(alone, tokens[start+1].key())
	}
	if !p.mayHave(alone) && !p.mayHave(pair) {
		return Match{}, false
	}
	i, j := p.longest(alone, first, tokens[start+1:]), p.longest(pair, first, tokens[start+1:])
	if longer := p.phrases[j].length - p.phrases[i].length; longer > 0 || longer == 0 && j < i {
		i = j
	}
	if i == 0 {
		return Match{}, false
	}
	return Match{start, start + int(p.phrases[i].length), p.phrases[i].label}, true
}

func spells(tokens []Token, words string) bool {
	for i := range tokens {
		word := tokens[i].Lower
		if words == "*" || strings.HasPrefix(words, "* ") {
			word = "*"
		}
		rest, ok := strings.CutPrefix(words, word)
		if !ok || rest != "" && rest[0] != ' ' || tokens[i].Kind == Quoted && strings.Contains(word, " ") {
			return false
		}
		words = strings.TrimPrefix(rest, " ")
	}
	return true
}

// AtLemma is At for a list whose phrases start with a dictionary form: "deal with" finds "deals with".
func (p *Phrases) AtLemma(tokens []Token, start int) (match Match, ok bool) {
	lemma := tokens[start].Lemma()
	return p.after(lemma, lexicon.Outline(lemma), tokens, start)
}

// All yields the phrases in tokens from left to right, longest first and without overlap.
func (p *Phrases) All(tokens []Token) iter.Seq[Match] {
	return func(yield func(Match) bool) {
		for match, ok := p.next(tokens, 0); ok && yield(match); {
			match, ok = p.next(tokens, match.End)
		}
	}
}

// next returns the first phrase that starts at or after a token.
func (p *Phrases) next(tokens []Token, from int) (Match, bool) {
	for i := p.candidate(tokens, from); i < len(tokens); i = p.candidate(tokens, i+1) {
		if match, ok := p.after(tokens[i].Lower, tokens[i].key(), tokens, i); ok {
			return match, true
		}
	}
	return Match{}, false
}

// candidate returns the first token from an index on that gets through the sieve, or len(tokens).
// It calls nothing, so that its values stay in registers.
func (p *Phrases) candidate(tokens []Token, from int) int {
	if from >= len(tokens) {
		return len(tokens)
	}
	sieve, shift, first := p.sieve, p.shift&31, tokens[from].key()
	for i := from + 1; i < len(tokens); i++ {
		second := tokens[i].key()
		pair := pairOutline(first, second)
		if sieve[first>>shift]&bitOf(first) != 0 || sieve[pair>>shift]&bitOf(pair) != 0 {
			return i - 1
		}
		first = second
	}
	if p.mayHave(first) {
		return len(tokens) - 1
	}
	return len(tokens)
}

// Any reports whether tokens hold a listed phrase.
func (p *Phrases) Any(tokens []Token) bool {
	_, found := p.next(tokens, 0)
	return found
}
