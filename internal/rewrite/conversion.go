// Package rewrite turns a page of prose into EARS. It sorts requirements from background, has package transform
// word each, and gives the verdict.
package rewrite

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/earsmith/earsmith/internal/outline"
	"github.com/earsmith/earsmith/internal/source"
	"github.com/earsmith/earsmith/internal/syntax"
)

// Options are the choices of one conversion. The zero value holds the defaults.
type Options struct {
	// System names the actor where the prose names none, or says only "the system" or "it": "the washer".
	// A name without an article gets "the". The default is "the system".
	System string
	// Split gives each action a statement of its own, with the same conditions.
	Split bool
	// Terse says that the text is known to be a requirement, such as a bullet of a plan or an author's idea,
	// so that a fragment is completed ("Sends a receipt", "Dark mode") and nothing is skipped as background.
	Terse bool
	// KeepSubject asks who is to see to a demand on a thing, where the system would be made to ensure it.
	KeepSubject bool
	// Draft words a sentence as EARS whatever is in doubt, for someone to edit. Otherwise the author's words then stand.
	Draft bool
}

// Status says how a conversion went.
type Status string

// The statuses.
const (
	Converted   Status = "converted"
	NeedsReview Status = "needs-review"
	Failed      Status = "failed"
	// Skipped is text that holds no requirement.
	Skipped Status = "skipped"
)

// Conversion is what became of one sentence, list item or piece of background.
type Conversion struct {
	// Original is the text as it stands, with its ID.
	Original source.Text
	// LeadIn is the sentence that a list item completes: "The system must:".
	LeadIn source.Text
	// ID is the label that stood before the text, such as "REQ-12" or "3.2.1".
	ID source.Text
	// Heading is the nearest heading above the text.
	Heading string
	// Listed says that it is an item of a list under a heading for requirements.
	Listed bool
	Status Status
	// Statements is empty when the Status is Failed or Skipped; then the first of the Notes is the reason.
	Statements []Statement
	// Rationale is the purpose that the prose gave, less its "so that".
	Rationale string
	// Priority is "Must", "Should" or "Could", after the modal of the prose; empty if it had none.
	Priority string
	// Notes say what was changed and what a reviewer should look at. They start in lower case and have no full stop.
	Notes []string
	// Checks are the six checks, in order. There are none without Statements.
	Checks Checks
	// Model names the language model that wrote the Statements, if one did.
	Model string
}

// Statement is one EARS sentence with its open questions.
type Statement struct {
	// Sentence is parsed from its printed form, so that it has tokens and Responses.
	*syntax.Sentence
	// Clarify holds the questions, without "[CLARIFY: " and "]".
	Clarify []string
	// standing is the author's wording, where there is no sound rewrite. It need not be EARS.
	standing string
}

// Tagged prints the statement, followed by its [CLARIFY: …] tags.
func (s Statement) Tagged(keywords syntax.Case) string {
	var out strings.Builder
	if s.standing == "" {
		out.WriteString(s.Print(keywords))
	} else {
		text := strings.Replace(s.standing, " SHALL not ", " SHALL "+keywords.Spell("not", false)+" ", 1)
		out.WriteString(strings.Replace(text, " SHALL ", " "+keywords.Spell("shall", false)+" ", 1))
	}
	for _, question := range s.Clarify {
		out.WriteString(" " + syntax.Clarify(question))
	}
	return out.String()
}

// Tagged prints each statement with its tags.
func (c *Conversion) Tagged(keywords syntax.Case) []string {
	printed := make([]string, len(c.Statements))
	for i, statement := range c.Statements {
		printed[i] = statement.Tagged(keywords)
	}
	return printed
}

// Sentence converts one requirement. If the text runs to several sentences, the result holds the statements of all.
func Sentence(text string, options Options) Conversion {
	original := source.Unplaced(text)
	parts := Text([]outline.Block{{Text: outline.Text{Text: original}}}, options)
	whole := Conversion{Original: original, Status: Skipped, Notes: []string{"there is no text"}}
	for i, part := range parts {
		switch {
		case i == 0 || whole.Status == Skipped && part.Status != Skipped:
			whole, whole.Original = part, original
		case part.Status != Skipped:
			whole.absorb(part)
		}
	}
	for _, part := range parts {
		if part.Status == Skipped && whole.Status != Skipped {
			whole.Notes = append(whole.Notes, fmt.Sprintf("%q was left out: %s", part.Original.Plain, part.Notes[0]))
		}
	}
	return whole
}

// absorb adds the conversion of a further sentence.
func (c *Conversion) absorb(next Conversion) {
	c.Statements, c.Notes = append(c.Statements, next.Statements...), append(c.Notes, next.Notes...)
	c.Rationale, c.Priority = cmp.Or(c.Rationale, next.Rationale), cmp.Or(c.Priority, next.Priority)
	if len(c.Statements) > 0 && (c.Status != Converted || next.Status != Converted) {
		c.Status = NeedsReview
	}
	if c.Checks == nil {
		c.Checks = next.Checks
	}
	for i, outcome := range next.Checks {
		if c.Checks[i].Passed {
			c.Checks[i] = outcome
		}
	}
}
