package rewrite

import (
	"fmt"
	"slices"

	"github.com/earsmith/earsmith/internal/english"
	"github.com/earsmith/earsmith/internal/rewrite/transform"
)

var (
	usersOnly     = list("users-only")
	usersOpenings = list("users-opening")
	controls      = list("control-state")
	nameOpeners   = list("name-first")
	granted       = list("granted")
	limitWords    = list("limit")
)

// namesThing reports a few words that were read as a clause or command, but only name something: "layout changes", "lead time".
func namesThing(t *english.Tree) bool {
	w := t.Words
	switch {
	case w.Index(":") > 0 && w.Index(":") <= longestLabel && opensWithFigure(w.From(w.Index(":")+1)) && english.FindModal(w) < 0 && !w.Has("the"),
		w.At(0) != "limit" && limitWords.Opens(w) && (w.Token(1).Kind == english.Number || w.Has(":")):
		return true
	case t.Mood == english.Imperative:
		bare := len(w) <= 3 && w[0].Entry().Can(english.Noun) &&
			!slices.ContainsFunc(w, func(t english.Token) bool { return t.Entry().Likeliest() > english.Adverb })
		return w.Opens("support", "for") || opensName(w) || controls.In(w[:min(len(w), 3)]) ||
			bare && (len(w) == 1 || !transform.IsSystemsWork(w.At(0)) && (w[0].Entry().Verbiness() < 2 || limitedNouns.Has(w.Last())) ||
				w[1].Entry().Is(english.Gerund))
	case t.Mood == english.PresentTense && len(t.Predicates) == 1 && len(t.Openings) == 0:
		verb := t.Predicates[0].Parts[0].Words.Token(0)
		return w[0].Class != english.Determiner && verb.Entry().Is(english.Plural) && verb.Entry().Verbiness() < 3 &&
			(len(t.Predicates[0].Parts) == 1 || w.At(0) == "no")
	}
	return t.Mood == english.PastTense && w[0].Class != english.Determiner && (controls.In(w) || opensWithVerb(w))
}

// opensName reports a verb that is more often the first noun of a name, with nothing after it to show otherwise.
func opensName(w english.Words) bool {
	next := w.Token(1)
	isCompound := next.Class == english.Noun && next.Placed() && !english.Words{*next}.IsPerson() && !granted.Has(next.Lower)
	isShort := len(w) == 2 || w.Token(2).Kind == english.Punct
	isTitle := w[0].Entry().Can(english.Noun) && next.Capitalised() && next.Entry().Common() &&
		!slices.ContainsFunc(w, func(t english.Token) bool { return t.Class == english.Noun && t.Text == t.Lower })
	return isTitle || nameOpeners.Has(w.At(0)) && isCompound && (nameOpeners.Value(w.At(0)) == "" || isShort && !w[:2].Plural())
}

// completed makes a sentence of a fragment that is known to be a requirement, or that sets a limit. It returns nil for others.
func (r *reading) completed(w english.Words) (english.Words, []transform.Doubt) {
	w = w.Trimmed()
	ask := func(format string) []transform.Doubt {
		return []transform.Doubt{{Concern: transform.NoAction, Question: fmt.Sprintf(format, english.Quote(w.Lowered().String()))}}
	}
	command := func(start string, rest english.Words) english.Words {
		return english.Join(r.system(), english.Say(start), rest.Lowered())
	}
	isLimit := slices.ContainsFunc(english.Quantities(w), func(q english.Quantity) bool {
		return q.Comparator != "" && q.Comparator != english.About && q.Dimension != "" || limitWords.In(w) ||
			w.At(q.Start-1) == ":" && (q.Dimension != "" && r.certain || q.Comparator != "" && q.Comparator != english.About)
	})
	switch first := w.Token(0); {
	case len(w) == 0, first.IsKeyword() && !r.certain && !binds(w):
		return nil, nil
	case first.Force() >= english.StrongModal && w.At(1) == ":": // a priority, and the name of a feature
		return command("must provide", w.From(2)), ask(transform.WhatHappens)
	case first.Force() >= english.StrongModal && len(w) > 1: // "Must work offline"
		return english.Join(r.system(), w.Lowered()), nil
	case isLimit && !opensWithVerb(w) && len(w) <= 12 && w.Token(1).Kind != english.Number || isLimit && (len(w) <= 6 || w.Has(":") && len(w) <= 25):
		return command("must meet this limit:", w), ask("which system is to keep to %s, and when?")
	case !r.certain && !binds(w):
		return nil, nil
	case opensWithVerb(w):
		whole := english.Join(r.system(), english.Words{first.Respelt(first.Lower)}, w[1:])
		if verb := english.VerbLemma(first.Lower); !r.Terse && !transform.IsSystemsWork(verb) && !commands.Has(verb) {
			return whole, ask("what is it that %s? the text names no subject")
		}
		return whole, nil
	case namesFunction(w):
		return command("must provide", w), nil
	case first.Entry().Is(english.Gerund) && len(w) > 2 && takesObject(w): // "Forwarding messages to the hub"
		return command("must "+english.VerbLemma(first.Lower), w[1:]), nil
	case w.Opens("support", "for") && len(w) > 2:
		return command("must support", w[2:]), nil
	case binds(w):
		return w, nil
	}
	for i := 1; i < min(len(w), 5); i++ { // "Refund button disabled while …"
		next := w.Token(i + 1).Entry().Likeliest()
		if e := w[i].Entry(); e.Is(english.Participle) && !e.Is(english.Base) && !w[i].Capitalised() && w[i-1].Entry().Can(english.Noun) && next > english.Adverb {
			return english.Join(w[:i], english.Say("must be"), w[i:]), nil
		}
	}
	if w.At(0) == "no" && len(w) > 1 {
		return command("must not have any", w[1:]), ask(transform.WhatHappens)
	}
	return command("must provide", w), ask(transform.WhatHappens)
}

