package layout

import (
	"strings"

	"github.com/earsmith/earsmith/internal/outline"
	"github.com/earsmith/earsmith/internal/source"
	"github.com/earsmith/earsmith/internal/source/ascii"
	"github.com/earsmith/earsmith/internal/spec"
)

// mention is a text that may name requirements. It waits until the file's own kinds of ID are known.
type mention struct {
	text source.Text
	// owner is the requirement whose field or note it is. In a table or a nested list, subject names that.
	owner   *spec.Requirement
	subject source.Text
	// field gives the relation of IDs that no verb governs.
	field spec.Field
	// listed marks the Dependencies section, where "FR-2: FR-1" is a dependency.
	listed bool
}

func (r *reader) noteDependencies(i int) {
	b := &r.blocks[i]
	if b.kind == outline.Table {
		r.noteDependencyTable(b.of.Rows)
		return
	}
	m := mention{text: b.text(), listed: true}
	for k := i - 1; k >= max(i-20, 0) && b.depth > 1; k-- {
		if parent := &r.blocks[k]; parent.depth < b.depth {
			m.subject = parent.text()
			break
		}
	}
	// Each line that opens with an ID after a finished one is a dependency of its own.
	start := 0
	for span, line := range b.lines() {
		if b.kind != outline.Item && span.Start > 1 && leadingID(line) != "" && ascii.IsDigit(b.plain[span.Start-2]) {
			m.text, start = b.slice(source.Span{Start: start, End: span.Start}), span.Start
			r.mentions = append(r.mentions, m)
		}
	}
	m.text = b.slice(source.Span{Start: start, End: len(b.plain)})
	r.mentions = append(r.mentions, m)
}

func (r *reader) noteDependencyTable(rows []outline.Row) {
	header := rows[0].Cells
	for _, row := range rows[1:] {
		for i := range min(len(row.Cells), len(header)) {
			m := mention{text: row.Cells[i].Text.Text}
			if i > 0 {
				m.subject, m.field = row.Cells[0].Text.Text, dependencyColumn(header, row.Cells, i)
			}
			r.mentions = append(r.mentions, m)
		}
	}
}

// dependencyColumn says how the IDs of a cell relate to the ID that opens its row.
func dependencyColumn(header, row []outline.Cell, i int) spec.Field {
	if field := spec.FieldOf(header[i].Plain); field != spec.OtherField {
		return field
	}
	said := relationOf(strings.ToLower(header[i].Plain))
	if said == unsaid && i > 1 && strings.Count(row[i-1].Plain, " ") < 3 {
		said = relationOf(strings.ToLower(row[i-1].Plain))
	}
	switch {
	case said == dependsOn, said == unsaid && hasWord(header[i].Plain, "to", "on"):
		return spec.DependsField
	case said == neededBy:
		return spec.BlocksField
	}
	return spec.OtherField
}

func (r *reader) noteReferences(b *block) {
	if b.kind != outline.Table {
		r.mentions = append(r.mentions, mention{text: b.text(), field: spec.RelatedField})
		return
	}
	for _, row := range b.of.Rows {
		for _, cell := range row.Cells {
			r.mentions = append(r.mentions, mention{text: cell.Text.Text, field: spec.RelatedField})
		}
	}
}

// linker finds the links in mentions.
type linker struct {
	doc *spec.Document
	// prefixes are those of the file's own IDs, and headings the IDs that name only a section.
	prefixes, headings map[string]bool
}

func (r *reader) readLinks() {
	l := linker{doc: r.doc, prefixes: map[string]bool{}, headings: map[string]bool{}}
	if r.doc.Layout == spec.Canonical {
		l.prefixes["FR"], l.prefixes["NFR"] = true, true
	} else if len(r.mentions) == 0 {
		return
	}
	for _, q := range r.doc.Requirements {
		if id, ok := spec.ParseID(q.ID.Plain); ok && id.Prefix != "" && !l.prefixes[id.Prefix] {
			l.prefixes[id.Prefix] = true
		}
	}
	for i := range r.headings {
		if h := &r.headings[i]; h.id > 0 && !h.taken {
			l.headings[h.idText()] = true
		}
	}
	for _, q := range r.doc.Requirements {
		if len(l.headings) > 0 {
			delete(l.headings, q.ID.Plain)
		}
	}
	for _, m := range r.mentions {
		l.read(m)
	}
	if r.doc.Layout == spec.Canonical {
		r.readCrossReferences(&l)
		r.readDependencyDiagrams(&l)
	}
}

// readCrossReferences reads the IDs in statements and criteria, which only mention them.
func (r *reader) readCrossReferences(l *linker) {
	for _, q := range r.doc.Requirements {
		if q.Statement != nil {
			l.read(mention{text: q.Statement.Text, owner: q, field: spec.StatementField})
		}
		for i := range q.Criteria {
			l.read(mention{text: q.Criteria[i].Text, owner: q, field: spec.StatementField})
		}
	}
}

// readDependencyDiagrams reads the arrows in code under Dependencies, unless words have said it all:
// a diagram's arrows point either way.
func (r *reader) readDependencyDiagrams(l *linker) {
	section := r.doc.Section(spec.DependenciesSection)
	for _, link := range r.doc.Links {
		if link.Depends {
			return
		}
	}
	for i := range r.blocks {
		if b := &r.blocks[i]; section != nil && b.kind == outline.Code && section.Span.Contains(b.span.Start) {
			for line := range b.lines() {
				l.read(mention{text: b.slice(line), listed: true})
			}
		}
	}
}

// mayHoldID spares most statements the scan.
func mayHoldID(text string) bool {
	for {
		i := strings.IndexByte(text, '-')
		if i < 0 || i+1 == len(text) {
			return false
		}
		if text = text[i+1:]; ascii.IsDigit(text[0]) {
			return true
		}
	}
}

// ids returns the spans of a text's IDs that are of the file's own kinds.
func (l *linker) ids(text string) []source.Span {
	var spans []source.Span
	for span, id := range spec.ScanIDs(text) {
		criterion := l.doc.Layout == spec.Canonical && (id.Prefix == "AC" || id.Prefix == "AC-NFR") && strings.Contains(id.Number, ".")
		if (criterion || l.prefixes[id.Prefix]) && !l.headings[text[span.Start:span.End]] && ascii.At(text, span.Start-1) != '#' &&
			!isElsewhere(text, span) {
			spans = append(spans, span)
		}
	}
	return spans
}

// isElsewhere reports an ID that is said to be another document's: "spec 012 FR-4", "FR-4 of the billing spec".
func isElsewhere(text string, id source.Span) bool {
	before := strings.ToLower(text[max(id.Start-24, 0):id.Start])
	after := strings.ToLower(text[id.End:min(id.End+40, len(text))])
	return containsAny(before, "spec ", "spec-", "feature ", ".md", "'s ") ||
		(strings.HasPrefix(after, " of ") || strings.HasPrefix(after, " in ") || strings.HasPrefix(after, " from ")) &&
			containsAny(after, "spec", ".md", "feature") && !strings.Contains(after, "this")
}
