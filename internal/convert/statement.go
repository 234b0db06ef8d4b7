package convert

import (
	"cmp"
	"slices"
	"strings"

	"github.com/earsmith/earsmith/internal/layout"
	"github.com/earsmith/earsmith/internal/profile"
	"github.com/earsmith/earsmith/internal/rewrite"
	"github.com/earsmith/earsmith/internal/spec"
	"github.com/earsmith/earsmith/internal/syntax"
)

// requirements converts each requirement of a document, and fails what its reader could not read.
func (c *converter) requirements() []*Item {
	if c.From != Prose {
		c.keywords = layout.KeywordCase(c.doc)
	}
	var items []*Item
	for _, r := range c.doc.Requirements {
		item := &Item{Source: r, ID: r.ID.Plain, At: r.Heading}
		switch {
		case r.Statement != nil:
			item.Original, item.At = r.Statement.Text, r.Statement.Text.Whole()
			c.statement(item, r.Statement.Syntax)
		case c.doc.Layout == spec.Gherkin && len(r.Criteria) > 0:
			item.Original = r.Criteria[0].Text
			c.scenario(item, r.Criteria[0].Steps())
		default:
			item.Status, item.Notes, item.Original = rewrite.Failed, []string{"the requirement has no statement"}, r.Title
		}
		items = append(items, item)
	}
	for _, unread := range c.doc.Unread {
		items = append(items, &Item{Original: c.doc.File.TextOf(unread.Span), At: unread.Span, Status: rewrite.Failed, Notes: []string{unread.Message}})
	}
	return items
}

// statement copies or rewrites one statement.
func (c *converter) statement(item *Item, statement *syntax.Statement) {
	problem := c.problem(statement)
	options := rewrite.Options{System: c.System, Split: c.Split || c.From == Prose || c.recasts(), Terse: true}
	if !c.rewrites(statement, problem == "") {
		blank := *item
		if c.copy(item, statement, problem); item.Status == rewrite.Converted || item.strengthened != "" || !c.recasts() {
			return
		}
		conversion := rewrite.Sentence(statement.Text, options)
		if conversion.Status == rewrite.Converted && len(conversion.Statements) == len(statement.Sentences) {
			*item = blank
			item.adopt(&conversion)
		}
		return
	}
	conversion := rewrite.Sentence(statement.Text, options)
	if len(conversion.Statements) == 0 && problem == "" {
		c.copy(item, statement, "")
		item.doubt("could not be rewritten or split, so it was copied whole")
		return
	}
	item.adopt(&conversion)
	if item.Status == rewrite.Skipped {
		// The source says that this is a requirement, so it may not be passed over.
		item.Status = rewrite.Failed
	}
}

// rewrites reports whether a statement is to be rewritten, rather than copied.
func (c *converter) rewrites(statement *syntax.Statement, valid bool) bool {
	switch {
	case c.From == Prose, c.Rewrite && !valid:
		return true
	case c.profile.Pattern(statement.First()) == "":
		return c.target.rewrites()
	}
	return c.Split && (len(statement.Sentences) > 1 || len(statement.First().Responses) > 1)
}

// recasts reports that EARS is wanted of a layout that does not claim to hold it, so that a sound rewrite beats a faulty copy.
func (c *converter) recasts() bool {
	return c.target.rewrites() && !slices.Contains([]spec.Layout{spec.Plain, spec.Canonical, spec.Kiro}, c.doc.Layout)
}

// adopt takes over the outcome of a rewrite.
func (item *Item) adopt(conversion *rewrite.Conversion) {
	item.Status, item.Statements, item.Checks = conversion.Status, conversion.Tagged(syntax.UpperCase), conversion.Checks
	item.Rationale, item.Priority, item.Notes = conversion.Rationale, conversion.Priority, conversion.Notes
}

// problem says why a statement is not valid EARS in the source's profile, or is empty.
func (c *converter) problem(statement *syntax.Statement) string {
	for i := range statement.Sentences {
		if sentence := &statement.Sentences[i]; c.profile.Pattern(sentence) == "" {
			return sentence.Problems[0].Message
		}
	}
	return ""
}

// copy keeps a statement's words. Only what the target does not accept changes: a modal, or the punctuation of a clause.
func (c *converter) copy(item *Item, statement *syntax.Statement, problem string) {
	item.Copied, item.Status = true, rewrite.Converted
	item.Priority = string(Priority(statement.First()))
	text := statement.Text
	if c.target.layout != "" && c.profile.RFC2119 && !profile.For(c.target.layout).RFC2119 {
		text = c.withShall(item, statement)
	}
	if c.target.layout == spec.Canonical || c.target.layout == spec.Plain {
		text = punctuated(text)
	}
	item.Statements = []string{text}
	if problem != "" {
		item.doubt("kept as it is, though it is not valid EARS (" + problem + "); --rewrite would rewrite it")
		return
	}
	judgedIn := c.doc.Layout
	if strict := c.target.layout; profile.For(strict).Strict && strict != "" {
		judgedIn = strict
	}
	if text != statement.Text {
		statement = syntax.Parse(text)
	}
	check := rewrite.CheckCopy
	if c.target.layout == spec.Gherkin { // what is not understood shows in the scenarios
		check = rewrite.CheckQuote
	}
	item.valid, item.Checks = true, check(statement, judgedIn)
	for _, outcome := range item.Checks {
		if !outcome.Passed {
			item.doubt(outcome.Reason)
		}
	}
	if c.target.layout == spec.OpenSpec && len(layout.Shouted(text)) > len(text) {
		item.doubt("OpenSpec asks for SHALL or MUST")
	}
}

const notRecorded = " became SHALL, which is stronger, and no priority records that"

// withShall returns a statement with SHALL for each modal that the source's profile counts as one.
func (c *converter) withShall(item *Item, statement *syntax.Statement) string {
	text := statement.Text
	for _, sentence := range slices.Backward(statement.Sentences) {
		modal := strings.ToLower(sentence.Modal.Text)
		if !c.profile.AcceptsModal(modal) {
			continue
		}
		for _, token := range slices.Backward(sentence.Tokens) {
			if token.Lower != "shall" && (token.Start == sentence.Modal.Span.Start || token.Text == "MUST" && token.Start > sentence.Modal.Span.Start) {
				text = text[:token.Start] + c.keywords.Spell("shall", false) + text[token.End():]
			}
		}
		if modal == "shall" || modal == "must" {
			continue
		}
		if priority := Priority(&sentence); c.target.holdsPriority() && string(priority) == cmp.Or(item.Source.Priority.Plain, item.Priority) {
			item.Notes = append(item.Notes, strings.ToUpper(modal)+" became SHALL, with the priority "+string(priority))
		} else {
			item.strengthened = strings.ToUpper(modal) + notRecorded
			item.doubt(item.strengthened)
		}
	}
	return text
}

// punctuated ends each clause with a comma, which takes the place of the THEN in Kiro's "WHEN … THEN".
func punctuated(text string) string {
	for _, sentence := range slices.Backward(syntax.Parse(text).Sentences) {
		strayThen := sentence.Problem(syntax.StrayThen) != nil
		if len(sentence.Clauses) == 0 || !strayThen && sentence.Problem(syntax.MissingComma) == nil {
			continue
		}
		if then := sentence.Then.Span; strayThen {
			text = text[:then.Start] + strings.TrimLeft(text[then.End:], ", ")
		}
		for _, clause := range slices.Backward(sentence.Clauses) {
			if end := clause.Body.Span.End; !clause.Comma {
				text = text[:end] + "," + text[end:]
			}
		}
	}
	return text
}
