package convert

import (
	"path"
	"slices"
	"strings"

	"github.com/earsmith/earsmith/internal/format/markdown"
	"github.com/earsmith/earsmith/internal/format/plain"
	"github.com/earsmith/earsmith/internal/outline"
	"github.com/earsmith/earsmith/internal/rewrite"
	"github.com/earsmith/earsmith/internal/source"
)

// blocksOf divides a file into the paragraphs, headings and items of its prose.
func blocksOf(f *source.File, found *outline.Document) ([]outline.Block, error) {
	if found != nil {
		return proseBlocks(found), nil
	}
	extension := strings.ToLower(path.Ext(f.Path))
	marked := slices.ContainsFunc([]string{"**", "```", "](", "---|"}, func(mark string) bool { return strings.Contains(f.Text, mark) })
	if extension != ".md" && extension != ".markdown" && !marked {
		return proseBlocks(plain.Read(f)), nil
	}
	doc, err := markdown.Read(f)
	if err != nil {
		return nil, err
	}
	return proseBlocks(doc), nil
}

// proseBlocks keeps the blocks that hold text, and makes a paragraph of each cell.
func proseBlocks(doc *outline.Document) []outline.Block {
	var blocks []outline.Block
	for _, block := range doc.Blocks {
		if block.Hidden != "" {
			continue
		}
		switch block.Kind {
		case outline.Item:
			block.Text = outline.Text{Text: withoutBox(block.Text.Text)}
			blocks = append(blocks, block)
		case outline.Heading, outline.Paragraph:
			blocks = append(blocks, block)
		case outline.Code:
			blocks = append(blocks, fencedStories(block)...)
		case outline.Table:
			for _, row := range block.Rows[min(1, len(block.Rows)):] {
				blocks = append(blocks, cellBlocks(row)...)
			}
		}
	}
	return blocks
}

// cellBlocks makes a paragraph of each cell of a row. The row's priority may say that none of it is wanted.
func cellBlocks(row outline.Row) []outline.Block {
	var blocks []outline.Block
	hidden := ""
	if slices.ContainsFunc(row.Cells, func(cell outline.Cell) bool { return rewrite.Excludes(cell.Plain) }) {
		hidden = "its row says that it is not required"
	}
	for _, cell := range row.Cells {
		if !cell.Empty() {
			blocks = append(blocks, outline.Block{Text: cell.Text, Hidden: hidden})
		}
	}
	return blocks
}

// fencedStories returns the paragraphs of a code block that holds nothing but user stories.
func fencedStories(code outline.Block) []outline.Block {
	var stories []outline.Block
	start := 0
	for paragraph := range strings.SplitAfterSeq(code.Plain, "\n\n") {
		if lower := strings.ToLower(paragraph); !strings.Contains(lower, "as a") || !strings.Contains(lower, "i want") {
			return nil
		}
		stories = append(stories, outline.Block{Text: outline.Text{Text: code.Slice(source.Span{Start: start, End: start + len(paragraph)})}})
		start += len(paragraph)
	}
	return stories
}

func withoutBox(item source.Text) source.Text {
	for _, box := range []string{"[ ] ", "[x] ", "[X] "} {
		if strings.HasPrefix(item.Plain, box) {
			return item.From(len(box))
		}
	}
	return item
}
