package layout

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/earsmith/earsmith/internal/outline"
	"github.com/earsmith/earsmith/internal/source"
	"github.com/earsmith/earsmith/internal/spec"
	"github.com/earsmith/earsmith/internal/syntax"
)

// tabular reads a requirement from each row. Beside the tables it reads only what has an ID, is a bullet or opens as a statement does,
// because the prose of such a file talks about its rows.
type tabular struct{ *freeform }

func (t tabular) block(i int) int {
	b := &t.blocks[i]
	named := leadingID(b.plain) != "" || b.field == spec.IDField || strings.Contains(b.number().Plain, ".")
	if b.kind == outline.Table || named || b.kind == outline.Item && t.place().requirements || t.opensAsStatement(b) {
		return t.freeform.block(i)
	}
	return i
}

// opensAsStatement reports a text that opens with a condition or, among requirements, with a short name and SHALL.
func (t tabular) opensAsStatement(b *block) bool {
	const longestName = 10
	at, modal := spec.FindModal(b.plain)
	name := b.plain[:at.Start]
	short := strings.Count(name, " ") <= longestName && !containsAny(name, ". ", " that ", "equirement") &&
		!hasWord(firstWord(name), "this", "these", "they", "it")
	return modal == spec.Shall && (opensCondition(b.plain) ||
		t.place().requirements && short && !endsWithColon(b.plain) && !strings.Contains(b.plain, "requirements"))
}

// tables is what is known of a file's tables and records.
type tables struct {
	choices []string
	sheet   bool
	// previous is the last table of requirements.
	previous *Table
	uses     map[string]int
	types    map[string]*recordType
	chapters []chapter
	// listsRequirements is set once a sheet or record has shown the file to be a specification.
	listsRequirements bool
	// doubt says that a column has to be named, and missing that a named one was not found, which is no fault once one has matched.
	doubt, missing error
	matched        bool
}

// columnError is for sheets and exports. In a text file, what could not be read is set aside.
func (r *reader) columnError() error {
	switch {
	case !r.file.Composed():
		return nil
	case r.missing != nil && !r.matched:
		return r.missing
	}
	return r.doubt
}

// withChoices calls find with the user's columns, and again without them for a table that lacks them.
func (r *reader) withChoices(b *block, find func(choices []string) error) error {
	located := func(err error, row int) error {
		at := b.span
		if 0 <= row && row < len(b.of.Rows) {
			at = b.of.Rows[row].Span
		}
		if b.of.Name != "" && b.kind == outline.Record {
			err = fmt.Errorf("in the type %q, %w", b.of.Name, err)
		} else if b.of.Name != "" {
			err = fmt.Errorf("in the sheet %q, %w", b.of.Name, err)
		}
		return &source.Error{Path: r.file.Path, Line: r.file.Line(at.Start), Err: err}
	}
	err := find(r.choices)
	if fault, ok := errors.AsType[*ColumnError](err); ok && fault.Missing != "" {
		if r.missing == nil || b.modal() == spec.Shall && !r.sheet {
			r.missing = located(err, fault.Row)
		}
		err = find(nil)
	} else {
		r.matched = true
	}
	if fault, ok := errors.AsType[*ColumnError](err); ok {
		return located(err, fault.Row)
	}
	return nil
}

// holdsOnlyCells reports a file that is nothing but cells, so that its rows need no modal to be requirements.
func (r *reader) holdsOnlyCells() bool {
	// Several tables without names are those of a document.
	return r.file.Composed() && len(r.blocks) > 0 && !slices.ContainsFunc(r.blocks, func(b block) bool {
		return b.kind != outline.Table ||
			b.of.Name == "" && (len(r.blocks) > 1 || len(labelledRecords(b.of.Rows[:min(len(b.of.Rows), headerSearch)])) > 0)
	})
}

// readSheets reads every table that has statements. Where some are sure to hold requirements,
// those that only have a likely column name, such as a change log's "Description", are left out.
func (r *reader) readSheets() {
	found, sure := make([][]Table, len(r.blocks)), 0
	for i := range r.blocks {
		b := &r.blocks[i]
		err := r.withChoices(b, func(choices []string) (err error) {
			found[i], err = FindTables(b.of.Rows, choices)
			return err
		})
		if r.doubt == nil {
			r.doubt = err
		}
		sure += oneIf(slices.ContainsFunc(found[i], func(t Table) bool { return t.Sure }))
	}
	for i := range r.blocks {
		if r.place().area = ""; sure > 1 || sure == 0 && len(r.blocks) > 1 {
			r.place().area = r.blocks[i].of.Name
		}
		if sure > 0 && !slices.ContainsFunc(found[i], func(t Table) bool { return t.Sure }) {
			r.keepProse(&r.blocks[i])
		}
		for k := range found[i] {
			if t := &found[i][k]; t.Sure || sure == 0 && t.Statement >= 0 {
				r.readRows(t, r.blocks[i].of.Rows)
				r.listsRequirements = r.listsRequirements || t.IsSpec
			}
		}
	}
	if first := found[0]; len(r.doc.Requirements) == 0 && len(first) > 0 && first[0].Statement < 0 && len(first[0].describe()) > 0 {
		r.unread(source.Span{}, "no column has the name or the look of requirements; there are "+strings.Join(first[0].describe(), ", "),
			"name the column with --column, or in the settings")
	}
}

