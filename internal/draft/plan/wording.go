package plan

import (
	"slices"
	"strings"

	"github.com/earsmith/earsmith/internal/english"
)

var (
	tasteWords   = list("taste")
	leaningWords = list("leaning")
	plumbing     = list("plumbing")
	emptyNouns   = list("empty-noun")
	bareNouns    = list("bare-noun")
	bareAfter    = list("before-bare-noun")
)

// readsWell reports plain words with all their articles, of which none points outside the statement. before is the part of it so far.
func (r *reader) readsWell(l *line, w, before words) bool {
	if tasteWords.In(w) || !isPlain(l, w) || isSpliced(l, w) {
		return false
	}
	isTerse := l.form == shorthandForm
	isSeen := !plumbing.In(w) || l.words.Has("shall") && !l.technical
	return isSeen && (isTerse || !leaningWords.In(w) && !pointsOutside(l, w, before)) &&
		(isTerse && !l.ofFault || !r.lacksArticle(english.Chunk(w)))
}

// isPlain reports words without a programmer's names, a sign or a remark in brackets.
func isPlain(l *line, w words) bool {
	for i := range w {
		t, before := &w[i], w.Token(i-1)
		isSign := t.Kind == english.Punct && !strings.ContainsAny(t.Lower, ",()%$€£'°")
		isKeptSign := t.Lower == "/" && before.Kind == english.Number || t.Lower == ":" && l.demands && i > 1
		isBrokenQuote := t.Kind == english.Quoted && strings.Contains(t.Text[max(len(t.Text)-4, 0):], ",") ||
			strings.ContainsAny(t.Text, "[{<")
		if isSign && !isKeptSign || isBrokenQuote || t.Lower == "(" && !isGloss(w[i+1:]) || isRequirementID(t) || l.isOpaque(t) ||
			i < 2 && t.Kind == english.Word && isVerbPair(t) || t.Kind == english.Number && before.Lower == "section" {
			return false
		}
	}
	return true
}

// isOpaque reports a programmer's name or a path, where the line's form does not call for one. A flag or a file ending is none.
func (l *line) isOpaque(t *english.Token) bool {
	if t.Text[0] == '`' {
		return l.form != shorthandForm && l.form != tableForm && strings.IndexAny(t.Text, "-.") != 1
	}
	return t.Kind == english.Word && t.Depth == 0 && strings.Contains(t.Text, "_") || t.Text[0] == '/' && strings.Count(t.Text, "/") > 1
}

// isVerbPair reports "add/remove".
func isVerbPair(t *english.Token) bool {
	first, second, ok := strings.Cut(t.Lower, "/")
	return ok && english.Lookup(first).Is(english.Base) && english.Lookup(second).Is(english.Base)
}

// isGloss reports brackets that only list things or spell one out: "(name, date, size)", "(PDF)". It is given what follows the first.
func isGloss(w words) bool {
	const longest = 16
	end := slices.IndexFunc(w, func(t english.Token) bool { return t.Lower == ")" })
	if end < 1 || end > longest {
		return false
	}
	text := w[:end].String()
	isList := strings.Contains(text, ",") || strings.Contains(text, " or ")
	isName := end == 1 && english.IsAcronym(text) || text[0] == '.' || end <= 4 && english.HasNumber(w[:end]) && !w[0].Capitalised()
	isNote := end <= 4 && w[0].Entry().Is(english.Gerund) && text == strings.ToLower(text) // "(matching by prefix)"
	return (isList || isName || isNote) && !slices.ContainsFunc(w[:end], isRemark)
}

// isRemark reports a token that makes a sentence or a formula of what stands in brackets.
func isRemark(t english.Token) bool {
	if t.Kind == english.Punct {
		return !strings.ContainsAny(t.Lower, ",.%$")
	}
	e := t.Entry()
	isVerb := e.Can(english.Auxiliary) || t.Force() != english.NotModal || e.Is(english.Third) && !e.Can(english.Noun)
	return t.Kind == english.Word && (isVerb || english.IsNegation(&t) || isID(t) && strings.Contains(t.Text, "-"))
}

// isSpliced reports a comma that no "and" or "or" follows, and a verb in the third person after a plain one.
func isSpliced(l *line, w words) bool {
	isAction := w.Token(0).Form == english.Base && w.Token(0).Class == english.Verb && w.At(0) != "ensure"
	open := false
	for i := range w {
		switch next := w.Token(i + 1); {
		case w[i].Depth > 0, i > 1 && english.IsArticle(w.At(i-2)) && w[i-1].Class == english.Adjective: // "a unique, short link"
		case w[i].Lower == "," && plainCommands.Value(next.Lower) == "always" && !w[i:].Has("and"):
			return true
		case w[i].Lower == ",":
			open = !w[i+1:].OpensWith("up", "including", "such", "with") && (!l.demands || !next.Entry().Is(english.Gerund))
		case english.IsConjunction(w[i].Lower):
			if open = false; hasStrayVerb(w[i:], isAction) || isAction && (isSubjectless(w[i+1:]) || !l.demands && mayBeThird(w[i+1:])) {
				return true
			}
		}
	}
	return open
}

// hasStrayVerb reports "and must", or "and does not" after a plain verb. It is given the words from the "and" on.
func hasStrayVerb(w words, afterPlainVerb bool) bool {
	return w.Token(1).Force() != english.NotModal || afterPlainVerb && w.From(1).OpensWith("does", "is", "has")
}

