package english

import (
	"slices"
)

// SubjectStart returns where the system's name starts in a head that opens with a condition and has no THEN.
func SubjectStart(tokens []Token) int {
	if namesMode(tokens) {
		return len(tokens) - 1
	}
	comma := lastComma(tokens)
	if dash := closingDash(tokens); dash > comma {
		return dash + 1
	}
	if comma < 0 {
		return unmarkedSubject(tokens, 1)
	}
	last := tokens[comma+1:]
	if len(last) == 0 {
		return len(tokens)
	}
	if last[0].IsKeyword() && !IsEscape(last, 0) || OpensPhrase(last) {
		if at := unmarkedSubject(tokens, comma+2); at < len(tokens) && IsDeterminer(tokens[at].Lower) && at > comma+3 {
			return at
		}
		// "WHEN x, the system, if idle, SHALL"
		if earlier := lastComma(tokens[:comma]); earlier > 0 && IsDeterminer(tokens[earlier+1].Lower) {
			return earlier + 1
		}
		return unmarkedSubject(tokens, comma+2)
	}
	if at := innerSubject(last); at > 0 && !hasContactClause(last, at) {
		return comma + 1 + at
	}
	if IsConjunction(last[0].Lower) || slices.ContainsFunc(last, func(t Token) bool { return t.Lower == "and" }) {
		return listStart(tokens, comma)
	}
	return comma + 1
}

// closingDash returns the index of the last dash that has words after it, or -1. It ends a clause, or an aside in one, as a comma does.
func closingDash(tokens []Token) int {
	for i := len(tokens) - 2; i > 1; i-- {
		if tokens[i].Lower == "—" && tokens[i].Depth == 0 {
			return i
		}
	}
	return -1
}

// listStart finds the start of a subject such as "the client, the proxy and the server", given its last comma.
func listStart(tokens []Token, comma int) int {
	last := tokens[comma+1:]
	if IsConjunction(last[0].Lower) && hasAuxiliary(last) {
		return unmarkedSubject(tokens, comma+2)
	}
	for range LongestHead {
		earlier := lastComma(tokens[:comma])
		if earlier < 0 {
			break
		}
		item := tokens[earlier+1 : comma]
		if len(item) == 0 || len(item) > 4 || item[0].IsKeyword() || hasConjunction(item) || hasAuxiliary(item) {
			break
		}
		comma = earlier
	}
	if IsConjunction(tokens[comma+1].Lower) {
		return unmarkedSubject(tokens, comma+2)
	}
	return comma + 1
}

// innerSubject finds a second noun phrase in what follows the last comma, which shows that the comma was
// inside the condition: "… and the fan are running the incubator". It returns 0 for none.
func innerSubject(tokens []Token) int {
	at := 0
	for i := 1; i < len(tokens); i++ {
		t, before := &tokens[i], tokens[i-1].Lower
		switch {
		case t.Depth > 0:
		case t.Text == "THE":
			return i
		case isRelativePronoun(t.Lower) || t.IsKeyword():
			return at
		case goesOnWithSubject(tokens, i):
		case IsArticle(t.Lower) && i+1 < len(tokens) && t.Text != "A" && !IsConjunction(before) && !isPreposition(before) &&
			!IsDeterminer(before) && (!IsDeterminer(tokens[0].Lower) || !tokens[i-1].Entry().Is(Gerund) || i <= 1 ||
			hasAuxiliary(tokens[:i])):
			at = i
		}
	}
	return at
}

// goesOnWithSubject reports whether the word at i is still part of a subject that tokens opens with:
// "only the owner", "adding a language", "the first client to request the file".
func goesOnWithSubject(tokens []Token, i int) bool {
	first := &tokens[0]
	if i == 1 {
		return first.Lower == "only" || first.Lower == "even" || first.Entry().Is(Gerund) && !first.Entry().Is(Base)
	}
	return tokens[i-2].Lower == "to" && tokens[i-1].Entry().Is(Base) && IsDeterminer(first.Lower) &&
		!hasConjunction(tokens[:i]) && !hasAuxiliary(tokens[:i])
}

