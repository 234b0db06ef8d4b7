// Package docx reads the outline of a Word file, writes requirements as one, and comments on one.
package docx

import (
	"cmp"
	"errors"
	"fmt"
	"iter"
	"slices"
	"strconv"
	"strings"

	"github.com/earsmith/earsmith/internal/format/markup"
	"github.com/earsmith/earsmith/internal/format/zipxml"
	"github.com/earsmith/earsmith/internal/outline"
	"github.com/earsmith/earsmith/internal/source"
)

// maxParts limits the paragraphs with text, and the cells, of one file.
const maxParts = 400_000

// reader reads a document as Word shows it with every tracked change accepted.
type reader struct {
	archive *zipxml.Archive
	// part names the part that holds the text, and root is its outermost element.
	part      string
	root      *zipxml.Node
	relations []zipxml.Relation
	targets   map[string]string // of hyperlinks, by the relation's ID
	styles    styles
	numbering numbering

	doc      outline.Document
	composer outline.Composer
	// paragraphs counts them with the empty ones and those in tables; parts counts what maxParts limits.
	paragraphs, parts int
	// heading is the latest one, which names the place of what follows.
	heading string
	titled  bool
	// pieces are kept only for Annotate.
	pieces     []piece
	keepPieces bool
	err        error
}

// Read returns the outline of a Word file. A position's line is the paragraph, and its place the heading above it.
func Read(name string, data []byte) (*outline.Document, error) {
	r := new(reader)
	if err := r.read(data); err != nil {
		return nil, &source.Error{Path: name, Err: err}
	}
	doc := r.doc
	doc.File = r.composer.File(name, data)
	return &doc, nil
}

// openPackage returns a Word file's archive, and the name of the part that holds its text.
func openPackage(data []byte) (archive *zipxml.Archive, main string, err error) {
	if archive, err = zipxml.Open(data, "a Word file"); err != nil {
		return nil, "", err
	}
	switch main, err = archive.Related("", "officeDocument"); {
	case err != nil:
	case strings.HasPrefix(main, "xl/"):
		err = errors.New("this is an Excel workbook; rename it to end in .xlsx")
	case main == "" || strings.HasPrefix(main, "ppt/"):
		err = errors.New("this zip archive holds no Word document; open it and save it as .docx")
	}
	return archive, main, err
}

func (r *reader) read(data []byte) (err error) {
	if r.archive, r.part, err = openPackage(data); err != nil {
		return err
	}
	if r.relations, err = r.archive.Relations(r.part); err != nil {
		return err
	}
	styles, stylesErr := r.archive.ParseRelated(r.part, "styles")
	numbers, numbersErr := r.archive.ParseRelated(r.part, "numbering")
	if err := cmp.Or(stylesErr, numbersErr); err != nil {
		return err
	}
	r.styles, r.numbering, r.targets = readStyles(styles), readNumbering(numbers), map[string]string{}
	for _, relation := range r.relations {
		r.targets[relation.ID] = relation.Target
	}
	if err := r.archive.Scan(r.part, r.readBody); err != nil {
		return err
	}
	r.keepPieces = false
	return r.readMargins()
}

// readBody holds no more than one paragraph, or one row of a table, at a time.
func (r *reader) readBody(scanner *zipxml.Scanner) error {
	body := flow{reader: r}
	for range scanner.Children() {
		r.root = scanner.Tag()
		for name := range scanner.Within("body") {
			if name == "tbl" {
				body.table(func(yield func(*zipxml.Node) bool) {
					for range scanner.Children() {
						if !yield(scanner.Node()) {
							return
						}
					}
				})
			} else {
				body.add(slices.Values([]*zipxml.Node{scanner.Node()}))
			}
			if r.err != nil {
				return r.err
			}
		}
	}
	r.doc.Blocks = body.end()
	return r.err
}

// readMargins adds what stands outside the running text, as hidden blocks at the end.
func (r *reader) readMargins() error {
	reasons := map[string]string{
		"footnotes": "in a footnote", "endnotes": "in an endnote", "comments": "in a reviewer's comment",
		"header": "in a page header", "footer": "in a page footer",
	}
	seen := map[string]bool{}
	for _, relation := range r.relations {
		reason := reasons[relation.Kind]
		if reason == "" || seen[relation.Target] || !r.archive.Has(relation.Target) {
			continue
		}
		seen[relation.Target], r.heading, r.targets = true, relation.Kind, nil
		margin := flow{reader: r}
		err := r.archive.Scan(relation.Target, func(scanner *zipxml.Scanner) error {
			for name := range scanner.Within("") {
				switch node := scanner.Node(); {
				case name == "p" || name == "tbl" || name == "sdt":
					margin.add(slices.Values([]*zipxml.Node{node}))
				case node.Attr("author") != commentAuthor:
					margin.add(node.All(""))
				}
			}
			return r.err
		})
		if err != nil {
			return err
		}
		for _, block := range margin.end() {
			block.Hidden = reason
			r.doc.Blocks = append(r.doc.Blocks, block)
		}
	}
	return r.err
}

// shown yields some elements, looking through content controls and tracked changes.
func (r *reader) shown(nodes iter.Seq[*zipxml.Node]) iter.Seq[*zipxml.Node] {
	return func(yield func(*zipxml.Node) bool) { r.unwrap(nodes, yield) }
}

func (r *reader) unwrap(nodes iter.Seq[*zipxml.Node], yield func(*zipxml.Node) bool) bool {
	for node := range nodes {
		more := r.err == nil
		switch node.Name {
		case "sdt", "sdtContent", "customXml", "smartTag", "ins", "moveTo", "dir", "bdo":
			more = more && (node.Child("sdtPr", "showingPlcHdr") != nil || r.unwrap(node.All(""), yield))
		case "AlternateContent": // the alternatives all hold the same text
			more = more && r.unwrap(node.Child("").All(""), yield)
		case "del", "moveFrom":
			markup.Omit(&r.doc, "tracked changes, which were taken as accepted")
		default:
			more = more && yield(node)
		}
		if !more {
			return false
		}
	}
	return true
}

// endPart closes the text of the latest paragraph.
func (r *reader) endPart() outline.Cell {
	separator := ""
	if r.heading != "" {
		separator = " > "
	}
	place := r.heading + separator + "paragraph " + strconv.Itoa(r.paragraphs)
	r.count()
	return r.composer.End(r.paragraphs, place)
}

func (r *reader) count() {
	if r.parts++; r.parts > maxParts {
		r.err = errors.New("the file has more than the limit of 400,000 paragraphs and cells; split it")
	} else if r.composer.Offset() > source.MaxSize {
		r.err = fmt.Errorf("the file has more than the limit of %d MiB of text; split it", source.MaxSize>>20)
	}
}

// MayHold cheaply reports whether a file could be a specification, so that a folder walk need not read the others.
func MayHold(data []byte) (bool, error) {
	isText := func(part string) bool { return strings.HasPrefix(part, "word/document") }
	return zipxml.Mentions(data, "a Word file", isText, "shall", "requirement")
}
