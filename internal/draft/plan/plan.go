// Package plan drafts requirements from a plan: a product brief, a design document or a checklist.
//
// It decides which lines are about the product and spells out their shorthand. Package rewrite puts them into EARS.
package plan

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/earsmith/earsmith/internal/draft"
	"github.com/earsmith/earsmith/internal/format/markdown"
	"github.com/earsmith/earsmith/internal/format/plain"
	"github.com/earsmith/earsmith/internal/outline"
	"github.com/earsmith/earsmith/internal/source"
)

// Plan is a plan that has been divided into blocks.
type Plan struct {
	file   *source.File
	title  string
	blocks []outline.Block
}

var markup = pattern("(?m)^(?:#{1,6} |```|\\|? *:?-{3,}:? *\\|)")

// Read divides a plan in Markdown or plain text into blocks.
func Read(f *source.File) (*Plan, error) {
	if !markup().MatchString(f.Text) {
		return FromOutline(&outline.Document{File: f, Blocks: textOutline(f)}), nil
	}
	doc, err := markdown.Read(f)
	if err != nil {
		return nil, err
	}
	return FromOutline(doc), nil
}

// FromOutline reads a plan in any format. It takes over the outline's blocks.
func FromOutline(doc *outline.Document) *Plan {
	p := &Plan{file: doc.File, blocks: slices.DeleteFunc(doc.Blocks, func(b outline.Block) bool {
		return b.Hidden != "" || b.Kind == outline.Comment || b.Kind == outline.Rule || b.Kind == outline.Paragraph && b.Empty()
	})}
	if len(p.blocks) > 0 && p.blocks[0].Kind == outline.Heading && p.isTitle(p.blocks[0]) {
		p.title, p.blocks = p.blocks[0].Text.Plain, p.blocks[1:]
	}
	return p
}

// isTitle tells a title from the first of several sections.
func (p *Plan) isTitle(first outline.Block) bool {
	name := nameIn(first.Text.Plain)
	if name == "" || name == first.Text.Plain && wordCount(name) <= 2 && roleOf(name) != neutral {
		return false
	}
	for _, b := range p.blocks[1:] {
		if b.Kind == outline.Heading && b.Level <= first.Level {
			return first.Level == 1
		}
	}
	return true
}

// textOutline divides plain text, in which a heading is a short line that is no sentence.
func textOutline(f *source.File) []outline.Block {
	var blocks []outline.Block
	for i, b := range plain.Read(f).Blocks {
		block, text := outline.Block{Text: b.Text, Span: b.Text.Whole()}, b.Text.Plain
		line := f.Line(block.Span.Start)
		apart := line == 1 || strings.TrimSpace(f.Slice(f.LineSpan(line-1))) == ""
		short := wordCount(text) <= 4 && !isClause(text) && !hasFigure(text) && !strings.ContainsAny(strings.TrimSuffix(text, ":"), ".?!:>→")
		switch {
		case b.Kind == outline.Item && (!short || !apart || text != strings.ToUpper(text) && roleOf(text) == neutral):
			block.Kind, block.Depth = outline.Item, b.Depth
		case i == 0 && wordCount(text) <= 10 && !strings.HasSuffix(text, ".") && !isClause(text):
			block.Kind, block.Level = outline.Heading, 1
		case b.Kind == outline.Heading || short && apart && !leadsIn(text):
			block.Kind, block.Level = outline.Heading, 2
		}
		blocks = append(blocks, block)
	}
	return blocks
}

// reader fills a draft from one plan.
type reader struct {
	*Plan
	draft *draft.Draft
	// leftOut are the sections that were passed over whole.
	leftOut []string
	// omitted are the lines of the present section that would make poor requirements.
	omitted []omission
	// passed are the lines that ask nothing of the product.
	passed map[talk][]draft.Source
	// counted are the nouns that the plan has in the plural.
	counted map[string]bool
}

