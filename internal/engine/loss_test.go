package engine

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"

	"github.com/earsmith/earsmith/internal/convert"
	"github.com/earsmith/earsmith/internal/spec"
)

func (b officeBench) lost(name string, data []byte, to string) []string {
	b.Helper()
	result, err := b.ConvertBytes(name, data, convert.Options{To: to})
	if err != nil {
		b.Fatal(err)
	}
	return spec.KindsOfLoss(result.Losses)
}

func TestOtherSheetsCommentsAndLinksAreNamedAsLost(t *testing.T) {
	file := excelize.NewFile()
	_, setpoints := file.NewSheet("Setpoints")
	_, interlocks := file.NewSheet("Interlocks")
	err := errors.Join(setpoints, interlocks,
		file.SetSheetRow("Sheet1", "A1", &[]string{"ID", "Requirement"}),
		file.SetSheetRow("Sheet1", "A2", &[]string{"R-1", "The pump shall stop."}),
		file.SetCellHyperLink("Sheet1", "B2", "https://example.com/pump", "External"),
		file.AddComment("Sheet1", excelize.Comment{Cell: "B2", Text: "Ask Ann."}),
		file.SetSheetRow("Setpoints", "A1", &[]string{"Stroke", "517"}),
		file.SetSheetRow("Interlocks", "A1", &[]string{"S-1", "The inlet shall close."}), file.SetSheetVisible("Interlocks", false))
	buffer, saveErr := file.WriteToBuffer()
	if err = errors.Join(err, saveErr); err != nil {
		t.Fatal(err)
	}
	b := newOfficeBench(t)
	want := []string{"the comments on the sheet Sheet1", "the link targets on the sheet Sheet1", "the sheet Interlocks", "the sheet Setpoints"}
	for _, to := range []string{"canonical", "docx", "reqif", "json", "csv"} {
		got := slices.DeleteFunc(b.lost("a.xlsx", buffer.Bytes(), to), func(what string) bool { return strings.Contains(what, "formatting") })
		b.same(to, slices.Sorted(slices.Values(got)), want)
	}
	if got := b.lost("a.xlsx", buffer.Bytes(), "xlsx"); got != nil {
		t.Errorf("a copy of the workbook lost %q", got)
	}
}

func TestCommentsLinksAndStruckWordsAreNamedAsLost(t *testing.T) {
	const text = "# Pump\n\n## Requirements\n\n- R-1: The pump shall obey [the manual](https://example.com/m) in ~~5~~ 2 s. <!-- Ann said so -->\n"
	b := newOfficeBench(t)
	want := []string{"struck-out text", `the comment on line 5, "Ann said so"`, "the link to https://example.com/m"}
	for _, to := range slices.DeleteFunc(convert.TargetNames(), func(name string) bool { return name == "mermaid" }) {
		got := slices.DeleteFunc(b.lost("a.md", []byte(text), to), func(what string) bool { return what == "the title" })
		b.same(to, slices.Sorted(slices.Values(got)), want)
	}
}

func TestAParentIsKeptOrNamedAsLost(t *testing.T) {
	const sheet = "ID,Requirement,Parent,Loads\nL-1,The lift shall carry 8 people.,,\nL-2,The cable shall bear 900 kg.,L-1,L-1\n"
	b := newOfficeBench(t)
	first := strings.Replace(string(b.converted("a.csv", []byte(sheet), "reqif")), `LONG-NAME="Parent"`, `LONG-NAME="Satisfies"`, 1)
	exchanged := b.converted("a.reqif", []byte(first), "reqif")
	if got := strings.Count(string(exchanged), "<SPEC-RELATION "); got != 2 || b.lost("a.reqif", exchanged, "reqif") != nil {
		t.Errorf("%d relations in:\n%s", got, exchanged)
	}
	b.same("ears", b.lost("a.reqif", exchanged, "ears"), []string{"the field Loads", "the field Satisfies"})
}