// labelled keeps the label of a fragment, which says little without it: "Batch check: several files at once".
func (r *reading) labelled(c claim, whole english.Words, doubts []transform.Doubt) (english.Words, []transform.Doubt) {
	if opensWithVerb(c.words) || binds(c.words) {
		return whole, append(doubts, transform.Doubt{Concern: transform.NoSubject, Question: fmt.Sprintf("is %q what is to do this?", c.label)})
	}
	label, start := english.NounsOf(c.label), "must meet this requirement:"
	if transform.IsFunction(label) || captioned.Has(label.Head()) {
		start = "must provide"
	}
	if !slices.ContainsFunc(label.From(1), func(t english.Token) bool { return t.Capitalised() }) {
		label = label.Lowered()
	}
	return english.Join(r.system(), english.Say(start), label, english.Say(":"), c.words.Lowered()), []transform.Doubt{{
		Concern: transform.NoAction, Question: fmt.Sprintf(transform.WhatHappens, english.Quote(label.String())),
	}}
}

// namesFunction reports a facility with where or how it works, and nothing else: "Input validation on all forms".
func namesFunction(w english.Words) bool {
	first := w.Token(0)
	if first.Entry().Likeliest() > english.Adverb || first.Entry().Verbiness() == 3 || transform.IsSystemsWork(first.Lower) ||
		transform.IsUsersWork(first.Lower) || english.FindModal(w) >= 0 {
		return false
	}
	nodes := english.Chunk(w.AsNouns())
	isOther := func(n english.Node) bool { return n.Kind != english.PP && n.Kind != english.Parenthetical }
	return len(nodes) > 1 && nodes[0].Kind == english.NP && len(nodes[0].Words) <= 3 && nodes[1].Kind == english.PP &&
		!nodes[0].Words.Plural() &&
		transform.IsFunction(nodes[0].Words) && !slices.ContainsFunc(nodes[1:], isOther)
}

// takesObject reports a gerund of a system's work with a definite object, or a plural one and where it goes.
func takesObject(w english.Words) bool {
	return transform.IsSystemsWork(english.VerbLemma(w.At(0))) &&
		(english.IsDeterminer(w.At(1)) || w[1].Entry().Is(english.Plural) && w[2].Entry().Likeliest() == english.Preposition ||
			w.At(0) == "using")
}

// opensWithVerb reports a fragment that lacks its subject: "Sends a receipt".
func opensWithVerb(w english.Words) bool {
	first, next := w.Token(0).Entry(), w.Token(1)
	if !first.Is(english.Third) || binds(w) || w.Has("is", "are") {
		return false
	}
	return english.IsDeterminer(next.Lower) || !first.Can(english.Noun) ||
		first.Verbiness() >= 2 && next.Lower != "of" && next.Lower != "and" && !next.Entry().Is(english.Base) ||
		behaviours.Has(english.VerbLemma(w.At(0))) && (w.At(2) == "of" || next.InCapitals())
}

// hasLostVerb reports words that were read as a fragment, though one of them can only be a verb.
func hasLostVerb(t *english.Tree) bool {
	return t.Mood == english.Verbless && t.Words.Token(0).IsKeyword() && len(t.Words) > 6 ||
		t.Mood == english.Verbless && slices.ContainsFunc(t.Words, func(word english.Token) bool {
			e := word.Entry()
			return word.Depth == 0 && word.Text == word.Lower &&
				(word.Lower == "is" || word.Lower == "are" ||
					e.Is(english.Base) && e.Known() && !e.Can(english.Noun) && !e.Can(english.Adjective))
		}) && len(t.Words) > 6 && !t.Words.Has("that", "which", "to", "when", "if", "how")
}

// withUser names the user in what only users do, or are to be able to do: "Browse the catalogue", "Able to delete players".
func withUser(w english.Words) english.Words {
	if w.Opens("also", ",") {
		w = w[2:]
	}
	rest, _, isAbility := usersOpenings.Cut(w)
	verb, next := rest.At(0), rest.Token(1)
	takesObject := english.IsDeterminer(next.Lower) || next.Lower == "that" || next.Lower == "for" || next.Entry().Is(english.Plural)
	isUsers := usersOnly.Has(verb) && takesObject && english.FindModal(rest) < 0 && !rest.Has("is", "are") ||
		isAbility && transform.IsUsersWork(verb) && (w.Has("want") || w.At(0) == "able" || !isSystemsCommand(verb))
	if !isUsers {
		return w
	}
	return english.Join(english.Say("the user must be able to"), rest.Lowered())
}

// withSubject names the system in "On success, navigates to the home page".
func (r *reading) withSubject(w english.Words) english.Words {
	comma := w.Index(",")
	if comma < 2 || !w.OpensWith("on", "upon", "when", "if", "after") || !opensWithVerb(w[comma+1:]) || w[comma+1:].Has(",") {
		return w
	}
	return english.Join(w[:comma+1], r.system(), w[comma+1:])
}
