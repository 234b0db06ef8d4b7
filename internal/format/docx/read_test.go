package docx

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/earsmith/earsmith/internal/format/zipxml"
	"github.com/earsmith/earsmith/internal/layout"
	"github.com/earsmith/earsmith/internal/spec"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func requirements(data []byte) (*spec.Document, error) {
	found, err := Read("a.docx", data)
	if err != nil {
		return nil, err
	}
	return layout.Read(found, layout.Options{})
}

// testNumbering has list 1 for bullets, 2 for "REQ-001", 3 for "1." and "1.1", and 4 for list 3 started again.
const testNumbering = `<w:numbering>
<w:abstractNum w:abstractNumId="1"><w:lvl w:ilvl="0"><w:numFmt w:val="bullet"/></w:lvl></w:abstractNum>
<w:abstractNum w:abstractNumId="2"><w:lvl w:ilvl="0"><w:start w:val="9"/><w:numFmt w:val="decimalZero"/><w:lvlText w:val="[REQ-0%1]"/></w:lvl></w:abstractNum>
<w:abstractNum w:abstractNumId="3"><w:lvl w:ilvl="0"><w:start w:val="1"/><w:numFmt w:val="decimal"/><w:lvlText w:val="%1."/></w:lvl>
<w:lvl w:ilvl="1"><w:start w:val="1"/><w:numFmt w:val="decimal"/><w:lvlText w:val="%1.%2"/></w:lvl></w:abstractNum>
<w:num w:numId="1"><w:abstractNumId w:val="1"/></w:num><w:num w:numId="2"><w:abstractNumId w:val="2"/></w:num>
<w:num w:numId="3"><w:abstractNumId w:val="3"/></w:num>
<w:num w:numId="4"><w:abstractNumId w:val="3"/><w:lvlOverride w:ilvl="0"><w:startOverride w:val="1"/></w:lvlOverride></w:num>
</w:numbering>`

func document(blocks ...string) []byte {
	archive := must(zipxml.Open(must(pack(strings.Join(blocks, ""))), ""))
	return must(archive.With(zipxml.Part{Name: "word/numbering.xml", Content: testNumbering}))
}

func para(text string) string { return styled("Normal", run(text, "")) }
func heading(level int, text string) string {
	return styled(fmt.Sprint("Heading", level), run(text, ""))
}

func item(list, level int, text string) string {
	return fmt.Sprintf(`<w:p><w:pPr><w:numPr><w:ilvl w:val="%d"/><w:numId w:val="%d"/></w:numPr></w:pPr>%s</w:p>`, level, list, run(text, ""))
}

// table takes rows with "|" between cells and "¶" between paragraphs. A cell of "^" is merged with the one above.
func table(rows ...string) string {
	out := "<w:tbl>"
	for _, row := range rows {
		out += "<w:tr>"
		for cell := range strings.SplitSeq(row, "|") {
			if out += "<w:tc>"; cell == "^" {
				out, cell = out+"<w:tcPr><w:vMerge/></w:tcPr>", ""
			}
			for text := range strings.SplitSeq(cell, "¶") {
				out += para(text)
			}
			out += "</w:tc>"
		}
		out += "</w:tr>"
	}
	return out + "</w:tbl>"
}

// brief gives each requirement as "ID (title) statement", followed by its other fields.
func brief(doc *spec.Document) []string {
	var lines []string
	for _, r := range doc.Requirements {
		line := r.ID.Plain
		if !r.Title.Empty() {
			line += " (" + r.Title.Plain + ")"
		}
		if r.Statement != nil {
			line += " " + r.Statement.Text.Plain
		}
		line += " " + r.Pattern.Plain + " " + r.Priority.Plain
		if r.Verification != nil {
			line += " " + r.Verification.Text.Plain
		}
		for _, c := range r.Criteria {
			line += " {" + c.ID.Plain + "=" + c.Text.Plain + "}"
		}
		for _, a := range r.Attributes {
			line += " " + a.Name + "=" + a.Value.Plain
		}
		lines = append(lines, strings.Join(strings.Fields(line), " "))
	}
	return lines
}

