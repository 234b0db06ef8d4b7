package cases

import (
	"slices"
	"strings"
	"sync"
	"unicode"

	"github.com/earsmith/earsmith/internal/english"
)

// nounKinds are the slots for a noun phrase whose head is in the word list of that name.
var nounKinds = [...]struct {
	slot  string
	nouns *english.WordList
}{
	{"screen", words("screen")}, {"part", words("part")}, {"store", words("store")}, {"output", words("output")},
	{"event", events}, {"resource", words("resource")}, {"runnable", words("runnable")},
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

// refusedWords has, for a slot or a form, the words that may not stand in it.
var refusedWords = sync.OnceValue(func() map[string][]string {
	refused := map[string][]string{}
	for line := range strings.Lines(recipeData) {
		if name, words, _ := strings.Cut(line, ": "); strings.HasPrefix(name, "!") {
			refused[name[1:]] = strings.Fields(words)
		}
	}
	return refused
})

func isRefused(name string, w english.Words) bool { return w.Has(refusedWords()[name]...) }

// fits reports whether some words can fill a slot of a recipe. A digit only tells two slots of a kind apart.
func fits(slot string, w english.Words) bool {
	slot = strings.TrimRight(slot, "0123456789")
	if len(w) == 0 || isRefused(slot, w) {
		return false
	}
	if fit, isFixed := fitsFixed(slot, w); isFixed {
		return fit
	}
	switch slot {
	case "rest":
		return true
	case "system":
		return w.IsSystem() || fits("screen", w)
	case "deed":
		return !lightVerbs.Has(w.At(0)) && w.Token(1).Class != english.Adverb && fits("act", w)
	case "act":
		return w.Token(len(w)-1).Class != english.Conjunction
	case "claim":
		return isPlainClause(w) && fits("clause", w)
	case "clause":
		clause := w.AsClause()
		return len(w) <= longestSlot && english.IsClause(clause) && unclearIn(clause) == ""
	}
	if len(w) > 3 && w.Opens("one", "or", "more") {
		w = w[3:]
	}
	return fitsPhrases(slot, w, english.Chunk(slices.Clone(w)))
}

// fitsFixed is fits for the slots that take a few set words, and so are quick to try.
func fitsFixed(slot string, w english.Words) (fit, isFixed bool) {
	const longestFigure = 8
	switch slot {
	case "name":
		return len(w) == 1 && (w[0].Kind == english.Quoted || w[0].Kind == english.Word), true
	case "method":
		return len(w) == 1 && slices.Contains([]string{"GET", "POST", "PUT", "PATCH", "DELETE"}, w[0].Text), true
	case "path":
		return strings.HasPrefix(strings.TrimLeft(w[0].Text, "`"), "/") && !strings.Contains(w.String(), " "), true
	case "occasion":
		return occasions.Is(w), true
	case "aside":
		return w.At(0) == "(" && !slices.ContainsFunc(w, func(t english.Token) bool { return t.Depth == 0 }), true
	case "time", "limit", "load":
		if len(w) > longestFigure || slot == "load" && !w.Has("concurrent", "simultaneous", "per") {
			return false, true
		}
		all := english.Quantities(w)
		return len(all) == 1 && all[0].Start == 0 && all[0].End == len(w) && (all[0].Dimension == english.Time) == (slot == "time"), true
	}
	return false, false
}

// fitsPhrases is fits for the slots that take a noun phrase, or what describes one.
func fitsPhrases(slot string, w english.Words, nodes []english.Node) bool {
	if slot == "detail" {
		first := slices.IndexFunc(nodes, func(n english.Node) bool { return n.Kind != english.Parenthetical })
		opensList := first >= 0 && (nodes[first].Kind == english.NP || nodes[first].Kind == english.Coordinator)
		return !opensList && areModifiers(nodes) && (!w.Has("without") || w.Has("requiring"))
	}
	name, head := nodes[0].Words, headOf(w)
	isVague := openTermIn(w) != "" || abstractions.Has(head) || processNouns.Has(head)
	if nodes[0].Kind != english.NP || pointers.In(name) || isVague || !areModifiers(nodes[1:]) {
		return false
	}
	switch slot {
	case "things":
		return true
	case "fields":
		return isConcrete(name) && !hasFigure(w) && !fits("credential", name)
	case "defective":
		return defects.In(name) && len(w) <= longestSlot
	case "picked":
		return len(w) <= longestSlot && (defects.In(name) || len(nodes) > 1 && picksOut(nodes[1]))
	}
	return len(nodes) == 1 && fitsName(slot, w, head)
}

func fitsName(slot string, w english.Words, head string) bool {
	switch {
	case slot == "thing":
		return len(w) > 1 || w[0].Text[0] != '"'
	case slot == "entity":
		return w.Plural() && !isPerson(w) && !events.Has(head) && !w.Has("of") && !defects.In(w) && !universals.Has(w.At(0))
	case slot == "marked": // "overdue loans"
		return w[0].Class == english.Adjective || w[0].Form == english.Participle
	case slot == "who":
		return isPerson(w)
	case slot == "doing":
		return isAttempt(w) || events.Has(head) && !faultNouns.Has(head)
	case slot == "instance":
		return universals.Has(w.At(0)) && !w.Plural() && w[len(w)-1].Text != w.Last() || records.Has(head)
	case slot == "screen" && head == "interface": // and not one of code
		return len(w) > 2 && w[len(w)-2].Text == w[len(w)-2].Lower && w[len(w)-2].Kind == english.Word
	}
	for _, kind := range nounKinds {
		if kind.slot == slot {
			return kind.nouns.Has(head)
		}
	}
	return false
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

// picksOut reports a phrase that picks some things out from their kind: "that have expired", "with a wrong checksum".
func picksOut(n english.Node) bool {
	switch {
	case n.Kind == english.Participial:
		return n.Lead == 0 && n.Words.At(0) != "using"
	case n.Words.At(0) == "with":
		return !faultNouns.Has(n.Body().Head()) && n.Body().Head() != "message"
	}
	return n.Kind == english.Embedded || n.Kind != english.Parenthetical && hasLimit(n.Words) || defects.In(n.Words)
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
