package doorstop

import (
	"cmp"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/earsmith/earsmith/internal/format/markup"
	"github.com/earsmith/earsmith/internal/outline"
	"github.com/earsmith/earsmith/internal/source"
)

// Join returns the outlines of a folder's items as one document, in the order of their levels. The place of a position is its item's file.
func Join(folder string, items []*outline.Document) *outline.Document {
	slices.SortStableFunc(items, func(a, b *outline.Document) int { return slices.Compare(levelOf(&a.Blocks[0]), levelOf(&b.Blocks[0])) })
	doc := new(outline.Document)
	var text source.Composer
	for _, item := range items {
		var excerpt source.Excerpt
		excerpt.Copy(item.File.Text, text.Add(item.File.Text, len(doc.Blocks)+1, path.Base(item.File.Path)).Start)
		markup.Place(item.Blocks, &excerpt)
		block := item.Blocks[0]
		level := levelOf(&block)
		if level[len(level)-1] == 0 && len(level) > 1 && strings.EqualFold(valueOf(&block, "normative").Plain, "false") {
			title := outline.Text{Text: cmp.Or(valueOf(&block, "title"), valueOf(&block, "text"))}
			block = outline.Block{Kind: outline.Heading, Level: uint8(min(len(level), markup.MaxDepth)), Span: block.Span, Text: title}
		}
		doc.Blocks = append(doc.Blocks, block)
	}
	doc.File = text.File(folder, nil)
	return doc
}

func valueOf(item *outline.Block, name string) source.Text {
	for _, field := range item.Fields {
		if field.Name == name {
			return field.Value.Text.Text
		}
	}
	return source.Text{}
}

func levelOf(item *outline.Block) (level []int) {
	for part := range strings.SplitSeq(valueOf(item, "level").Plain, ".") {
		n, _ := strconv.Atoi(part)
		level = append(level, n)
	}
	return level
}
