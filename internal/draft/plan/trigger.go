package plan

import (
	"slices"
	"strings"

	"github.com/earsmith/earsmith/internal/english"
	"github.com/earsmith/earsmith/internal/meaning"
	"github.com/earsmith/earsmith/internal/syntax"
)

var (
	faultAdjectives = list("fault-adjective")
	stateWords      = list("state-word")
	systemStates    = list("system-state")
	eventNouns      = list("event-noun")
	eventNames      = list("event-name")
	signs           = list("sign")
	tiers           = list("tier")
	variantNouns    = list("variant-noun")
	lookNouns       = list("look-noun")
)

// trigger makes a clause of a cause in shorthand: "disk full", "no heartbeat for 90s", "SIGHUP". It returns nil unless that is sure.
func (r *reader) trigger(w words) words {
	w, _, isKeyed := eventOpeners.Cut(w.Trimmed())
	if w = w.Lowered(); len(w) == 0 || len(w) > 16 {
		return nil
	}
	if slices.ContainsFunc(w, func(t english.Token) bool { return signs.Has(t.Lower) }) {
		w = withSigns(join(say("if"), w))[1:]
	}
	if clause := happening(w); clause != nil {
		return clause
	}
	if clause := r.condition(w); clause != nil {
		return clause
	}
	if first := &w[0]; first.Entry().Likeliest() <= english.Verb && first.Kind == english.Word &&
		(!first.IsName() || english.IsAcronym(first.Text) && w.At(1) == "is") &&
		!first.Entry().Is(english.Plural) && (first.Entry().Verbiness() == 0 || !w[1:min(len(w), 2)].Has("over", "on", "into", "through")) {
		if whole := join(say("the"), w); english.FirstTree(whole).Mood == english.PresentTense &&
			(isKeyed || len(w) > 2 || w[len(w)-1].Entry().Verbiness() >= 2) {
			w = whole // "job runs longer than 30 minutes"
		}
	}
	trees := english.ParseSentence(w)
	if len(trees) != 1 || trees[0].Unparsed() != nil || !isClause(w) {
		return nil
	}
	if whole := english.WithArticles(w, trees); whole != nil {
		return whole
	}
	return w
}

// happening reads the name of an event: a signal, a status, a time or a noun such as "timeout".
func happening(w words) words {
	nouns, quantities := w.AsNouns(), english.Quantities(w)
	isTime := len(quantities) > 0 && quantities[0].Dimension == english.Time
	switch n := len(w); {
	case n == 1 && strings.HasPrefix(w[0].Text, "SIG"):
		return join(w, say("is received"))
	case n == 1 && eventNames.Has(w.At(0)):
		return join(say(english.Article(w.At(0))), w, say("event occurs"))
	case statusIn(w) != nil && w.At(0) >= "3":
		return join(say("a response with status"), statusIn(w), say("is received"))
	case isTime && quantities[0].Start == 0 && (quantities[0].End == n || w.At(quantities[0].End) == "without" || w.Last() == "elapsed"):
		rest := w[quantities[0].End:]
		if rest.At(0) == "elapsed" {
			rest = rest[1:]
		}
		return join(english.Finite(w[:quantities[0].End].AsNouns(), "have passed"), rest)
	case w.At(0) == "no" && isTime && quantities[0].End == n && w.Has("in", "for", "within"):
		if in := w.Index("in"); in > 0 {
			w = w.Replace(in, in+1, say("within"))
		}
		return join(say("there is"), w)
	case w.At(0) == "failed" && n > 1 && n <= 4 && isNounPhrase(w[1:].AsNouns()):
		return english.Finite(one(w[1:].AsNouns()), "fail")
	case !isNounPhrase(outsideBrackets(nouns)) && (len(quantities) == 0 || quantities[0].End != n) || w.At(0) == "no":
		return nil
	case len(quantities) > 0 && quantities[0].Start == 0 && quantities[0].Dimension == english.Count:
		return join(w, say("occur"))
	case eventNouns.Has(nouns.Head()) && (n > 1 || eventNouns.Value(nouns.Head()) == "alone") && w.At(0) != "each" && w.At(0) != "every":
		if nouns = lowered(nouns); !nouns.Plural() && nouns[0].Class != english.Determiner {
			nouns = join(say(english.Article(nouns[0].Text)), nouns)
		}
		return english.Finite(nouns, "occur")
	}
	return nil
}

