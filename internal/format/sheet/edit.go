package sheet

import (
	"cmp"
	"errors"
	"slices"
	"sort"
	"strings"

	"github.com/earsmith/earsmith/internal/outline"
	"github.com/earsmith/earsmith/internal/source"
)

// change gives a cell new runs.
type change struct {
	page *page
	cell *cell
	runs []run
}

// insertion adds columns to a sheet.
type insertion struct {
	page *page
	// after is the column that the new ones follow.
	after  int
	widths []float64
	// rows has the new cells by the row's index, and header is that of the first header.
	rows   map[int][]string
	header int
}

// reread reads a file that Read composed, with the place of each cell.
func reread(file *source.File, options Options) (*reading, error) {
	r := &reading{placed: []address{}}
	err := r.read(file.Path, file.Bytes(), options)
	r.doc, r.composer = outline.Document{}, outline.Composer{}
	return r, err
}

// at returns the cell that holds an offset of the composed file.
func (r *reading) at(offset int) (address, bool) {
	i := sort.Search(len(r.placed), func(i int) bool { return r.placed[i].span.Start > offset }) - 1
	if i < 0 {
		return address{}, false
	}
	return r.placed[i], true
}

// Apply returns a copy of a file that Read composed, with edits made in its cells. Each word keeps its look.
// An edit across cells, or in the result of a formula, is left out.
func Apply(file *source.File, options Options, edits []source.Edit) ([]byte, error) {
	r, err := reread(file, options)
	if err != nil {
		return nil, err
	}
	edits = slices.Clone(edits)
	slices.SortStableFunc(edits, func(a, b source.Edit) int { return cmp.Or(a.Span.Start-b.Span.Start, a.Span.End-b.Span.End) })
	var changes []change
	for len(edits) > 0 {
		at, ok := r.at(edits[0].Span.Start)
		n := max(sort.Search(len(edits), func(i int) bool { return edits[i].Span.Start > at.span.End }), 1)
		if ok {
			changes = append(changes, at.edited(edits[:n])...)
		}
		edits = edits[n:]
	}
	if len(changes) == 0 {
		return file.Bytes(), nil
	}
	data, err := r.replace(changes)
	if err != nil {
		return nil, source.ErrorIn(file.Path, err)
	}
	return data, nil
}

// edited returns the change that some edits, in order, make to a cell, or none.
func (a address) edited(edits []source.Edit) []change {
	c := a.row.cell(a.column)
	if c == nil || c.formula {
		return nil
	}
	var composer outline.Composer
	runs := c.runs()
	for i := range runs {
		span := composer.Add(runs[i].Run)
		runs[i].From = source.Span{Start: a.span.Start + span.Start, End: a.span.Start + span.End}
	}
	// From the end, so that the offsets of the other edits hold.
	done := a.span.End
	for _, edit := range slices.Backward(edits) {
		if edit.Span.End <= done && splice(runs, edit) {
			done = edit.Span.Start
		}
	}
	return []change{{a.page, c, runs}}
}

// splice makes an edit in the runs that it touches, unless one of those is stored in other characters than it shows.
func splice(runs []run, edit source.Edit) bool {
	const reshaped = outline.Superscript | outline.Subscript | outline.SymbolFont
	var touched []*run
	for i := range runs {
		r := &runs[i]
		inserts := edit.Span.Empty() && len(touched) == 0 && r.Look&reshaped == 0 && r.From.Start <= edit.Span.Start && edit.Span.Start <= r.From.End
		if overlaps := r.From.Start < edit.Span.End && edit.Span.Start < r.From.End; !r.From.Empty() && (inserts || overlaps) {
			touched = append(touched, r)
		}
	}
	if len(touched) == 0 || slices.ContainsFunc(touched, func(r *run) bool { return r.Look&reshaped != 0 }) {
		return false
	}
	for _, r := range touched {
		start, end := max(edit.Span.Start, r.From.Start)-r.From.Start, min(edit.Span.End, r.From.End)-r.From.Start
		r.Text, edit.New = r.Text[:start]+edit.New+r.Text[end:], ""
	}
	return true
}

// Rewrite is what a conversion made of one statement.
type Rewrite struct {
	// At is an offset in the statement's cell, in the file that Read composed.
	At         int
	Statements []string
	Status     string
	Notes      []string
}

