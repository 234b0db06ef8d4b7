package diff

import (
	"cmp"
	"slices"
	"strings"

	"github.com/earsmith/earsmith/internal/english"
	"github.com/earsmith/earsmith/internal/meaning"
	"github.com/earsmith/earsmith/internal/rewrite/transform"
	"github.com/earsmith/earsmith/internal/source"
	"github.com/earsmith/earsmith/internal/spec"
	"github.com/earsmith/earsmith/internal/syntax"
	"github.com/earsmith/earsmith/internal/trace"
	"github.com/earsmith/earsmith/internal/trace/lock"
)

func statementDetails(old, next *trace.Item) []Detail {
	if old.Text == next.Text {
		return nil
	}
	before, after := sentenceOf(old.Requirement.Statement), sentenceOf(next.Requirement.Statement)
	if before == nil || after == nil {
		return textDetails("statement", old.Text, next.Text)
	}
	was, is := meaning.Read(before), meaning.Read(after)
	var details []Detail
	for _, d := range meaning.Compare(&was, &is) {
		if detail := detailOf(d, before, after); !slices.Contains(details, detail) {
			details = append(details, detail)
		}
	}
	details = append(details, rewordings(before, after, details)...)
	details = append(details, textDetails("note", notesOf(old.Requirement.Statement), notesOf(next.Requirement.Statement))...)
	if len(details) == 0 {
		// Only keywords, commas or the order of clauses differ.
		return []Detail{{Part: "statement", Old: old.Text, New: next.Text}}
	}
	return details
}

// sentenceOf returns a statement's one sentence, unless it is too far from EARS for its parts to be trusted.
func sentenceOf(statement *spec.Statement) *syntax.Sentence {
	if statement == nil || len(statement.Syntax.Sentences) > 1 {
		return nil
	}
	s := statement.Syntax.First()
	if len(s.Problems) > 0 && s.Problems[0].Kind.Grade() == syntax.OffTemplate && s.Problems[0].Kind != syntax.OpeningPhrase {
		if mended := transform.OnTemplate(s); len(mended) == 1 {
			s = mended[0]
		}
	}
	if !s.Modal.Present() || !s.System.Present() || !s.Response.Present() || slices.ContainsFunc(s.Problems, func(p syntax.Problem) bool {
		return p.Kind.Grade() != syntax.Slip && p.Kind != syntax.WeakModal
	}) {
		return nil
	}
	return s
}

func notesOf(statement *spec.Statement) string {
	var notes []string
	for _, note := range statement.Syntax.Notes {
		notes = append(notes, note.Text)
	}
	for _, annotation := range statement.Syntax.Annotations {
		notes = append(notes, annotation.Text)
	}
	return strings.Join(notes, " ")
}

func detailOf(d meaning.Difference, before, after *syntax.Sentence) Detail {
	detail := Detail{Part: d.Part, Old: d.Old.String(), New: d.New.String(), Meaning: true}
	switch {
	case d.Aspect == meaning.Keyword:
		detail.Part, detail.Old, detail.New = "condition", d.Part+" "+detail.Old, d.NewPart+" "+detail.New
	case d.Aspect == meaning.Figure && d.Limit:
		detail.What = "limit"
	case d.Aspect == meaning.Figure:
		detail.What = "figure"
	case d.Part == meaning.SystemPart, d.Part == meaning.ObligationPart && textOf(before, d.Part) != textOf(after, d.Part):
		detail.Old, detail.New = textOf(before, d.Part), textOf(after, d.Part)
	case d.Aspect == meaning.Polarity: // of a later response
		detail.Part, detail.Old, detail.New = meaning.ResponsePart, before.Response.Text, after.Response.Text
	}
	return detail
}

// textOf returns a part as it is written. Clauses of one kind are in alphabetical order, since theirs means nothing.
func textOf(s *syntax.Sentence, part string) string {
	switch part {
	case meaning.SystemPart:
		return s.System.Text
	case meaning.ObligationPart:
		return strings.ToLower(strings.TrimSpace(s.Modal.Text + " " + s.Not.Text))
	case meaning.ResponsePart:
		return s.Response.Text
	}
	var texts []string
	for _, clause := range s.Clauses {
		if clause.Kind.String() == part {
			texts = append(texts, clause.Body.Text)
		}
	}
	slices.Sort(texts)
	return strings.Join(texts, ", ")
}

