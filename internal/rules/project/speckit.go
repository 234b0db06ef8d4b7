package project

import (
	"fmt"
	"slices"
	"strings"

	"github.com/earsmith/earsmith/internal/diag"
	"github.com/earsmith/earsmith/internal/english"
	"github.com/earsmith/earsmith/internal/lint"
	"github.com/earsmith/earsmith/internal/rules/wording"
	"github.com/earsmith/earsmith/internal/source"
	"github.com/earsmith/earsmith/internal/spec"
)

// The parts of the examples.
const (
	story      = "## User Scenarios & Testing\n\n### User Story 1 - Borrow (Priority: P1)\n\nA member takes a book home.\n\n"
	scanned    = "1. **Given** a member with 4 loans, **When** they scan a book"
	recorded   = ", **Then** the loan is recorded.\n\n"
	functional = "## Requirements\n\n- **FR-001**: System MUST limit each member to 5 loans.\n"
)

// each calls a check on the stories or success criteria of a document.
func each(role spec.Role, check func(*lint.Pass, *spec.Requirement)) func(*lint.Pass) {
	return func(p *lint.Pass) {
		if !slices.ContainsFunc(p.Doc.Supporting, func(r *spec.Requirement) bool { return r.Role == role }) {
			p.Skip()
		}
		for _, r := range p.Doc.Supporting {
			if r.Role == role {
				check(p, r)
			}
		}
	}
}

func storyScenarios() *lint.Rule {
	return of(spec.SpecKit, &lint.Rule{
		Name: "story-scenarios", Category: diag.Criteria, Severity: diag.Warning,
		Summary: "Every Spec Kit user story has acceptance scenarios with an outcome",
		Rationale: "Spec Kit plans and tests story by story. " +
			"A story with no scenario, or a scenario with no Then, cannot be accepted or refused.",
		Bad: story + scanned + ".\n\n" + functional, Good: story + scanned + recorded + functional,
		Document: each(spec.Story, checkStory),
	})
}

func checkStory(p *lint.Pass, r *spec.Requirement) {
	const steps = `"**Given** …, **When** …, **Then** …"`
	if block := strings.ToLower(p.Doc.File.Slice(r.Span)); len(r.Criteria) == 0 && !strings.Contains(block, "then") &&
		!strings.Contains(block, "\n1. ") {
		finding := diag.Finding{
			Span: r.Heading, Requirement: r.ID.Plain, Message: "this user story has no acceptance scenario", Help: "add a list of " + steps,
		}
		heading, rest := p.Doc.File.Slice(r.Heading), p.Doc.File.Text[r.Span.End:]
		if !strings.HasPrefix(heading, "User Story ") && strings.Contains(rest, "Acceptance") || !strings.Contains(heading, "Story") {
			finding.Severity = diag.Info // its criteria may stand apart, or in some other form
		}
		p.Report(finding)
	}
	for _, c := range r.Criteria {
		keywords := ""
		for _, step := range c.Steps() {
			keywords += step.Keyword
		}
		if keywords != "" && !strings.Contains(strings.ToLower(c.Text.Plain), "then") && english.IsEnglish(english.Tokenize(c.Text.Plain)) {
			p.Report(diag.Finding{
				Span: c.Span, Requirement: r.ID.Plain, Message: "this scenario has no Then, so it cannot fail", Help: "write " + steps,
			})
		}
	}
}

func successCriterion() *lint.Rule {
	const criterion = functional + "\n## Success Criteria\n\n- **SC-001**: Members borrow a book "
	return of(spec.SpecKit, &lint.Rule{
		Name: "success-criterion", Category: diag.Criteria, Severity: diag.Warning,
		Summary:   "Spec Kit success criteria can be measured",
		Rationale: "Spec Kit asks for measurable outcomes. One that has a vague term and no figure is met or missed as the reader pleases.",
		Bad:       criterion + "quickly.\n", Good: criterion + "in under 10 seconds.\n",
		Document: each(spec.SuccessCriterion, checkMeasurable),
	})
}

func checkMeasurable(p *lint.Pass, r *spec.Requirement) {
	if r.Statement == nil || strings.ContainsAny(r.Statement.Text.Plain, "0123456789") {
		return
	}
	text := r.Statement.Text
	if span, help, matters := wording.FirstVague(p, text.Plain); !span.Empty() {
		finding := diag.Finding{
			Span: text.Locate(span), Requirement: r.ID.Plain, Help: help,
			Message: fmt.Sprintf("%s cannot be measured: it has %s and no figure",
				r.ID.Plain, english.Quote(text.Plain[span.Start:span.End])),
		}
		if !matters {
			finding.Severity = diag.Info
		}
		p.Report(finding)
	}
}

