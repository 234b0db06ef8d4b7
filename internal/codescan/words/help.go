package words

import (
	"slices"
	"strings"

	"github.com/earsmith/earsmith/internal/english"
)

// Help returns what a help text says that a command or option does, as words to follow "shall" and with the articles that such
// texts leave out. It is "" unless the grammar covers all of it.
func Help(text, name string) string {
	const longest = 20
	order, ok := withoutAside(Purpose(text, name))
	w := english.ActionOf(order)
	isShorthand := strings.ContainsAny(strings.ReplaceAll(order, "'s ", " "), "/&'+_") || strings.Contains(order, " - ") ||
		In(w.At(0), "@empty-verbs") || Split(order).Has("@loose-words") || strings.Contains(order, ", ") && !w.Has("and", "or")
	if !ok || len(w) == 0 || len(w) > longest || isShorthand {
		return ""
	}
	w, isWhole := withArticles(w)
	w = w.AsAction()
	parsed := english.ParseAction(w)
	if !isWhole || parsed.Unparsed() != nil || parsed.Solecism() != nil || len(english.VagueTerms(w)) > 0 || hasStrayVerb(w) ||
		hasBareObject(w) {
		return ""
	}
	return w.String()
}

// hasBareObject reports an order that is still a telegram: "print tree", "return user's sessions".
func hasBareObject(w english.Words) bool {
	object, ok := english.NounPhraseAt(w, 1)
	if !ok || w[object.Start].Class == english.Determiner {
		return false
	}
	head := w.Token(object.End - 1)
	return strings.HasPrefix(w.At(object.Start), "user") && object.End > object.Start+1 ||
		head.Form != english.Plural && !head.InCapitals() && !In(head.Lower, "@uncounted")
}

// hasStrayVerb reports a second verb that is still in the form of a description: "clear the session and redirects".
func hasStrayVerb(w english.Words) bool {
	at := w.Index("and", "then")
	return at > 0 && isThird(w.At(at+1)) && english.Lookup(w.At(at+1)).Verbiness() > 0 && w.Token(at-1).Form != english.Plural
}

// withoutAside drops what a text has in brackets. ok is false if that limits what the rest says.
func withoutAside(text string) (_ string, ok bool) {
	before, rest, found := strings.Cut(text, "(")
	aside, after, _ := strings.Cut(rest, ")")
	return strings.TrimSpace(before) + after, !found || aside != "s" && !Split(aside).Has("@provisos") && !strings.Contains(after, "(")
}

// withArticles puts an article before each noun phrase that lacks one. isWhole is false if one may still lack it: a wrong article
// is worse than none, and after "to" or a later verb the tags are often wrong.
func withArticles(w english.Words) (_ english.Words, isWhole bool) {
	isWhole = true
	for _, phrase := range slices.Backward(english.NounPhrases(w)) {
		if isModifier(w, phrase.Start-1) && phrase.Name == phrase.Start {
			phrase.Start--
			w[phrase.Start].Class = english.Adjective
		}
		noun := w[phrase.Start:phrase.End]
		definite := english.WithDefinite(noun)
		switch {
		case len(definite) == len(noun) || !isCounted(noun) || In(w.At(phrase.Start-1), "by as per via and or") || phrase.Start == 0:
		case !isSureObject(w, phrase) || noun.Has("only", "just", "also"):
			isWhole = false
		case In(w.At(phrase.Start-1), "@makers") || In(noun.At(0), "new custom"):
			w = w.Replace(phrase.Start, phrase.End, english.Indefinite(noun))
		default:
			w = w.Replace(phrase.Start, phrase.End, definite)
		}
	}
	return w, isWhole
}

// isModifier reports a participle that was taken for a verb, and only describes the noun after it: "into existing database".
func isModifier(w english.Words, at int) bool {
	t := w.Token(at)
	isParticiple := In(t.Lower, "existing remaining matching following") || t.Class == english.Verb && strings.HasSuffix(t.Lower, "ed")
	return isParticiple && (at == 1 || w.Token(at-1).Class == english.Preposition)
}

// isCounted reports whether a noun phrase is about an everyday thing of which there can be one.
func isCounted(noun english.Words) bool {
	head := noun.Token(len(noun) - 1)
	isCommon := head.Entry().Common() && !strings.HasSuffix(head.Lower, "tion") && !head.InCapitals() && !In(head.Lower, "@bare-nouns")
	return noun[0].Class != english.Numeral && (isCommon || isPlainlyCounted(head.Lower))
}

