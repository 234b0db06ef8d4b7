package layout

import (
	"slices"
	"strings"

	"github.com/earsmith/earsmith/internal/english"
	"github.com/earsmith/earsmith/internal/source"
	"github.com/earsmith/earsmith/internal/spec"
	"github.com/earsmith/earsmith/internal/syntax"
)

// habit is the number of statements that it takes to show one.
const habit = 3

// mostly reports whether more than half of a document's statements have a trait, among those that could.
func mostly(doc *spec.Document, trait func(*syntax.Sentence) (has, could bool)) bool {
	lead := 0
	for _, r := range doc.Requirements {
		if r.Statement == nil || !r.Statement.Syntax.First().Modal.Present() {
			continue
		}
		if has, could := trait(r.Statement.Syntax.First()); could && has {
			lead++
		} else if could {
			lead--
		}
	}
	return lead > 0
}

func endsWithTrigger(s *syntax.Sentence) bool {
	return len(s.Clauses) > 0 && s.Clauses[len(s.Clauses)-1].Kind == syntax.When
}

// inMannerOf returns a statement as a document's own are written: with its modal, and with the
// "WHEN … THEN", the "THE" and the missing full stop of Kiro, or the bare "System" of Spec Kit.
func inMannerOf(doc *spec.Document, statement string) string {
	must := usesMust(doc)
	keywords := syntax.UpperCase
	if must && !NeedsUpperCase(doc.Layout) && mostly(doc, func(o *syntax.Sentence) (bool, bool) { return o.Modal.Text == "must", true }) {
		keywords = syntax.SentenceCase
		statement = Recase(statement, keywords)
	}
	s := syntax.Parse(statement).First()
	if !strings.EqualFold(s.Modal.Text, "shall") {
		return statement
	}
	var edits []source.Edit
	if must {
		for _, t := range s.Tokens {
			if t.Lower == "shall" {
				edits = append(edits, source.Edit{Span: source.Span{Start: t.Start, End: t.End()}, New: keywords.Spell("must", false)})
			}
		}
	}
	if doc.Layout == spec.Kiro || doc.Layout == spec.SpecKit {
		edits = append(edits, subjectEdits(doc, s)...)
	}
	hasNoStop := func(o *syntax.Sentence) (bool, bool) { return !strings.HasSuffix(o.Text, "."), o.English }
	dropsStop := doc.Layout == spec.Kiro && len(doc.Requirements) >= habit && mostly(doc, hasNoStop)
	if end := s.Span.End; dropsStop && strings.HasSuffix(s.Text, ".") && s.Response.Span.End < end {
		edits = append(edits, source.Edit{Span: source.Span{Start: end - 1, End: end}})
	}
	slices.SortFunc(edits, func(a, b source.Edit) int { return b.Span.Start - a.Span.Start })
	for _, edit := range edits {
		statement = statement[:edit.Span.Start] + edit.New + statement[edit.Span.End:]
	}
	return statement
}

// Restyled returns a rewritten statement of a Kiro, Spec Kit or OpenSpec document in the manner of its first statements.
func Restyled(doc *spec.Document, statement string) string {
	if doc.Layout != spec.Kiro && doc.Layout != spec.SpecKit && doc.Layout != spec.OpenSpec {
		return statement
	}
	return inMannerOf(sampleOf(doc), statement)
}

// sampleOf returns a document with enough of its requirements to show their manner.
func sampleOf(doc *spec.Document) *spec.Document {
	const enough = 100
	sample := *doc
	sample.Requirements = doc.Requirements[:min(len(doc.Requirements), enough)]
	return &sample
}

// usesMust reports a document in which "must" is the rule, and so no fault.
func usesMust(doc *spec.Document) bool {
	isStrict := doc.Layout == spec.Canonical || doc.Layout == spec.Plain
	return !isStrict && doc.Modal() == "must" && (doc.Layout == spec.SpecKit || doc.Layout == spec.OpenSpec ||
		len(doc.Requirements) >= habit)
}

func subjectEdits(doc *spec.Document, s *syntax.Sentence) []source.Edit {
	var edits []source.Edit
	if endsWithTrigger(s) && !s.Then.Present() && s.Article.Present() && doc.Layout == spec.Kiro &&
		mostly(doc, func(o *syntax.Sentence) (bool, bool) { return o.Then.Present(), endsWithTrigger(o) }) {
		gap := source.Span{Start: s.Clauses[len(s.Clauses)-1].Body.Span.End, End: s.Article.Span.Start}
		edits = append(edits, source.Edit{Span: gap, New: " " + KeywordCase(doc).Spell("then", false) + " "})
	}
	isBare := func(o *syntax.Sentence) (bool, bool) {
		return !o.Article.Present(), len(o.Clauses) == 0 && strings.EqualFold(o.System.Text, s.System.Text)
	}
	switch {
	case !strings.EqualFold(s.Article.Text, "the"):
	case mostly(doc, func(o *syntax.Sentence) (bool, bool) { return o.Article.Text == "THE", o.Article.Present() }):
		edits = append(edits, source.Edit{Span: s.Article.Span, New: "THE"})
	case len(s.Clauses) == 0 && mostly(doc, isBare):
		edits = append(edits, source.Edit{Span: source.Span{Start: s.Article.Span.Start, End: s.System.Span.End},
			New: english.Capitalise(s.System.Text)})
	}
	return edits
}