// Describe adds the plan's requirements, notes and recommended additions to a draft.
func (p *Plan) Describe(d *draft.Draft) {
	r := &reader{Plan: p, draft: d, passed: map[talk][]draft.Source{}, counted: countedIn(p.blocks)}
	technical, versioned := isTechnical(p.blocks), p.hasFirstVersion()
	open := []section{{technical: technical, long: technical || isLong(p.blocks)}}
	for rest := p.blocks; len(rest) > 0; {
		if b := rest[0]; b.Kind == outline.Heading {
			for len(open) > 1 && open[len(open)-1].level >= int(b.Level) {
				open = open[:len(open)-1]
			}
			outer := open[len(open)-1]
			inner := outer.under(b.Text.Plain, int(b.Level))
			if laterVersion().MatchString(b.Text.Plain) && versioned {
				inner.role = excluded
			}
			if inner.role == excluded && outer.role != excluded {
				r.leftOut = append(r.leftOut, fmt.Sprintf("%s (line %d)", inner.heading, r.place(b.Span).Line))
			}
			open, rest = append(open, inner), rest[1:]
			continue
		}
		end := 1
		for end < len(rest) && rest[end].Kind != outline.Heading {
			end++
		}
		s := open[len(open)-1]
		if len(open) == 1 && end < len(rest) {
			// What stands before the first heading introduces the plan, up to any list.
			intro := introLength(rest[:end])
			r.blocks(rest[:intro], section{role: background, technical: s.technical, long: s.long}, "")
			rest, end = rest[intro:], end-intro
		}
		r.blocks(rest[:end], s, "")
		r.noteOmissions()
		rest = rest[end:]
	}
	if len(r.leftOut) > 0 {
		d.Note(draft.Assumption, "These sections were taken to ask nothing of the product: "+strings.Join(r.leftOut, "; ")+".")
	}
	r.notePassedOver()
	recommend(d)
}

// hasFirstVersion reports whether a section is about "v1", so that one about "v2" is for later.
func (p *Plan) hasFirstVersion() bool {
	return slices.ContainsFunc(p.blocks, func(b outline.Block) bool {
		return b.Kind == outline.Heading && mentions(b.Text.Plain, "v1 mvp")
	})
}

// introLength counts the blocks before the first list of sentences, and before the line that leads in to it.
func introLength(blocks []outline.Block) int {
	for i, b := range blocks {
		if _, _, labelled := cutLabel(b.Text.Plain); b.Kind != outline.Item || labelled || wordCount(b.Text.Plain) < 4 {
			continue
		}
		for i > 0 && blocks[i].Kind == outline.Item {
			i--
		}
		if blocks[i].Kind != outline.Item && !strings.HasSuffix(blocks[i].Text.Plain, ":") {
			i++
		}
		return i
	}
	return len(blocks)
}

// place returns the lines of a span.
func (r *reader) place(span source.Span) draft.Source {
	line := func(offset int) int { return r.file.Position(offset).Line }
	return draft.Source{Path: path.Base(r.file.Path), Line: line(span.Start), EndLine: line(max(span.Start, span.End-1))}
}

// line is a sentence, bullet or row on its way to being a requirement.
type line struct {
	section
	// text is changed on the way, and original stays as the plan has it.
	text, original string
	at             draft.Source
	// row is the table row that the text was made of, for a note to quote.
	row string
	// label is the title or the table cell that stood before the text.
	label string
	// before is the sentence that a pronoun may point back to.
	before string
	// bullet is false for running prose, in which a fragment or a command is seldom a requirement.
	bullet bool
	// nested marks an item under another, whose subject it may share.
	nested bool
	// numbered marks an item that may be a step of a procedure.
	numbered bool
	// titled marks an item that opens with a label or a title, as one that describes a feature does.
	titled bool
	// sure is set once the line's form, such as an arrow or a table of limits, has shown it to be a behaviour.
	sure bool
}

// with returns the line with other words, which are known to be a behaviour.
func (l line) with(text string) line {
	l.text, l.sure = text, true
	return l
}

// unlabelled returns the plan's own words, without any label or title.
func (l line) unlabelled() string {
	_, rest, _ := cutLabel(l.original)
	return rest
}

func (l line) areaName() string { return cmp.Or(l.area, "General") }
