// Package convert takes requirements from prose, Gherkin or any layout to another format,
// and accounts for each one: what it became, what was checked and what was lost.
package convert

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/earsmith/earsmith/internal/format/sheet"
	"github.com/earsmith/earsmith/internal/layout"
	"github.com/earsmith/earsmith/internal/outline"
	"github.com/earsmith/earsmith/internal/profile"
	"github.com/earsmith/earsmith/internal/rewrite"
	"github.com/earsmith/earsmith/internal/source"
	"github.com/earsmith/earsmith/internal/spec"
	"github.com/earsmith/earsmith/internal/syntax"
)

// Options are the choices of one conversion. The zero value detects the source and writes EARS lines.
type Options struct {
	// From is one of Sources, and To the name of a Target.
	From, To string
	// Output is the path that the result is for, if that is known.
	Output string
	// System names the actor where the source names none.
	System string
	// Split gives each action of a statement a statement of its own.
	Split bool
	// Rewrite rewrites the statements that are not valid EARS, whatever the target.
	Rewrite bool
	// Outline is the source's. It is nil for Markdown, plain text and Gherkin.
	Outline *outline.Document
	// Sheet, if set, says that the source is a sheet, and how it was read.
	Sheet *sheet.Options
	// Date is that of the source's last change, for a target that records one.
	Date time.Time
	// Refine, if set, is given the rewritten items that need review or failed, before anything is numbered or written.
	// It may replace the Statements, Status, Notes and Checks of each; an error stops the conversion.
	Refine func(doubtful []*Item) error
	// RefineAll gives Refine the rewritten items that are not in doubt too.
	RefineAll bool
}

// Item is what became of one requirement or piece of text in the source.
type Item struct {
	// Source is the requirement as it was read. It is nil for prose.
	Source *spec.Requirement
	// ID is the source's, and may be empty.
	ID string
	// Original is the source's text, and LeadIn the sentence that it completes, if it is a list item.
	Original, LeadIn source.Text
	// At is where the original stands in the file.
	At     source.Span
	Status rewrite.Status
	// Statements are the results, with their [CLARIFY] tags. There are none if the item failed or was skipped.
	Statements []string
	// IDs are those of the Statements in the target, or of the original where that was kept. Each may be empty.
	IDs []string
	// Copied says that the statement was not rewritten.
	Copied bool
	// Rationale and Priority are what the wording of the source gave.
	Rationale, Priority string
	Notes               []string
	Checks              rewrite.Checks
	// Model names the language model that wrote the Statements, if one did.
	Model string
	// Place is the file and line, and Previous the text of the item before. Both are set only for Refine.
	Place, Previous string

	area string
	// valid marks a copied statement that is valid EARS in the source's profile.
	valid bool
	// strengthened says how a copied statement came to demand more than its source.
	strengthened string
	parts        []*spec.Requirement
}

// Result is a finished conversion.
type Result struct {
	File *source.File
	// From names the source's format, as Sources does.
	From   string
	To     Target
	Output []byte
	// Profile is the source's, by which its statements were judged.
	Profile profile.Profile
	// Document is what was written.
	Document *spec.Document
	Items    []*Item
	Losses   []spec.Loss
}

// Count returns the number of items with a status.
func (r *Result) Count(status rewrite.Status) int {
	n := 0
	for _, item := range r.Items {
		if item.Status == status {
			n++
		}
	}
	return n
}

// Failed reports whether something could not be converted, or there was nothing to convert.
func (r *Result) Failed() bool {
	return r.Count(rewrite.Failed) > 0 || r.Count(rewrite.Skipped) == len(r.Items)
}

// Run converts a document.
func Run(doc *spec.Document, options Options) (*Result, error) {
	target, err := TargetNamed(options.To)
	if err != nil {
		return nil, err
	}
	target = target.Dated(options.Date).At(options.Output)
	c := &converter{Options: options, doc: doc, target: target, profile: profile.For(doc.Layout), keywords: syntax.UpperCase}
	c.Rewrite = c.Rewrite || c.annotates()
	result := &Result{File: doc.File, From: sourceName(doc, options.From), To: target, Profile: c.profile}
	if result.From == Prose && !keepsStructure(doc) {
		blocks, err := blocksOf(doc.File, options.Outline)
		if err != nil {
			return nil, err
		}
		c.doc, result.Items = c.prose(blocks)
	} else {
		result.Items = c.requirements()
		if options.From == Prose || (doc.Layout == spec.Freeform || doc.Layout == spec.Table) && c.recasts() {
			result.Items = append(result.Items, c.passedOver()...)
		}
	}
	if err := c.refine(result.Items); err != nil {
		return nil, err
	}
	if c.annotates() && keepsStructure(doc) {
		return result, c.annotate(result)
	}
	result.Document, c.gaps = target.complete(c.assemble(result.Items))
	if target.IsPicture {
		return result, drawResult(result)
	}
	written, err := target.render(result.Document)
	if err != nil {
		return nil, err
	}
	found := options.Outline
	if found == nil {
		if found, err = outlineOfText(doc.File, doc.Layout); err != nil {
			return nil, err
		}
	}
	result.Output = written.data
	result.Losses = slices.Concat(written.losses(result.Document), unheld(found, c.doc, result.Items, written.back))
	c.account(result, written)
	return result, nil
}