const (
	stop  = "The pump shall stop."
	start = "The fan shall start."
)

const tracked = `<w:p><w:r><w:t xml:space="preserve">R-1: The pump sh</w:t></w:r><w:proofErr/><w:r><w:rPr><w:b/></w:rPr><w:t>all</w:t></w:r>` +
	`<w:del><w:r><w:delText> never</w:delText></w:r></w:del><w:moveFrom><w:r><w:t> moved</w:t></w:r></w:moveFrom>` +
	`<w:ins><w:r><w:t xml:space="preserve"> stop </w:t></w:r></w:ins><w:r><w:instrText>REF x</w:instrText></w:r>` +
	`<w:hyperlink><w:r><w:t>quickly</w:t><w:tab/><w:t>&amp; safely.</w:t></w:r></w:hyperlink></w:p>`

func TestRead(t *testing.T) {
	box := `<w:txbxContent>` + para("R-1: "+stop) + `</w:txbxContent>`
	tests := []struct {
		name   string
		blocks []string
		want   []string
	}{
		{"runs and tracked changes", []string{tracked}, []string{"R-1 The pump shall stop quickly & safely."}},
		{"a deleted paragraph end", []string{`<w:p><w:pPr><w:rPr><w:del/></w:rPr></w:pPr>` + run("The pump ", "") + `</w:p>`, para("shall stop.")}, []string{stop}},
		{"a deleted row", []string{strings.Replace(table("ID|Requirement", "R-1|"+stop), "</w:tbl>", "<w:tr><w:trPr><w:del/></w:trPr><w:tc>"+para("R-2")+"</w:tc></w:tr></w:tbl>", 1)}, []string{"R-1 " + stop}},
		{"symbols and powers", []string{`<w:p>` + run("It shall leak ", "") + `<w:r><w:sym w:font="Symbol" w:char="F0A3"/><w:t>10</w:t></w:r>` +
			`<w:r><w:rPr><w:vertAlign w:val="superscript"/></w:rPr><w:t>-3</w:t></w:r></w:p>`}, []string{"It shall leak ≤10⁻³"}},
		{"a text box, once", []string{`<w:p><w:r><mc:AlternateContent><mc:Choice>` + box + `</mc:Choice><mc:Fallback>` + box + `</mc:Fallback></mc:AlternateContent></w:r></w:p>`}, []string{"R-1 " + stop}},
		{"automatic IDs", []string{item(2, 0, stop), para("Rationale: it floods."), item(2, 0, "Fans start.")}, []string{"REQ-009 " + stop + " Rationale=it floods.", "REQ-010 Fans start."}},
		{"outline numbers", []string{item(3, 0, "Pumps"), item(3, 1, stop), item(3, 0, "Fans"), item(3, 1, start)}, []string{"1.1 " + stop, "2.1 " + start}},
		{"lists that start again", []string{item(3, 0, stop), item(4, 0, start)}, []string{stop, start}},
		{"Kiro", []string{heading(2, "Requirement 4"), heading(3, "Acceptance Criteria"), item(3, 0, stop), item(3, 0, "It should rest.")}, []string{"4.1 " + stop, "4.2 It should rest."}},
		{"Kiro in Chinese", []string{heading(2, "需求 4：水泵"), heading(3, "验收标准"), item(3, 0, stop)}, []string{"4.1 " + stop}},
		{"a box and a remark around the ID", []string{item(1, 0, "[x] R-1: "+stop), item(1, 0, "R-2 (Ubiquitous): "+start), para("R-3 (new) — " + stop)},
			[]string{"R-1 " + stop, "R-2 " + start + " Ubiquitous", "R-3 " + stop + " Tag=new"}},
		{"a legend", []string{table("Pattern|Form", "Plain|The [system] shall [action]"), para(stop)}, []string{stop}},
		{"a name that says SHALL", []string{heading(3, "Requirement: It SHALL rest"), para(stop)}, []string{"(It SHALL rest) " + stop}},
		{"a list after a colon", []string{para("R-1 The log shall hold:"), item(1, 0, "the time"), item(1, 0, "the user."), para("Background.")}, []string{"R-1 The log shall hold: the time; the user."}},
		{"a list after a wide colon", []string{para("R-1 The log shall hold："), item(1, 0, "the time")}, []string{"R-1 The log shall hold： the time"}},
		{"a list of requirements after a colon", []string{para("These must hold:"), item(1, 0, stop), item(1, 0, start)}, []string{stop, start}},
		{"sentences in prose", []string{para("Water rises. " + stop + " It gets hot. " + start)}, []string{stop, start}},
		{"a heading for each", []string{
			heading(3, "FR-1: Stop"), para("Pattern: Ubiquitous Priority: Must"), para("Floods happen."), para(stop),
			para("Acceptance Criteria:"), item(1, 0, "☐ AC-1.1: it shall be off"), heading(3, "FR-2: Start"),
		}, []string{"FR-1 (Stop) " + stop + " Ubiquitous Must {AC-1.1=it shall be off}", "FR-2 (Start)"}},
		{"a title, then the statement", []string{para("SYS-1 – Stopping"), para(stop), para("Verification: Test")}, []string{"SYS-1 (Stopping) " + stop + " Test"}},
		{"label lines", []string{para("ID: SYS-1"), para("Title: Stopping"), para("Description: " + stop)}, []string{"SYS-1 (Stopping) " + stop}},
		{"label lines in one paragraph", []string{para("ID: SYS-1\nRequirement: " + stop + "\nPriority: Must")}, []string{"SYS-1 " + stop + " Must"}},
		{"typed numbers", []string{para("1.The pump shall stop."), para("1.1The fan shall start."), para("1.2 Users shall wait."), para("2.4 GHz radios shall work.")},
			[]string{stop, "1.1 " + start, "1.2 Users shall wait.", "2.4 GHz radios shall work."}},
		{"a forgotten ID", []string{para("R-1: " + stop), para("R-2: " + start), para("Upon a leak, the valve shall shut.")}, []string{"R-1 " + stop, "R-2 " + start, "Upon a leak, the valve shall shut."}},
		{"captions", []string{para("Safety: " + stop), para("Requirement 7: " + start)}, []string{"(Safety) " + stop, "Requirement 7 " + start}},
		{"references before a statement", []string{para("AD-1: Manual"), para("AD-2: Plan"), para("AD-3: Code"), para(stop)}, []string{stop}},
		{"IDs of other things", []string{para("AD-1: Wiring manual"), heading(2, "Serial port"), para(stop)}, []string{stop}},
		{"shall in passing", []string{para("The word “shall” binds."), para("R-1: " + stop), para("R-2: " + start)}, []string{"R-1 " + stop, "R-2 " + start}},
		{"rows", []string{table("ID|Requirement|Verification", "Pumps", "R-1|"+stop+"|Test", "^|^|Analysis")}, []string{"R-1 " + stop + " Test Analysis"}},
		{"ID and rationale in the cell", []string{table("Requirement|Origin", "SR1 "+stop+"¶¶Rationale: floods|old")}, []string{"SR1 " + stop + " Rationale=floods Origin=old"}},
		{"one column with a colon", []string{table("Requirement", `When the path C: fills, it shall stop.`, stop)}, []string{"When the path C: fills, it shall stop.", stop}},
		{"label and value", []string{
			table("Title:|Its name", "Reference:|Its ID, as X-n", "Description:|Its text."),
			table("Title:|Stop", "Reference:|X-1", "Description:|"+stop, "Priority|Must|Owner|Ann"), table("Title:|Later", "Reference:|X-2", "Description:|TBD"),
		}, []string{"X-1 (Stop) " + stop + " Must Owner=Ann", "X-2 (Later) TBD"}},
		{"several blocks in one table", []string{table("ID|R-1", "Text|"+stop, "ID|R-2", "Text|"+start)}, []string{"R-1 " + stop, "R-2 " + start}},
		{"a block under its heading", []string{heading(2, "REQ-1: Stop"), table("Description|"+stop, "Priority|Must")}, []string{"REQ-1 (Stop) " + stop + " Must"}},
		{"an ID beside its statement", []string{table("R-1|" + stop), table("R-2|" + start)}, []string{"R-1 " + stop, "R-2 " + start}},
		{"other tables", []string{table("Version|Description", "1.0|First issue"), table("Term|Definition", "Pump|It moves water.")}, nil},
	}
	for _, test := range tests {
		if got := brief(must(requirements(document(test.blocks...)))); !slices.Equal(got, test.want) {
			t.Errorf("%s:\n got %q\nwant %q", test.name, got, test.want)
		}
	}
}

