package cases

import (
	"slices"
	"strings"
	"unicode"

	"github.com/earsmith/earsmith/internal/english"
	"github.com/earsmith/earsmith/internal/meaning"
)

// nounKinds are the slots for a noun phrase whose head is in the word list of that name.
var nounKinds = [...]struct {
	slot  string
	nouns *english.WordList
}{
	{"screen", words("screen")}, {"part", words("part")}, {"store", words("store")}, {"output", words("output")},
	{"event", events}, {"fault", faultNouns}, {"resource", words("resource")}, {"runnable", words("runnable")},
	{"constraint", words("constraint")}, {"credential", words("credential")},
	{"control", words("control")}, {"endpoint", words("endpoint")},
}

var (
	events      = words("event")
	faultNouns  = words("fault")
	attempts    = words("attempt")
	records     = words("record")
	defects     = words("defect")
	occasions   = words("occasion")
	quantifiers = words("quantifier")
	pointers    = words("pointer")
)

// longestSlot bounds the words that a recipe moves into a step of its own, as a longer run may hold more than it seems to.
const longestSlot = 14

// fits reports whether some words can fill a slot of a recipe. A digit only tells two slots of a kind apart.
func fits(slot string, w english.Words) bool {
	switch slot = strings.TrimRight(slot, "0123456789"); slot {
	case "rest":
		return true
	case "name":
		return len(w) == 1 && (w[0].Kind == english.Quoted || w[0].Kind == english.Word)
	case "method":
		return len(w) == 1 && slices.Contains([]string{"GET", "POST", "PUT", "PATCH", "DELETE"}, w[0].Text)
	case "path":
		return strings.HasPrefix(strings.TrimLeft(w[0].Text, "`"), "/") && !strings.Contains(w.String(), " ")
	case "occasion":
		return occasions.Is(w)
	case "time", "limit":
		all := english.Quantities(w)
		return len(all) == 1 && all[0].Start == 0 && all[0].End == len(w) && (all[0].Dimension == english.Time) == (slot == "time")
	case "load":
		return fits("limit", w) && loads.In(w) && w.Has("concurrent", "simultaneous", "per")
	case "system":
		return w.IsSystem() || fits("screen", w)
	case "deed":
		return !lightVerbs.Has(w.At(0)) && w.Token(1).Class != english.Adverb && fits("act", w)
	case "act":
		return w.Token(len(w)-1).Class != english.Conjunction && !w.Has("only", "even", ":", ";", "that", "which", "where", "whose", "so", "—")
	case "claim":
		return isPlainClause(w) && fits("clause", w)
	case "clause":
		clause := w.AsClause()
		return len(w) <= longestSlot && english.IsClause(clause) && unclearIn(clause) == "" && !w.Has(";", "only", "any", "no", "before")
	}
	if w.Opens("one", "or", "more") {
		w = w[3:]
	}
	nodes := english.Chunk(slices.Clone(w))
	switch {
	case len(nodes) == 0:
		return false
	case slot == "aside":
		return len(nodes) == 1 && nodes[0].Kind == english.Parenthetical
	case slot == "detail":
		first := slices.IndexFunc(nodes, func(n english.Node) bool { return n.Kind != english.Parenthetical })
		return (first < 0 || nodes[first].Kind != english.NP && nodes[first].Kind != english.Coordinator) && areModifiers(nodes) &&
			!(w.Has("without") && !w.Has("requiring"))
	case nodes[0].Kind != english.NP || pointers.In(nodes[0].Words) || openTermIn(w) != "" || abstractions.Has(headOf(w)) ||
		processNouns.Has(headOf(w)):
		return false
	case slot == "things":
		return areModifiers(nodes[1:])
	case slot == "fields":
		return isConcrete(nodes[0].Words) && !hasFigure(w) && !fits("credential", nodes[0].Words) && areModifiers(nodes[1:])
	case slot == "defective":
		return defects.In(nodes[0].Words) && areModifiers(nodes[1:]) && len(w) <= longestSlot && !w.Has("from", ",")
	case slot == "picked":
		return isPicked(nodes)
	case len(nodes) > 1:
		return false
	case slot == "doing":
		return isAttempt(w) || events.Has(headOf(w)) && !faultNouns.Has(headOf(w))
	case slot == "instance":
		return (w.At(0) == "each" || w.At(0) == "every") && w[len(w)-1].Text != w.Last() || records.Has(headOf(w))
	case slot == "screen" && headOf(w) == "interface": // and not one of code
		return len(w) > 2 && w[len(w)-2].Text == w[len(w)-2].Lower && w[len(w)-2].Kind == english.Word
	case slot == "store" && (w.At(0) == "a" || w.At(0) == "an"), slot == "thing" && len(w) == 1 && w[0].Text[0] == '"':
		return false
	case slot == "who":
		return isPerson(w)
	}
	for _, kind := range nounKinds {
		if kind.slot == slot {
			return kind.nouns.Has(headOf(w))
		}
	}
	return slot == "thing"
}

// areModifiers reports phrases that only describe, or list more of, what stands before them.
func areModifiers(nodes []english.Node) bool {
	for i, n := range nodes {
		isListed := n.Kind == english.NP && i > 0 && nodes[i-1].Kind == english.Coordinator ||
			n.Kind == english.Coordinator && i+1 < len(nodes) && nodes[i+1].Kind == english.NP && n.Words.At(0) != ";"
		switch n.Kind {
		case english.PP, english.Participial, english.Parenthetical, english.AdvP, english.AdjP, english.Embedded:
		default:
			if !isListed {
				return false
			}
		}
	}
	return english.FirstUnparsed(nodes) == nil
}

// isPicked reports things that a phrase or a word picks out from their kind: "codes that have expired", "duplicate names".
func isPicked(nodes []english.Node) bool {
	if w := english.WordsOf(nodes); !areModifiers(nodes[1:]) || len(w) > longestSlot || w.Has("and", "without", "rather", "instead", "before") {
		return false
	}
	if defects.In(nodes[0].Words) || len(nodes) == 1 {
		return defects.In(nodes[0].Words)
	}
	next := nodes[1]
	return next.Kind == english.Embedded || next.Kind == english.Participial && next.Lead == 0 && next.Words.At(0) != "using" ||
		next.Words.At(0) == "with" && !faultNouns.Has(next.Body().Head()) && next.Body().Head() != "message" ||
		next.Kind != english.Parenthetical && hasLimit(next.Words) || defects.In(next.Words)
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

// form returns the words of a slot as a step asks for them, or nil if that cannot be said for sure.
func (f filling) form(form string, w english.Words) english.Words {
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
	case "shown":
		if !w.Has("before", "after", "without", "via", "through") {
			return w
		}
	case "some":
		if w.Plural() {
			return bare(w)
		}
	case "one":
		return bare(f.form("new", w))
	case "timed":
		if !w.Has("after", "before", "when", "if") {
			return w
		}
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
		if !w.Has("if", "when", "whenever", "unless", "once", "after", "upon", "where", "until", "during", "while", "mobile") &&
			!slices.ContainsFunc(english.Chunk(slices.Clone(w)), isOccasion) {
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
	return n.Kind == english.PP && n.Opener().Has("on", "for") && (faultNouns.Has(headOf(n.Body())) || n.Body().Has("success", "response", "hover"))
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
	if w.At(0) == "i" || w.Opens("a", "user", "who") || hasLimit(w[:w.HeadIndex()+1]) || !w.Plural() && (w.At(0) == "the" || w.At(0) == "their") {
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