type converter struct {
	Options
	doc    *spec.Document
	target Target
	// profile says which of the source's statements are valid.
	profile profile.Profile
	// keywords is the case of rewritten statements, which follows the copied ones.
	keywords syntax.Case
	// gaps says of each requirement that is written what no criterion could be derived for.
	gaps map[*spec.Requirement][]string
}

// assemble returns the source document with the items' requirements in place of its own.
func (c *converter) assemble(items []*Item) *spec.Document {
	out := *c.doc
	out.Requirements = nil
	for _, item := range items {
		if item.Status != rewrite.Skipped {
			item.parts = c.parts(item)
			out.Requirements = append(out.Requirements, item.parts...)
		}
	}
	nextID := layout.FreeIDs(out.Requirements)
	for _, item := range items {
		for i, part := range item.parts {
			switch {
			case i == 0 || item.ID == "":
			case !c.target.renumbers():
				part.ID = source.Unplaced(nextID(item.ID))
			case c.target.layout == spec.Canonical && part.Attribute(layout.SourceID).Empty():
				part.Attributes = withAttribute(part.Attributes, layout.SourceID, item.ID)
			}
		}
	}
	return &out
}

// parts returns a requirement for each of an item's statements. The first keeps the ID, title, criteria and notes.
func (c *converter) parts(item *Item) []*spec.Requirement {
	first := spec.Requirement{Area: item.area, NonFunctional: isNonFunctional(item)}
	if spec.SectionKindOf(item.area) != "" {
		first.Area = ""
	}
	if item.Source != nil {
		first = *item.Source
	}
	first.ID = source.Unplaced(item.ID)
	if item.Model != "" {
		first.Attributes = withAttribute(first.Attributes, spec.WrittenBy, "model "+item.Model)
	}
	if item.Rationale != "" {
		first.Attributes = withAttribute(first.Attributes, "Rationale", item.Rationale)
	}
	if first.Priority.Empty() && c.target.holdsPriority() && item.Priority != "" && (item.Priority != string(spec.Must) || c.target.layout == spec.Canonical) {
		first.Priority = source.Unplaced(item.Priority)
	}
	if item.Status == rewrite.Failed {
		if original := item.Wording(); original != "" {
			first.Statement = spec.NewStatement(source.Unplaced(original + " " + syntax.Clarify("this could not be converted to EARS")))
		}
		return []*spec.Requirement{&first}
	}
	parts := make([]*spec.Requirement, len(item.Statements))
	for i, statement := range item.Statements {
		part := first
		if i > 0 {
			part.ID, part.Title, part.Criteria, part.Notes = source.Text{}, source.Text{}, nil, nil
		}
		if !item.Copied {
			if c.keywords != syntax.UpperCase || item.Status != rewrite.Converted { // what was converted is in upper case
				statement = layout.Recase(statement, c.keywords)
			}
			if c.target.layout == c.doc.Layout {
				statement = layout.Restyled(c.doc, statement)
			}
		}
		if part.Pattern = (source.Text{}); part.Statement == nil || part.Statement.Text.Plain != statement {
			part.Statement = spec.NewStatement(source.Unplaced(statement))
		}
		parts[i] = &part
	}
	return parts
}

func isNonFunctional(item *Item) bool {
	id, _ := spec.ParseID(item.ID)
	return id.Kind() == "NFR" || spec.SectionKindOf(item.area) == spec.NonFunctionalSection
}

// account records in each item what was written for it.
func (c *converter) account(result *Result, written rendering) {
	next := 0
	for _, item := range result.Items {
		parts := result.Document.Requirements[next : next+len(item.parts)]
		next += len(parts)
		for i, part := range parts {
			item.IDs = append(item.IDs, written.ids[part])
			if item.Status != rewrite.Failed {
				item.Statements[i] = written.statement(part)
			}
		}
		if len(parts) > 1 && item.IDs[1] != "" {
			item.Notes = append(item.Notes, fmt.Sprintf("split into %s", strings.Join(item.IDs, ", ")))
		}
		garbled := ""
		if item.Status != rewrite.Failed && slices.ContainsFunc(parts, func(r *spec.Requirement) bool { return written.unreadable[r] }) {
			garbled = "the statement was written, but does not read back the same from " + c.target.Name
			item.doubt(garbled)
		}
		if item.valid {
			item.Checks = copyChecks(item, garbled)
		}
		for _, part := range parts {
			for _, gap := range c.gaps[part] {
				item.doubt(gap)
			}
		}
	}
}

// doubt marks an item for review.
func (item *Item) doubt(note string) {
	item.Notes = append(item.Notes, note)
	if item.Status == rewrite.Converted {
		item.Status = rewrite.NeedsReview
	}
}

func withAttribute(attributes []spec.Attribute, name, value string) []spec.Attribute {
	return append(slices.Clip(attributes), spec.Attribute{Name: name, Value: source.Unplaced(value)})
}
