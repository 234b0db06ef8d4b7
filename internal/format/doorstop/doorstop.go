// Package doorstop reads one item of a Doorstop document: a YAML file, or Markdown with YAML front matter.
package doorstop

import (
	"bytes"
	"path"
	"strings"
	"unicode/utf8"

	"github.com/goccy/go-yaml/ast"

	"github.com/earsmith/earsmith/internal/format/markdown"
	"github.com/earsmith/earsmith/internal/format/markup"
	"github.com/earsmith/earsmith/internal/outline"
	"github.com/earsmith/earsmith/internal/source"
	"github.com/earsmith/earsmith/internal/source/yamlfile"
)

// Marker is the file that makes its folder a Doorstop document.
const Marker = ".doorstop.yml"

// Is reports whether a file with such a name and content is an item.
func Is(name string, data []byte) bool {
	hasFrontMatter := bytes.HasPrefix(data, []byte("---")) || bytes.HasPrefix(data, []byte("\ufeff---"))
	if !IsYAML(name) && (!isMarkdown(name) || !hasFrontMatter) {
		return false
	}
	// Without its zero bytes, a key is the same in every encoding.
	text := strings.ReplaceAll(string(data[:min(len(data), 64<<10)]), "\x00", "")
	text = "\n" + strings.TrimLeft(strings.ReplaceAll(text, "\r", "\n"), "\ufeff\ufffd")
	has := func(key string) bool { return strings.Contains(text, "\n"+key+":") }
	if !isMarkdown(name) {
		return has("text")
	}
	text, _, _ = strings.Cut(text[len("\n---"):], "\n---")
	return has("normative") && (has("level") || has("links") || has("active")) || has("active") && has("level") && has("links")
}

// IsYAML reports whether a file is named as an item in YAML is.
func IsYAML(name string) bool {
	extension := strings.ToLower(path.Ext(name))
	return (extension == ".yml" || extension == ".yaml") && path.Base(name) != Marker
}

func isMarkdown(name string) bool { return strings.EqualFold(path.Ext(name), ".md") }

// Read returns an outline of one record. Its id is the file's name, its title the header, and its parents the links.
func Read(f *source.File) (*outline.Document, error) {
	settings, body := f.Text, len(f.Text)
	if isMarkdown(f.Path) {
		var rest string
		settings, rest, _ = strings.Cut(f.Text, "\n---")
		body -= len(rest)
	}
	tree, err := yamlfile.Parse(f.Path, settings)
	if err != nil {
		return nil, err
	}
	id := source.Unplaced(strings.TrimSuffix(path.Base(f.Path), path.Ext(f.Path)))
	r := reader{file: f, item: outline.Block{Kind: outline.Record, Name: "item", Span: source.Span{End: len(f.Text)}}}
	r.add("id", outline.Cell{Text: outline.Text{Text: id}})
	for _, document := range tree.Docs {
		if mapping, ok := document.Body.(*ast.MappingNode); ok {
			for _, entry := range mapping.Values {
				r.attribute(entry)
			}
		}
	}
	if isMarkdown(f.Path) {
		r.markdownBody(source.Span{Start: body, End: len(f.Text)})
	}
	if r.err != nil {
		return nil, r.err
	}
	return &outline.Document{File: f, Blocks: []outline.Block{r.item}}, nil
}

type reader struct {
	file *source.File
	item outline.Block
	err  error
}

func (r *reader) add(name string, value outline.Cell) {
	r.item.Fields = append(r.item.Fields, outline.Field{Name: name, Value: value})
}

func (r *reader) blocks(f *source.File, span source.Span) []outline.Block {
	blocks, err := markdown.Blocks(f, span)
	if err != nil {
		r.err = source.Errorf(f.Path, 0, "%w", source.ErrorIn(f.Path, err).Err)
	}
	return blocks
}

func (r *reader) markdownBody(span source.Span) {
	blocks := r.blocks(r.file, span)
	if len(blocks) > 0 && blocks[0].Kind == outline.Heading && blocks[0].Level == 1 {
		r.add("title", outline.Cell{Text: blocks[0].Text, Span: blocks[0].Span})
		blocks = blocks[1:]
	}
	r.add("text", markup.CellOf(blocks, span))
}

