package plan

import (
	"strings"

	"github.com/earsmith/earsmith/internal/cases"
	"github.com/earsmith/earsmith/internal/english"
	"github.com/earsmith/earsmith/internal/syntax"
)

// isSystem reports whether a subject is the system, under any of the names that a plan gives it.
func (r *reader) isSystem(s *syntax.Sentence) bool {
	name, system := strings.ToLower(s.System.Text), strings.ToLower(r.draft.System)
	return name == system || among(name, wholeSystems) || s.Article.Present() && (strings.HasSuffix(system, " "+name) || system == name+" feature")
}

// acts reports whether a sentence's subject is the system, or a part of it that does something.
func (r *reader) acts(s *syntax.Sentence) bool {
	return r.isSystem(s) || isBehaviour(verbOf(s)) && isPart(s)
}

func isPart(s *syntax.Sentence) bool {
	const parts = " page screen dialog form worker job command connector scheduler controller ui browser frontend"
	return among(lastWord(s.System.Text), namedSystems+parts) && s.Article.Present() && !strings.Contains(s.System.Text, ",")
}

// isStatement reports whether a text tells how things are, with no modal and no condition.
func isStatement(text string) bool {
	word, _ := firstWord(text)
	return hasMainVerb(text) && command(text) == "" && !among(word, conditionals+" given as it its this they") && !mentions(text, "must shall should will may can cannot") && !needs().MatchString(text)
}

// voice makes the system the subject. What the plan says of another thing, the system ensures.
func (r *reader) voice(s *syntax.Sentence, l line) (subject string, negated bool, response string) {
	switch {
	case r.isSystem(s):
		return r.draft.Subject, s.Negated(), strings.NewReplacer(" and do not ", " and not ", " and does not ", " and not ", " but do not ", " but not ").Replace(s.Response.Text)
	case r.acts(s) || isPart(s) && mentions(l.original, "shall") || !isStatement(l.text) && hasSecondVerb(s):
		return s.Subject(), s.Negated(), s.Response.Text
	case len(s.Clauses) == 0 && isStatement(l.text):
		return r.draft.Subject, false, "ensure that " + withArticle(l.text)
	}
	outcome := strings.TrimSuffix(cases.Outcome(s), ".")
	if head := headNoun(s.System.Text); english.Lookup(head).Is(english.Third) || mentions(l.original, "are") && strings.HasSuffix(head, "s") {
		// The lexicon knows "restores" only as a verb, and so not as a plural.
		outcome = strings.Replace(outcome, head+" is ", head+" are ", 1)
		outcome = strings.Replace(outcome, english.Capitalise(head)+" is ", head+" are ", 1)
	}
	return r.draft.Subject, false, "ensure that " + english.Decapitalise(outcome)
}

// hasSecondVerb reports an action after "and" that the parser took for a noun, and that would not be inflected with the first.
func hasSecondVerb(s *syntax.Sentence) bool {
	_, after, _ := strings.Cut(s.Response.Text, " and ")
	word, rest := firstWord(after)
	return len(s.Responses) == 1 && isBehaviour(word) && rest != ""
}

// verbOf returns the first verb of a response.
func verbOf(s *syntax.Sentence) string {
	for word := range strings.FieldsSeq(strings.ToLower(s.Response.Text)) {
		if !among(word, "never always also only still then") && (!strings.HasSuffix(word, "ly") || english.Lookup(word).Can(english.Verb)) {
			return strings.Trim(word, ",")
		}
	}
	return ""
}

// joined puts "and" before the last item of a list of things or actions that has only commas.
func joined(response string) string {
	word, _ := firstWord(response)
	last := strings.LastIndex(response, ", ")
	if last < 0 || mentions(response, "and or but not etc") || strings.ContainsAny(response, "(\"“") {
		return response
	}
	things := strings.Count(response, ", ") >= 2 && among(word, "allow save show display store return include support record")
	if item := response[last+len(", "):]; !things && (command(item) == "" || wordCount(item) < 2 || hasFigure(item) || isNounToo(item)) {
		return response
	}
	return response[:last] + " and " + response[last+len(", "):]
}
