package convert

import (
	"slices"
	"time"

	"github.com/earsmith/earsmith/internal/format/docx"
	"github.com/earsmith/earsmith/internal/format/reqif"
	"github.com/earsmith/earsmith/internal/format/sheet"
	"github.com/earsmith/earsmith/internal/format/zipxml"
	"github.com/earsmith/earsmith/internal/layout"
	"github.com/earsmith/earsmith/internal/spec"
)

// officeTargets lists the formats of spreadsheets, Word and requirements tools. ReqIF gives date as that of the last change.
func officeTargets(date time.Time) []Target {
	writeSheet := func(format sheet.Format) func(*spec.Document) ([]byte, error) {
		return func(doc *spec.Document) ([]byte, error) { return sheet.Write(doc, format) }
	}
	writeReqIF := func(doc *spec.Document) ([]byte, error) { return reqif.Write(doc, date), nil }
	writeArchive := func(doc *spec.Document) ([]byte, error) { return reqif.WriteArchive(doc, date) }
	return []Target{
		{Name: string(sheet.CSV), Title: "CSV", Extension: ".csv", write: writeSheet(sheet.CSV)},
		{Name: string(sheet.TSV), Title: "TSV", Extension: ".tsv", write: writeSheet(sheet.TSV)},
		{Name: string(sheet.XLSX), Title: "Excel", Extension: ".xlsx", Binary: true, write: writeSheet(sheet.XLSX)},
		{Name: "docx", Title: "Word", Extension: ".docx", Binary: true, write: docx.Write},
		{Name: "reqif", Title: "ReqIF", Extension: ".reqif", write: writeReqIF},
		{Name: "reqifz", Title: "ReqIF archive", Extension: ".reqifz", Binary: true, write: writeArchive},
	}
}

// Dated returns the target with the date to write, for a format that needs one.
func (t Target) Dated(date time.Time) Target {
	for _, dated := range officeTargets(date) {
		if dated.Name == t.Name {
			return dated
		}
	}
	return t
}

// annotates reports a conversion from a sheet to a sheet, which keeps the user's own and adds the results to it.
func (c *converter) annotates() bool {
	return c.Sheet != nil && slices.Contains([]sheet.Format{sheet.CSV, sheet.TSV, sheet.XLSX}, sheet.Format(c.target.Name))
}

func (c *converter) annotate(result *Result) (err error) {
	result.Document = c.assemble(result.Items)
	rewrites := make([]sheet.Rewrite, len(result.Items))
	for i, item := range result.Items {
		for j, statement := range item.Statements {
			if item.IDs = append(item.IDs, item.ID); !item.Copied {
				item.Statements[j] = layout.Recase(statement, c.keywords)
			}
		}
		rewrites[i] = sheet.Rewrite{At: item.At.Start, Statements: item.Statements, Status: string(item.Status), Notes: item.Notes}
	}
	var whole bool
	if result.Output, whole, err = sheet.Annotate(c.doc.File, *c.Sheet, rewrites, sheet.Format(c.target.Name)); whole || err != nil {
		return err
	}
	back, err := c.target.readBack(result.Document, result.Output)
	if err != nil {
		return err
	}
	// The copy has all the cells of a sheet or none, whatever became a requirement.
	result.Losses = unheld(c.Outline, &spec.Document{File: c.doc.File}, nil, back)
	if zipxml.IsZip(c.doc.File.Bytes()) {
		result.Losses = append(result.Losses, spec.Loss{What: "the formatting of the cells"})
	}
	return nil
}
