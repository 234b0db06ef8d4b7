// Package layout finds the requirements in an outline, whatever format it came from, and writes them in each layout.
//
// One walk over the blocks keeps track of the sections, and asks the layout which headings and blocks are requirements.
// A layout's reader is in NAME.go, and its writer in NAME_write.go.
package layout

import (
	"cmp"
	"path"
	"strings"

	"github.com/earsmith/earsmith/internal/arena"
	"github.com/earsmith/earsmith/internal/format/markdown"
	"github.com/earsmith/earsmith/internal/format/plain"
	"github.com/earsmith/earsmith/internal/outline"
	"github.com/earsmith/earsmith/internal/source"
	"github.com/earsmith/earsmith/internal/spec"
)

// Options settle what a file leaves in doubt. The zero value finds everything by itself.
type Options struct {
	Layout spec.Layout
	// Columns name columns or fields by heading or letter: "Description" for the statements, or "id=Key" for another field.
	Columns []string
}

var (
	blockPool       arena.Pool[block]
	headingPool     arena.Pool[heading]
	requirementPool arena.Pool[spec.Requirement]
	criterionPool   arena.Pool[spec.Criterion]
)

// Read finds the requirements in an outline. It fails only where a column has to be named, or a named one is missing.
func Read(o *outline.Document, options Options) (*spec.Document, error) {
	r := &reader{reading: &reading{
		outline: o, file: o.File, tables: tables{choices: options.Columns}, places: []place{{}}, openBody: noBody,
		doc: &spec.Document{File: o.File, Layout: options.Layout, Markdown: o.Markdown, Arena: cmp.Or(o.Arena, new(arena.Arena))},
	}}
	if options.Layout == spec.Plain {
		r.readLines()
		return r.doc, nil
	}
	defer r.scratch.Free()
	d := divider{file: o.File, blocks: blockPool.Make(&r.scratch, len(o.Blocks)+len(o.Blocks)/4)[:0]}
	d.add(o.Blocks)
	r.blocks, r.comments = blockPool.Trim(&r.scratch, d.blocks), d.comments
	r.sheet = r.holdsOnlyCells()
	r.indexHeadings()
	if options.Layout == "" {
		r.doc.Layout = r.detect()
	}
	r.readFileFields()
	if r.sheet {
		r.readSheets()
	} else {
		r.walk(r.layout())
	}
	if err := r.columnError(); err != nil {
		return nil, err
	}
	r.acceptDefinedTerms()
	if r.doc.Layout == spec.SpecKit {
		r.readStories()
	}
	r.readLinks()
	r.readSuppressions()
	r.setAside()
	r.checkAllHidden()
	for _, part := range o.Unread {
		r.unread(part.Span, part.Message, part.Help)
	}
	r.doc.HasDiagram, r.doc.Fragment, r.doc.IsSpec = r.hasDiagram(), r.isFragment(), r.isSpec()
	return r.doc, nil
}

// ReadText reads Markdown, or one requirement a line, as Write gives them. Without a layout the file's name and lines say which.
func ReadText(f *source.File, layout spec.Layout) (*spec.Document, error) {
	var scratch arena.Arena
	defer scratch.Free()
	extension := strings.ToLower(path.Ext(f.Path))
	declared := layout == spec.Plain || layout == "" && extension == ".ears"
	if declared || layout == "" && !hasWord(extension, ".md", ".markdown", ".mdx") && hasOneALine(f.Text) {
		doc, err := Read(plain.LinesIn(&scratch, f), Options{Layout: spec.Plain})
		if err == nil && !declared {
			doc.IsSpec = doc.IsSpec && !IsOtherName(f.Path) && !isLegalText(f.Text)
		}
		return doc, err
	}
	o, err := markdown.ReadIn(&scratch, f)
	if err != nil {
		return nil, err
	}
	return Read(o, Options{Layout: layout})
}

// layout finds the requirements. Each method returns the index of the first block that it did not take.
type layout interface {
	heading(h *heading) int
	block(i int) int
}

// reader reads a run of blocks: those of the file, or those of one cell.
type reader struct {
	*reading
	blocks   []block
	headings []heading
}

// reading is what is known of the file so far.
type reading struct {
	outline  *outline.Document
	file     *source.File
	doc      *spec.Document
	comments []*outline.Block
	// places are the sections that the walk is in, outermost first.
	places []place
	// openBody is the section whose Body starts after the block bodyHeading and has no end yet.
	openBody, bodyHeading int
	mentions              []mention
	// examples counts the statements that were passed over as examples or asides.
	examples int
	// announced is set once a requirement stands under a heading that names requirements.
	announced bool
	// unstated are the items and headings that are numbered like requirements, and were passed over for having no modal.
	unstated []int
	// scratch holds what ends with the reading.
	scratch arena.Arena
	// stated counts the statements of each ID, and kinds holds the first and last block with each kind of ID.
	stated map[string]int
	kinds  map[string]source.Span
	tables
}

func (r *reader) layout() layout {
	switch r.doc.Layout {
	case spec.Canonical:
		return canonical{r}
	case spec.Kiro:
		if r.isBugfix() {
			return &bugfix{reader: r}
		}
		return &kiro{reader: r}
	case spec.SpecKit:
		return newSpecKit(r)
	case spec.OpenSpec:
		return openSpec{r}
	case spec.Table:
		return tabular{newFreeform(r)}
	}
	return newFreeform(r)
}

func (r *reader) walk(l layout) {
	r.openBody = preamble
	for i := 0; i < len(r.blocks); {
		b, next := &r.blocks[i], i
		switch b.kind {
		case outline.Heading:
			h := r.headingAt(i)
			r.closeBody(b.span.Start)
			r.leaveFor(h)
			if next = l.heading(h); next == i {
				r.enter(h)
			}
		case outline.Record:
			next = r.readRecord(i)
		case outline.Code:
			r.checkCode(b)
		case outline.Paragraph, outline.Item, outline.Table:
			b.aside = r.place().aside || r.place().traces
			if r.place().quotes && leadingID(b.plain) != "" && r.stated[spec.IDKey(leadingID(b.plain))] > 1 {
				b.aside = true
			} else if next = l.block(i); next == i {
				next = r.readProse(i)
			}
		}
		i = max(next, i+1)
	}
	r.closeBody(len(r.file.Text))
	r.checkUnstated()
	r.checkConflict()
	r.checkUnclosed()
	r.checkWrapped()
}

// add starts a requirement at a place in the file.
func (r *reader) add(heading, span source.Span) *spec.Requirement {
	r.closeBody(span.Start)
	q, at := requirementPool.New(r.doc.Arena), r.place()
	r.announced = r.announced || at.requirements
	q.Heading, q.Span, q.Area, q.NonFunctional, q.Delta = heading, span, at.area, at.nonFunctional, at.delta
	r.doc.Requirements = append(r.doc.Requirements, q)
	return q
}