// mayBeThird reports "processes only drafts", which may be a verb with its object.
func mayBeThird(w words) bool {
	next := w.Token(1).Entry().Likeliest()
	return len(w) > 1 && w[0].Entry().Is(english.Third) && isBehaviour(english.VerbLemma(w.At(0))) && next <= english.Determiner
}

// pointsOutside reports "the result" or "their list", where the words before it do not say which or whose.
func pointsOutside(l *line, w, before words) bool {
	hasOwner := len(before) > 0
	for i := range w {
		switch t, after := &w[i], w.Token(i+2); {
		case (t.Lower == "the" || t.Lower == "each") && emptyNouns.Has(english.Singular(w.At(i+1))):
			isNamed := after.Class == english.Noun || w.From(i+2).OpensWith("of", "that", "for") ||
				mentions(join(before, w[:i]), w.At(i+1)) || l.feature.Head() == w.At(i+1) && !l.technical && !l.criteria
			if !isNamed {
				return true
			}
		case t.Lower == "the" && !t.Placed() && w.At(i+2) == "file",
			t.Lower == "it" && i == 1 && before.Has("of"), t.Lower == "them" && i == 1 && l.form == storyForm,
			t.Lower == "that" && (w.Token(i-1).Class == english.Preposition || i == 1 && w.At(0) == "make"),

			t.Lower == "both" && !w.Has("and"):
			return true
		case (t.Lower == "their" || t.Lower == "they" || t.Lower == "them") && !hasOwner:
			return true
		case t.Entry().Is(english.Plural) || w[i:i+1].IsPerson() || t.Lower == "to":
			hasOwner = true
		}
	}
	return false
}

func mentions(w words, noun string) bool {
	noun = english.Singular(noun)
	return slices.ContainsFunc(w, func(t english.Token) bool { return english.Singular(t.Lower) == noun })
}

// lacksArticle reports a bare singular that can be counted, outside a list.
func (r *reader) lacksArticle(nodes []node) bool {
	for i, n := range nodes {
		isListed := i > 0 && nodes[i-1].Kind == english.Coordinator ||
			i+2 < len(nodes) && nodes[i+1].Kind == english.Coordinator && nodes[i+2].Kind != english.VG
		switch w := n.Body(); {
		case n.Kind == english.Parenthetical, n.Opener().Last() == "to" && w.Token(0).Entry().Verbiness() >= 2:
		case n.Kind == english.Participial && n.Lead > 0 && isParticiple(w.Token(0)) && isBare(nounsOf(w)): // "with embedded viewer"
			return true
		case n.Kind != english.NP && n.Kind != english.PP:
			if r.lacksArticle(n.Parts) {
				return true
			}
		case !isListed && !bareAfter.Has(n.Opener().Last()) && !bareAfter.Is(n.Words) && r.isClipped(w, n.Kind == english.NP):
			return true
		}
	}
	return false
}

// isClipped reports a noun phrase without its article: "login page", "user's list", "Save button", "next 5 days".
func (r *reader) isClipped(w words, isArgument bool) bool {
	switch {
	case len(w) == 0 || bareNouns.Has(w.At(0)) && len(w) == 1:
		return false
	case isBare(w) && r.needsArticle(w, isArgument), w.OpensWith("next", "last", "maximum", "minimum"):
		return true
	case len(w) == 2 && w[0].IsName():
		return !bareNouns.Has(w.At(1)) && (widgets.Has(w.At(1)) || messageNouns.Has(w.At(1)) ||
			!isArgument && isBare(w[1:]) && r.needsArticle(w[1:], false))
	case w[0].Capitalised():
		return len(w) == 1 && components.Has(w.At(0))
	}
	return strings.HasSuffix(w.At(0), "'s") && !bareNouns.Has(w.At(0))
}

// needsArticle judges a bare singular. A subject or an object needs one unless it is known not to.
func (r *reader) needsArticle(w words, isArgument bool) bool {
	noun := w.At(w.HeadIndex())
	isCounted := english.IsCountNoun(noun) || widgets.Has(noun) || components.Has(noun)
	if bareNouns.Has(noun) || english.IsMassNoun(noun) {
		return false
	}
	endings := []string{"ion", "ity", "ing", "ment", "ance", "ence", "ness", "cy", "age"}
	if slices.ContainsFunc(endings, func(ending string) bool { return strings.HasSuffix(noun, ending) }) {
		return isCounted || isArgument && (w.Has("of") || r.counted[english.PluralOf(noun)] && len(w) == 1)
	}
	return isArgument || isCounted || r.counted[english.PluralOf(noun)] || w[0].Class == english.Adjective || isParticiple(&w[0])
}

// isBare reports a singular with no determiner, which is no name.
func isBare(w words) bool {
	head := w.HeadIndex()
	if len(w) == 0 || w.OpensWith("only", "enough") || w.Plural() || w[head].Entry().Is(english.Plural) || w[0].Capitalised() ||
		w[head].Text != w[head].Lower && !widgets.Has(w.At(head)) {
		return false
	}
	return !slices.ContainsFunc(w[:head+1], func(t english.Token) bool {
		return t.Class > english.Adjective || t.Kind != english.Word || strings.Contains(t.Text, "_") || strings.HasSuffix(t.Lower, "'s")
	})
}
