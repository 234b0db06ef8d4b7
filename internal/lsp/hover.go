package lsp

import (
	"fmt"
	"slices"
	"strings"

	"github.com/earsmith/earsmith/internal/escape"
	"github.com/earsmith/earsmith/internal/manual"
	"github.com/earsmith/earsmith/internal/rules"
	"github.com/earsmith/earsmith/internal/source"
	"github.com/earsmith/earsmith/internal/syntax"
	"github.com/earsmith/earsmith/internal/trace"
)

// hover shows what a cited ID says, or else the parts of the statement; and why each finding there matters.
func (v *view) hover(params positionParams) (any, error) {
	offset := v.offset(params.Position)
	var parts []string
	span, onName := v.wordAt(offset), v.definitionAt(offset) != nil
	if found := v.citedNearby(offset, onName); found != nil {
		span = found.span
		for _, item := range found.items {
			parts = append(parts, v.describeItem(item))
		}
	} else if text, at := v.describeStatement(offset, onName); text != "" {
		parts, span = append(parts, text), at
	}
	if parts = append(parts, v.describeRules(offset)...); len(parts) == 0 {
		return nil, nil
	}
	return hover{markdown(strings.Join(parts, "\n\n---\n\n")), v.rangeOf(span)}, nil
}

// citedNearby is mentionAt for a citation of the kind that the set, or the file's folder, has.
// The pointer comes to rest on many numbers, and these must not each have the whole project read.
func (v *view) citedNearby(offset int, onName bool) *mention {
	if onName || !v.mayCite(offset) {
		return nil
	}
	nearby := v.setIndex()
	if v.Doc == nil {
		nearby = v.engine.IndexBeside(v.file.Path)
	}
	if v.citationAt(nearby, offset) == nil {
		return nil
	}
	return v.mentionAt(offset)
}

func markdown(text string) markupContent { return markupContent{"markdown", text} }

func (v *view) describeItem(item *trace.Item) string {
	text := "**" + escape.Markdown(item.Name) + "**"
	if item.Title != "" && item.Title != item.Name {
		text += " " + escape.Markdown(item.Title)
	}
	if item.Text != "" {
		text += "\n\n" + escape.Markdown(item.Text)
	}
	if item.Spec.Path() != v.file.Path {
		text += "\n\n" + escape.Code(fmt.Sprintf("%s:%d", item.Spec.Path(), item.Line()))
	}
	return text
}

// describeStatement answers on a statement, and on its requirement's ID and Pattern field.
func (v *view) describeStatement(offset int, onName bool) (string, source.Span) {
	if v.Doc == nil {
		return "", source.Span{}
	}
	r := v.requirementAt(offset)
	if r == nil || r.Statement == nil {
		return "", source.Span{}
	}
	sentence := sentenceAt(r.Statement, offset)
	span := r.Statement.Text.Locate(sentence.Span)
	switch {
	case span.Contains(offset):
	case onName && r.Heading.Contains(offset), !r.Pattern.Empty() && r.Pattern.Whole().Contains(offset):
		span = v.wordAt(offset)
	default:
		return "", source.Span{}
	}
	return describeSentence(sentence, v.profile().Pattern(sentence)), span
}

func describeSentence(sentence *syntax.Sentence, pattern syntax.Pattern) string {
	var out strings.Builder
	if pattern == "" {
		out.WriteString("**Not valid EARS**\n")
	} else {
		fmt.Fprintf(&out, "**%s**: %s\n", pattern.Title(), patternSummary(pattern))
	}
	part := func(label, text string) {
		if text != "" {
			fmt.Fprintf(&out, "\n- %s: %s", label, escape.Markdown(text))
		}
	}
	for _, clause := range sentence.Clauses {
		role := [...]string{syntax.Where: "Feature", syntax.While: "State", syntax.When: "Trigger", syntax.If: "Fault"}[clause.Kind]
		part(role+" ("+strings.ToUpper(clause.Kind.String())+")", clause.Body.Text)
	}
	if sentence.System.Present() {
		part("System", sentence.Subject())
	}
	if sentence.Negated() {
		part("Forbidden response", sentence.Response.Text)
	} else {
		for _, response := range sentence.Responses {
			part("Response", response.Text)
		}
	}
	return strings.TrimSpace(out.String())
}

// patternSummary returns the paragraph that opens a pattern's section of the manual.
func patternSummary(pattern syntax.Pattern) string {
	_, body, _ := strings.Cut(manual.Pattern(pattern), "\n\n")
	summary, _, _ := strings.Cut(body, "\n\n")
	return summary
}

func (v *view) describeRules(offset int) []string {
	var names, texts []string
	for i := range v.Findings {
		if v.Findings[i].Span.Contains(offset) {
			names = append(names, v.Findings[i].Rule)
		}
	}
	for _, rule := range rules.All() {
		if slices.Contains(names, rule.Name) {
			texts = append(texts, fmt.Sprintf("**%s**: %s\n\n`earsmith explain %[1]s` has examples.",
				rule.Name, escape.Markdown(rule.Rationale)))
		}
	}
	return texts
}
