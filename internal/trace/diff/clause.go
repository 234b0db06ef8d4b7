package diff

import (
	"cmp"
	"slices"
	"strings"

	"github.com/earsmith/earsmith/internal/rewrite/transform"
	"github.com/earsmith/earsmith/internal/source"
	"github.com/earsmith/earsmith/internal/spec"
	"github.com/earsmith/earsmith/internal/syntax"
	"github.com/earsmith/earsmith/internal/trace"
	"github.com/earsmith/earsmith/internal/trace/lock"
)

// part is a clause, or another piece of a statement that can change by itself.
type part struct{ name, text string }

func statementDetails(old, next *trace.Item) []Detail {
	if old.Text == next.Text {
		return nil
	}
	before, whole := partsOf(old.Requirement.Statement)
	after, alsoWhole := partsOf(next.Requirement.Statement)
	if !whole || !alsoWhole {
		return textDetails("statement", old.Text, next.Text)
	}
	var details []Detail
	for _, name := range [...]string{"where", "while", "when", "if", "system", "obligation", "response", "note"} {
		details = append(details, partDetails(name, textsOf(before, name), textsOf(after, name))...)
	}
	if details = mergeKeywordChanges(details); len(details) == 0 {
		// Only keywords, commas or the order of clauses differ.
		return []Detail{{Part: "statement", Old: old.Text, New: next.Text}}
	}
	return details
}

// partsOf takes a statement apart, unless it is too far from EARS for that to be trusted.
func partsOf(statement *spec.Statement) (parts []part, ok bool) {
	if statement == nil || len(statement.Syntax.Sentences) > 1 {
		return nil, false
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
		return nil, false
	}
	for _, clause := range s.Clauses {
		parts = append(parts, part{clause.Kind.String(), clause.Body.Text})
	}
	obligation := strings.ToLower(strings.TrimSpace(s.Modal.Text + " " + s.Not.Text))
	parts = append(parts, part{"system", s.System.Text}, part{"obligation", obligation}, part{"response", s.Response.Text})
	for _, note := range statement.Syntax.Notes {
		parts = append(parts, part{"note", note.Text})
	}
	for _, annotation := range statement.Syntax.Annotations {
		parts = append(parts, part{"note", annotation.Text})
	}
	return parts, true
}

func textsOf(parts []part, name string) []string {
	var texts []string
	for _, p := range parts {
		if p.name == name {
			texts = append(texts, p.text)
		}
	}
	return texts
}

// partDetails compares the clauses of one kind. Those on both sides drop out, and the rest pair off in order.
func partDetails(name string, olds, news []string) []Detail {
	olds = slices.DeleteFunc(olds, func(old string) bool {
		i := slices.IndexFunc(news, func(text string) bool { return sameWording(old, text) })
		if i >= 0 {
			news = slices.Delete(news, i, i+1)
		}
		return i >= 0
	})
	var details []Detail
	for i := range max(len(olds), len(news)) {
		var old, next string
		if i < len(olds) {
			old = olds[i]
		}
		if i < len(news) {
			next = news[i]
		}
		details = append(details, textDetails(name, old, next)...)
	}
	return details
}

// mergeKeywordChanges turns a lost "when" clause and a new "while" clause with the same words into one detail.
func mergeKeywordChanges(details []Detail) []Detail {
	for i, lost := range details {
		j := slices.IndexFunc(details, func(d Detail) bool { return d.Old == "" && lock.Same(d.New, lost.Old) })
		if lost.New == "" && j >= 0 {
			details[i] = Detail{Part: "condition", Old: lost.Part + " " + lost.Old, New: details[j].Part + " " + details[j].New, Meaning: true}
			return mergeKeywordChanges(slices.Delete(details, j, j+1))
		}
	}
	return details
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
