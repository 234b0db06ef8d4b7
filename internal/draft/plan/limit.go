package plan

import (
	"slices"

	"github.com/earsmith/earsmith/internal/english"
)

var (
	bounds      = list("bound")
	measures    = list("measure")
	timedNouns  = list("timed")
	qualities   = list("measured-quality")
	limitColumn = list("limit-word")
)

// amountOf returns the figure that some words are, with its unit and any comparator.
func amountOf(w words) (english.Quantity, bool) {
	const longestTail = 3
	quantities := english.Quantities(w)
	if len(quantities) != 1 || quantities[0].Start != 0 || len(outsideBrackets(w[quantities[0].End:])) > longestTail ||
		w.Has(",", "or", "and", "+") {
		return english.Quantity{}, false
	}
	return quantities[0], true
}

// limit words a thing and its figure as an action: "Max line length", "64 KB". It returns nil unless the figure is a bound.
// The heading of the column or section may say that it is.
func (r *reader) limit(what, amount, heading words) words {
	q, ok := amountOf(withSigns(amount))
	if !ok || len(what) == 0 {
		return nil
	}
	if q.Figure > 0 && withSigns(amount)[q.Figure-1:q.Figure].Has("$", "€", "£") {
		q.Figure--
	}
	figure := withSigns(amount)[q.Figure:]
	what, bound, named := bounds.Cut(lowered(what))
	if !named && limitColumn.Has(what.Last()) && len(what) > 1 {
		what, bound = what[:len(what)-1], "most"
	}
	if m, ok := bounds.Find(heading); ok && bound == "" && q.Comparator == "" {
		bound = m.Label
	}
	what = what.AsNouns()
	if len(what) == 0 || len(what) > 6 || what[0].Class == english.Preposition || what[len(what)-1].Entry().Likeliest() > english.Adverb ||
		what.Has("and", "or", "takes") || isClause(what) {
		return nil
	}
	isMeasure := measures.Has(what.Head())
	switch {
	case bound == "default":
		return join(say("set"), definite(what), say("to"), figure, say("by default"))
	case len(what) == 1 && what.Head() == q.Unit: // "Character limit: 1000 characters" does not say of what
		return nil
	case bound == "most" && q.Comparator != english.Below ||
		q.Comparator == english.AtMost && q.Dimension != english.Time && (isMeasure || what.Plural()):
		return join(say("limit"), counted(what, q), say("to"), figure)
	case bound == "least":
		return join(say("require"), counted(what, q), say("to be at least"), figure)
	case qualities.Has(what.Head()) && q.Dimension == english.Percent && q.Comparator != english.Below && len(figure) == q.End-q.Figure:
		return join(say("achieve"), withSigns(amount), what)
	case q.Comparator != english.Below && q.Comparator != english.AtMost:
		return nil
	case len(figure) > q.End-q.Figure && !figure[q.End-q.Figure:][:1].Has("for", "per") && figure[q.End-q.Figure].Depth == 0:
		return nil // "500 ms response time"
	case q.Dimension == english.Time && !isMeasure && what.Plural():
		what = join(say("the time for"), what)
	case q.Dimension == english.Time && timedNouns.Has(what.Last()):
		what = join(what, say("time"))
	case !isMeasure:
		return nil
	}
	return join(say("keep"), definite(what), say(map[bool]string{true: "below", false: "at or below"}[q.Comparator == english.Below]),
		figure)
}

// counted returns what a figure measures: "the number of folders" if it has no unit.
func counted(what words, q english.Quantity) words {
	if what.Plural() && q.Dimension == "" && q.Per == "" {
		return join(say("the number of"), what)
	}
	return definite(what)
}

// measured returns the thing whose size or number is at issue: "photo" for "the photo size". It is nil where that is not named.
func measured(subject words) words {
	subject = subject.AsNouns()
	switch n := len(subject); {
	case n == 0 || subject.Has("of", "there", "system") || subject.IsPerson():
		return nil
	case !measures.Has(subject.Head()):
		return subject
	case n > 2:
		return subject[:n-1]
	}
	return nil
}

// bareLimit reads a bullet that is only a bound: "p99 latency < 250 ms", "Max 1 per rider", "99.9% availability".
func (r *reader) bareLimit(w words, topic func() words) words {
	at := slices.IndexFunc(w, func(t english.Token) bool { return t.Kind == english.Number })
	if at < 0 || len(w) > 12 {
		return nil
	}
	q, isAmount := amountOf(w[at:])
	_, bound, _ := bounds.Cut(w)
	switch {
	case !isAmount:
	case at == 1 && bound == "most" && w.At(2) == "per" && topic() != nil:
		return join(say("limit"), topic(), say("to"), w[1:])
	case at == 1 && bound == "most" && q.Dimension == english.Count && w.Has("per"):
		return join(say("allow at most"), w[1:])
	case at == 0 && q.Dimension == english.Percent && qualities.Has(w.At(2)) && !w.Has("target", "goal", "sla"):
		return join(say("achieve"), w)
	case at > 1 && (signs.Has(w.At(at-1)) || w.At(at-1) == "under") && !conditionWords.In(w) && !isCommand(w) &&
		w[at-2].Entry().Can(english.Noun):
		return r.limit(w[:at-1], w[at-1:], nil)
	}
	return nil
}
