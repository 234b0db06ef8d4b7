package sheet

import (
	"slices"
	"strings"

	"github.com/earsmith/earsmith/internal/diag"
	"github.com/earsmith/earsmith/internal/format/zipxml"
	"github.com/earsmith/earsmith/internal/outline"
)

// ReviewRow is one requirement with the verdict on it, or what was found about a file as a whole.
type ReviewRow struct {
	File, Place, ID, Statement, Pattern string
	Status                              diag.Status
	// Rules names each rule that found something, once; Findings has the messages.
	Rules, Findings []string
	Rewrite         string
}

const (
	reviewTitle    = "Requirements review"
	rewriteHeading = "Suggested Rewrite"
)

// WriteReview returns a workbook for a review meeting.
func WriteReview(rows []ReviewRow) ([]byte, error) {
	tab := Tab{Name: "Review", Header: []string{"ID", "Requirement", "Pattern", "Status", "Findings", rewriteHeading, "Rules", "File", "Place"}}
	status := slices.Index(tab.Header, "Status")
	tab.Tint = func(column int, text string) string {
		switch {
		case column != status:
			return ""
		case text == string(diag.Fail):
			return "F8CBCB"
		case text == string(diag.Warnings):
			return "FFE9B3"
		}
		return "D5EBD0"
	}
	for _, row := range rows {
		tab.Rows = append(tab.Rows, []string{
			row.ID, row.Statement, row.Pattern, string(row.Status), strings.Join(row.Findings, "\n"), row.Rewrite,
			strings.Join(row.Rules, "\n"), row.File, row.Place,
		})
	}
	return encodeXLSX(reviewTitle, tab)
}

// IsUntouchedReview reports a workbook that WriteReview wrote, and that no other program has saved since.
func IsUntouchedReview(data []byte) bool {
	archive, err := zipxml.Open(data, "")
	return err == nil && archive.Holds("docProps/app.xml", "Go Excelize") &&
		archive.Holds("docProps/core.xml", ">"+reviewTitle+"<") && archive.Holds("xl/workbook.xml", `<sheet name="Review"`)
}

// IsReview reports the outline of a review workbook, which only repeats the requirements of other files.
func IsReview(doc *outline.Document) bool {
	return len(doc.Blocks) > 0 && len(doc.Blocks[0].Rows) > 0 &&
		slices.ContainsFunc(doc.Blocks[0].Rows[0].Cells, func(c outline.Cell) bool { return c.Plain == rewriteHeading })
}
