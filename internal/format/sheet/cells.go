package sheet

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/xuri/excelize/v2"

	"github.com/earsmith/earsmith/internal/format/zipxml"
	"github.com/earsmith/earsmith/internal/outline"
	"github.com/earsmith/earsmith/internal/source"
)

// cellScanner reads the cells of a workbook's sheets as the text that they show.
type cellScanner struct {
	shared  []value
	numbers numberFormats
	// looks has that of each cell style with one, by the style's index.
	looks map[string]outline.Look
	// cells and size count the filled cells of all sheets so far, and their text. A shared string counts each time that it is used.
	cells, size int
	// extent counts all the rows and cells up to the last stored ones, for which excelize would make room.
	extent      int
	hasFormulas bool
	// most limits cells by the size of the file.
	most int
}

func newCellScanner(archive *zipxml.Archive, main string, workbook *zipxml.Node) (*cellScanner, error) {
	styles, err := archive.ParseRelated(main, "styles")
	if err != nil {
		return nil, err
	}
	s := &cellScanner{numbers: readNumberFormats(styles, workbook), looks: readLooks(styles)}
	part, err := archive.Related(main, "sharedStrings")
	if part == "" {
		return s, err
	}
	return s, archive.Scan(part, func(scanner *zipxml.Scanner) error {
		for name := range scanner.Within("") {
			if name == "si" {
				s.shared = append(s.shared, readValue(scanner))
			}
			if len(s.shared) > maxCells {
				return errTooManyCells
			}
		}
		return nil
	})
}

func readLooks(styles *zipxml.Node) map[string]outline.Look {
	fonts, looks := slices.Collect(styles.Child("fonts").All("font")), map[string]outline.Look{}
	for i, style := range slices.Collect(styles.Child("cellXfs").All("xf")) {
		if font, err := strconv.Atoi(style.Attr("fontId")); err == nil && 0 <= font && font < len(fonts) {
			looks[strconv.Itoa(i)] = lookOf(fonts[font]) &^ (outline.Bold | outline.Italic) // a whole cell's weight marks no words
		}
	}
	return looks
}

// lookOf reads a font, or the properties of a run.
func lookOf(font *zipxml.Node) (look outline.Look) {
	for node := range font.All("") {
		switch value := node.Attr("val"); {
		case value == "0" || value == "false":
		case node.Name == "b":
			look |= outline.Bold
		case node.Name == "i":
			look |= outline.Italic
		case node.Name == "strike":
			look |= outline.Struck
		case value == "superscript":
			look |= outline.Superscript
		case value == "subscript":
			look |= outline.Subscript
		case value == "Symbol":
			look |= outline.SymbolFont
		}
	}
	return look
}

// readValue reads a string. It leaves out the phonetic guides that Japanese text carries.
func readValue(scanner *zipxml.Scanner) (v value) {
	var runs []run
	for name := range scanner.Children() {
		switch {
		case name == "t" && v.text == "":
			v.text = unescape(scanner.Text())
		case name == "r" && len(runs) <= maxCells: // more are refused with the cell
			node := scanner.Node()
			shown := outline.Run{Text: unescape(node.Child("t").Content()), Look: lookOf(node.Child("rPr"))}
			runs = append(runs, run{shown, node.Child("rPr")})
		}
	}
	if runs == nil {
		return v
	}
	all := slices.Insert(runs, 0, run{Run: outline.Run{Text: v.text}})
	var text strings.Builder
	for _, each := range all {
		text.WriteString(each.Text)
	}
	return value{text.String(), &all}
}

// unescape reads the "_x000D_" by which Excel stores a character that XML cannot hold.
func unescape(text string) string {
	const size = len("_x000D_")
	var out strings.Builder
	for at := strings.Index(text, "_x"); at >= 0 && at+size <= len(text); at = strings.Index(text, "_x") {
		if code, err := strconv.ParseUint(text[at+2:at+size-1], 16, 16); err == nil && text[at+size-1] == '_' {
			out.WriteString(text[:at] + string(rune(code)))
			text = text[at+size:]
		} else {
			out.WriteString(text[:at+2])
			text = text[at+2:]
		}
	}
	return outline.Clean(out.String() + text)
}

