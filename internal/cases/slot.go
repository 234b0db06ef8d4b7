package cases

import (
	"slices"
	"strings"
	"unicode"

	"github.com/earsmith/earsmith/internal/english"
	"github.com/earsmith/earsmith/internal/meaning"
)

var (
	events      = words("event")
	faultNouns  = words("fault")
	attempts    = words("attempt")
	defects     = words("defect")
	occasions   = words("occasion")
	quantifiers = words("quantifier")
	screens     = words("screen")
	parts       = words("part")
	outputs     = words("output")
	checkeds    = words("checked")
	details     = words("detail")
	claimVerbs  = words("claim-verb")
	tools       = words("tool")
	entanglers  = words("entangling")
)

// longestSlot bounds the words that a recipe moves into a step of its own, as a longer run may hold more than it seems to.
const longestSlot = 9

// fits reports whether some words can fill a slot of a recipe. A digit only tells two slots of a kind apart.
func fits(slot string, w english.Words) bool {
	switch slot = strings.TrimRight(slot, "0123456789"); slot {
	case "any":
		return true
	case "word":
		return len(w) == 1
	case "occasion":
		return occasions.Is(w)
	case "time", "limit", "load", "most", "least":
		return fitsFigure(slot, w)
	case "aside":
		return !slices.ContainsFunc(w, func(t english.Token) bool { return t.Depth == 0 })
	case "status":
		return len(w) <= longestSlot && w.Has("status", "error", "message", "response") && hasValue(w)
	case "rest": // it stays in the outcome
		return !entanglers.In(w) && abstractionIn(english.Join(english.Say("show"), w)) == ""
	case "detail":
		return details.Opens(w) && !entanglers.In(w) && !w.Has("that", "which")
	}
	if len(w) == 0 || len(w) > longestSlot || entanglers.In(w) || w.Has("it", "them", "they", ":", "only", "no", "other") {
		return false
	}
	switch slot {
	case "act":
		return true
	case "tool":
		return english.IsArticle(w.At(0)) && tools.Has(w.Last()) || w.Has("endpoint")
	case "claim":
		return claimVerbs.In(w) && !w.Has("each", "every") && english.IsClause(w.AsClause()) && len(english.MainVerbs(w.AsClause())) == 1
	}
	return fitsNouns(slot, w)
}

func fitsFigure(slot string, w english.Words) bool {
	all := english.Quantities(w)
	if len(all) != 1 || all[0].Start != 0 || all[0].End != len(w) || (all[0].Dimension == english.Time) != (slot == "time") {
		return false
	}
	switch q := all[0]; slot {
	case "most":
		return q.Comparator == english.AtMost && q.Dimension != ""
	case "least":
		return q.Comparator == english.AtLeast && q.Unit == "character"
	case "load":
		return loads.In(w) && !w.Has("per") || w.Has("second", "minute")
	}
	return true
}

func fitsNouns(slot string, w english.Words) bool {
	nodes, head := english.Chunk(w.AsNouns()), headOf(w)
	if nodes[0].Kind != english.NP || abstractions.Has(head) || projectNouns.Has(head) {
		return false
	}
	isPlaced := (len(nodes) == 1 || len(nodes) == 2 && nodes[1].Words.OpensWith("(", "for", "in", "at")) &&
		w[0].Kind != english.Number && w.Token(nodes[0].Words.HeadIndex()+1).Class != english.Adjective
	switch slot {
	case "things":
		return true
	case "screen":
		return isPlaced && screens.Has(head) && !w.Plural()
	case "part":
		return isPlaced && parts.Has(head) && (len(bare(w)) > 1 || parts.Value(head) != "one of many")
	case "faulty":
		return defects.In(w) && !w.Has("with", "by") || w.Has("that") || hasLimit(w)
	}
	kinds := map[string]bool{
		"thing": !isGeneric(w) && english.Quantities(w) == nil, "event": events.Has(head) && !isGeneric(bare(w)),
		"who": isPerson(w), "output": outputs.Has(head), "checked": checkeds.Has(head), "each": w.OpensWith("each", "every") && !isPerson(w),
	}
	return len(nodes) == 1 && kinds[slot]
}

// form returns the words of a slot as a step asks for them, or nil if that cannot be said for sure.
func (f filling) form(form string, w english.Words) english.Words {
	switch form {
	case "a":
		return one(w)
	case "the":
		if english.IsArticle(w.At(0)) && !w.Plural() || len(english.Chunk(w.AsNouns())) > 1 {
			return english.Join(english.Say("the"), bare(w))
		}
		name := bare(one(w))
		for len(name) > 1 && name.OpensWith("new", "existing", "active", "open", "pending") {
			name = name[1:]
		}
		return english.Join(english.Say("the"), name)
	case "it":
		if w.Plural() {
			return english.Say("them")
		}
		return english.Say("it")
	case "done":
		return english.Say(english.Inflect(w.At(0), english.Participle))
	case "capped": // to take at least so much is not to refuse less
		if all := english.Quantities(w); len(all) == 1 && (all[0].Comparator == english.AtMost || all[0].Comparator == english.Between) {
			return w
		}
	case "not":
		opposite, plain := denial(w.AsClause())
		if plain && !opposite.Has("any", "no", "all") && (opposite.Last() != "valid" || opposite.At(0) == "the") {
			return opposite
		}
	case "name":
		return bare(one(w))
	case "figure":
		return w[english.Quantities(w)[0].Figure:]
	case "does": // "returns the profile"
		if w[0].Entry().Is(english.Third) && w.At(0) != "is" && f.form("seen", english.Join(english.Say(english.VerbLemma(w.At(0))), w[1:])) != nil {
			return w
		}
	case "when":
		m, _ := occasions.At(w, 0)
		return english.Say(m.Label)
	case "seen":
		outcome, _ := observed(&meaning.Frame{Actor: f["actor"]}, meaning.Action{Words: w.AsAction(), Negated: f["not"] != nil}, false)
		return outcome
	}
	return nil
}

// bare returns a noun phrase without the words that say how many there are, or whose they are.
func bare(w english.Words) english.Words {
	if rest, _, ok := quantifiers.Cut(w); ok && len(rest) > 0 {
		return bare(rest)
	}
	return w
}

// one returns one of the things that a phrase names: "a saved list" for "all saved lists".
func one(w english.Words) english.Words {
	name := bare(w)
	at := name.HeadIndex()
	if !w.Plural() && w.OpensWith("the", "their") || w.Has("who", "i", "and") || name[at].Kind != english.Word ||
		name[0].Class == english.Numeral || english.IsMassNoun(name.Head()) {
		return w
	}
	name = name.Replace(at, at+1, english.Words{name[at].Respelt(english.Singular(name[at].Text))})
	return english.Join(english.Say(english.Article(name[0].Text)), name).AsNouns()
}

func hasLimit(w english.Words) bool {
	return slices.ContainsFunc(english.Quantities(w), func(q english.Quantity) bool { return q.Comparator != "" })
}

// headOf returns the main noun of a phrase, which in "Login_Form" and "LoginForm" is "form".
func headOf(w english.Words) string {
	text := w.Token(w.HeadIndex()).Text
	if at := strings.LastIndexFunc(text, unicode.IsUpper); at > 0 && unicode.IsLower(rune(text[at-1])) {
		text = text[at:]
	}
	return english.Singular(strings.ToLower(text[strings.LastIndexAny(text, "_/")+1:]))
}

func isPerson(w english.Words) bool {
	if w.At(0) == "only" {
		w = w[1:]
	}
	return w.IsPerson() || w.At(0) == "i" || headOf(w) == "user"
}
