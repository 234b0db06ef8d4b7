package convert

import (
	"slices"
	"strings"

	"github.com/earsmith/earsmith/internal/english"
	"github.com/earsmith/earsmith/internal/meaning"
	"github.com/earsmith/earsmith/internal/spec"
	"github.com/earsmith/earsmith/internal/syntax"
)

// Priority returns the priority that a sentence's modal gives, or "" if it has none.
func Priority(s *syntax.Sentence) spec.Priority {
	switch strings.ToLower(s.Modal.Text) {
	case "shall", "must", "will":
		return spec.Must
	case "should":
		return spec.Should
	case "may", "can", "could", "might":
		return spec.Could
	}
	return ""
}

// A title ends at the first preposition after shortTitle words, and at any phrase that would take it past longTitle.
const (
	shortTitle = 4
	longTitle  = 10
)

// Title returns a short name for a sentence, in its own words: "Unlock the assigned door".
func Title(s *syntax.Sentence) string {
	frame := meaning.Read(s)
	if len(frame.Actions) == 0 {
		return english.Capitalise(headline(english.ClauseOf(s.Text)).String())
	}
	action := frame.Actions[0]
	if first := action.Words.At(0); len(action.Words) > 1 && english.IsConnective(first) || first == "still" || first == ":" {
		action.Words = action.Words.From(1)
	}
	verb := action.Verb()
	action.Words, frame.Actor = headline(action.Words), headline(frame.Actor)
	title := action.Words.String()
	switch {
	// "Be encrypted" names nothing, and "Open the valve" is the opposite of "No client shall open the valve", so the subject stays.
	case verb.Lemma == "be" || verb.Lemma == "have" || verb.Passive || english.IsNegation(frame.Actor.Token(0)) ||
		frame.Actor.At(0) == "only",
		!action.Negated && !namesObject(action.Words) && len(s.Clauses) == 0:
		title = frame.Outcome(action, true).From(len(s.Article.Tokens)).String()
	case action.Negated:
		title = "Do not " + title
	case !namesObject(action.Words):
		title = conditioned(title, s)
	}
	return english.Capitalise(title)
}

// namesObject reports an action that says what its verb acts on, unlike "stop", "exit 2" and "delete it".
func namesObject(action english.Words) bool {
	isName := func(t english.Token) bool { return t.Kind == english.Word || t.Kind == english.Quoted }
	return !english.IsEnglish(action) || slices.ContainsFunc(action.From(1), isName) && !action[:min(len(action), 4)].Has("it", "them")
}

// conditioned adds a sentence's last condition to a title, to tell it from others.
func conditioned(title string, s *syntax.Sentence) string {
	if len(s.Clauses) == 0 {
		return title
	}
	clause := s.Clauses[len(s.Clauses)-1]
	ending := " " + clause.Kind.String() + " " + headline(clause.Body.Tokens).String()
	return strings.TrimSuffix(title, ending) + ending
}

// headline returns tagged words up to their first detail. A long list gives way to "and more".
func headline(w english.Words) english.Words {
	const mostRead = 6 * longTitle
	whole := w
	nodes := english.Chunk(slices.Clone(w[:min(len(w), mostRead)]))
	verb := english.IndexOf(nodes, english.VG)
	length := 0
	for i, n := range nodes {
		isLong := length+len(n.Words) > longTitle
		if i > verb+1 && n.Kind == english.NP && isLong && nodes[i-1].Kind == english.Coordinator {
			if comma := w[:length].Index(","); comma > 1 {
				return english.Join(w[:comma], english.Say("and more"))
			}
			return w[:length-len(nodes[i-1].Words)]
		}
		if i > max(verb, 0) && (isDetail(nodes, verb, i, length) || i > verb+1 && isLong && !completes(nodes, verb, i)) {
			break
		}
		// A phrase that is all of the words, with no opener, has no smaller part to go into.
		if length += len(n.Words); n.Nests() && isLong && len(n.Parts) > 1 && len(n.Body()) < len(w) {
			return english.Join(w[:length-len(n.Body())], headline(n.Body()))
		}
	}
	if w = w[:min(length, 2*longTitle)]; len(w) > 1 &&
		(w[len(w)-1].Class == english.Conjunction || w[len(w)-1].Class == english.Preposition && length < len(whole)) {
		w = w[:len(w)-1]
	}
	return w.Trimmed()
}

// completes reports the deed after "allow users" or "are able", without which they name nothing.
func completes(nodes []english.Node, verb, i int) bool {
	return nodes[i].Kind == english.Infinitive && verb >= 0 &&
		(i == verb+2 && nodes[verb].Words.Has("allow", "allows", "enable", "permit", "require") || nodes[i-1].Words.Last() == "able")
}

// isDetail reports whether a phrase can be left out, with all after it, without leaving a title half said.
func isDetail(nodes []english.Node, verb, i, length int) bool {
	n, first := nodes[i], nodes[i].Words.At(0)
	isComplement := slices.Contains([]string{"of", "as", "per", "than", "between", "from", "into"}, first) ||
		first == "to" && (nodes[i-1].Words.At(0) == "from" ||
			verb >= 0 && nodes[verb].Words.Has("set", "change", "limit", "restrict", "convert"))
	switch n.Kind {
	case english.Parenthetical, english.Enumeration, english.Adverbial:
		return true
	case english.Coordinator:
		return i+1 == len(nodes) || first == ";" || nodes[i+1].Kind == english.Participial || nodes[i+1].Words.At(0) == "not" ||
			first == "," && nodes[i+1].Words.Token(0).Form == english.Participle ||
			first != "or" && english.WordsOf(nodes[i:]).Has("shall") && n.Words.Has("and") ||
			english.IndexOf(nodes[i+1:min(i+3, len(nodes))], english.VG) >= 0 && i > verb+1
	case english.Embedded:
		return i > verb+1 && !nodes[i-1].Words.Has("only") && !nodes[max(i-2, 0)].Words.Has("only")
	case english.Participial:
		return i > verb+1 && n.Words[0].Form == english.Gerund && length >= shortTitle-1
	case english.PP, english.NP:
		isAside := slices.Contains([]string{"within", "via", "including"}, first)
		return i > verb+1 && (isAside || n.Kind == english.PP && length >= shortTitle && !isComplement)
	}
	return false
}
