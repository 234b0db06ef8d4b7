package english

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/earsmith/earsmith/internal/english/lexicon"
)

var (
	negations         = grammar("negation")
	negatedQuantifier = grammar("negated-quantifier")
	blocksNegation    = grammar("blocks-negation")
	contractions      = grammar("contraction")
	massNouns         = vocabulary("mass-noun")
)

// IsNegation reports a word that says no: "not", "never", "no", "doesn't".
func IsNegation(t *Token) bool {
	return t.Kind == Word && (negations.Has(t.Lower) || strings.HasSuffix(t.Lower, "n't"))
}

// Agree returns the present tense of a verb, given in its plain form, for a singular or plural subject.
func Agree(verb string, plural bool) string {
	switch {
	case !plural:
		return Inflect(verb, Third)
	case verb == "be":
		return "are"
	}
	return verb
}

// Finite returns a verb in the present tense, tagged as the main verb of a clause about the subject.
// The verb may have more words after it: "shut down", "be in progress".
func Finite(subject Words, verb string) Words {
	verb, rest, _ := strings.Cut(verb, " ")
	return Predicated(subject, Say(strings.TrimSpace(Agree(verb, subject.Plural())+" "+rest)))
}

// Predicated joins a subject to a predicate that agrees with it in number.
func Predicated(subject, predicate Words) Words {
	if len(subject) == 1 && subject.At(0) == "i" && predicate.At(0) == "are" {
		predicate = predicate.Replace(0, 1, Words{predicate[0].Respelt("am")})
	}
	return Join(subject, predicate)
}

// Present turns what follows SHALL, or SHALL NOT, into the present tense: "stops the drum", "is not stored".
// ok is false if it has no verb that we know.
func Present(action Words, plural, negated bool) (result Words, ok bool) {
	at := slices.IndexFunc(action, func(t Token) bool { return t.Class == Verb || t.Class == Auxiliary })
	if at < 0 || action[at].Form != Base || !IsEnglish(action) {
		return nil, false
	}
	verb, result := action[at].Lower, slices.Clone(action)
	if !negated { // "lock or close the door"
		for i := at + 1; i < len(result); i++ {
			if t := &result[i]; t.entry&leadsGroup != 0 && t.Form == Base && t.Class != Modal {
				*t = t.Respelt(Agree(t.Lower, plural))
			}
		}
	}
	before, after := result[:at], result[at+1:]
	finite := Words{action[at].Respelt(Agree(verb, plural))}
	switch {
	case verb == "be" && negated:
		return Join(finite, Say("not"), before, after).AsPredicate(), true
	case verb == "be" && onlyAdverbs(before):
		return Join(finite, before, after).AsPredicate(), true
	case negated:
		return Join(Say(Agree("do", plural)+" not"), result).AsPredicate(), true
	}
	return Join(before, finite, after).AsPredicate(), true
}

// AsPredicate returns a copy that is tagged as a finite verb with what follows it: "sends a receipt".
func (w Words) AsPredicate() Words {
	w = slices.Clone(w)
	g := newTagger(w)
	if i := g.skipAdverbs(0); i < len(w) && w[i].Kind == Word {
		g.markGroup(i, finiteForm(&w[i]), leadsGroup)
	}
	g.run()
	return w
}

// Negate returns the clause that holds just when a tagged, simple one does not. It takes "not" away as well as adding it.
// ok is false where a word such as "some" or "and" would make the result say something else.
func Negate(clause Words) (opposite Words, ok bool) {
	clause = Expanded(clause)
	verbs := MainVerbs(clause)
	switch {
	case len(clause) == 0 || len(verbs) > 1 || !IsEnglish(clause):
		return nil, false
	case clause.At(0) == "not":
		return clause[1:], len(clause) > 1
	case len(verbs) == 0 || len(verbs[0].Subject) == 0: // "in demo mode", "charging"
		isState := clause[0].Class == Preposition || clause[0].Class == Adjective || clause[0].entry.Is(Gerund) ||
			clause[0].entry.Is(Participle)
		return Join(Say("not"), clause), isState && !blocksNegation.In(clause) && !slices.ContainsFunc(clause, isNegation)
	}
	verb := verbs[0]
	if m, quantified := negatedQuantifier.At(clause, 0); quantified {
		plain := !slices.ContainsFunc(clause[m.End:], isNegation) && !blocksNegation.In(clause[m.End:]) && m.Label != ""
		return negateQuantifier(clause, m, verb), plain
	}
	rest := Words(verb.Rest)
	if rest.At(0) == "no" && !verb.Negated && rest.Token(1).Class != Adjective && !blocksNegation.In(rest[1:]) { // "there is no fix"
		return Join(clause[:len(clause)-len(rest)], Indefinite(rest[1:])).AsClause(), true
	}
	if blocksNegation.In(clause) || Words(verb.Subject).Has("or") || slices.ContainsFunc(Join(verb.Subject, rest), isNegation) {
		return nil, false
	}
	group, ok := negateGroup(verb)
	return Join(verb.Subject, group, rest).AsClause(), ok
}

// Opposite is Negate with a way out that always holds, though it reads badly.
func Opposite(clause Words) Words {
	if opposite, ok := Negate(clause); ok {
		return opposite
	}
	return Join(Say("it is not the case that"), clause)
}

func isNegation(t Token) bool { return IsNegation(&t) }

// negateQuantifier turns "any door is open" into "no door is open", and the other way round.
func negateQuantifier(clause Words, quantifier Match, verb VerbPhrase) Words {
	opener := quantifier.Label
	if opener == "any" && clause.At(1) != "of" && !Words(verb.Subject).Plural() {
		opener = Article(clause.Token(1).Text)
	}
	if opener == "no" && clause.At(quantifier.End) == "of" {
		opener = "none"
	}
	return Join(Say(opener), clause[quantifier.End:]).AsClause()
}

