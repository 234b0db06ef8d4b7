package english

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// IsKeyword reports one of the four words that open an EARS clause.
func (t *Token) IsKeyword() bool {
	return !t.hasPlainClass() && (t.Lower == "when" || t.Lower == "while" || t.Lower == "if" || t.Lower == "where")
}

// IsPlain reports a likely noun, verb, adjective, determiner, preposition or number: five in six tokens.
// A search for a mark, a modal or a joining word asks this first, since the processor can guess the answer, and not a word's length.
func (t *Token) IsPlain() bool {
	return t.hasPlainClass() && (!strings.HasPrefix(t.Lower, "w") || t.Lower != "whose")
}

func (t *Token) hasPlainClass() bool {
	const plain = 1<<Noun | 1<<Verb | 1<<Adjective | 1<<Determiner | 1<<Preposition | 1<<Numeral
	return uint32(plain)>>t.entry.Likeliest()&1 != 0
}

func isKeyword(t Token) bool { return t.IsKeyword() }

// InCapitals reports "WHEN", but not "When".
func (t *Token) InCapitals() bool { return t.Text != t.Lower && t.Text == strings.ToUpper(t.Text) }

// Capitalised reports "When", but not "WHEN".
func (t *Token) Capitalised() bool { return t.Text != t.Lower && !t.InCapitals() }

// IsName reports a token that can only be part of a name: one with a capital, in code, or in another script.
func (t *Token) IsName() bool {
	if t.Kind != Word {
		return t.Kind == Quoted && t.Text[0] == '`'
	}
	first, _ := utf8.DecodeRuneInString(t.Text)
	return !unicode.IsLower(first) && !unicode.IsDigit(first) && !t.IsKeyword() && !IsDeterminer(t.Lower) ||
		strings.Contains(t.Text, "_") ||
		unicode.IsLower(first) && isCoinedName(t)
}

// IsArticle reports "the", "a" and "an".
func IsArticle(lower string) bool { return lower == "the" || lower == "a" || lower == "an" }

// IsDeterminer reports the words that can only open a noun phrase.
func IsDeterminer(lower string) bool {
	switch lower {
	case "the", "a", "an", "each", "every", "all", "any", "no", "this", "these", "our", "its", "their", "both", "neither":
		return true
	}
	return false
}

// IsConjunction reports "and", "or" and "and/or".
func IsConjunction(lower string) bool { return lower == "and" || lower == "or" || lower == "and/or" }

// IsConnective reports the words that tie an action or sentence to the one before.
func IsConnective(lower string) bool {
	switch lower {
	case "and", "or", "but", ",", "then", "also", "otherwise", "however", "additionally", "furthermore", "therefore", "instead", "else":
		return true
	}
	return false
}

func isRelativePronoun(lower string) bool {
	return lower == "that" || lower == "which" || lower == "who" || lower == "whose"
}

// IsQuestionWord reports the words that open an indirect question and nothing else.
func IsQuestionWord(lower string) bool {
	return lower == "what" || lower == "who" || lower == "how" || lower == "why" || lower == "whether"
}

// IsSubjectPronoun reports "it", "they" and "we".
func IsSubjectPronoun(lower string) bool { return lower == "it" || lower == "they" || lower == "we" }

func isPreposition(lower string) bool { return plainPrepositions.Has(lower) }

// OpensAdjunct reports a preposition, or a word such as "once" that is no EARS keyword.
func OpensAdjunct(lower string) bool { return isPreposition(lower) || openingWords.Has(lower) }

// IsTrailer reports what may close a clause without being part of it.
func IsTrailer(t *Token) bool {
	switch t.Lower {
	case ".", ";", ",", "!", "…", "and", "but":
		return true
	}
	return false
}

// isTime reports the nouns after which "when" is a relative: "the date when it was sent".
func isTime(tokens []Token, i int) bool {
	return timeNouns.Has(Singular(LowerAt(tokens, i))) &&
		(IsDeterminer(LowerAt(tokens, i-1)) || LowerAt(tokens, i-1) == "and" || isPastClause(tokens[i+2:]))
}

func isPastClause(tokens []Token) bool {
	i := slices.IndexFunc(tokens[:min(len(tokens), 8)], func(t Token) bool { return t.IsFinite() })
	return i >= 0 && tokens[i].Form == Past
}

// IsFinite reports a tagged verb that can have a subject.
func (t *Token) IsFinite() bool {
	return t.Class == Modal || (t.Class == Verb || t.Class == Auxiliary) &&
		(t.Form == Base || t.Form == Third || t.Form == Past)
}

// IsClause reports whether tagged tokens have a subject and a verb.
func IsClause(tokens []Token) bool {
	verb, ok := MainVerb(tokens)
	return ok && len(verb.Subject) > 0
}

func hasAuxiliary(tokens []Token) bool {
	return slices.ContainsFunc(tokens, func(t Token) bool {
		switch t.Lower {
		case "is", "are", "was", "were", "has", "have", "does", "do":
			return t.Depth == 0
		}
		return false
	})
}

// isPlainNoun reports a word that is likelier a noun than anything else, whatever stands around it.
func isPlainNoun(t *Token) bool {
	entry := t.Entry()
	return t.Kind == Word && entry.Likeliest() == Noun && !entry.Is(Third) && !entry.Is(Gerund)
}