func TestPlaces(t *testing.T) {
	doc := must(requirements(document(heading(2, "3 Pumps"), para(""), table("ID|Requirement", "R-1|"+stop), para("R-2: "+start))))
	var got []string
	for _, r := range doc.Requirements {
		got = append(got, fmt.Sprint(r.Area, doc.File.Position(r.Statement.Text.Whole().Start+4)))
	}
	if want := []string{"3 Pumps{6 5 3 Pumps > paragraph 6}", "3 Pumps{7 10 3 Pumps > paragraph 7}"}; !slices.Equal(got, want) {
		t.Errorf(" got %q\nwant %q", got, want)
	}
}

func TestContractIsNoSpec(t *testing.T) {
	clauses := []string{item(3, 0, "Rent"), item(3, 1, "The tenant shall pay monthly."), heading(2, "Insurance requirements"), item(3, 1, "The tenant shall insure the flat.")}
	if must(requirements(document(clauses...))).IsSpec {
		t.Error("a lease is taken for a specification")
	}
	if !must(requirements(document(heading(1, "3 Functional requirements"), para(stop)))).IsSpec {
		t.Error("a specification is not recognised")
	}
}

func FuzzBody(f *testing.F) {
	f.Add(tracked + item(2, 0, stop) + para("Priority: Must Pattern: x") + table("ID|R-1", "Text|"+stop) + table("ID|Text", "R-2|It shall:¶- a", "^|b"))
	f.Add(heading(1, "FR-1: Stop") + para("It shall log:") + item(3, 1, "a") + heading(2, "Scenario: x") + item(1, 0, "WHEN y"))
	f.Fuzz(func(t *testing.T, xml string) {
		data := document(xml)
		doc, err := requirements(data)
		if err != nil {
			return
		}
		var comments []Comment
		for _, r := range doc.Requirements {
			comments = append(comments, Comment{Span: r.Heading}, Comment{Span: r.ID.Whole()}, Comment{Span: r.Span})
		}
		if commented, err := Annotate(doc.File, comments); err == nil && must(requirements(commented)).File.Text != doc.File.Text {
			t.Error("comments changed the text")
		}
	})
}