// rewordings returns the parts whose words have changed, and that none of some changes of meaning is about.
func rewordings(before, after *syntax.Sentence, changes []Detail) (details []Detail) {
	for _, part := range [...]string{"where", "while", "when", "if", meaning.SystemPart, meaning.ObligationPart, meaning.ResponsePart} {
		old, next := textOf(before, part), textOf(after, part)
		changed := slices.ContainsFunc(changes, func(d Detail) bool {
			return d.Part == part || d.Part == "condition" && (strings.HasPrefix(d.Old, part+" ") || strings.HasPrefix(d.New, part+" "))
		})
		if recased := lock.Recased(old, next); !changed && (recased || !lock.Same(old, next)) {
			details = append(details, Detail{Part: part, Old: old, New: next, Meaning: recased})
		}
	}
	return details
}

// textDetails says how a text changed that is no sentence of EARS.
func textDetails(part, old, next string) []Detail {
	if old == next {
		return nil
	}
	whole := []Detail{{Part: part, Old: old, New: next, Meaning: lock.Recased(old, next)}}
	var figures []Detail
	for _, d := range meaning.CompareWords(part, english.Tokenize(old), english.Tokenize(next)) {
		if d.Aspect == meaning.Figure {
			figures = append(figures, detailOf(d, nil, nil))
		}
		whole[0].Meaning = true
	}
	if figures == nil {
		return whole
	}
	return figures
}

func fieldDetails(old, next *trace.Item) []Detail {
	var details []Detail
	if !lock.Same(old.Title, next.Title) {
		details = append(details, Detail{Part: "title", Old: old.Title, New: next.Title})
	}
	if before, after := priorityOf(old), priorityOf(next); before != after {
		details = append(details, Detail{Part: "priority", Old: before, New: after, Meaning: true})
	}
	details = append(details, textDetails("details", listUnder(old), listUnder(next))...)
	return append(details, textDetails("verification", old.Requirement.VerificationText(), next.Requirement.VerificationText())...)
}

// listUnder returns the items of a list under a statement, which are part of it.
func listUnder(item *trace.Item) string {
	r, f := item.Requirement, item.Spec.File
	var items []string
	add := func(label string, text source.Text) {
		line := f.Slice(f.LineAt(text.Whole().Start))
		if bare := strings.TrimLeft(line, " \t"); r.Statement != nil && bare != line &&
			strings.ContainsAny(bare[:min(len(bare), 1)], "-*+0123456789") {
			items = append(items, label+text.Plain)
		}
	}
	for _, note := range r.Notes {
		add("", note)
	}
	for _, attribute := range r.Attributes {
		if attribute.Name != "Tag" && attribute.Name != "Label" {
			add(attribute.Name+": ", attribute.Value)
		}
	}
	return strings.Join(items, "; ")
}

func priorityOf(item *trace.Item) string {
	priority, _ := spec.ParsePriority(item.Requirement.Priority.Plain)
	return cmp.Or(string(priority), item.Requirement.Priority.Plain)
}

func criteriaDetails(old, next *trace.Item) []Detail {
	if slices.EqualFunc(old.Children, next.Children, func(a, b *trace.Item) bool { return a.Text == b.Text && a.Name == b.Name }) {
		return nil
	}
	var details []Detail
	name := func(criterion *trace.Item) string {
		if !criterion.Citable() {
			return "criterion"
		}
		return "criterion " + criterion.Name
	}
	successors, kept := Match(old.Children, next.Children), map[*trace.Item]bool{}
	for _, criterion := range old.Children {
		successor := successors[criterion]
		if successor == nil {
			details = append(details, textDetails(name(criterion), criterion.Text, "")...)
			continue
		}
		kept[successor] = true
		if criterion.ID != successor.ID && old.ID == next.ID {
			details = append(details, Detail{Part: "criterion", Old: criterion.Name, New: successor.Name})
		}
		details = append(details, textDetails(name(successor), criterion.Text, successor.Text)...)
	}
	for _, criterion := range next.Children {
		if !kept[criterion] {
			details = append(details, textDetails(name(criterion), "", criterion.Text)...)
		}
	}
	return details
}
