package words

import (
	"slices"
	"strings"
	"unicode"

	"github.com/earsmith/earsmith/internal/english"
)

// Gap stands in a message for a value that is only known when the program runs.
const Gap = "…"

// Clause is a condition in parts. Its verb is in the plain form until it is printed.
type Clause struct {
	Subject string
	Plural  bool
	Verb    string
	Negated bool
	Rest    string
}

// Predicate returns the words after the subject.
func (c Clause) Predicate() string {
	if c.Verb == "" {
		return strings.TrimSpace(c.Verb + " " + c.Rest)
	}
	verb := english.Say(c.Verb)
	verb[len(verb)-1].Class, verb[len(verb)-1].Form = english.Verb, english.Base
	finite, _ := english.Present(verb, c.Plural, c.Negated)
	return strings.TrimSpace(finite.String() + " " + c.Rest)
}

func (c Clause) String() string { return strings.TrimSpace(c.Subject + " " + c.Predicate()) }

// Complaint reads an error message as the condition that it complains of: "unknown room" as "the room is unknown".
// ok is false for a message that names none, such as advice or a rule with a figure that is not known.
func Complaint(message string) (c Clause, ok bool) {
	parts := strings.FieldsFunc(strings.ReplaceAll(message, ". ", ";"), func(r rune) bool { return strings.ContainsRune(":;,(!\n", r) })
	if len(parts) > 1 && len(strings.Fields(parts[0])) == 1 && strings.HasPrefix(message, parts[0]+":") {
		parts = parts[1:] // "http:" names the speaker
	}
	if len(parts) == 0 {
		return c, false
	}
	w := messageWords(strings.Split(parts[0], " - ")[0])
	for len(w) > 0 && In(w[0], "error sorry the a an this that your specified selected requested") {
		w = w[1:]
	}
	const longest = 14
	if len(w) < 2 || len(w) > longest || Name(w).Has("@not-complaints") {
		return c, false
	}
	if c, ok = openingComplaint(w); ok {
		return c, true
	}
	for i := 1; i < len(w) && i <= 6; i++ {
		if c, ok = predicate(w[i:]); ok {
			isCutShort := c.Rest == "" && !In(strings.TrimPrefix(c.Verb, "already "), "exist match fail")
			c, ok = about(w[:i], c)
			return c, ok && !isCutShort
		}
	}
	return c, false
}

// messageWords returns the words of a message, less its gaps and the words that lead up to them.
func messageWords(text string) (list []string) {
	if key := strings.TrimSpace(text); !strings.Contains(key, " ") {
		if name := Split(key[strings.LastIndexByte(key, '.')+1:]); name.Without("not no").Readable() {
			text = name.String() // "email_already_exists"
		}
	}
	text = strings.TrimLeftFunc(text, func(r rune) bool { return unicode.IsSymbol(r) || unicode.IsMark(r) })
	text = english.Expanded(english.Tokenize(strings.TrimRight(text, ". "))).String()
	fields := strings.Fields(strings.NewReplacer(" / ", " or ", "cannot", "can not", "Cannot", "can not").Replace(text))
	for i, field := range fields {

		switch lower := strings.ToLower(field); {
		case field == "-":
		case strings.Contains(field, Gap) && In(Name(list).Last(), "@before-figures"):
			return nil
		case strings.Contains(field, Gap):
			if n := len(list); n > 2 && In(list[n-2], "with for by") {
				list = list[:n-1] // "user with email …"
			}
			list = withoutLeadUp(list)
		case strings.ContainsAny(field, "\"'`[]<>{}|=*)%"):
			return nil
		case strings.ContainsAny(field, "_.") && strings.ContainsFunc(field, unicode.IsLetter) || field[0] == '-' || isCamel(field):
			list = append(list, Code(field))
		case english.Lookup(lower).Known() && (len(lower) > 4 || field != strings.ToUpper(field)) || In(lower, "@acronyms") ||
			i == 0 && field[1:] == lower[min(1, len(lower)):]:
			list = append(list, Name{lower}.String())
		default:
			list = append(list, field)
		}
	}
	return withoutLeadUp(list)
}

