package cases

import (
	"slices"

	"github.com/earsmith/earsmith/internal/english"
	"github.com/earsmith/earsmith/internal/meaning"
)

// form returns the words of a slot as a step asks for them, or nil if that cannot be said for sure.
func (f filling) form(form string, w english.Words) english.Words {
	if len(w) == 0 || isRefused(form, w) {
		return nil
	}
	switch form {
	case "a":
		return one(w)
	case "new":
		name := respellHead(bare(w), english.Singular)
		return english.Join(english.Say(english.Article(name[0].Text)), name)
	case "the":
		return thatOne(w)
	case "all":
		name := bare(w)
		return respellHead(name[:name.HeadIndex()+1], english.PluralOf)
	case "it":
		if w.Plural() || w.Has("and") {
			return english.Say("them")
		}
		return english.Say("it")
	case "any":
		if at := w.Index("and"); at >= 0 {
			return w.Replace(at, at+1, english.Say("or"))
		}
		return w
	case "figure":
		return w[english.Quantities(w)[0].Figure:]
	case "shown", "timed":
		return w
	case "some":
		if w.Plural() {
			return bare(w)
		}
	case "one":
		return bare(f.form("new", w))
	case "brief":
		if len(w) <= longestSlot {
			return w
		}
	case "this":
		if w.At(0) == "a" || w.At(0) == "an" || w.Token(0).Class == english.Numeral {
			return nil
		}
		if universals.Has(w.At(0)) {
			return english.Join(english.Say("each"), bare(one(w)))
		}
		return english.WithDefinite(w)
	case "rest":
		return w[1:]
	case "done":
		return english.Say(english.Inflect(w.At(0), english.Participle))
	case "firm":
		if openTermIn(w) == "" && !abstractions.Has(english.Singular(w.Last())) {
			return w
		}
	case "capped": // to take at least so much is not to refuse less
		if all := english.Quantities(w); len(all) == 1 && all[0].Comparator != english.AtLeast {
			return w
		}
	case "bare":
		return bare(w)
	case "not":
		if opposite, plain := denial(w.AsClause()); plain && !opposite.Has("any") {
			return opposite
		}
	case "when":
		m, _ := occasions.At(w, 0)
		return english.Say(m.Label)
	case "always":
		if !slices.ContainsFunc(english.Chunk(slices.Clone(w)), isOccasion) {
			return f.form("seen", w)
		}
	case "seen":
		frame := meaning.Frame{Actor: f["actor"]}
		outcome, _ := observed(&frame, meaning.Action{Words: w.AsAction(), Negated: f["not"] != nil})
		return outcome
	}
	return nil
}

// isOccasion reports "on success" and "for failures", which say that something has to happen first.
func isOccasion(n english.Node) bool {
	return n.Kind == english.PP && n.Opener().Has("on", "for") &&
		(faultNouns.Has(headOf(n.Body())) || n.Body().Has("success", "response", "hover"))
}

// bare returns a noun phrase without the words that say how many there are, or whose they are.
func bare(w english.Words) english.Words {
	for {
		rest, _, ok := quantifiers.Cut(w)
		if !ok || len(rest) == 0 {
			return w
		}
		w = rest
	}
}

// one returns one of the things that a phrase names: "a saved list" for "all saved lists".
func one(w english.Words) english.Words {
	isOne := w.At(0) == "i" || w.Opens("a", "user", "who") || !w.Plural() && (w.At(0) == "the" || w.At(0) == "their")
	if isOne || hasLimit(w[:w.HeadIndex()+1]) {
		return w
	}
	name := bare(w)
	if !name.Plural() && !english.IsArticle(w.At(0)) && w.At(0) != "each" && w.At(0) != "every" {
		return english.Indefinite(name)
	}
	if english.IsMassNoun(name.Head()) || name.Token(0).Class == english.Numeral || name.Has("and", "that", "which", "who") {
		return w
	}
	name = respellHead(name, english.Singular)
	return english.Join(english.Say(english.Article(name[0].Text)), name)
}

// thatOne refers back to what one returned.
func thatOne(w english.Words) english.Words {
	if w.At(0) == "i" || w.At(0) == "the" && !w.Plural() {
		return w
	}
	name := bare(one(w))
	if all := english.Quantities(name); len(all) > 0 && all[0].Start == 0 && all[0].Figure+1 < len(name) { // "exactly one proof"
		name = name[all[0].Figure+1:]
	}
	for len(name) > 1 && name[:1].Has("new", "existing", "active", "open", "pending") {
		name = name[1:]
	}
	if at := name.HeadIndex() + 1; name.At(at) != "of" && name.At(at) != "and" && name.At(at) != "," {
		name = name[:at]
	}
	return english.Join(english.Say("the"), name)
}

func respellHead(w english.Words, spell func(string) string) english.Words {
	at := w.HeadIndex()
	if w[at].Kind != english.Word || w[at].Form != english.Plural && english.IsMassNoun(w[at].Lower) {
		return w
	}
	head := english.NounsOf(spell(w[at].Text))
	return w.Replace(at, at+1, english.Words{w[at].Respelt(head[0].Text)}).AsNouns()
}
