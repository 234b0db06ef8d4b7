package format

import (
	"cmp"

	"github.com/earsmith/earsmith/internal/format/asciidoc"
	"github.com/earsmith/earsmith/internal/format/docx"
	"github.com/earsmith/earsmith/internal/format/doorstop"
	"github.com/earsmith/earsmith/internal/format/html"
	"github.com/earsmith/earsmith/internal/format/pdf"
	"github.com/earsmith/earsmith/internal/format/reqif"
	"github.com/earsmith/earsmith/internal/format/rst"
	"github.com/earsmith/earsmith/internal/format/sheet"
	"github.com/earsmith/earsmith/internal/format/strictdoc"
	"github.com/earsmith/earsmith/internal/outline"
	"github.com/earsmith/earsmith/internal/source"
)

// These are functions, and no closures, so that the table of formats needs no work at start-up.

func readRST(in Input) (*outline.Document, error)       { return in.asText(rst.Read) }
func readAdoc(in Input) (*outline.Document, error)      { return in.asText(asciidoc.Read) }
func readStrictDoc(in Input) (*outline.Document, error) { return in.asText(strictdoc.Read) }
func readDoorstop(in Input) (*outline.Document, error)  { return in.asText(doorstop.Read) }
func readPDF(in Input) (*outline.Document, error)       { return pdf.Read(in.Path, in.Data) }

func readHTML(in Input) (*outline.Document, error) {
	in.Encoding = cmp.Or(in.Encoding, source.Declared(in.Data))
	return in.asText(html.Read)
}

func (in Input) asText(read func(*source.File) (*outline.Document, error)) (*outline.Document, error) {
	file, err := in.Decode()
	if err != nil {
		return nil, err
	}
	return read(file)
}

func readWord(in Input) (*outline.Document, error) { return docx.Read(in.Path, in.Data) }

func readReqIF(in Input) (*outline.Document, error) { return reqif.Read(in.Path, in.Data, in.Encoding) }

func readSheet(in Input) (*outline.Document, error) {
	return sheet.Read(in.Path, in.Data, sheet.Options{Sheets: in.Sheets, Encoding: in.Encoding})
}
