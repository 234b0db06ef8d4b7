package sheet

import (
	"path"
	"strconv"
	"strings"

	"github.com/earsmith/earsmith/internal/source"
	"github.com/earsmith/earsmith/internal/spec"
)

// csvBook is a CSV or TSV file. Changes are spliced into its bytes, which encoding/csv gives no means to do.
type csvBook struct {
	file      *source.File
	separator byte
	page      page
}

func openCSV(name string, data []byte, encoding source.Encoding) (*csvBook, error) {
	file, err := encoding.Decode(name, data)
	if err != nil {
		return nil, err
	}
	book := &csvBook{file: file}
	scanner := csvScanner{text: file.Text}
	first, _, more := strings.Cut(file.Text, "\n")
	if stated, ok := strings.CutPrefix(strings.Trim(first, `"`), "sep="); more && ok && len(stated) == 1 {
		scanner.separator, scanner.at = stated[0], len(first)+1
	} else {
		scanner.separator = findSeparator(name, file.Text)
	}
	book.separator = scanner.separator
	// Excel saves a row of separators for each that was ever formatted. Only so many are kept, to get new columns too.
	cells, blanks := 0, 10_000
	for index := 0; !scanner.done(); index++ {
		next := row{index, scanner.row()}
		if scanner.fault != "" {
			return nil, source.Errorf(name, file.Line(scanner.faultAt), "%s", scanner.fault)
		}
		if next.width() == 0 {
			if blanks -= len(next.cells); blanks < 0 {
				continue
			}
		}
		if cells += len(next.cells); cells > maxCells {
			return nil, &source.Error{Path: name, Err: errTooManyCells}
		}
		book.page.rows = append(book.page.rows, next)
	}
	return book, nil
}

// findSeparator picks the separator that gives the most rows one same number of cells.
func findSeparator(name, text string) byte {
	candidates := ",;\t|"
	if strings.EqualFold(path.Ext(name), ".tsv") {
		candidates = "\t,;|"
	}
	best, highest := candidates[0], 0
	for _, separator := range []byte(candidates) {
		if score := separatorScore(text, separator); score > highest {
			best, highest = separator, score
		}
	}
	if highest == 0 && best == ',' && isOneColumn(text) {
		return '\t'
	}
	return best
}

const sampleRows = 60

// separatorScore is 0 when the separator only occurs as punctuation, with a space after it, inside sentences.
func separatorScore(text string, separator byte) int {
	scanner := csvScanner{text: text, separator: separator}
	widths, best, splits := map[int]int{}, 0, false
	for n := 0; n < sampleRows && !scanner.done(); n++ {
		row := scanner.row()
		if scanner.fault != "" {
			break
		}
		if len(row) < 2 {
			continue
		}
		widths[len(row)]++
		named := 0
		for i, cell := range row {
			if len(cell.text) < 40 && spec.FieldOf(cell.text) != spec.OtherField {
				named++
			}
			splits = splits || i > 0 && (named > 0 || isKey(row[0].text) || !strings.HasPrefix(text[cell.stored.Start:], " "))
		}
		if named > 1 {
			widths[len(row)] += sampleRows
		}
		best = max(best, widths[len(row)])
	}
	if !splits {
		return 0
	}
	return best
}

// isKey reports one word with a digit in it, which opens a record and no sentence.
func isKey(text string) bool {
	return strings.ContainsAny(text, "0123456789") && !strings.Contains(strings.TrimSpace(text), " ")
}

// isOneColumn reports whether a file with no separator can be read a line at a time.
func isOneColumn(text string) bool { return !strings.Contains(text, "\t") }

type csvScanner struct {
	text      string
	separator byte
	at        int
	fault     string
	faultAt   int
}

func (s *csvScanner) done() bool { return s.at >= len(s.text) }