func TestANumberedCriterionOfAGroupIsReadWithoutAModal(t *testing.T) {
	doc, err := requirements(document(heading(2, "Requirement 1"), heading(3, "Acceptance Criteria"),
		item(3, 0, "The pump shall stop."), item(3, 0, "The lamp blinks.")))
	if err != nil || len(doc.Requirements) != 2 || doc.Requirements[1].ID.Plain != "1.2" {
		t.Errorf("got %q, %v", brief(doc), err)
	}
}

func TestOneShallMakesAREQPrefixCount(t *testing.T) {
	doc, err := requirements(document(para("REQ-LAMP-1: The lamp shall glow."), para("REQ-LAMP-2: The lamp blinks."), para("REQ-LAMP-3: The lamp dims.")))
	if err != nil || len(doc.Requirements) != 3 || doc.Requirements[1].ID.Plain != "REQ-LAMP-2" {
		t.Errorf("got %q, %v", brief(doc), err)
	}
}

func look(properties, text string) string {
	return `<w:r><w:rPr>` + properties + `</w:rPr><w:t xml:space="preserve">` + text + `</w:t></w:r>`
}

func TestFormattingChangesNoFigure(t *testing.T) {
	mark := func(kind string) string { return `<w:r><w:fldChar w:fldCharType="` + kind + `"/></w:r>` }
	code := func(text string) string { return `<w:r><w:instrText>` + text + `</w:instrText></w:r>` }
	inner := mark("begin") + code("DOCPROPERTY v") + mark("separate") + run("7", "") + mark("end")
	const styles = `<w:styles><w:style w:styleId="Up"><w:rPr><w:vertAlign w:val="superscript"/></w:rPr></w:style>` +
		`<w:style w:styleId="Power"><w:basedOn w:val="Up"/></w:style></w:styles>`
	for runs, want := range map[string]string{
		look(`<w:strike/>`, "5") + run("2 s", ""):                                 "2 s",
		look(`<w:dstrike/><w:strike w:val="0"/>`, "5") + run("2 s", ""):           "2 s",
		look(`<w:strike w:val="false"/>`, "5") + run("2 s", ""):                   "52 s",
		look(`<w:vanish/>`, "5") + run("2 s", ""):                                 "2 s",
		run("50 ", "") + look(`<w:rFonts w:ascii="Symbol"/>`, "m") + run("s", ""): "50 µs",
		run("50 \uf06ds", ""):                                         "50 µs",
		run("10", "") + run("6", "Power"):                             "10⁶",
		run("CO", "") + look(`<w:vertAlign w:val="subscript"/>`, "2"): "CO₂",
		mark("begin") + code("IF ") + inner + code(" > 1") + mark("separate") + run("3", "") + mark("end"): "3",
	} {
		data := must(must(zipxml.Open(document("<w:p>"+runs+"</w:p>"), "")).With(zipxml.Part{Name: "word/styles.xml", Content: styles}))
		if doc := must(Read("a.docx", data)); doc.Blocks[0].Plain != want || doc.File.Text != want+"\n" {
			t.Errorf("%s reads as %q, want %q", runs, doc.Blocks[0].Plain, want)
		}
	}
}

