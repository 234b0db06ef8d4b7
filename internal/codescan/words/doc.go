package words

import (
	"slices"
	"strings"
	"unicode"

	"github.com/earsmith/earsmith/internal/english"
)

// Purpose returns what a doc comment or help text says that something does, as words to follow "shall".
// It is "" unless the first sentence is an order ("Send the receipt") or has the subject name or none ("Sends the receipt").
func Purpose(doc, name string) string {
	fields := strings.Fields(firstSentence(doc))
	if len(fields) > 1 && strings.TrimRight(fields[0], "():") == name && (!IsVerb(name) || describes(fields[1])) {
		fields = fields[1:]
	}
	if len(fields) > 3 && In(fields[0], "This The") && In(fields[1], "method function endpoint") {
		fields = fields[2:]
	}
	if len(fields) > 2 && strings.HasSuffix(fields[0], "ly") && english.Lookup(strings.ToLower(fields[0])).Likeliest() == english.Adverb {
		if rest := Purpose(strings.Join(fields[1:], " "), ""); rest != "" {
			return strings.ToLower(fields[0]) + " " + rest
		}
	}
	if len(fields) < 2 || len(fields) > 32 {
		return ""
	}
	verb := strings.ToLower(fields[0])
	third := isThird(verb)
	if third {
		verb = english.VerbLemma(verb)
	}
	if !IsVerb(verb) || In(verb, "@not-purposes") || !third && !isOrder(verb, fields[1]) {
		return ""
	}
	fields[0] = verb
	for i := 1; i < len(fields); i++ {
		if In(strings.ToLower(strings.Trim(fields[i], ",")), "shall should must may will can todo you your yours we our") {
			return ""
		}
		if third && i+1 < len(fields) && isThird(fields[i]) && english.Lookup(fields[i]).Verbiness() >= 1 &&
			continuesList(fields[:i], fields[i+1]) || third && fields[i-1] == "and" && In(fields[i], "attempts tries") {
			fields[i] = english.VerbLemma(fields[i])
		}
	}
	if text := strings.Join(fields, " "); isPlain(text) {
		return text
	}
	return ""
}

func isThird(word string) bool { return english.Lookup(strings.ToLower(word)).Is(english.Third) }

// describes reports whether a word is a verb that says what something does: "sends", but not "tasks".
func describes(word string) bool {
	return isThird(word) && english.Lookup(strings.ToLower(word)).Verbiness() > 1
}

// isOrder tells "list the users" from "list of users" and "port to listen on".
func isOrder(verb, next string) bool {
	entry := english.Lookup(verb)
	if In(next, "the a an all every each one this up out") || next == "to" && In(verb, "connect switch subscribe attach migrate upgrade") {
		return true
	}
	if strings.HasSuffix(next, "ion") && !entry.Common() || verb == "gzip" {
		return false
	}
	return !In(next, "allows lets of to for used that which is mode level") &&
		(entry.Verbiness() >= 2 || In(verb, "list log print output update display store delete skip force"))
}

// continuesList reports whether the word after before is one more verb of the sentence's own subject.
func continuesList(before []string, next string) bool {
	last := before[len(before)-1]
	if !In(last, "and or then but") && !strings.HasSuffix(last, ",") || slices.ContainsFunc(before, func(word string) bool {
		return In(word, "that which who whether")
	}) {
		return false
	}
	return len(before) <= 2 || In(next, "the a an it its them any all each true false nil") ||
		!In(next, "of in from to for with and or that are") && !Name(before[len(before)-2:len(before)-1]).Plural()
}

// isPlain reports whether a sentence from a comment is free of markup, and of anything that a statement's reader would trip on.
func isPlain(text string) bool {
	return !strings.ContainsAny(text, "<>{}[]|@\\=;*#%?") && strings.Count(text, `"`)%2 == 0 && strings.Count(text, "`")%2 == 0 &&
		strings.Count(text, "(") == strings.Count(text, ")") && !LooksSecret(text) && !strings.HasSuffix(text, ":") && text == oneLine(text)
}

// firstSentence returns the first sentence of a comment, less its links' markup and what it adds in brackets or after a colon.
func firstSentence(doc string) string {
	var lines []string
	for line := range strings.Lines(strings.TrimSpace(doc)) {
		if line = strings.TrimSpace(line); line == "" || line[0] == '@' || line[0] == ':' || strings.HasPrefix(line, "swagger:") {
			break
		}
		if len(lines) > 0 && opensSentence(line) {
			break
		}
		lines = append(lines, line)
	}
	joined, _, _ := strings.Cut(strings.Join(lines, " "), "[default")
	text := strings.NewReplacer("<summary>", "", "</summary>", ".", "{@code ", "", "{@link ", "", "}", "", "[*", "", "[", "", "]", "",
		"``", "`").Replace(joined)
	tokens := english.Tokenize(text)
	if len(tokens) == 0 {
		return ""
	}
	text = english.TextOf(text, tokens[:english.SentenceLength(tokens)])
	for _, mark := range []string{"; ", ": ", " -- ", ", e.g.", " (e.g.", " (default", ", which ", ", like ", ", i.e."} {
		text, _, _ = strings.Cut(text, mark)
	}
	return strings.TrimRight(text, ".! ")
}

// opensSentence reports whether a line of a comment starts with a word that has its capital for no other reason.
func opensSentence(line string) bool {
	first, _, _ := strings.Cut(line, " ")
	lower := strings.ToLower(first)
	entry := english.Lookup(lower)
	return first != lower && first == english.Capitalise(lower) && entry.Known() &&
		(entry.Likeliest() > english.Adjective || isThird(lower) && entry.Verbiness() >= 2 || In(lower, "use see note returns"))
}

// MarkNames puts in code spans the words of a comment that are names from the code rather than English.
func MarkNames(text string, params []string) string {
	fields := strings.Fields(text)
	quoted := false
	for i, field := range fields {
		word := strings.TrimRight(field, ",")
		isParam := slices.Contains(params, word) && word != "a" && !isWord(word)
		isPath := strings.ContainsAny(word, "._") && unicode.IsLetter(rune(word[0])) && !strings.ContainsAny(word, "()'\"`") &&
			!strings.HasSuffix(word, ".")
		if (isParam || isPath) && !quoted {
			fields[i] = Code(word) + field[len(word):]
		}
		quoted = quoted != (strings.Count(field, `"`)%2 == 1 || strings.Count(field, "`")%2 == 1)
	}
	return strings.Join(fields, " ")
}
