package docx

import (
	"strings"

	"github.com/earsmith/earsmith/internal/format/markdown"
	"github.com/earsmith/earsmith/internal/outline"
	"github.com/earsmith/earsmith/internal/source"
)

// prose writes the Markdown of a section as paragraphs, lists and tables.
func (w *writer) prose(body string) error {
	file := source.FromString("", body)
	blocks, err := markdown.Blocks(file, source.Span{End: len(file.Text)})
	for _, b := range blocks {
		switch b.Kind {
		case outline.Heading:
			w.WriteString(styled("Heading3", run(b.Plain, "")))
		case outline.Item:
			w.item(b)
		case outline.Table:
			w.proseTable(b.Rows)
		case outline.Code:
			var lines []string
			for line := range b.Lines() {
				lines = append(lines, file.Slice(b.Locate(line)))
			}
			w.WriteString(styled("SourceCode", run(strings.Join(lines, "\n"), "")))
		case outline.Paragraph:
			w.WriteString(styled("Normal", run(b.Plain, "")))
		}
	}
	return err
}

// item keeps the number of a numbered item as text, since other text may refer to it.
func (w *writer) item(b outline.Block) {
	switch {
	case !b.Number.Empty():
		w.WriteString(styled("Normal", run(b.Number.Plain+". "+b.Plain, "")))
	case b.Depth > 1:
		w.WriteString(styled("ListBullet2", run(b.Plain, "")))
	default:
		w.WriteString(styled("ListBullet", run(b.Plain, "")))
	}
}

func (w *writer) proseTable(rows []outline.Row) {
	if len(rows) == 0 || len(rows[0].Cells) == 0 {
		return
	}
	weights := make([]int, min(len(rows[0].Cells), maxColumns))
	table := make([][]cell, len(rows))
	for i, row := range rows {
		table[i] = make([]cell, len(weights))
		for j, text := range row.Cells[:min(len(row.Cells), len(weights))] {
			if table[i][j].text = text.Plain; i == 0 {
				table[i][j] = label(text.Plain)
			}
			weights[j] = max(weights[j], min(len(text.Plain), 60)+10)
		}
	}
	w.table(weights, table, true)
}
