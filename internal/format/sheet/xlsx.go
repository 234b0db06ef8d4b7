package sheet

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/earsmith/earsmith/internal/format/zipxml"
	"github.com/earsmith/earsmith/internal/outline"
)

// xlsxBook is an Excel workbook. Its cells are scanned here, because excelize takes three times as long
// and stops silently at damaged XML; excelize formats the numbers and makes the changes.
type xlsxBook struct {
	data    []byte
	archive *zipxml.Archive
	title   string
	omitted []string
	all     []*page
	parts   map[*page]string
	// filled and extent are the counts of a cellScanner.
	filled, extent int
}

// openXLSX reads the sheets of some names, or all of them.
func openXLSX(data []byte, sheets []string) (*xlsxBook, error) {
	archive, err := zipxml.Open(data, "an Excel workbook")
	if err != nil {
		return nil, err
	}
	main, err := workbookPart(archive)
	if err != nil {
		return nil, err
	}
	workbook, err := archive.Parse(main)
	if err != nil {
		return nil, err
	}
	parts, err := sheetParts(archive, main, workbook.Root)
	if err != nil {
		return nil, err
	}
	scanner, err := newCellScanner(archive, main, workbook.Root)
	if err != nil {
		return nil, err
	}
	// A real cell takes several bytes, however well it is packed.
	scanner.most = 150_000 + len(data)
	properties, _ := archive.ParseRelated("", "core-properties") // a damaged title is no reason to refuse the sheets
	book := &xlsxBook{data: data, archive: archive, title: outline.Clean(properties.Child("title").Content()), parts: map[*page]string{}}
	if err := checkNames(parts, sheets); err != nil {
		return nil, err
	}
	for _, part := range parts {
		if len(sheets) > 0 && !slices.ContainsFunc(sheets, part.isNamed) {
			book.omitted = append(book.omitted, "the sheet "+part.sheet)
			continue
		}
		if err := book.addPage(part, scanner); err != nil {
			return nil, fmt.Errorf("in the sheet %q, %w", part.sheet, err)
		}
		book.all[len(book.all)-1].hidden = part.hidden && len(sheets) == 0
	}
	if book.filled, book.extent = scanner.cells, scanner.extent; scanner.hasFormulas {
		book.omitted = append(book.omitted, "formulas, of which the results are kept")
	}
	return book, nil
}

func (b *xlsxBook) addPage(part sheetPart, cells *cellScanner) error {
	p := &page{name: part.sheet}
	b.all, b.parts[p] = append(b.all, p), part.name
	relations, err := b.archive.Relations(part.name)
	kinds := map[string]string{"comments": "comments", "hyperlink": "link targets", "drawing": "pictures, shapes and charts"}
	for _, relation := range relations {
		if what := kinds[relation.Kind]; what != "" {
			b.omitted = append(b.omitted, "the "+what+" on the sheet "+p.name)
		}
	}
	return cmp.Or(err, b.archive.Scan(part.name, func(scanner *zipxml.Scanner) error { return cells.scan(p, scanner) }))
}

func checkNames(parts []sheetPart, sheets []string) error {
	for _, sheet := range sheets {
		if slices.ContainsFunc(parts, func(part sheetPart) bool { return part.isNamed(sheet) }) {
			continue
		}
		names := make([]string, len(parts))
		for i, part := range parts {
			names[i] = strconv.Quote(part.sheet)
		}
		return fmt.Errorf("there is no sheet %q; the sheets are %s", sheet, strings.Join(names, ", "))
	}
	return nil
}

func damaged(cause any) error {
	return fmt.Errorf("the workbook is damaged (%v); open it and save it again", cause)
}

func workbookPart(archive *zipxml.Archive) (string, error) {
	main, err := archive.Related("", "officeDocument")
	switch {
	case err != nil:
		return "", err
	case strings.HasSuffix(main, ".bin"):
		return "", errors.New("this is a binary workbook (.xlsb); open it and save it as .xlsx")
	case strings.HasPrefix(main, "word/"):
		return "", errors.New("this is a Word file; rename it to end in .docx")
	case main == "" || strings.HasPrefix(main, "ppt/"):
		return "", errors.New("this zip archive holds no workbook; open it and save it as .xlsx")
	}
	return main, nil
}

type sheetPart struct {
	sheet, name string
	hidden      bool
}

func (p sheetPart) isNamed(name string) bool {
	return strings.EqualFold(strings.TrimSpace(p.sheet), strings.TrimSpace(name))
}

// sheetParts lists the worksheets in the order of their tabs.
func sheetParts(archive *zipxml.Archive, main string, workbook *zipxml.Node) ([]sheetPart, error) {
	relations, err := archive.Relations(main)
	byID := map[string]zipxml.Relation{}
	for _, relation := range relations {
		byID[relation.ID] = relation
	}
	var parts []sheetPart
	for sheet := range workbook.Child("sheets").All("sheet") {
		switch relation := byID[sheet.Attr("id")]; relation.Kind {
		case "worksheet":
			hidden := strings.HasSuffix(strings.ToLower(sheet.Attr("state")), "hidden")
			parts = append(parts, sheetPart{outline.Clean(sheet.Attr("name")), relation.Target, hidden})
		case "":
			return nil, errors.Join(err, damaged(fmt.Sprintf("its sheet %q is missing", sheet.Attr("name"))))
		}
	}
	return parts, err
}

func (b *xlsxBook) format() Format { return XLSX }

func (b *xlsxBook) pages() []*page { return b.all }

func (b *xlsxBook) about() (string, []string) { return b.title, b.omitted }
