package english

import (
	"slices"
	"strings"
)

var (
	plainPrepositions = grammar("plain-preposition")
	openingWords      = grammar("opening-word")
	askingVerbs       = grammar("asking")
	beforeQuestion    = grammar("before-question")
	escapes           = grammar("escape")
	beforeEscape      = grammar("before-escape")
	fitted            = grammar("fitted")
	keywordNouns      = grammar("keyword-noun")
	concessions       = grammar("concession")
	placeNouns        = grammar("place-noun")
	timeNouns         = grammar("time-noun")
)

// TrailingCondition returns the index of the word that opens a condition inside a response, or -1.
// conditional says that the sentence has a clause already.
func TrailingCondition(response []Token, conditional bool) int {
	relative := false // inside a relative clause or the like, which a condition would belong to
	for i := range response {
		t := &response[i]
		switch {
		case t.IsPlain() || t.Depth > 0:
		case t.Lower == ":" || t.Lower == "—" || t.Lower == ";":
			return -1 // the conditions in a list belong to its items
		case t.Lower == "," && i > 0:
			relative = i+1 < len(response) && opensParticiplePhrase(&response[i+1])
		case t.Text == "while" && (conditional || LowerAt(response, i-1) == ",") && i+1 < len(response) && response[i+1].Entry().Is(Gerund):
			relative = true // a second action: "… while logging the attempt"
		case isRelativePronoun(t.Lower) || t.Lower == "whether" || t.Lower == "so" || t.Lower == "because":
			relative = true
		case (t.Lower == "what" || t.Lower == "how") && (LowerAt(response, i+1) == "to" || LowerAt(response, i+1) == "happens"):
			relative = true // "explain what to do if the alarm sounds"
		case !t.IsKeyword() && t.Lower != "whenever" && t.Lower != "unless":
		case (t.InCapitals() || !relative) && IsCondition(response, i):
			return i
		default:
			relative = relative || !IsEscape(response, i)
		}
	}
	return -1
}

// opensParticiplePhrase reports the first word of ", creating it" or ", supplied by the caller".
func opensParticiplePhrase(t *Token) bool {
	entry := t.Entry()
	return (entry.Is(Gerund) || entry.Is(Participle)) && !entry.Is(Base)
}

// IsCondition reports whether the keyword at i makes what is around it conditional, rather than
// being a plain word, the start of an object, or an escape clause.
func IsCondition(tokens []Token, i int) bool {
	t, before, after := &tokens[i], LowerAt(tokens, i-1), LowerAt(tokens, i+1)
	switch {
	case after == "" || after == "," || after == "to" || IsDeterminer(before) || IsEscape(tokens, i):
		return false
	case after == "and" && LowerAt(tokens, i+2) == "only":
		return true // "if and only if"
	case t.InCapitals():
		beforeCapitals := i+1 < len(tokens) && tokens[i+1].InCapitals() && tokens[i+1].Text != "THE"
		return !IsConjunction(after) && !keywordNouns.Has(after) && !beforeCapitals
	case t.Capitalised() || before == "even" || before == "as" || keywordNouns.Has(after):
		return false
	case t.Lower == "unless":
		return IsClause(ClauseAfter(tokens, i))
	case t.Lower == "where":
		return fitted.In(ClauseAfter(tokens, i)) && !placeNouns.Has(Singular(before)) && !IntroducesObject(tokens, i)
	case t.Lower == "while" || t.Lower == "whenever": // neither opens an indirect question
		return !concessions.Has(after)
	}
	return !IntroducesObject(tokens, i) && (t.Lower != "when" || !isTime(tokens, i-1))
}

// ClauseAfter returns the tokens after a keyword, up to where the response plainly goes on.
func ClauseAfter(tokens []Token, keyword int) []Token {
	rest := tokens[keyword+1:]
	for i := range rest {
		if t := &rest[i]; t.Depth == 0 && (t.Lower == ";" || t.Lower == "—" || t.Lower == ":" ||
			t.Force() >= StrongModal && (t.Lower == "shall" || IsConnective(LowerAt(rest, i-1))) ||
			t.Class == Conjunction && Words(rest).Token(i+1).entry&leadsGroup != 0 && rest[i+1].Form == Base ||
			t.Lower == "," && (keyword == 0 || tokens[keyword-1].Lower == "," || !continuesList(rest[i+1:]))) {
			rest = rest[:i]
			break
		}
	}
	for len(rest) > 0 && IsTrailer(&rest[len(rest)-1]) {
		rest = rest[:len(rest)-1]
	}
	return rest
}

// continuesList reports whether what follows a comma is more of "missing, empty or unreadable".
func continuesList(rest []Token) bool {
	for i := range rest[:min(len(rest), 5)] {
		if rest[i].Lower == "or" || rest[i].Lower == "and" && i > 0 {
			return true
		}
	}
	return false
}