func templateLeftover() *lint.Rule {
	return of(spec.SpecKit, &lint.Rule{
		Name: "template-leftover", Category: diag.Schema, Severity: diag.Warning,
		Summary: "No placeholder or open question is left in a Spec Kit specification",
		Rationale: "A [NEEDS CLARIFICATION: …] or a slot of Spec Kit's template goes into the plan as it stands, whether it " +
			"is in a story, an edge case or a success criterion. In a requirement, other rules report it.",
		Bad: story + scanned + ", **Then** [expected outcome]\n\n" + functional, Good: story + scanned + recorded + functional,
		Document: checkLeftovers,
	})
}

// slots are how the placeholders of Spec Kit's template begin.
var slots = [...]string{
	"[FEATURE NAME]", "[DATE]", "[###-feature-name]", "[Brief Title]", "[Describe this user journey",
	"[Describe the main user journey", "[Explain the value", "[Describe how this can be tested",
	"[initial state]", "[action]", "[expected outcome]", "[boundary condition]", "[error scenario]", "[Entity 1]", "[Entity 2]",
	"[Measurable metric", "[User satisfaction metric", "[Business metric", "[Add more user stories", "[Assumption about", "[Dependency on",
}

func checkLeftovers(p *lint.Pass) {
	f := p.Doc.File
	var left []source.Span
	for span := range wording.Brackets(f, source.Span{End: len(f.Text)}) {
		text := f.Slice(span)
		question, isQuestion := strings.CutPrefix(strings.TrimSuffix(text, "]"), "[NEEDS CLARIFICATION:")
		switch r := p.Doc.RequirementAt(span.Start); {
		case r != nil && r.Statement != nil && r.Statement.Text.Whole().Contains(span.Start):
		case isQuestion && question != " specific question":
			finding := diag.Finding{Span: span, Message: "a question is still open:" + question, Help: "settle it, and remove the tag"}
			if isPlanned := p.Place != nil && p.Place.Tasks != nil; isPlanned && !bindsAt(p.Doc, span.Start) {
				finding.Severity = lint.Style(p.Profile) // the owner went on to the tasks with that edge case open
			}
			p.Report(p.Question(finding))
		case slices.ContainsFunc(slots[:], func(slot string) bool { return strings.HasPrefix(text, slot) }):
			left = append(left, span)
		}
	}
	if len(left) == 0 {
		return
	}
	finding := diag.Finding{
		Span: left[0], Message: "the template's " + english.Quote(f.Slice(left[0])) + " is still to be filled in",
		Help: "fill in each, or delete the part",
	}
	if len(left) > 1 {
		finding.Message += fmt.Sprintf(", and %d more after it", len(left)-1)
	}
	if blank := blankTemplate(f.Text, left); !blank.Empty() && !p.Profile.Strict {
		finding.Message = "Spec Kit's blank template is still here, with its sample requirements"
		finding.Help, finding.Severity, finding.Covers = "write over it, or delete it", diag.Error, blank
	}
	p.Report(finding)
}

// bindsAt reports a place in a requirement, a success criterion or a scenario.
func bindsAt(doc *spec.Document, offset int) bool {
	return slices.ContainsFunc(slices.Concat(doc.Requirements, doc.Supporting), func(r *spec.Requirement) bool {
		return r.Role != spec.Story && r.Span.Contains(offset) ||
			slices.ContainsFunc(r.Criteria, func(c spec.Criterion) bool { return c.Span.Contains(offset) })
	})
}

// blankTemplate returns the text from the first slot to the last of the template's sample requirements, if those are there.
func blankTemplate(text string, slots []source.Span) source.Span {
	const first, last = "System MUST [specific capability, e.g., ", "[NEEDS CLARIFICATION: retention period not specified]"
	end := strings.LastIndex(text, first)
	if end < slots[0].Start {
		return source.Span{}
	}
	end += len(first) + strings.Index(text[end:], last)
	return source.Span{Start: strings.LastIndexByte(text[:slots[0].Start], '\n') + 1, End: max(end, slots[len(slots)-1].End)}
}
