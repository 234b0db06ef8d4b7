package conflict

import (
	"regexp"
	"strings"
	"sync"

	"github.com/earsmith/earsmith/internal/english"
	"github.com/earsmith/earsmith/internal/meaning/gist"
	"github.com/earsmith/earsmith/internal/rewrite/transform"
	"github.com/earsmith/earsmith/internal/syntax"
)

// onTemplate returns a sentence as EARS would have it, which may take several, or none if it obliges no named system to anything.
func onTemplate(room []*syntax.Sentence, s *syntax.Sentence) []*syntax.Sentence {
	if len(s.System.Tokens) == 0 || len(s.Responses) == 0 || leansOnNeighbours(s) {
		return nil
	}
	for i := range s.Problems {
		switch p := &s.Problems[i]; {
		case p.Kind == syntax.WeakModal:
			if modal := english.LowerAt(s.Modal.Tokens, 0); modal != "must" && modal != "should" && modal != "will" {
				return nil
			}
		case p.Kind.Grade() == syntax.Slip, p.Kind == syntax.MissingThen, p.Kind == syntax.ClauseOrder, p.Kind == syntax.RepeatedClause:
		case p.Kind.Grade() == syntax.Broken:
			return nil
		default:
			return transform.OnTemplate(withNamesQuoted(s))
		}
	}
	// "The camera in stealth mode shall…"
	if subject := english.Words(s.System.Tokens); len(subject) > 3 && gist.IsStateNoun(subject.Last()) {
		if mended := transform.OnTemplate(s); mended != nil {
			return mended
		}
	}
	return append(room, s)
}

// withNamesQuoted makes code of the names that some authors put in braces or angle brackets: "{circuit pressure}".
func withNamesQuoted(s *syntax.Sentence) *syntax.Sentence {
	if !strings.ContainsAny(s.Text, "{<") {
		return s
	}
	return syntax.Parse(bracedName().ReplaceAllString(s.Text, "`$1$2`")).First()
}

var bracedName = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\{(\pL[^{}]*)\}|<(\pL[^<>]*)>`) })

// leansOnNeighbours reports whether a sentence needs its neighbours for its meaning: "it shall", "shall offer the following:".
func leansOnNeighbours(s *syntax.Sentence) bool {
	first := &s.System.Tokens[0]
	return first.Class == english.Pronoun || english.LowerAt(s.Tokens, len(s.Tokens)-1) == ":"
}