// IntroducesObject reports whether the keyword at i opens an indirect question: "check if", "tell the user when".
func IntroducesObject(tokens []Token, i int) bool {
	before := LowerAt(tokens, i-1)
	switch {
	case i == 0:
		return false
	case IsConjunction(LowerAt(tokens, i+1)):
		return true
	case before == "and" && tokens[i].Lower != "if" && asks(tokens, 0) && !slices.ContainsFunc(tokens[:i], isKeyword) &&
		verbAfterCondition(tokens[i:]) == 0:
		return true // "document the flag and when it is safe"
	case IsConjunction(before) || before == ",":
		return slices.ContainsFunc(tokens[max(i-12, 0):i], func(t Token) bool { return IsQuestionWord(t.Lower) }) ||
			i > 1 && tokens[i-2].IsKeyword()
	case beforeQuestion.Is(tokens[i-1 : i]), beforeQuestion.Is(tokens[max(i-2, 0):i]):
		return true
	case before == "for":
		return true
	case before == "on" || before == "to" || before == "by":
		return false
	case asks(tokens, i-1):
		return true
	}
	// "ask the user if", "show the driver where"
	for verb := i - 2; verb >= max(i-4, 0); verb-- {
		if word := tokens[verb].Lemma(); word == "ask" || (word == "tell" || word == "show") && isAddressee(tokens[verb+1:i]) {
			return !isPreposition(LowerAt(tokens, i-3)) && !isPreposition(LowerAt(tokens, i-2))
		}
	}
	return false
}

// isAddressee tells "show the driver when" from "show a spinner while".
func isAddressee(object []Token) bool {
	return object[len(object)-1].Entry().Person() && object[0].Lower != "a" && object[0].Lower != "an"
}

// asks reports whether the token at i is a verb that takes an indirect question.
func asks(tokens []Token, i int) bool {
	if !askingVerbs.Has(tokens[i].Lemma()) {
		return false
	}
	// The tagger takes a verb with no object for a noun, so its place counts too.
	t, before := &tokens[i], LowerAt(tokens, i-1)
	return t.Class == Verb && t.Form != Participle || t.entry.Is(Base) && (before == "and" || before == "to" || t.entry.Verbiness() == 3)
}

// IsEscape reports "if possible" and its kind, which the wording rules judge.
func IsEscape(tokens []Token, keyword int) bool {
	i := keyword + 1
	for strings.HasSuffix(LowerAt(tokens, i), "ly") || beforeEscape.Has(LowerAt(tokens, i)) {
		i++
	}
	if keyword == 0 || !escapes.Has(LowerAt(tokens, i)) {
		return false
	}
	after := LowerAt(tokens, i+1)
	return i+1 >= len(tokens) || tokens[i+1].Kind == Punct || IsConjunction(after) ||
		LowerAt(tokens, i) != "any" && (isPreposition(after) || IsDeterminer(after))
}

// OpensPhrase reports whether a head starts with a phrase such as "Upon receipt of a file" and not with the system's name.
func OpensPhrase(tokens []Token) bool {
	first, comma := tokens[0].Lower, lastComma(tokens)
	if len(tokens) < 2 || tokens[0].Kind != Word {
		return false
	}
	switch {
	case first == "at" && (tokens[1].Lower == "least" || tokens[1].Lower == "most") && comma < 0 && lastDeterminer(tokens, 2) < 0:
		return false // "At least one pump" counts the subject
	case OpensAdjunct(first):
		// "After Sales Portal" is a name.
		return comma > 0 || namesMode(tokens) || !tokens[1].IsName() || lastDeterminer(tokens, 1) > 0
	case first == "each" || first == "every" || first == "any":
		return LowerAt(tokens, 1) == "time" && (comma > 0 || lastDeterminer(tokens, 2) > 2) ||
			comma > 0 && IsArticle(LowerAt(tokens, comma+1)) && !hasConjunction(tokens[comma:]) && len(tokens)-comma < 7
	case comma < 0 || IsDeterminer(first):
		return false
	}
	// "Optionally, the system", "Having sent the file, the system", but not "Kiosk, the till and the gate".
	last := tokens[comma+1:]
	return len(last) > 0 && (IsDeterminer(last[0].Lower) || last[0].IsKeyword() && lastDeterminer(last, 2) > 0 ||
		comma == 1 && strings.HasSuffix(first, "ly")) &&
		!hasConjunction(last) && (!tokens[0].IsName() || comma == 1 || !tokens[1].IsName())
}

// namesMode reports "In DSS gVent": a name in capitals after "in" is a mode, and what follows it the system.
func namesMode(tokens []Token) bool {
	return len(tokens) == 3 && tokens[0].Lower == "in" && tokens[1].InCapitals() && !tokens[2].InCapitals() &&
		tokens[2].Text != tokens[2].Lower
}

func hasConjunction(tokens []Token) bool {
	return slices.ContainsFunc(tokens, func(t Token) bool { return t.Depth == 0 && IsConjunction(t.Lower) })
}