func (s *csvScanner) row() (cells []cell) {
	for {
		start := s.at
		text := s.field()
		if strings.HasPrefix(text, "'") && needsGuard(text) {
			text = text[1:]
		}
		cells = append(cells, cell{value: value{text: text}, column: int32(len(cells)), stored: source.Span{Start: start, End: s.at}})
		s.at++
		if s.at > len(s.text) || s.text[s.at-1] == '\n' || s.fault != "" || len(cells) > maxCells {
			return cells
		}
	}
}

// field reads up to the next separator or line end.
func (s *csvScanner) field() string {
	if open := s.skipSpaces(s.at); open < len(s.text) && s.text[open] == '"' {
		if text, ok := s.quoted(open); ok {
			return text
		}
	}
	start := s.at
	for !s.endsField(s.at) {
		s.at++
	}
	return s.text[start:s.at]
}

// quoted reads a field in quotes. It gives up on one that merely opens with a quotation, as `"Stop" shall…` does.
func (s *csvScanner) quoted(open int) (string, bool) {
	for at := open + 1; ; at += 2 {
		next := strings.IndexByte(s.text[at:], '"')
		if next < 0 {
			s.fault, s.faultAt = `a quoted cell opens here and never closes, so the file may be cut off; close it with "`, open
			return "", false
		}
		if at += next; strings.HasPrefix(s.text[at:], `""`) {
			continue
		}
		text := s.text[open+1 : at]
		if end := s.skipSpaces(at + 1); s.endsField(end) {
			s.at = end
			return strings.ReplaceAll(text, `""`, `"`), true
		}
		if strings.Contains(text, "\n") {
			s.fault, s.faultAt = `the quotes of the cell that opens here do not pair up; close it with ", and write a quote inside it as ""`, open
		}
		return "", false
	}
}

func (s *csvScanner) skipSpaces(at int) int {
	for at < len(s.text) && s.text[at] == ' ' {
		at++
	}
	return at
}

func (s *csvScanner) endsField(at int) bool {
	return at >= len(s.text) || s.text[at] == s.separator || s.text[at] == '\n'
}

func (b *csvBook) format() Format {
	if b.separator == '\t' && !strings.EqualFold(path.Ext(b.file.Path), ".csv") {
		return TSV
	}
	return CSV
}

func (b *csvBook) pages() []*page { return []*page{&b.page} }

func (b *csvBook) about() (string, []string) { return "", nil }

func (b *csvBook) replace(changes []change) ([]byte, error) {
	edits := make([]source.Edit, len(changes))
	for i, change := range changes {
		span := change.cell.stored
		// A cell keeps the quoting that it had, unless its new text needs more.
		text := guard(change.runs[0].Text)
		if strings.HasPrefix(b.file.Slice(span), `"`) || strings.ContainsAny(text, "\"\n"+string(b.separator)) {
			text = quote(text)
		}
		edits[i] = source.Edit{Span: span, New: text}
	}
	return b.file.Apply(edits)
}

func (b *csvBook) insert(insertions []insertion) ([]byte, error) {
	var edits []source.Edit
	separator := string(b.separator)
	for _, insertion := range insertions {
		for _, row := range b.page.rows {
			edits = append(edits, b.guards(row)...)
			cells, filled := insertion.rows[row.index]
			if !filled && len(row.cells) <= insertion.after {
				continue
			}
			text := strings.Repeat(separator, max(insertion.after+1-len(row.cells), 0))
			for i := range insertion.widths {
				if text += separator; i < len(cells) {
					text += encodeField(cells[i], b.separator)
				}
			}
			edits = append(edits, source.Insert(row.cells[min(insertion.after, len(row.cells)-1)].stored.End, text))
		}
	}
	return b.file.Apply(edits)
}

// guards returns the edits that keep a spreadsheet from running the cells of a row. A signed number runs nothing.
func (b *csvBook) guards(r row) (edits []source.Edit) {
	for _, c := range r.cells {
		if _, noNumber := strconv.ParseFloat(strings.Replace(c.text, ",", ".", 1), 64); needsGuard(c.text) && noNumber != nil {
			edits = append(edits, source.Edit{Span: c.stored, New: encodeField(c.text, b.separator)})
		}
	}
	return edits
}