func isPlainlyCounted(noun string) bool {
	return english.IsCountNoun(noun) || In(noun, "@counted-nouns")
}

// isSureObject reports whether a noun phrase is the object of the opening verb or of a preposition. After "to" it may open with a verb.
func isSureObject(w english.Words, phrase english.NounPhrase) bool {
	before := w.Token(phrase.Start - 1)
	if before.Lower == "to" || w.At(phrase.Start-2) == "to" {
		return before.Lower == "to" && phrase.End == phrase.Start+1 && isPlainlyCounted(w.At(phrase.Start)) && !IsVerb(w.At(phrase.Start))
	}
	return phrase.Start == 1 || phrase.Start == 2 && In(before.Lower, "up out") || before.Class == english.Preposition
}

// News counts the words of an order that say more than a name does: none in "list the users" for /users.
func News(order string, name Name) int {
	return len(slices.DeleteFunc(Split(order).Without("@filler"), func(word string) bool {
		return slices.ContainsFunc(name, func(own string) bool { return strings.HasPrefix(word, own) || strings.HasPrefix(own, word) })
	}))
}

// IsEcho reports whether an order is empty, or says little that a name does not. One more word is only the object of its verb.
func IsEcho(order string, name Name) bool {
	news := News(order, name)
	return news == 0 || news == 1 && slices.Contains(name, Split(order).First())
}

// Topic returns a help text that is a noun phrase, such as "listen address", with its article, and any unit that it ends in.
// The topic is "" for any other text.
func Topic(help string) (topic, unit string) {
	const longest = 9
	text, _ := withoutAside(strings.ReplaceAll(firstSentence(help), "`", ""))
	fields := strings.Fields(strings.TrimSuffix(english.Decapitalise(text), " to use"))
	for len(fields) > 0 && In(strings.ToLower(fields[0]), "the a an default set sets specify specifies") {
		fields = fields[1:]
	}
	if n := len(fields); n > 2 && fields[n-2] == "in" && UnitOf(fields[n-1]) != "" {
		fields, unit = fields[:n-2], UnitOf(fields[n-1])
	}
	text = strings.TrimSuffix(strings.Join(fields, " "), ",")
	isHeading := In(strings.ToLower(Name(fields).Last()), "settings configuration config options")
	isTitle := slices.ContainsFunc(fields, func(word string) bool {
		return word != strings.ToUpper(word) && word != strings.ToLower(word) && english.Lookup(strings.ToLower(word)).Common()
	})
	if len(fields) == 0 || isHeading || isTitle || len(fields) > longest || !isPlain(text) ||
		strings.ContainsAny(text, ",:(/") || strings.Contains(text, " - ") || Name(fields).Has("@not-topics") {
		return "", ""
	}
	first := english.Lookup(fields[0])
	isOrder := IsVerb(fields[0]) && first.Verbiness() > 0 && (len(fields) > 2 && !In(fields[1], "of for") || !first.Can(english.Noun))
	isOrder = isOrder || isThird(fields[0]) && first.Verbiness() > 1
	w := english.NounsOf("the " + text)
	noun, ok := english.NounPhraseAt(w, 0)
	if head := w.At(noun.End - 1); isOrder || !ok || !english.Lookup(head).Known() && !In(head, "@acronyms") {
		return "", ""
	}
	if w, isWhole := withArticles(w); isWhole {
		return w.String(), unit
	}
	return "", ""
}

// Service is Help for the comment or summary of a route, which is often terse and in title case: "Get Item by ID".
func Service(doc, name string) string {
	fields := strings.Fields(Purpose(doc, name))
	first, _, _ := strings.Cut(strings.TrimSpace(doc), " ")
	if len(fields) < 2 || In(first, "@http-methods") || In(fields[1], "and sure") || slices.Contains(fields, "receive") ||
		Name(fields).Has("handler endpoint route controller method function view api object download database") ||
		In(fields[0], "upload submit serve post") {
		return ""
	}
	if In(fields[0], "get retrieve read fetch download") {
		fields[0] = "return"
	}
	for i, field := range fields {
		if In(field, "@acronyms") {
			fields[i] = strings.ToUpper(field)
		} else if i > 0 && field == english.Capitalise(strings.ToLower(field)) {
			fields[i] = english.Decapitalise(field)
		}
	}
	return Help(strings.Join(fields, " "), "")
}
