package conflict

import (
	"slices"

	"github.com/earsmith/earsmith/internal/diag"
	"github.com/earsmith/earsmith/internal/english"
	"github.com/earsmith/earsmith/internal/meaning/gist"
	"github.com/earsmith/earsmith/internal/source"
	"github.com/earsmith/earsmith/internal/spec"
)

var illustrations = list("illustration")

// passage is a sentence of a statement, or of the text around the statements, where its words have no tags yet.
type passage struct {
	words english.Words
	doc   *spec.Document
	text  source.Text
	// owner is the requirement or story that it belongs to, if any. statement is nil unless it is one.
	owner     *spec.Requirement
	statement *statement
}

// passages returns the sentences that are no examples, of the texts that pass a quick test. The statements come first.
func (r *reader) passages(wanted func(text string) bool) []passage {
	var all []passage
	add := func(doc *spec.Document, text source.Text, owner *spec.Requirement) {
		if wanted(text.Plain) && (owner == nil || !owner.Withdrawn()) {
			for _, sentence := range english.Sentences(english.Tokenize(text.Plain)) {
				all = append(all, passage{sentence, doc, text, owner, nil})
			}
		}
	}
	for i := range r.statements {
		if s := &r.statements[i]; s.hasFigure && (i == 0 || r.statements[i-1].written != s.written) && wanted(s.written.Text) {
			all = append(all, passage{s.written.Tokens, s.doc, s.requirement.Statement.Text, s.requirement, s})
		}
	}
	for _, doc := range r.docs {
		for _, q := range slices.Concat(doc.Requirements, doc.Supporting) {
			if q.Statement != nil && q.Role != "" {
				add(doc, q.Statement.Text, q)
			}
			for i := range q.Criteria {
				add(doc, q.Criteria[i].Text, q)
			}
		}
		for i := range doc.Prose {
			if p := &doc.Prose[i]; wanted(p.Text.Plain) && !illustrations.In(english.AppendTokens(nil, p.Heading)) {
				add(doc, p.Text, nil)
			}
		}
	}
	return slices.DeleteFunc(all, func(p passage) bool { return len(p.words) > gist.MaxTokens || illustrations.In(p.words) })
}

// part returns the text from one word to another.
func (p passage) part(first, last int) source.Text {
	return p.text.Slice(source.Span{Start: p.words[first].Start, End: p.words[last].End()})
}

func (p passage) finding(f diag.Finding) finding {
	if p.owner != nil {
		f.Requirement = p.owner.ID.Plain
	}
	return finding{f, p.doc, p.statement}
}
