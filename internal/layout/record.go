package layout

import (
	"cmp"
	"slices"
	"strings"

	"github.com/earsmith/earsmith/internal/outline"
	"github.com/earsmith/earsmith/internal/source"
	"github.com/earsmith/earsmith/internal/spec"
)

// recordType is the records of one name, seen as a table with a column for each field.
type recordType struct {
	Table
	index map[string]int
	// rows are the fields' names, and then enough of the records to tell what each field holds.
	rows  []outline.Row
	first *block
}

const recordSample = 500

// indexRecords works out which field of each type of record holds what.
func (r *reader) indexRecords() {
	r.types = map[string]*recordType{}
	var order []*recordType
	for i := range r.blocks {
		b := &r.blocks[i]
		if b.kind != outline.Record {
			continue
		}
		if r.types[b.of.Name] == nil {
			r.types[b.of.Name] = &recordType{index: map[string]int{}, rows: make([]outline.Row, 1), first: b}
			order = append(order, r.types[b.of.Name])
		}
		r.types[b.of.Name].add(b.of.Fields)
	}
	for _, t := range order {
		err := r.withChoices(t.first, func(choices []string) error {
			t.Table = Table{First: 1, End: len(t.rows)}
			return t.assign(t.rows, choices)
		})
		r.doubt = cmp.Or(r.doubt, err)
		t.adoptText()
	}
}

func (t *recordType) add(fields []outline.Field) {
	var row outline.Row
	sampled := len(t.rows) <= recordSample
	for i := range fields {
		column, known := t.index[fields[i].Name]
		if !known {
			column, t.index[fields[i].Name] = len(t.index), len(t.index)
			t.rows[0].Cells = append(t.rows[0].Cells, outline.Cell{Text: outline.Text{Text: source.Unplaced(fields[i].Name)}})
		}
		if sampled = sampled || !known; sampled && column < maxFields {
			row.Cells = append(row.Cells, make([]outline.Cell, max(column+1-len(row.Cells), 0))...)
			row.Cells[column] = fields[i].Value
		}
	}
	if sampled {
		t.rows = append(t.rows, row)
	}
}

// maxFields bounds the work that a record costs beyond its own length.
const maxFields = 512

// adoptText gives a type with no likely statement its only unknown field that holds sentences.
func (t *recordType) adoptText() {
	var candidates []int
	for i, column := range t.Columns {
		worded := slices.ContainsFunc(t.rows[1:], func(row outline.Row) bool { return strings.Contains(cellAt(row, i).Plain, " ") })
		if worded && column.Field == spec.OtherField && statementRank(column.Name) == 0 && !strings.HasPrefix(column.Name, "ReqIF.") {
			candidates = append(candidates, i)
		}
	}
	if t.Statement < 0 && len(candidates) == 1 {
		t.Statement, t.Columns[candidates[0]].Field = candidates[0], spec.StatementField
	}
}

// readRecord reads a record as a requirement or as a heading, and returns the next block.
func (r *reader) readRecord(i int) int {
	if r.types == nil {
		r.indexRecords()
	}
	b := &r.blocks[i]
	t := r.types[b.of.Name]
	values := make([]value, len(b.of.Fields))
	for k := range values {
		values[k] = value{t.Columns[t.index[b.of.Fields[k].Name]], &b.of.Fields[k].Value}
	}
	statement, chapter := valueOf(values, spec.StatementField), valueOf(values, headingField)
	shall, end := spec.ModalIn(statement) == spec.Shall, i+1
	named := namesRecordOfRequirement(b.of.Name + " " + valueOf(values, kindField))
	if statement == "" && !r.file.Composed() {
		end = r.recordEnd(i)
	}
	r.leaveChapters(b.depth)
	switch kind := max(kindOfRow(b.of.Name), kindOfRow(valueOf(values, kindField))); {
	case isWithdrawn(values):
	case kind == headingRow && !shall, statement == "" && chapter != "" && !named:
		r.enterChapter(i, withoutNumber(cmp.Or(chapter, valueOf(values, spec.TitleField), statement)))
	case kind == remarkRow && (!shall || valueOf(values, spec.IDField) == ""):
	case end > i+1, statement != "" && (named || r.file.Composed() || isPlainlyShall(statement) && kind != testRow),
		named && valueOf(values, spec.IDField)+valueOf(values, spec.TitleField)+chapter != "":
		r.addRecord(i, end, values)
		r.listsRequirements = r.listsRequirements || shall || named && !r.file.Composed()
		return end
	case t.Statement < 0 && t.first == b && r.file.Composed() && len(values) > 0:
		r.unread(b.span, "no attribute of this object has the name or the look of a requirement; there are "+strings.Join(t.describe(),
			", "),
			"name the attribute with --column, or in the settings")
	}
	return i + 1
}

// chapter is a record that names the area of those at some depth or below, in place of an outer area.
type chapter struct {
	depth uint8
	outer string
}

// enterChapter names the area of a record's children or, if it has none, of what follows it.
func (r *reader) enterChapter(i int, area string) {
	depth := r.blocks[i].depth
	if i+1 < len(r.blocks) && r.blocks[i+1].depth > depth {
		depth++
	}
	r.chapters, r.place().area = append(r.chapters, chapter{depth, r.place().area}), area
}

func (r *reader) leaveChapters(depth uint8) {
	for n := len(r.chapters); n > 0 && depth < r.chapters[n-1].depth; n-- {
		r.chapters, r.place().area = r.chapters[:n-1], r.chapters[n-1].outer
	}
}

func namesRecordOfRequirement(name string) bool {
	name = strings.ToLower(name)
	return strings.Contains(name, "req") && !strings.Contains(name, "reqif") || strings.HasPrefix(name, "item ")
}

// isWithdrawn reports a record that says that it is deleted, or is no requirement.
func isWithdrawn(values []value) bool {
	return slices.ContainsFunc(values, func(v value) bool {
		return hasWord(v.Plain, "false", "no") && hasWord(v.Name, "normative", "active", "Is Requirement") ||
			hasWord(v.Plain, "true") && hasWord(bareName(v.Name), "ForeignDeleted") ||
			v.Field == spec.StatementField && isDeleted(v.Cell)
	})
}

// recordEnd returns the index after the text that follows a record with none of its own, if that states a requirement.
func (r *reader) recordEnd(i int) int {
	end := i + 1
	for end < len(r.blocks) && r.blocks[end].kind != outline.Heading && r.blocks[end].kind != outline.Record {
		end++
	}
	k := r.findStatement(i+1, end)
	if k < 0 || leadingID(r.blocks[k].plain) != "" ||
		r.blocks[k].modal() < spec.MustModal && !namesRecordOfRequirement(r.blocks[i].of.Name+" ") {
		return i + 1
	}
	return end
}

func (r *reader) addRecord(i, end int, values []value) {
	b := body{reader: r, requirement: r.add(r.opening(r.blocks[i].of), r.extent(i, end))}
	q := b.requirement
	b.readValues(values)
	// A directive's argument may be its ID, with or without a title.
	if o := splitOpening(q.Title); q.ID.Empty() && !o.id.Empty() {
		q.Title = o.rest
		o.fill(q)
	} else if q.ID.Empty() && !strings.Contains(q.Title.Plain, " ") && strings.ContainsAny(q.Title.Plain, "-_0123456789") {
		q.ID, q.Title = q.Title, source.Text{}
	}
	if end > i+1 {
		b.readParagraphs(i+1, end, isPlainlyShall)
	}
	if r.file.Composed() && q.Statement != nil {
		q.Heading = q.Statement.Text.Whole()
	}
}