// Annotate returns a copy of a file that Read composed, with EARS, Status and Notes columns after its statements.
// whole is false if the copy holds only the text of the sheets that have some, as it does in another format.
func Annotate(file *source.File, options Options, rewrites []Rewrite, format Format) (data []byte, whole bool, err error) {
	r, err := reread(file, options)
	if err != nil {
		return nil, false, err
	}
	insertions := r.insertions(rewrites)
	if whole = format == r.format(); whole {
		data, err = r.insert(insertions)
	}
	if whole = whole && !errors.Is(err, errTooSparse); !whole {
		data, err = transcribe(insertions, format)
	}
	if err != nil {
		return nil, false, source.ErrorIn(file.Path, err)
	}
	return data, whole, nil
}

func (r *reading) insertions(rewrites []Rewrite) []insertion {
	var all []insertion
	var firsts []address // of each run of statements in one column
	for _, rewrite := range rewrites {
		at, ok := r.at(rewrite.At)
		if !ok {
			continue
		}
		if n := len(all); n == 0 || all[n-1].page != at.page {
			all = append(all, insertion{page: at.page, widths: []float64{statementWidth, 14, textWidth}, rows: map[int][]string{}, header: -1})
		}
		if n := len(firsts); n == 0 || firsts[n-1].page != at.page || firsts[n-1].column != at.column {
			firsts = append(firsts, at)
		}
		in := &all[len(all)-1]
		cells := []string{strings.Join(rewrite.Statements, "\n"), rewrite.Status, strings.Join(rewrite.Notes, "\n")}
		for j, earlier := range in.rows[at.row.index] {
			if earlier != cells[j] {
				cells[j] = strings.TrimSpace(earlier + "\n" + cells[j])
			}
		}
		in.rows[at.row.index], in.after = cells, max(in.after, at.column)
	}
	for _, first := range firsts {
		all[slices.IndexFunc(all, func(in insertion) bool { return in.page == first.page })].addHeaders(first)
	}
	return all
}

// addHeaders names the new columns in the header over a statement, and in each repeat of that.
// The header is the fullest row above it, since any other statement, that has words in its column.
func (in *insertion) addHeaders(first address) {
	var header *row
	below, _ := in.page.search(first.row.index)
	for i := below - 1; i >= 0 && in.rows[in.page.rows[i].index] == nil; i-- {
		if r := &in.page.rows[i]; r.text(first.column) != "" && (header == nil || r.filled() >= header.filled()) {
			header = r
		}
	}
	if header == nil {
		return
	}
	if in.header < 0 {
		in.header = header.index
	}
	names := []string{freeName(header, "EARS"), freeName(header, "Status"), freeName(header, "Notes")}
	for _, r := range in.page.rows {
		if r.index >= header.index && r.text(first.column) == header.text(first.column) && in.rows[r.index] == nil {
			in.rows[r.index] = names
		}
	}
}

func (r *row) text(column int) string {
	if c := r.cell(column); c != nil {
		return strings.TrimSpace(c.text)
	}
	return ""
}

func (r *row) filled() (count int) {
	for _, c := range r.cells {
		if c.text != "" {
			count++
		}
	}
	return count
}

// freeName gives way to the user's own columns: their "Status" stays theirs, and ours is "EARS Status".
func freeName(header *row, name string) string {
	for slices.ContainsFunc(header.cells, func(c cell) bool { return strings.EqualFold(strings.TrimSpace(c.text), name) }) {
		if strings.Contains(name, "EARS") {
			name = "New " + name
		} else {
			name = "EARS " + name
		}
	}
	return name
}

// transcribe writes the text of the sheets that get new columns.
func transcribe(insertions []insertion, format Format) ([]byte, error) {
	var all [][]string
	var tabs []Tab
	for _, in := range insertions {
		rows, header := in.text()
		all = append(all, rows...)
		tabs = append(tabs, Tab{Name: cmp.Or(in.page.name, "Requirements"), Above: rows[:header], Header: rows[header], Rows: rows[header+1:]})
	}
	if format == XLSX {
		return encodeXLSX("", tabs...)
	}
	return EncodeCSV(all, format.separator()), nil
}

// text returns the sheet with its new columns, and the index of its header there. A long run of blank rows is cut short.
func (in insertion) text() (rows [][]string, header int) {
	const mostBlanks = 2
	next := 0
	for _, r := range in.page.rows {
		if r.width() == 0 {
			continue
		}
		for range min(r.index-next, mostBlanks) {
			rows = append(rows, make([]string, in.after+1+len(in.widths)))
		}
		cells := make([]string, max(r.width(), in.after+1))
		for _, c := range r.cells {
			if c.text != "" {
				cells[c.column] = c.shown()
			}
		}
		if r.index == in.header {
			header = len(rows)
		}
		added := make([]string, len(in.widths))
		copy(added, in.rows[r.index])
		rows, next = append(rows, slices.Insert(cells, in.after+1, added...)), r.index+1
	}
	return rows, header
}
