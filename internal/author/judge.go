package author

import (
	"cmp"
	"slices"
	"strings"

	"github.com/earsmith/earsmith/internal/diag"
	"github.com/earsmith/earsmith/internal/lint"
	"github.com/earsmith/earsmith/internal/source"
	"github.com/earsmith/earsmith/internal/spec"
)

// Warning is a finding of the rules on the draft.
type Warning struct {
	Rule, Message, Help string
	// Words are those at fault, and Part is where they stand.
	Words string
	Part  Part
	// Blocks says that the statement is not valid as it is, and Kept that the author has chosen to keep it.
	Blocks, Kept bool
	// Ways are the ways out.
	Ways []Choice

	// span is that of Words in the part's text. It is empty if they are not all inside it.
	span source.Span
}

func (w *Warning) key() string { return w.Rule + " " + w.Words }

func lacksTrigger(w Warning) bool { return w.Rule == "missing-trigger" }

func (s *state) view() View {
	d := s.current()
	view := View{Sentence: d.text(), Segments: d.segments(), Pattern: d.sentence().Shape(), Number: s.at + 1, Count: len(s.drafts)}
	var ran []string
	view.Warnings, ran = s.judge(d)
	if s.stage.phase() == IdeaPhase { // the trigger has yet to be asked for
		view.Warnings = slices.DeleteFunc(view.Warnings, lacksTrigger)
	}
	check := func(name string, rules ...string) Check {
		switch {
		case slices.ContainsFunc(view.Warnings, func(w Warning) bool { return slices.Contains(rules, w.Rule) }):
			return Check{name, Failed}
		case slices.Contains(ran, rules[0]):
			return Check{name, Passed}
		}
		return Check{name, Pending}
	}
	view.Checklist = []Check{
		check("SHALL in capitals", "keyword-case", "missing-shall", "weak-modal"),
		check("Keywords in capitals", "keyword-case"),
		check("One pattern", "clause-order", "repeated-clause", "trailing-condition", "opening-phrase", "multiple-requirements",
			"missing-trigger", "fault-needs-if", "state-needs-while", "event-needs-when"),
		check("Testable", "vague-term", "escape-clause", "undecided-value", "missing-unit", "placeholder"),
		check("No ambiguous terms", "vague-term", "escape-clause", "imprecise-term",
			"ambiguous-slash", "unclear-pronoun", "forbidden-term"),
		check("Clear actor", "passive-voice", "missing-system"),
		check("Specific action", "vague-verb", "missing-response", "compound-response", "circular-response"),
	}
	view.AntiPatterns = []Check{
		check("Lower-case keywords", "keyword-case"),
		check("Several actions", "compound-response"),
		check("Vague verb", "vague-verb"),
		check("Missing actor", "passive-voice", "missing-system"),
		check("Unmeasurable", "vague-term"),
		check("Implementation detail", "implementation-detail"),
	}
	return view
}

// judge runs validate's rules of syntax and wording on as much of a draft as there is.
// It returns their findings, and the names of those that had something to judge.
func (s *state) judge(whole *draft) (warnings []Warning, ran []string) {
	if whole.action == "" {
		return nil, nil
	}
	d := *whole
	for kind := range d.has {
		d.has[kind] = d.has[kind] && d.clauses[kind] != ""
	}
	text := d.text()
	result := s.check(text)
	for _, check := range result.Checks {
		ran = append(ran, check.Rule.Name)
	}
	for _, finding := range result.Findings {
		if finding.Severity < diag.Warning || finding.Rule == "open-question" || finding.Rule == "missing-trigger" && d.has != whole.has {
			continue
		}
		w := Warning{
			Rule: finding.Rule, Message: finding.Message, Help: finding.Help,
			Words: text[finding.Span.Start:finding.Span.End], Blocks: finding.Severity == diag.Error,
		}
		// A sentence that the rules could not read must at least have its parts.
		w.Blocks = w.Blocks || w.Rule == "not-english" && !d.parsed().Valid()
		w.Part, w.span = d.locate(finding.Span)
		w.Kept = slices.Contains(d.kept, w.key()) || w.Rule == "circular-response" && slices.Contains(d.clarify, seenQuestion)
		w.Ways = d.waysOut(&w)
		warnings = append(warnings, w)
	}
	// A split copies the conditions, so it comes after they have been mended.
	slices.SortStableFunc(warnings, func(a, b Warning) int { return cmp.Compare(a.rank(), b.rank()) })
	return warnings, ran
}

func (w *Warning) rank() int {
	switch {
	case w.Blocks:
		return 0
	case w.Rule == "compound-response":
		return 2
	}
	return 1
}

// check holds a statement to the canonical profile, which is the strictest, with the team's own settings.
func (s *state) check(text string) *lint.Result {
	file := source.FromString("draft", text)
	whole := source.Span{End: len(text)}
	doc := &spec.Document{File: file, Layout: spec.Plain, Glossary: s.setup.Target.Doc.Glossary, Requirements: []*spec.Requirement{
		{Statement: spec.NewStatement(file.TextOf(whole)), Heading: whole, Span: whole},
	}}
	settings := *s.setup.Target.Settings
	settings.Profile = spec.Canonical
	rules := slices.DeleteFunc(slices.Clone(s.setup.Rules), func(rule *lint.Rule) bool {
		return rule.Category != diag.Syntax && rule.Category != diag.Wording
	})
	return lint.CheckSet(rules, []lint.Target{{Doc: doc, Settings: &settings}})[0]
}

// locate returns the part in which a span of the statement starts, and the span within that part's text.
func (d *draft) locate(span source.Span) (Part, source.Span) {
	start := 0
	for _, segment := range d.segments() {
		end := start + len(segment.Text)
		if span.Start < end && segment.Part != "" {
			if segment.Keyword || span.Start < start || span.End > end || !strings.EqualFold(segment.Text, *d.field(segment.Part)) {
				return segment.Part, source.Span{}
			}
			return segment.Part, source.Span{Start: span.Start - start, End: span.End - start}
		}
		start = end
	}
	return ActionPart, source.Span{}
}

// pickWarning finds the next warning to ask about, and reports whether there is one.
func (s *state) pickWarning() bool {
	warnings, _ := s.judge(s.current())
	i := slices.IndexFunc(warnings, func(w Warning) bool { return !w.Kept })
	if i >= 0 {
		s.warning = warnings[i]
	}
	return i >= 0
}
