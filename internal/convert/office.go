package convert

import (
	"slices"
	"time"

	"github.com/earsmith/earsmith/internal/format"
	"github.com/earsmith/earsmith/internal/format/docx"
	"github.com/earsmith/earsmith/internal/format/reqif"
	"github.com/earsmith/earsmith/internal/format/sheet"
	"github.com/earsmith/earsmith/internal/layout"
	"github.com/earsmith/earsmith/internal/source"
	"github.com/earsmith/earsmith/internal/spec"
)

// officeTargets lists the formats of spreadsheets, Word and requirements tools. ReqIF gives date as that of the last change.
func officeTargets(date time.Time) []Target {
	writeSheet := func(format sheet.Format) func(*spec.Document) ([]byte, []spec.Loss, error) {
		return func(doc *spec.Document) ([]byte, []spec.Loss, error) { return sheet.Write(doc, format) }
	}
	writeReqIF := func(doc *spec.Document) ([]byte, []spec.Loss, error) {
		data, losses := reqif.Write(doc, date)
		return data, losses, nil
	}
	writeArchive := func(doc *spec.Document) ([]byte, []spec.Loss, error) { return reqif.WriteArchive(doc, date) }
	return []Target{
		{Name: string(sheet.CSV), Title: "CSV", Extension: ".csv", write: writeSheet(sheet.CSV), read: readOffice},
		{Name: string(sheet.TSV), Title: "TSV", Extension: ".tsv", write: writeSheet(sheet.TSV), read: readOffice},
		{Name: string(sheet.XLSX), Title: "Excel", Extension: ".xlsx", Binary: true, write: writeSheet(sheet.XLSX), read: readOffice},
		{Name: "docx", Title: "Word", Extension: ".docx", Binary: true, write: docx.Write, read: readOffice},
		{Name: "reqif", Title: "ReqIF", Extension: ".reqif", write: writeReqIF, read: readOffice},
		{Name: "reqifz", Title: "ReqIF archive", Extension: ".reqifz", Binary: true, write: writeArchive, read: readOffice},
	}
}

func readOffice(f *source.File) (*spec.Document, error) {
	found, err := format.ByExtension(f.Path).Read(format.Input{Path: f.Path, Data: f.Bytes()})
	if err != nil {
		return nil, err
	}
	return layout.Read(found, layout.Options{})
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
	result.Output, _, err = sheet.Annotate(c.doc.File, *c.Sheet, rewrites, sheet.Format(c.target.Name))
	return err
}