func (r *reader) attribute(entry *ast.MappingValueNode) {
	key, value := entry.Key.GetToken(), scalar(entry.Value)
	list, isList := entry.Value.(*ast.SequenceNode)
	name := key.Value
	if name != "text" && value == "" && (!isList || len(list.Values) == 0) || isDefault(name, value) {
		return
	}
	line := r.file.LineSpan(key.Position.Line)
	at := line.Start + strings.IndexByte(r.file.Slice(line), ':') + 1
	switch name {
	case "reviewed": // a fingerprint
		return
	case "header":
		name = "title"
	case "links":
		name = "parents"
	case "active":
		if strings.EqualFold(value, "false") || strings.EqualFold(value, "no") {
			r.item.Hidden = "in an item that is not active"
		}
	}
	if isList {
		r.add(name, r.list(list, at))
		return
	}
	excerpt := r.place(value, at)
	inner := excerpt.File(r.file.Path)
	whole := source.Span{End: len(inner.Text)}
	var blocks []outline.Block
	if name == "text" {
		blocks = r.blocks(inner, whole)
	} else {
		blocks = []outline.Block{{Text: markup.Lines(inner, whole)}}
	}
	markup.Place(blocks, excerpt)
	r.add(name, markup.CellOf(blocks, source.Span{Start: at, End: at}))
}

// isDefault reports a value that Doorstop writes into every item.
func isDefault(name, value string) bool {
	return value == "true" && (name == "active" || name == "normative") || value == "false" && name == "derived"
}

// list returns the values of a sequence, or the key of each that is "ID: fingerprint".
func (r *reader) list(list *ast.SequenceNode, at int) outline.Cell {
	var texts []outline.Text
	for _, node := range list.Values {
		if mapping, ok := node.(*ast.MappingNode); ok && len(mapping.Values) == 1 {
			node = mapping.Values[0].Key
		}
		value, line := scalar(node), r.file.LineSpan(node.GetToken().Position.Line)
		text := source.Unplaced(value)
		if line.Start = min(max(line.Start, at), line.End); strings.Contains(r.file.Slice(line), value) {
			start := line.Start + strings.Index(r.file.Slice(line), value)
			at = start + len(value)
			text = r.file.TextOf(source.Span{Start: start, End: at})
		}
		texts = append(texts, outline.Text{Text: text})
	}
	return markup.CellOf([]outline.Block{{Text: markup.Join(texts...)}}, source.Span{Start: at, End: at})
}

func scalar(node ast.Node) string {
	switch node := node.(type) {
	case *ast.LiteralNode:
		return node.Value.Value
	case *ast.StringNode:
		return node.Value
	case *ast.NullNode:
	case ast.ScalarNode:
		return node.GetToken().Value
	}
	return ""
}

// place maps a value to the scalar that is written after an offset, past its indentation, folding, quotes and escapes.
func (r *reader) place(value string, at int) *source.Excerpt {
	excerpt, text := new(source.Excerpt), r.file.Text
	at = len(text) - len(strings.TrimLeft(text[at:], " \t\n"))
	style := text[at:min(at+1, len(text))]
	switch style {
	case "|", ">":
		at = r.file.LineAt(at).End
	case `"`, "'":
		at++
	}
	for value != "" {
		c, size := utf8.DecodeRuneInString(value)
		if c != ' ' && c != '\n' && c != '\t' && c != '\r' {
			at = afterGap(text, at, style == `"`)
		}
		length := 0
		switch rest := text[at:]; {
		case style == `"` && strings.HasPrefix(rest, `\`) && c > ' ':
			length = min(escapeLength(rest), len(rest))
		case style == "'" && c == '\'' && strings.HasPrefix(rest, "''"):
			length = 2
		case strings.HasPrefix(rest, value[:size]):
			length = size
		}
		if length == size {
			excerpt.Copy(value[:size], at)
		} else {
			excerpt.Replace(strings.ReplaceAll(value[:size], "\r", " "), source.Span{Start: at, End: at + length})
		}
		at, value = at+length, value[size:]
	}
	return excerpt
}

// afterGap skips white space, which in double quotes may be escaped.
func afterGap(text string, at int, escapes bool) int {
	for at < len(text) {
		switch {
		case text[at] == ' ' || text[at] == '\n' || text[at] == '\t':
			at++
		case escapes && text[at] == '\\' && at+1 < len(text) && strings.IndexByte("\n ntr", text[at+1]) >= 0:
			at += 2
		default:
			return at
		}
	}
	return at
}

func escapeLength(escape string) int {
	switch {
	case strings.HasPrefix(escape, `\x`):
		return 4
	case strings.HasPrefix(escape, `\u`):
		return 6
	case strings.HasPrefix(escape, `\U`):
		return 10
	}
	return 2
}