func isCamel(word string) bool {
	return len(Split(word)) > 1 && !strings.ContainsAny(word, "-/") && strings.ContainsFunc(word, unicode.IsLower)
}

// withoutLeadUp drops the "with ID" that is left of "owner with ID 7".
func withoutLeadUp(list []string) []string {
	if n := len(list); n > 2 && In(list[n-1], "ID name key code") && In(list[n-2], "with for by") {
		list = list[:n-1]
	}
	for In(Name(list).Last(), "with for of at to from by named the a an as") {
		list = list[:len(list)-1]
	}
	return list
}

// openingComplaint reads a message whose first words say what is wrong.
func openingComplaint(w []string) (Clause, bool) {
	switch two, last := w[0]+" "+w[1], w[len(w)-1]; {
	case two == "not enough":
		c, ok := about(w[2:], Clause{Verb: "be", Rest: strings.Join(w, " ")})
		c.Subject = "there"
		return c, ok
	case len(w) > 3 && w[0] == "there" && In(w[1], "is are") && w[2] == "no":
		c, ok := about(w[3:], Clause{Verb: "be", Rest: "missing"})
		return Clause{Subject: "there", Plural: c.Plural, Verb: "be", Rest: "no " + strings.TrimPrefix(c.Subject, "the ")}, ok
	case two == "no such":
		return about(Name(w[2:slices.Index(append(w, "found"), "found")]).Without("present exists"), Clause{Verb: "exist", Negated: true})
	case w[0] == "no" && len(w) > 2 && In(last, "given submitted provided specified supplied uploaded"):
		return about(w[1:len(w)-1], Clause{Verb: "be", Rest: "missing"})
	case w[0] == "no" && slices.Index(w, "found") > 1:
		c, ok := about(Name(w[1:slices.Index(w, "found")]).Without("was were matching"), Clause{Verb: "be", Rest: "found"})
		if c.Negated = !c.Plural; c.Plural {
			c.Subject = "no " + strings.TrimPrefix(c.Subject, "the ")
		}
		return c, ok
	case len(w) > 3 && w[1] == "or" && In(w[0], "@faults") && In(w[2], "@faults"):
		return about(w[3:], Clause{Verb: "be", Rest: strings.Join(w[:3], " ")})
	case In(w[0], "@faults"):
		fault := Get(w[0], "@faults")
		if fault == "" {
			fault = w[0]
		}
		return about(Name(w[1:]).Without("required provided given specified supplied received"), Clause{Verb: "be", Rest: fault})
	}
	return Clause{}, false
}

// predicate reads what a message says of its subject, given the words after the subject.
func predicate(w []string) (Clause, bool) {
	text := strings.Join(w, " ")
	if known := Get(strings.Join(w, "+"), "@predicates"); known != "" {
		w, text = strings.Fields(known), known
	}
	c := Clause{Verb: english.VerbLemma(w[0])}
	switch first := w[0]; {
	case In(first, "must should can may"):
		return breach(w)
	case strings.Contains(text, "required") || Name(w).Has("only"):
		return c, false // a rule, rather than what broke it
	case In(first, "does do") && len(w) > 2 && w[1] == "not" && IsVerb(english.VerbLemma(w[2])) ||
		strings.HasPrefix(text, "does not have "):
		return Clause{Verb: english.VerbLemma(w[2]), Negated: true, Rest: strings.Join(w[3:], " ")}, true
	case In(first, "is are was were has have") && len(w) > 1, In(first, "@complaint-verbs"):
		c.Rest = strings.Join(w[1:], " ")
	case first == "already" && len(w) > 1 && In(w[1], "exists exist has"):
		c.Verb, c.Rest = english.VerbLemma(w[1]), strings.Join(w[2:], " ")
		c.Verb = "already " + c.Verb
	case In(first, "not already") && len(w) > 1 && (IsQuality(w[1]) || w[1] == "in"),
		In(first, "@bad-states") && (len(w) == 1 || len(w) == 3 && w[1] == "or" && (In(w[2], "@bad-states") || w[2] == "expired")):
		c.Verb, c.Rest = "be", text
	default:
		return c, false
	}
	return c, true
}