// hasContactClause reports a subject such as "the file the system writes", whose second noun phrase starts at at.
func hasContactClause(tokens []Token, at int) bool {
	last := tokens[len(tokens)-1].Entry()
	return IsDeterminer(tokens[0].Lower) && tokens[at].Text != "THE" && !hasConjunction(tokens[:at]) && !hasAuxiliary(tokens[:at]) &&
		(last.Is(Third) || last.Is(Past))
}

// unmarkedSubject finds the system's name when no comma precedes it; the condition's body starts at from.
// It returns len(tokens) when there is no name.
func unmarkedSubject(tokens []Token, from int) int {
	end := len(tokens)
	for end > from && tokens[end-1].Depth > 0 {
		end--
	}
	if end <= from {
		return len(tokens)
	}
	if i := slices.IndexFunc(tokens[from:], func(t Token) bool { return t.Text == "THE" }); i > 0 {
		return from + i
	}
	Tag(tokens[from:])
	name := end
	for name > from && tokens[name-1].IsName() {
		name--
	}
	phrase := lastDeterminer(tokens[:end], from)
	switch {
	case phrase > from && tokens[phrase-1].Lower == "—" && !hasAuxiliary(tokens[phrase:end]):
		return phrase
	case IsSubjectPronoun(tokens[end-1].Lower):
		return end - 1
	case name < end && name > from+1 && !tokens[0].IsKeyword() && (phrase == from || isPreposition(LowerAt(tokens, phrase-1))) &&
		!IsDeterminer(tokens[name-1].Lower):
		return name // "in the cruise phase Rover", "for each channel in the table MON"
	case phrase == from && !IsClause(tokens[from:end]):
		return from // "WHEN the system SHALL": the clause is empty
	case phrase > from && !hasAuxiliary(tokens[phrase:end]) && (name == end || name <= phrase+1 || !endsObject(tokens, phrase, name)):
		return phrase
	case name < end && name > from:
		return name
	case end-from > 2 && isPlainNoun(&tokens[end-1]) && !IsDeterminer(tokens[end-2].Lower) && !isPreposition(tokens[end-2].Lower):
		return end - 1
	}
	return len(tokens)
}

// lastDeterminer returns the start of the last noun phrase, taking "the head of the queue" as one, or -1.
func lastDeterminer(tokens []Token, from int) int {
	for i := len(tokens) - 2; i >= from; i-- {
		if tokens[i].Depth == 0 && IsDeterminer(tokens[i].Lower) && tokens[i].Text != "A" && (i == from || tokens[i-1].Lower != "of") {
			return i
		}
	}
	return -1
}

// endsObject reports whether the words from phrase up to a name belong to the condition, as in
// "the user presses the button Kiosk", and are not the start of the name, as in "the onboard ATP".
func endsObject(tokens []Token, phrase, name int) bool {
	return IsClause(tokens[phrase:name]) || isPlainNoun(&tokens[name-1]) &&
		(isPreposition(tokens[phrase-1].Lower) || tokens[phrase-1].IsFinite())
}

func lastComma(tokens []Token) int {
	for i := len(tokens) - 1; i >= 0; i-- {
		if tokens[i].Lower == "," && tokens[i].Depth == 0 {
			return i
		}
	}
	return -1
}

// TrimCommas drops the commas at both ends, and a colon at the start.
func TrimCommas(tokens []Token) []Token {
	for len(tokens) > 0 && (tokens[0].Lower == "," || tokens[0].Lower == ":") {
		tokens = tokens[1:]
	}
	for len(tokens) > 0 && tokens[len(tokens)-1].Lower == "," {
		tokens = tokens[:len(tokens)-1]
	}
	return tokens
}
