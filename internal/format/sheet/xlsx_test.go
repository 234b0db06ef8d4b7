package sheet

import (
	"bytes"
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"

	"github.com/earsmith/earsmith/internal/format/zipxml"
	"github.com/earsmith/earsmith/internal/source"
	"github.com/earsmith/earsmith/internal/spec"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// workbook has a cover, two sheets of requirements, a hidden copy, merged cells, a formula and formatted IDs.
func workbook(t testing.TB) []byte {
	t.Helper()
	file := excelize.NewFile()
	fill := func(sheet string, rows ...[]any) {
		must(file.NewSheet(sheet))
		for i, row := range rows {
			if err := file.SetSheetRow(sheet, cellName(i, 0), &row); err != nil {
				t.Fatal(err)
			}
		}
	}
	fill("Sheet1", []any{"Version", "Description"}, []any{1.1, "First issue"})
	fill("Pump Reqs", []any{"Pump"}, nil, []any{"ID", "Area", "Requirement", "Verification", "Status", "Length"},
		[]any{7, "Safety", stop, "Test", "Draft"}, []any{nil, nil, nil, "Analysis"}, []any{8, nil, "The pump shall\nstart."})
	fill("Fans", []any{"No", "Text"}, []any{1.1, start})
	fill("Old", []any{"ID", "Requirement"}, []any{"R-9", "The valve shall shut."})
	code := `"REQ-"000`
	err := errors.Join(
		file.SetCellStyle("Pump Reqs", "A4", "A6", must(file.NewStyle(&excelize.Style{CustomNumFmt: &code}))),
		file.MergeCell("Pump Reqs", "A1", "D1"), file.MergeCell("Pump Reqs", "A4", "A5"), file.MergeCell("Pump Reqs", "C4", "C5"),
		file.MergeCell("Pump Reqs", "B4", "B6"), file.SetCellFormula("Pump Reqs", "F6", "LEN(E4)"), file.SetSheetVisible("Old", false),
	)
	if err != nil {
		t.Fatal(err)
	}
	return must(save(file))
}

func TestReadWorkbook(t *testing.T) {
	data := workbook(t)
	doc := mustRead(t, "a.xlsx", data, Options{})
	want := []string{"'Pump Reqs'!C4 REQ-007 [Safety] " + stop, "'Pump Reqs'!C6 REQ-008 [Safety] The pump shall start.", "Fans!B2 1.1 [Fans] " + start}
	if got := brief(doc); !slices.Equal(got, want) {
		t.Errorf(" got %q\nwant %q", got, want)
	}
	if got := doc.Requirements[0].Verification.Text.Plain; got != "Test Analysis" {
		t.Errorf("verification = %q", got)
	}
	if got := brief(mustRead(t, "a.xlsx", data, Options{Sheets: []string{"old"}})); !slices.Equal(got, []string{"Old!B2 R-9 The valve shall shut."}) {
		t.Errorf("the hidden sheet: %q", got)
	}
	_, err := Read("a.xlsx", data, Options{Sheets: []string{"Valves"}})
	if want := `a.xlsx: there is no sheet "Valves"; the sheets are "Sheet1", "Pump Reqs", "Fans", "Old"`; err == nil || err.Error() != want {
		t.Errorf("got %v", err)
	}
}

// withSheet returns a workbook whose one sheet is some XML.
func withSheet(xml string) []byte {
	blank := must(encodeXLSX("", Tab{Name: "S", Header: []string{"x"}}))
	return must(must(zipxml.Open(blank, "")).With(zipxml.Part{Name: "xl/worksheets/sheet1.xml", Content: xml}))
}

const rawSheet = `<x:worksheet><x:sheetData><x:row><x:c t="str"><x:f>A9</x:f><x:v>R-1</x:v></x:c>` +
	`<x:c t="inlineStr"><x:is><x:r><x:t>It sh</x:t></x:r><x:r><x:t>all_x000D_keep _x005F_x0041_.</x:t></x:r><x:rPh><x:t>guide</x:t></x:rPh></x:is></x:c>` +
	`</x:row></x:sheetData><x:mergeCells><x:mergeCell ref="A1:A2"/></x:mergeCells></x:worksheet>`

func TestReadRawCells(t *testing.T) {
	if got := brief(mustRead(t, "a.xlsx", withSheet(rawSheet), Options{})); !slices.Equal(got, []string{"S!B1 R-1 It shall keep _x0041_."}) {
		t.Errorf("got %q", got)
	}
	for xml, want := range map[string]string{
		rawSheet[:200]: "cut off",
		`<worksheet><sheetData><row><c t="s"><v>5</v></c></row></sheetData></worksheet>`:  "the text of A1 is missing",
		`<worksheet><sheetData><row r="-1"><c><v>5</v></c></row></sheetData></worksheet>`: "outside the sheet",
	} {
		if _, err := Read("a.xlsx", withSheet(xml), Options{}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestPasswordProtectedWorkbook(t *testing.T) {
	var locked bytes.Buffer
	if err := excelize.NewFile().Write(&locked, excelize.Options{Password: "open sesame"}); err != nil {
		t.Fatal(err)
	}
	if _, err := Read("a.xlsx", locked.Bytes(), Options{}); err == nil || !strings.Contains(err.Error(), "the file is password-protected") {
		t.Errorf("got %v", err)
	}
}

func FuzzWorksheet(f *testing.F) {
	f.Add(rawSheet)
	blank := must(zipxml.Open(withSheet(""), ""))
	f.Fuzz(func(t *testing.T, xml string) {
		checkPositions(t, "a.xlsx", must(blank.With(zipxml.Part{Name: "xl/worksheets/sheet1.xml", Content: xml})))
	})
}

func upperShall(doc *spec.Document) []source.Edit {
	var edits []source.Edit
	for _, r := range doc.Requirements {
		edits = append(edits, source.Edit{Span: r.Statement.Text.Locate(r.Statement.Syntax.First().Modal.Span), New: "SHALL"},
			source.Insert(r.Statement.Text.Whole().Start, "Now, "))
	}
	return edits
}

func TestApplyKeepsAllElse(t *testing.T) {
	const before = "Title \xb0\r\nID;Text;Note\r\nR-1;It shall stop.; \"a\" \r\nR-2;\"It\r\nshall go.\";=1\r\n"
	const after = "Title \xb0\r\nID;Text;Note\r\nR-1;Now, It SHALL stop.; \"a\" \r\nR-2;\"Now, It\r\nSHALL go.\";=1\r\n"
	western := Options{Encoding: "windows-1252"}
	doc := mustRead(t, "a.csv", []byte(before), western)
	if got := string(must(Apply(doc.File, western, upperShall(doc)))); got != after {
		t.Errorf(" got %q\nwant %q", got, after)
	}

	doc = mustRead(t, "a.xlsx", workbook(t), Options{})
	fixed := must(excelize.OpenReader(bytes.NewReader(must(Apply(doc.File, Options{}, upperShall(doc))))))
	got := []string{must(fixed.GetCellValue("Pump Reqs", "C6")), must(fixed.GetCellValue("Pump Reqs", "A6")), must(fixed.GetCellFormula("Pump Reqs", "F6"))}
	if want := []string{"Now, The pump SHALL\nstart.", "REQ-008", "LEN(E4)"}; !slices.Equal(got, want) {
		t.Errorf(" got %q\nwant %q", got, want)
	}
}

func annotated(t *testing.T, name string, data []byte, format Format) ([]byte, bool) {
	t.Helper()
	doc := mustRead(t, name, data, Options{})
	rewrite := Rewrite{At: doc.Requirements[0].Heading.Start, Statements: []string{"It SHALL a.", "It SHALL b."}, Status: "converted", Notes: []string{"=split"}}
	out, whole, err := Annotate(doc.File, Options{}, []Rewrite{rewrite}, format)
	if err != nil {
		t.Fatal(err)
	}
	return out, whole
}

func TestAnnotate(t *testing.T) {
	text, _ := annotated(t, "a.csv", []byte("Title\nID;Text;Notes\nR-1;It must a and b;x\nFans;;y\n"), CSV)
	if want := "Title\nID;Text;EARS;Status;EARS Notes;Notes\nR-1;It must a and b;\"It SHALL a.\nIt SHALL b.\";converted;'=split;x\nFans;;;;;y\n"; string(text) != want {
		t.Errorf(" got %q\nwant %q", text, want)
	}

	data, _ := annotated(t, "a.xlsx", workbook(t), XLSX)
	file := must(excelize.OpenReader(bytes.NewReader(data)))
	rows := must(file.GetRows("Pump Reqs"))
	got := strings.Join(slices.Concat(rows[2], rows[3], []string{must(file.GetCellFormula("Pump Reqs", "I6"))}, file.GetSheetList()), "|")
	want := "ID|Area|Requirement|EARS|EARS Status|Notes|Verification|Status|Length|" +
		"REQ-007|Safety|" + stop + "|It SHALL a.\nIt SHALL b.|converted|=split|Test|Draft|LEN(H4)|Sheet1|Pump Reqs|Fans|Old"
	if got != want {
		t.Errorf(" got %q\nwant %q", got, want)
	}

	text, whole := annotated(t, "a.xlsx", workbook(t), TSV)
	if !strings.Contains(string(text), "Requirement\tEARS\tEARS Status") || whole {
		t.Errorf("as TSV: %q", text)
	}
}

func TestFormulasStayText(t *testing.T) {
	for _, text := range []string{"=1+1 shall stay", "+5 V shall stay", "-5 V shall stay", "@home shall stay", "'=x shall stay", "_x0041_ shall stay"} {
		doc := &spec.Document{Requirements: []*spec.Requirement{{ID: source.Unplaced("R-1"), Statement: spec.NewStatement(source.Unplaced(text))}}}
		for _, format := range []Format{CSV, TSV, XLSX} {
			data, err := Write(doc, format)
			if err != nil {
				t.Fatal(err)
			}
			if got := mustRead(t, "a."+string(format), data, Options{}).Requirements[0].Statement.Text.Plain; got != text {
				t.Errorf("%s: %q came back as %q", format, text, got)
			}
			if format == XLSX && must(must(excelize.OpenReader(bytes.NewReader(data))).GetCellFormula("Requirements", "B2")) != "" {
				t.Errorf("%q became a formula", text)
			}
		}
	}
}

func TestReviewWorkbookIsSetUpForReading(t *testing.T) {
	data := must(WriteReview([]ReviewRow{{ID: "R-1", Statement: stop}}))
	xml := must(must(zipxml.Open(data, "")).Read("xl/worksheets/sheet1.xml"))
	for _, want := range []string{`state="frozen"`, `<autoFilter ref="$A$1:$I$2"`, `<dimension ref="A1:I2"`, `<cols><col min="1"`} {
		if !strings.Contains(xml, want) {
			t.Errorf("the sheet lacks %s", want)
		}
	}
	if !IsReview(must(Read("review.xlsx", data, Options{}))) || !IsUntouchedReview(data) {
		t.Error("a folder walk would check the review again")
	}
}

const richSheet = `<worksheet xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main">` +
	`<sheetData><row r="1"><c r="A1" t="str"><v>R-1</v></c><c r="B1" t="inlineStr"><is><r><t>It shall stop in </t></r>` +
	`<r><rPr><strike/></rPr><t>5</t></r><r><rPr><b/></rPr><t>2 s or 10</t></r><r><rPr><vertAlign val="superscript"/></rPr><t>6</t></r></is></c></row>` +
	`</sheetData></worksheet>`

func TestAFixKeepsTheLookOfEachWord(t *testing.T) {
	doc := mustRead(t, "a.xlsx", withSheet(richSheet), Options{})
	fixed := must(Apply(doc.File, Options{}, upperShall(doc)))
	if got := brief(mustRead(t, "a.xlsx", fixed, Options{})); !slices.Equal(got, []string{"S!B1 R-1 Now, It SHALL stop in 2 s or 10⁶"}) {
		t.Errorf("got %q", got)
	}
	runs := must(must(excelize.OpenReader(bytes.NewReader(fixed))).GetCellRichText("S", "B1"))
	if len(runs) != 4 || runs[1].Text != "5" || !runs[1].Font.Strike || !runs[2].Font.Bold {
		t.Errorf("the runs are %+v", runs)
	}
}

func TestAStruckRowIsSetAside(t *testing.T) {
	file := must(excelize.OpenReader(bytes.NewReader(must(encodeXLSX("", Tab{
		Name: "S", Header: []string{"ID", "Requirement"}, Rows: [][]string{{"R-1", stop}, {"R-2", start}},
	})))))
	if err := file.SetCellStyle("S", "A2", "B2", must(file.NewStyle(&excelize.Style{Font: &excelize.Font{Strike: true}}))); err != nil {
		t.Fatal(err)
	}
	doc := mustRead(t, "a.xlsx", must(save(file)), Options{})
	if got := brief(doc); !slices.Equal(got, []string{"S!B3 R-2 " + start}) || len(doc.SetAside) != 1 || doc.SetAside[0].Text.Plain != stop {
		t.Errorf("got %q, and set aside %v", got, doc.SetAside)
	}
}

func TestASparseWorkbookIsCopiedAsText(t *testing.T) {
	sparse := strings.Replace(richSheet, "</sheetData>", `<row r="1000000"><c r="C1000000" s="0"/></row></sheetData>`, 1)
	data, whole := annotated(t, "a.xlsx", withSheet(sparse), XLSX)
	if rows := must(must(excelize.OpenReader(bytes.NewReader(data))).GetRows("S")); whole || len(rows) != 1 || rows[0][1] != "It shall stop in 2 s or 10⁶" {
		t.Errorf("got %q", rows)
	}
}

func TestAWorkbookNeedsNoStyles(t *testing.T) {
	archive := must(zipxml.Open(withSheet(richSheet), ""))
	var parts []zipxml.Part
	for _, name := range slices.DeleteFunc(archive.Names(), func(name string) bool { return name == "xl/styles.xml" }) {
		parts = append(parts, zipxml.Part{Name: name, Content: must(archive.Read(name))})
	}
	data, whole := annotated(t, "a.xlsx", must(zipxml.Pack(parts...)), XLSX)
	if got := must(must(excelize.OpenReader(bytes.NewReader(data))).GetCellValue("S", "D1")); !whole || got != "converted" {
		t.Errorf("the status is %q", got)
	}
}

func TestACopyOfCSVRunsNoFormula(t *testing.T) {
	text, _ := annotated(t, "a.csv", []byte("ID,Text,A,B,C\nR-1,It shall stop.,=1+1,\"@x,y\",-5\n"), CSV)
	if want := `,'=1+1,"'@x,y",-5` + "\n"; !strings.HasSuffix(string(text), want) {
		t.Errorf("got %q", text)
	}
}

func TestASmallFileOfCountlessCellsIsRefused(t *testing.T) {
	_, err := Read("a.xlsx", withSheet("<worksheet><sheetData>"+strings.Repeat("<row><c><v>1</v></c></row>", 200_000)+"</sheetData></worksheet>"), Options{})
	if err == nil || !strings.Contains(err.Error(), "far more cells") {
		t.Errorf("got %v", err)
	}
}

func TestBlankRowsOfCSVCountForNothing(t *testing.T) {
	text := "ID,Requirement\n" + strings.Repeat(",,,,,,,\n", maxCells/7) + "R-1," + stop
	if doc := mustRead(t, "a.csv", []byte(text), Options{}); doc.File.Line(doc.Requirements[0].Heading.Start) != maxCells/7+2 {
		t.Errorf("got %q", brief(doc))
	}
}