// breach turns a rule into what breaks it: "must be positive" into "is not positive".
func breach(w []string) (Clause, bool) {
	modal, forbids := w[0], len(w) > 1 && w[1] == "not"
	if w = w[1:]; forbids {
		w = w[1:]
	}
	if len(w) < 2 || !In(w[0], "@rule-verbs") || !forbids && In(modal, "can may") {
		return Clause{}, false
	}
	// "The file cannot be read" says what is so, and "must be removed" what to do next.
	if entry := english.Lookup(w[1]); w[0] == "be" && entry.Is(english.Participle) && !entry.Is(english.Base) {
		return Clause{}, false
	}
	if quality, isOpposite := strings.CutPrefix(w[1], "non-"); isOpposite && len(w) == 2 {
		w[1], forbids = quality, !forbids
	}
	return Clause{Verb: w[0], Negated: !forbids, Rest: strings.Join(w[1:], " ")}, true
}

// about gives a clause some words as its subject. ok is false if they are no noun phrase, or the whole is no English clause.
func about(w []string, c Clause) (_ Clause, ok bool) {
	if len(w) > 1 && w[0] == "valid" && c.Rest == "missing" {
		w, c.Rest = w[1:], "missing or invalid"
	}
	isVague := Name(w).Only("@vague-subjects") || Name(w).Has("error object") && len(w) > 2
	if isVague || len(w) > 6 || unicode.IsDigit(rune(w[0][0])) {
		return c, false
	}
	subject := english.NounsOf(strings.Join(w, " "))
	if !isNounPhrase(subject) {
		return c, false
	}
	if c.Subject, c.Plural = strings.Join(w, " "), subject.Plural(); !In(w[0], "another no") && (len(w) > 1 || w[0][0] != '`') {
		subject, _ = withArticles(subject)
		c.Subject = "the " + subject.String()
	}
	c.Rest = strings.TrimPrefix(strings.ReplaceAll(" "+c.Rest, " your ", " the caller's "), " ")
	if rest := english.ClauseOf("it is " + c.Rest); len(rest) > 4 {
		rest, _ = withArticles(rest)
		c.Rest = strings.TrimPrefix(rest.String(), "it is ")
	}
	return c, c.Verb == "" || isSound(c)
}

// isNounPhrase reports whether words are nouns, with "or" between them and phrases such as "of the team" after them.
func isNounPhrase(w english.Words) bool {
	for i, phrase := range english.Chunk(w) {
		isLink := i > 0 && (phrase.Kind == english.PP && phrase.Words.At(0) != "to" || phrase.Words.String() == "or")
		if phrase.Kind != english.NP && !isLink {
			return false
		}
	}
	first, head := english.Lookup(w.At(0)), english.Lookup(w.Head())
	isNoun := head.Can(english.Noun) && head.Verbiness() < 3 && head.Likeliest() != english.Adjective && !strings.HasSuffix(w.Last(), "ed")
	return len(w) > 0 && (isNoun || !head.Known()) && (first.Likeliest() <= english.Adverb || In(w.At(0), "another no")) &&
		!w.Has("is", "are", "only", "not", "must", "can", "too", "already", "there")
}

// isSound reports whether the grammar covers what a clause says of its subject.
func isSound(c Clause) bool {
	c.Subject, c.Plural = "the request", false
	w := english.ClauseOf(c.String())
	parsed := english.FirstTree(w)
	isGarbled := parsed.Unparsed() != nil || parsed.Solecism() != nil || w.Has("and/or", "exist", "exists") // "is already exists"
	return !isGarbled || strings.HasSuffix(c.Verb, "exist")
}