func (s *cellScanner) scan(p *page, scanner *zipxml.Scanner) (err error) {
	for name := range scanner.Within("") {
		switch name {
		case "sheetData":
			err = s.scanRows(p, scanner)
		case "mergeCells":
			for range scanner.Children() {
				if err == nil {
					err = s.merge(p, scanner.Attr("ref"))
				}
			}
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (s *cellScanner) scanRows(p *page, scanner *zipxml.Scanner) (err error) {
	number, last := 0, 0 // rows and columns count from 1 here
	for range scanner.Children() {
		if stated, missing := strconv.Atoi(scanner.Attr("r")); missing == nil {
			number = stated
		} else {
			number++
		}
		column, widest := 0, 0
		for name := range scanner.Children() {
			if name != "c" {
				continue
			}
			if column++; scanner.Attr("r") != "" {
				column, number, err = excelize.CellNameToCoordinates(scanner.Attr("r"))
			}
			if err != nil || number < 1 || number > excelize.TotalRows || column < 1 || column > excelize.MaxColumns {
				return damaged("a cell lies outside the sheet")
			}
			if err := s.scanCell(p, number-1, column-1, scanner); err != nil {
				return err
			}
			widest = max(widest, column)
		}
		s.extent, last = s.extent+widest+max(min(number, excelize.TotalRows)-last, 1), max(last, number)
	}
	return nil
}

func (s *cellScanner) scanCell(p *page, row, column int, scanner *zipxml.Scanner) error {
	kind, style := scanner.Attr("t"), scanner.Attr("s")
	c := cell{column: int32(column), look: s.looks[style], stored: source.Span{Start: scanner.Start()}}
	stored := ""
	for name := range scanner.Children() {
		switch name {
		case "v":
			stored = scanner.Text()
		case "is":
			c.value = readValue(scanner)
		case "f":
			c.formula, s.hasFormulas = true, true
		}
	}
	switch {
	case stored == "" || kind == "inlineStr":
	case kind == "s":
		index, err := strconv.Atoi(strings.TrimSpace(stored))
		if err != nil || index < 0 || index >= len(s.shared) {
			return damaged(fmt.Sprintf("the text of %s is missing", cellName(row, column)))
		}
		c.value = s.shared[index]
	case kind == "b":
		c.text = strings.ToUpper(strconv.FormatBool(stored == "1"))
	case kind == "" || kind == "n":
		c.text = outline.Clean(s.numbers.show(stored, style))
	default:
		c.text = unescape(stored)
	}
	if c.stored.End = scanner.Offset(); strings.TrimSpace(c.text) == "" {
		return nil
	}
	return s.set(p, row, c)
}

func (p *page) search(index int) (int, bool) {
	if n := len(p.rows); n > 0 && p.rows[n-1].index == index {
		return n - 1, true
	}
	return slices.BinarySearchFunc(p.rows, index, func(r row, index int) int { return r.index - index })
}

func (s *cellScanner) set(p *page, index int, c cell) error {
	if s.cells++; c.rich != nil {
		s.cells += len(*c.rich)
	}
	i, found := p.search(index)
	if !found {
		s.cells += (len(p.rows) - i) / 256 // rows out of order take time
		p.rows = slices.Insert(p.rows, i, row{index: index})
		if i > 0 { // most rows are as full as the one above
			p.rows[i].cells = make([]cell, 0, len(p.rows[i-1].cells))
		}
	}
	if s.cells > maxCells {
		return errTooManyCells
	}
	if s.cells > s.most {
		return errors.New("the file unpacks to far more cells than one of its size can have; open it and save it again")
	}
	if s.size += len(c.text); s.size > source.MaxSize {
		return fmt.Errorf("the cells hold more than the limit of %d MiB of text; split the file", source.MaxSize>>20)
	}
	r := &p.rows[i]
	if j, taken := r.search(int(c.column)); taken {
		r.cells[j] = c
	} else {
		r.cells = slices.Insert(r.cells, j, c)
	}
	return nil
}

// merge repeats a merged cell down its first column, in the rows that have other text.
func (s *cellScanner) merge(p *page, ref string) error {
	from, to, _ := strings.Cut(ref, ":")
	// A range that cannot be read has negative coordinates, and merges nothing.
	column, top, _ := excelize.CellNameToCoordinates(from)
	_, bottom, _ := excelize.CellNameToCoordinates(to)
	i, found := p.search(top - 1)
	if !found || p.rows[i].cell(column-1) == nil {
		return nil
	}
	for row := top; row < bottom && row <= p.rows[len(p.rows)-1].index; row++ {
		if err := s.set(p, row, cell{column: int32(column - 1), merged: true}); err != nil {
			return err
		}
	}
	return nil
}
