package syntax

import (
	"cmp"
	"slices"
	"strings"

	"github.com/earsmith/earsmith/internal/english"
)

// Case is a way to write the keywords.
type Case uint8

// The two ways: "WHEN …, the system SHALL" and "When …, the system shall".
const (
	UpperCase Case = iota
	SentenceCase
)

// Spell returns a keyword in this case. first says whether it opens the sentence.
func (c Case) Spell(keyword string, first bool) string {
	switch {
	case c == UpperCase:
		return strings.ToUpper(keyword)
	case first:
		return english.Capitalise(strings.ToLower(keyword))
	}
	return strings.ToLower(keyword)
}

// NewClause returns a clause to be printed.
func NewClause(kind ClauseKind, body string) Clause {
	return Clause{Kind: kind, Body: Phrase{Text: body}}
}

// NewSentence returns a sentence to be printed. subject is the system with its article, if it takes one.
func NewSentence(clauses []Clause, subject string, negated bool, response string) *Sentence {
	s := &Sentence{Clauses: clauses, System: Phrase{Text: subject}, Response: Phrase{Text: response}}
	if article, name, ok := strings.Cut(subject, " "); ok && english.IsArticle(strings.ToLower(article)) {
		s.Article.Text, s.System.Text = article, name
	}
	if negated {
		s.Not.Text = "not"
	}
	return s
}

// Subject returns the system with its article, as it stands in the middle of a sentence.
func (s *Sentence) Subject() string {
	if s.Article.Present() {
		return strings.ToLower(s.Article.Text) + " " + s.System.Text
	}
	if first, _, _ := strings.Cut(s.System.Text, " "); startsWithDeterminer(strings.ToLower(first)) && first != "IT" {
		return strings.ToLower(first) + s.System.Text[len(first):]
	}
	return s.System.Text
}

// Print writes the sentence on the template: clauses in order, commas, THEN after IF, SHALL and a full stop.
// It is the only place where earsmith puts EARS together.
func (s *Sentence) Print(keywords Case) string { return s.PrintWith(keywords, "shall") }

// PrintWith is Print for a house style with another modal, such as MUST.
func (s *Sentence) PrintWith(keywords Case, modal string) string {
	var out strings.Builder
	word := func(keyword string) { out.WriteString(keywords.Spell(keyword, out.Len() == 0) + " ") }
	clauses := slices.Clone(s.Clauses)
	slices.SortStableFunc(clauses, func(a, b Clause) int { return cmp.Compare(a.Kind, b.Kind) })
	for _, clause := range clauses {
		word(clause.Kind.String())
		out.WriteString(clause.Body.Text)
		if !strings.HasSuffix(clause.Body.Text, `,"`) {
			out.WriteByte(',')
		}
		out.WriteByte(' ')
	}
	if len(clauses) > 0 && clauses[len(clauses)-1].Kind == If {
		word("then")
	}
	if subject := s.Subject(); len(clauses) == 0 && startsWithPlainWord(subject) {
		out.WriteString(english.Capitalise(subject) + " ")
	} else {
		out.WriteString(subject + " ")
	}
	word(modal)
	if s.Negated() {
		word("not")
	}
	text := out.String()
	if strings.HasPrefix(s.Response.Text, ",") { // "SHALL, by default, …"
		text = strings.TrimSuffix(text, " ")
	}
	if strings.HasSuffix(s.Response.Text, ".") || strings.HasSuffix(s.Response.Text, ":") {
		return text + s.Response.Text
	}
	return text + s.Response.Text + "."
}

// PrintLike is Print with the habits of the sentence that this one replaces: its modal, and Kiro's "THE".
func (s *Sentence) PrintLike(original *Sentence, keywords Case) string {
	modal := original.Modal.Tokens[0].Lower
	printed := s.PrintWith(keywords, modal)
	if at := strings.Index(printed, "he "+s.System.Text+" "+keywords.Spell(modal, false)); original.Article.Text == "THE" && s.Article.Present() && at > 0 {
		return printed[:at-1] + "THE" + printed[at+2:]
	}
	return printed
}

// startsWithPlainWord tells "requests over 1 MB" from a name that is spelt in lower case, such as "git".
func startsWithPlainWord(subject string) bool {
	first, _, several := strings.Cut(subject, " ")
	return startsWithDeterminer(subject) || english.Lookup(first).Known() && (several || english.Lookup(first).Is(english.Plural))
}

func startsWithDeterminer(subject string) bool {
	first, _, _ := strings.Cut(subject, " ")
	return english.IsDeterminer(first) || english.IsSubjectPronoun(first)
}