func TestWhatIsNotShownIsSetAside(t *testing.T) {
	archive := must(zipxml.Open(document(para("R-1: "+stop), "<w:p>"+look("<w:strike/>", "R-2: It shall hum.")+"</w:p>",
		"<w:p>"+look("<w:vanish/>", "Authors shall fill this in.")+"</w:p>"), ""))
	doc := must(requirements(must(archive.With(
		zipxml.Part{Name: zipxml.RelationsPart("word/document.xml"), Content: relationships(relationship("f", "footnotes", "footnotes.xml"))},
		zipxml.Part{Name: "word/footnotes.xml", Content: "<w:footnotes><w:footnote>" + para(start) + "</w:footnote></w:footnotes>"},
	))))
	got := brief(doc)
	for _, passage := range doc.SetAside {
		got = append(got, passage.Text.Plain+" "+passage.Reason)
	}
	want := []string{"R-1 " + stop, "R-2: It shall hum. it is struck out", "Authors shall fill this in. it is in hidden text", start + " it is in a footnote"}
	if !slices.Equal(got, want) {
		t.Errorf(" got %q\nwant %q", got, want)
	}
}

func TestEmptyParagraphsAreOnlyCounted(t *testing.T) {
	doc := must(Read("a.docx", document(strings.Repeat("<w:p/>", 50_000), para(stop))))
	if len(doc.Blocks) != 1 || doc.File.Text != stop+"\n" || doc.File.Line(0) != 50_001 {
		t.Errorf("%d blocks, and the text is at paragraph %d", len(doc.Blocks), doc.File.Line(0))
	}
}