// condition supplies the "is" of a thing and its state: "card declined", "invalid API key", "idle for 60 seconds".
func (r *reader) condition(w words) words {
	if systemStates.Opens(w) && (len(w) == 1 || w.At(1) == "for") {
		if len(w) > 1 {
			return join(theSystem(), say("has been"), w)
		}
		return join(theSystem(), say("is"), w)
	}
	if thing := lowered(w[1:]).AsNouns(); faultAdjectives.Has(w.At(0)) && len(thing) > 0 && len(thing) <= 3 && isNounPhrase(thing) {
		if lookNouns.Has(thing.Head()) || isParticiple(&thing[len(thing)-1]) {
			return nil
		}
		if english.IsArticle(faultOf(w[0]).At(0)) {
			thing = one(thing) // "a tag is a duplicate"
		}
		return join(english.Finite(definite(thing), "be"), faultOf(w[0]))
	}
	for i := 1; i < min(len(w), 5) && w[i-1].Entry().Likeliest() <= english.Determiner; i++ {
		at := i
		for w.At(at) == "not" || w.At(at) == "already" || w.At(at) == "too" {
			at++
		}
		m, isState := stateWords.At(w, at)
		if !isState {
			m.End, isState = at+1, faultAdjectives.Has(w.At(at)) || isParticiple(w.Token(at)) || w.At(at-1) == "too"
		}
		closes := m.End >= len(w) || m.Label == "with" || w[m.End].Entry().Likeliest() == english.Preposition || w[m.End].Depth > 0
		thing := nounsOf(w[:i])
		if !isState || !closes || w.Token(at).Capitalised() && m.End == at+1 && stateWords.Has(w.At(at)) || !isNounPhrase(thing) ||
			isClause(w[:i]) || w[i-1].Entry().Can(english.Auxiliary) {
			continue
		}
		if verb := english.VerbLemma(w.At(at)); verb == "fail" || verb == "crash" || verb == "succeed" || verb == "time" {
			return join(english.Finite(definite(thing), verb), w.From(at+1))
		}
		return join(english.Finite(definite(thing), "be"), lowered(w[i:]))
	}
	return nil
}

// faultOf returns an adjective as it stands after "is".
func faultOf(adjective english.Token) words {
	if predicate := faultAdjectives.Value(adjective.Lower); predicate != "" {
		return say(predicate)
	}
	return say(adjective.Lower)
}

// isUnwanted reports a cause in shorthand that is a fault or a broken limit, and no state in which the system goes on working.
func isUnwanted(clause words) bool {
	return faultAdjectives.In(clause) || clause.Has("bad") || clause.Has("exceeds", "exceed", "below", "no", "out") ||
		clause.Opens("a", "response") ||
		clause.Has("than") && english.HasNumber(clause)
}

// definite gives "the" to a bare noun phrase that is no name.
func definite(thing words) words {
	first := thing.Token(0)
	if first.Class == english.Determiner || first.Class == english.Pronoun || first.Kind != english.Word || thing.Plural() ||
		len(thing) == 1 && first.IsName() && !english.IsAcronym(first.Text) {
		return thing
	}
	if first.Lower == "new" {
		return join(say("a"), thing)
	}
	return join(say("the"), thing)
}

// one returns a single thing of a kind: "a token" for "tokens".
func one(things words) words {
	head := things.HeadIndex()
	if !things.Plural() {
		return definite(things)
	}
	things = things.Replace(head, head+1, words{things[head].Respelt(english.Singular(things[head].Text))}).AsNouns()
	return join(say(english.Article(things[0].Text)), things)
}