func negateGroup(verb VerbPhrase) (Words, bool) {
	group := Words(verb.Group)
	at := slices.IndexFunc(group, func(t Token) bool { return t.Class != Adverb })
	if at < 0 {
		return nil, false
	}
	finite := &group[at]
	if finite.Lower == "cannot" {
		return group.Replace(at, at+1, Say("can")), true
	}
	if verb.Negated {
		not := group.Index("not")
		if not < 0 || group.Has("yet") {
			return nil, false
		}
		group = group.Replace(not, not+1, nil)
		if last := len(group) - 1; finite.Lemma() == "do" && last > at { // "does not match"
			group[last] = group[last].Respelt(inTense(group[last].Lower, finite.Form))
			group = group.Replace(at, at+1, nil)
		}
		return group, true
	}
	switch {
	case finite.Lower == "can":
		return group.Replace(at, at+1, Say("cannot")), true
	case finite.Class == Modal || finite.Class == Auxiliary && finite.Lemma() != "get" || finite.Lemma() == "be":
		return group.Replace(at+1, at+1, Say("not")), true
	}
	plain := group.Replace(at, at+1, Words{finite.Respelt(finite.Lemma())})
	return Join(Say(inTense("do", finite.Form)+" not"), plain), finite.Form <= Past
}

func inTense(verb string, form Form) string {
	if form == Base {
		return verb
	}
	return Inflect(verb, form)
}

// Expanded spells out "doesn't" and "I'd". It returns the words themselves if they have none.
func Expanded(w Words) Words {
	for i := 0; i < len(w); i++ {
		t := &w[i]
		if t.Kind != Word || strings.IndexByte(t.Lower, '\'') < 0 {
			continue
		}
		full := contractions.Value(t.Lower)
		if stem, negative := strings.CutSuffix(t.Lower, "n't"); full == "" && negative {
			full = stem + " not"
		}
		// "it's own" is a slip for "its", and "Let's Encrypt" is a name.
		if full == "" || w.At(i+1) == "own" || t.Lower == "let's" && w.Token(i+1).Capitalised() {
			continue
		}
		spelt := Say(full)
		spelt[0].Class, spelt[0].Form, spelt[0].entry = t.Class, t.Form, spelt[0].entry|t.entry&(leadsGroup|leadsInner)
		spelt[0].Depth, spelt[len(spelt)-1].Depth = t.Depth, t.Depth
		w = w.Replace(i, i+1, spelt)
	}
	return w
}

// takesArticle reports a bare singular that can be counted: "power failure", but not "smoke" or "GPS".
func takesArticle(w Words) bool {
	if len(w) == 0 || w[0].Kind != Word || w[0].entry.closed() || w[0].entry&possessive != 0 || w[0].Class == Verb || w.Plural() ||
		IsDeterminer(w.At(1)) {
		return false
	}
	head := w.Token(w.HeadIndex())
	return !massNouns.Has(head.Lower) && !lexicon.EndsWith(head.Lower, "ing", "ity", "ness") && head.Kind == Word &&
		(head.Text == head.Lower || len(w) > 1 || head.InCapitals() && systemParts.Has(head.Lower))
}

// Indefinite puts "a" or "an" before a noun phrase that needs an article.
func Indefinite(w Words) Words {
	if !takesArticle(w) {
		return w
	}
	return Join(Say(Article(w[0].Text)), w)
}

// WithDefinite puts "the" before a noun phrase that needs an article.
func WithDefinite(w Words) Words {
	if !takesArticle(w) {
		return w
	}
	return Join(Say("the"), w)
}

// Anaphor returns a noun phrase as it is referred back to: "the invoice" for "an invoice from a supplier".
func Anaphor(w Words) Words {
	name := w[:w.HeadIndex()+1]
	if len(name) == 0 {
		return nil
	}
	if w.At(0) == "the" && w.At(len(name)) == "of" {
		return w
	}
	if first := &name[0]; first.Class == Pronoun || first.Kind == Quoted || first.Text != first.Lower && first.Class != Determiner ||
		isPossessive(first) {
		return name
	}
	for len(name) > 1 && (name[0].Class == Determiner || name[0].Class == Numeral) {
		name = name[1:]
	}
	return Join(Say("the"), name)
}

func isPossessive(t *Token) bool {
	return t.Lower == "its" || t.Lower == "their" || t.Lower == "my" || t.Lower == "your" || t.entry&possessive != 0
}

// Lowered returns the words without the capital that only opened a sentence.
func (w Words) Lowered() Words {
	if len(w) == 0 || w[0].Kind != Word || w[0].Text == w[0].Lower || w[0].Text == "I" {
		return w
	}
	first := w[0]
	if !first.entry.closed() && IsConjunction(w.At(1)) && w.Token(2).Capitalised() { // "Doctors and Nurses"
		return w
	}
	if !first.entry.closed() && Decapitalise(first.Text + " " + w.Token(1).Text)[0] == first.Text[0] || first.Text == "IT" ||
		first.Text == "CAN" {
		return w
	}
	_, size := utf8.DecodeRuneInString(first.Text)
	_, other, _ := strings.Cut(first.Text, "/")
	if first.InCapitals() || len(other) > 3 && Lookup(strings.ToLower(other)).Known() { // "Light/Dark"
		size = len(first.Text)
	}
	first.Text = strings.ToLower(first.Text[:size]) + first.Text[size:]
	return Join(Words{first}, w[1:])
}