// readTable reads a table in a document, if it holds requirements, and returns the next block.
func (r *reader) readTable(i int, needID bool) int {
	b, next := &r.blocks[i], i
	var found []Table
	// Among other text, a doubt about the columns goes to the likeliest.
	_ = r.withChoices(b, func(choices []string) (err error) {
		found, err = findTables(b.of.Rows, choices, r.previous)
		return err
	})
	for k := range found {
		if t := &found[k]; r.holdsRequirements(t, b.of.Rows) && (t.ID >= 0 || !needID) {
			r.closeBody(b.span.Start)
			area := r.place().area
			r.readRows(t, b.of.Rows)
			r.previous, r.place().area, next = t, area, i+1
		}
	}
	return next
}

// holdsRequirements reports whether a table's modals, its names and its place in a document make its rows requirements.
func (r *reader) holdsRequirements(t *Table, rows []outline.Row) bool {
	if t.Statement < 0 || t.First == t.End {
		return false
	}
	at, count := r.place(), t.statements
	if t.chosen || r.isPatternTable(t) || at.requirements && r.previous != nil && slices.Equal(r.previous.Columns, t.Columns) &&
		sameKind(leadingID(cellAt(rows[t.First], t.ID).Plain), r.lastID()) {
		return true
	}
	named := t.ID >= 0 && statementRank(t.name(t.Statement)) > 0
	score := 4 * count.shall
	if at.requirements || named && namesRequirements(strings.ToLower(t.name(t.Statement)+t.name(t.ID))) {
		score += 3*count.must + 2*oneIf(named)*(count.modal-count.shall-count.must)
	}
	if t.ID >= 0 && hasPrefixedID(rows[t.First:t.End], t.ID) && !isOtherKind(leadingID(cellAt(rows[t.First], t.ID).Plain)) {
		score = max(score, 4*(count.shall+count.shouted))
	}
	if statementRank(t.name(t.Statement)) > 0 && score > 0 {
		score += count.filled
	}
	return score > 0 && 2*score >= 3*count.filled && (2*count.legends < count.filled || t.ID >= 0) ||
		named && (at.requirements || !hasWord(t.name(t.Statement), "description")) && r.statesAlone(t, rows)
}

// statesAlone reports a specification's table of sentences whose IDs are those of requirements that no other place states.
func (r *reader) statesAlone(t *Table, rows []outline.Row) bool {
	id, count := unquoted(cellAt(rows[t.First], t.ID).Text.Text).Plain, t.statements
	meant := isRequirementKind(id) || LooksLikeID(id) && strings.ContainsFunc(id, unicode.IsLetter) && !isOtherKind(id) &&
		!hasWord(t.name(t.Statement), "description", "content") && 2*count.finished > count.filled
	if !meant || 2*count.sentences <= count.filled || r.doc.Layout != spec.Table && r.doc.Layout != spec.Freeform {
		return false
	}
	if len(r.doc.Requirements) == 0 && !r.isCalledOrNamedSpec() {
		return false
	}
	return r.firstUse(id) == rows[t.First].Span.Start
}

// firstUse returns where an ID opens a heading or a text with a modal, or else where it first opens a row.
func (r *reader) firstUse(id string) int {
	if r.uses != nil {
		return r.uses[id]
	}
	r.uses = map[string]int{}
	for i := range r.blocks {
		b := &r.blocks[i]
		if b.kind == outline.Heading || b.modal() != spec.NoModal && b.isText() {
			r.uses[r.idOf(i)] = b.span.Start
		}
		for _, row := range b.of.Rows {
			for _, cell := range row.Cells[:min(len(row.Cells), 2)] {
				if id := unquoted(cell.Text.Text).Plain; LooksLikeID(id) && (r.uses[id] == 0 || modalOfRow(row) == spec.Shall) {
					r.uses[id] = row.Span.Start
				}
			}
		}
	}
	return r.uses[id]
}

func (r *reader) lastID() string {
	if n := len(r.doc.Requirements); n > 0 {
		return r.doc.Requirements[n-1].ID.Plain
	}
	return ""
}

// isPatternTable reports a table under a pattern's heading, or under that for no pattern. Its rows need no modal to be requirements.
func (r *reader) isPatternTable(t *Table) bool {
	n := len(r.doc.Sections)
	if n == 0 || t.ID != 0 || t.name(t.Statement) != statementColumn {
		return false
	}
	name, ok := strings.CutSuffix(r.doc.Sections[n-1].Title.Plain, " Requirements")
	return ok && (name == "Other" || slices.ContainsFunc(syntax.Patterns(), func(p syntax.Pattern) bool { return strings.HasPrefix(name, p.Title()) }))
}

// readTable reads a table inside a requirement: its criteria, or its fields.
func (b *body) readTable(rows []outline.Row) {
	header := rows[0].Cells
	names := func(fields ...spec.Field) bool {
		return slices.ContainsFunc(header, func(name outline.Cell) bool { return slices.Contains(fields, spec.FieldOf(name.Plain)) })
	}
	hasSteps := slices.ContainsFunc(header, func(name outline.Cell) bool { return hasWord(name.Plain, "then") })
	switch records := labelledRecords(rows); {
	case b.field == spec.CriteriaField || hasSteps || len(rows) > 1 && isCriterionID(cellAt(rows[1], 0).Plain):
		for _, row := range rows[1:] {
			b.readCriterionRow(header, row.Cells)
		}
	case len(records) > 0:
		for _, record := range records {
			own := b.requirement
			if id := leadingID(valueOf(record, spec.IDField)); isStated(record) && (own.Statement != nil || !own.ID.Empty() && id != "" && id != own.ID.Plain) {
				b.readLabelledRecord(record)
			} else {
				b.readValues(record)
			}
		}
	case len(rows) == 2 && names(spec.PatternField, spec.PriorityField):
		var values []value
		for i := range min(len(header), len(rows[1].Cells)) {
			values = append(values, labelledValue(header[i].Plain, &rows[1].Cells[i]))
		}
		b.readValues(values)
	}
}
