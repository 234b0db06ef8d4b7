package layout

import (
	"strings"

	"github.com/earsmith/earsmith/internal/outline"
	"github.com/earsmith/earsmith/internal/syntax"
)

// acceptDefinedTerms parses again each statement whose "placeholder" is a term that the document defines, as in "{line pressure}".
func (r *reader) acceptDefinedTerms() {
	if strings.IndexByte(r.file.Text, '{') < 0 {
		return
	}
	var terms map[string]bool
	for _, q := range r.doc.Requirements {
		if q.Statement == nil || !strings.Contains(q.Statement.Text.Plain, "{") {
			continue
		}
		if terms == nil {
			terms = r.definedTerms()
		}
		q.Statement.Syntax = syntax.ParseIn(r.doc.Arena, q.Statement.Text.Plain, func(term string) bool { return terms[termKey(term)] })
	}
}

// definedTerms returns the names that open a row, a labelled line or a section.
func (r *reader) definedTerms() map[string]bool {
	terms := map[string]bool{}
	for i := range r.blocks {
		b := &r.blocks[i]
		if name, _ := splitTitle(b.plain); b.kind == outline.Heading {
			terms[termKey(withoutNumber(b.plain))] = true
		} else if name > 0 && b.isText() {
			terms[termKey(b.plain[:name])] = true
		}
		for _, row := range b.of.Rows {
			if filledIn(row) > 1 && !row.Header {
				terms[termKey(row.Cells[0].Plain)] = true
			}
		}
	}
	return terms
}

func termKey(term string) string { return strings.ToLower(strings.Trim(term, "{}` ")) }