// withSigns puts words for "<" and ">": a verb where a condition has none, and otherwise a comparator.
func withSigns(w words) words {
	start := -1
	for i := 0; i < len(w); i++ {
		forms := signs.Value(w[i].Lower)
		if w[i].IsKeyword() {
			start = i + 1
		} else if w[i].Lower == "," {
			start = -1
		}
		if forms == "" || w.Token(i+1).Kind != english.Number && w.Token(i+2).Kind != english.Number || w[i].Depth > 0 {
			continue
		}
		verb, comparator, _ := strings.Cut(forms, " / ")
		if start < 0 || start == i || isClause(w[start:i]) || w[i-1].Entry().Is(english.Third) && !w[start:i].AsNouns().Plural() ||
			w.At(i-1) == "takes" {
			if w[:i].Token(i-1).Entry().Is(english.Plural) && w.From(i+1).OpensWith("$", "€", "£") { // "refunds > $50"
				comparator = "of " + comparator
			}
			w = w.Replace(i, i+1, say(comparator))
			continue
		}
		subject := definite(w[start:i].AsNouns())
		clause := english.Finite(subject, verb)
		w, i = w.Replace(start, i+1, clause), start+len(clause)-1
	}
	return w
}

// withClauses makes clauses of the conditions that are in shorthand, and takes out those whose keyword is settled.
func (r *reader) withClauses(l *line, w words) words {
	if comma := w.Index(","); comma > 1 && comma < len(w)-1 {
		if c, ok := r.setting(l, w[:comma]); ok {
			l.given, w = append(l.given, c), w[comma+1:]
		}
	} else if n := len(w); n > 5 && w.At(n-4) == "on" && isVariant(w[n-3:]) && !w.Has("with") {
		l.given, w = append(l.given, inUse(w[n-3:])), w[:n-4]
	}
	if first := w.Token(0); tiers.Has(first.Lower) && first.Capitalised() && len(w) > 2 && w[1:2].AsNouns().IsPerson() {
		l.given, w = append(l.given, inUse(join(say("the"), w[:1], say("plan")))), w[1:]
	}
	for i := 0; i < len(w)-1; i++ {
		m, ok := eventOpeners.At(w, i)
		opens := i == 0 || w.At(i-1) == ","
		if !ok || w[i].Depth > 0 || !opens && !w[i].IsKeyword() && !strings.HasPrefix(w[i+1].Text, "SIG") {
			continue
		}
		end := len(w)
		if comma := w[i:].Index(","); comma > 0 {
			end = i + comma
		}
		body := w[m.End:max(end, m.End)]
		if len(body) == 0 || english.IsEscape(w, i) || w[i].IsKeyword() && hasOwnVerb(body) ||
			m.Label == "after" && english.HasNumber(body) {
			continue
		}
		if clause := r.trigger(w[i:end]); clause != nil && (opens || !english.IntroducesObject(w.AsClause(), i)) {
			keyword := w[i:m.End]
			if !w[i].IsKeyword() {
				keyword = say(map[bool]string{false: "when", true: "IF"}[isUnwanted(clause)])
			}
			w = w.Replace(i, end, join(keyword, clause))
		}
	}
	return w
}

func hasOwnVerb(w words) bool {
	return w.Has("is", "are", "has", "have", "was", "were", "does", "do", "am", "i") || isClause(w)
}

// setting reads an opening that names a state of the section's machine, or the plan that the product is sold in.
func (r *reader) setting(l *line, opening words) (meaning.Condition, bool) {
	if at := opening.Index("the"); at > 0 && isVariant(opening[at:]) && opening[0].Entry().Likeliest() == english.Preposition {
		return inUse(opening[at:]), true
	}
	name := opening[len(opening)-1:]
	inState := len(opening) == 2 && opening.Has("in", "while") || len(opening) == 3 && opening.Opens("while", "in")
	if inState && name[0].IsName() && isStateHeading(l.heading) {
		return meaning.Condition{Kind: syntax.While, Words: machineOf(l.section).in(name)}, true
	}
	return meaning.Condition{}, false
}

func isVariant(w words) bool {
	return len(w) == 3 && w.At(0) == "the" && variantNouns.Has(w.Last()) && (w[1].IsName() || tiers.Has(w.At(1)))
}

func inUse(variant words) meaning.Condition {
	return meaning.Condition{Kind: syntax.Where, Words: join(variant, say("is in use"))}
}
