package plan

import (
	"strings"

	"github.com/earsmith/earsmith/internal/english"
)

var (
	deferrals      = list("deferral")
	projectTalk    = list("project-talk")
	codeTalk       = list("code-talk")
	presentState   = list("present-state")
	talkLabels     = list("talk-label")
	sourceEndings  = list("source-ending")
	typeEndings    = list("type-ending")
	styleUnits     = list("style-unit")
	conditionWords = list("condition-word")
	wishes         = list("wish")
	buildersRoles  = list("builder")
	methods        = list("method")
	pictures       = list("picture")
	unfinished     = list("unfinished")
)

// talkOf sorts a line by its words alone. It returns wanted for one that may be about what the product is to do.
func (r *reader) talkOf(l *line) fate {
	w := l.words
	label, _ := cutLabel(w)
	m, labelled := talkLabels.At(label, 0)
	labelled = labelled && (m.End == len(label) || label.Token(m.End).Kind == english.Number)
	demands := l.form > storyForm || l.numbered || w.Has("shall", "must") && l.role == required
	story := isStory(w)
	if story {
		w = withoutReason(w)
	}
	switch {
	case deferrals.In(l.words):
		return ofLater
	case w.Last() == "?":
		return explanation
	case labelled:
		return map[string]fate{"today": ofToday, "work": ofWork, "explanation": explanation}[m.Label]
	case !isRoute(w) && isCodeTalk(l, w):
		return ofCode
	case story && buildersRoles.In(w[:min(len(w), 4)]) && (r.hasUsers || codeTalk.In(w) || projectThings.In(w)):
		return ofWork
	case projectTalk.In(w) && (!demands && !story && !w[0].IsKeyword() || l.technical):
		return ofWork
	case presentState.In(w) && !demands && !story && !conditionWords.In(w) && !isCommand(w) && l.role != required:
		return ofToday
	}
	return wanted
}

// isRoute reports words that open with "GET /loans", which may be in backticks.
func isRoute(w words) bool {
	method, path, _ := strings.Cut(strings.ReplaceAll(w[:min(len(w), 2)].String(), "`", ""), " ")
	return method == strings.ToUpper(method) && methods.Has(strings.ToLower(method)) && strings.HasPrefix(path, "/")
}

func isStory(w words) bool { return w.At(0) == "as" && wishes.In(w) }

// isCodeTalk reports a line that says how the product is built. The names of flags and commands are part of what it does.
func isCodeTalk(l *line, w words) bool {
	names := 0
	for i := range w {
		switch t := &w[i]; {
		case isCode(*t), t.Lower == "(" && w.At(i+1) == ")", t.Lower == "§", t.Lower == "{":
			return true
		case styleUnits.Has(t.Lower) && w.Token(i-1).Kind == english.Number && !pictures.In(w), t.Lower == "#" && len(w.At(i+1)) == 6:
			return true
		case t.Text[0] == '`' || t.Kind == english.Word && strings.Contains(t.Text, "_"):
			names++
		}
	}
	isRule := l.form != sentenceForm || l.criteria || l.role == required || w[0].IsKeyword() || w.Has("must", "shall")
	return names > 2 || l.technical && names > 0 && !isRule || (l.technical || l.role == work) && codeTalk.In(w)
}

// mayNameCode spares most texts a closer look.
func mayNameCode(text string) bool {
	for i := 1; i < len(text)-1; i++ {
		if c := text[i]; c == '`' || c == '/' || c == '.' && text[i+1] != ' ' || 'A' <= c && c <= 'Z' && text[i-1] >= 'a' {
			return true
		}
	}
	return false
}

// isCode reports a call, a declaration, a source file or a name that only a programmer would write. "GitHub" and "macOS" are none.
func isCode(t english.Token) bool {
	text := strings.Trim(t.Text, "`")
	if t.Kind == english.Quoted && len(text) == len(t.Text) || !mayNameCode(" "+t.Text+" ") {
		return false
	}
	if dot := strings.LastIndexByte(text, '.'); dot > 0 && sourceEndings.Has(text[dot+1:]) {
		return true
	}
	if folder, _, ok := strings.Cut(text, "/"); ok && (sourceEndings.Value(folder) == "folder" ||
		folder != "" && strings.HasSuffix(text, "/")) {
		return true
	}
	if strings.ContainsAny(text, "(;") || strings.Contains(text, "::") || strings.Contains(text, "=>") {
		return true
	}
	hump := strings.LastIndexFunc(text, func(r rune) bool { return 'A' <= r && r <= 'Z' })
	if hump < 2 || hump > len(text)-3 || text[hump-1] < 'a' || strings.ContainsAny(text, " /-") {
		return false
	}
	return text[0] >= 'a' && hump > 2 || typeEndings.Has(strings.ToLower(text[hump:]))
}

// isUnfinished reports a sentence that leans on its neighbours, hedges, speaks to the reader or still has shorthand in it.
func isUnfinished(w words) bool {
	for m := range unfinished.All(w) {
		if w[m.Start].Depth == 0 || m.Label == "anywhere" {
			return true
		}
	}
	isSequel := w.Has("then") && !conditionWords.In(w) && w.At(w.Index("then")-1) != "," && w.At(w.Index("then")-1) != "and"
	tail := w[max(len(w)-4, 0):] // "until session completed"
	isClipped := isParticiple(w.Token(len(w)-1)) && tail.Has("until", "before", "after") &&
		!tail.Has("is", "are", "been", "being", "has", "have", "was")
	return isSequel || isClipped || w.Has("-") && !english.HasNumber(w) || w.Last() == "later"
}
