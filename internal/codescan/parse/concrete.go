package parse

import (
	"slices"
	"strings"

	"github.com/earsmith/earsmith/internal/codescan/tree"
	"github.com/earsmith/earsmith/internal/source"
)

// concrete is a node of a tree-sitter tree, without brackets and separators. Its methods accept nil.
type concrete struct {
	kind, field, text string
	start             int
	named             bool
	kids              []*concrete
}

// get returns the child in the first of the fields that is filled.
func (c *concrete) get(fields ...string) *concrete {
	for _, field := range fields {
		for _, kid := range c.children() {
			if kid.field == field {
				return kid
			}
		}
	}
	return nil
}

// of returns the first child of one of the kinds.
func (c *concrete) of(kinds ...string) *concrete {
	for _, kid := range c.children() {
		if slices.Contains(kinds, kid.kind) {
			return kid
		}
	}
	return nil
}

func (c *concrete) children() []*concrete {
	if c == nil {
		return nil
	}
	return c.kids
}

// parts returns the children that are neither keywords, operators nor comments.
func (c *concrete) parts() []*concrete {
	var parts []*concrete
	for _, kid := range c.children() {
		if kid.named && !kid.isComment() {
			parts = append(parts, kid)
		}
	}
	return parts
}

func (c *concrete) first() *concrete {
	for _, kid := range c.children() {
		if kid.named && !kid.isComment() {
			return kid
		}
	}
	return nil
}

func (c *concrete) source() string {
	if c == nil {
		return ""
	}
	return c.text
}

func (c *concrete) isComment() bool { return strings.HasSuffix(c.kind, "comment") }

// lowerer lowers the tree-sitter languages. Their grammars name most things alike, so one serves them all.
type lowerer struct {
	file     *source.File
	language tree.Language
	imports  []tree.Import
}

func (l *lowerer) node(c *concrete, kind tree.Kind, text string, kids ...*tree.Node) *tree.Node {
	n := &tree.Node{Kind: kind, Text: text, Kids: kids}
	if c != nil {
		last := c.start + max(len(strings.TrimRight(c.text, "\r\n"))-1, 0)
		n.Line, n.End = int32(l.file.Line(c.start)), int32(l.file.Line(last))
	}
	return n
}

// lower never returns nil: what is absent is an empty Other.
func (l *lowerer) lower(c *concrete) *tree.Node {
	if c == nil {
		return &tree.Node{}
	}
	if n := l.dialect(c); n != nil {
		return n
	}
	if n := l.expression(c); n != nil {
		return n
	}
	if n := l.statement(c); n != nil {
		return n
	}
	if n := l.declaration(c); n != nil {
		return n
	}
	return l.node(c, tree.Other, "", l.all(c.parts())...)
}

// dialect lowers what a grammar names in its own way, or returns nil.
func (l *lowerer) dialect(c *concrete) *tree.Node {
	switch l.language {
	case tree.Rust:
		return l.rust(c)
	case tree.CSharp:
		return l.csharp(c)
	}
	return nil
}

func (l *lowerer) all(parts []*concrete) []*tree.Node {
	nodes := make([]*tree.Node, len(parts))
	for i, part := range parts {
		nodes[i] = l.lower(part)
	}
	return nodes
}

// block lowers a run of statements, and gives each declaration the comment and decorators above it.
func (l *lowerer) block(c *concrete) *tree.Node { return l.blockOf(c, c.children()) }

func (l *lowerer) blockOf(c *concrete, statements []*concrete) *tree.Node {
	block := l.node(c, tree.Block, "")
	var marks []*tree.Node
	var doc string
	var docEnd, lastEnd int32
	for _, kid := range statements {
		switch {
		case !kid.named:
		case kid.isComment():
			at := l.node(kid, tree.Other, "")
			if at.Line > docEnd+1 || strings.HasPrefix(kid.text, "/*") {
				doc = ""
			}
			if at.Line > lastEnd {
				doc, docEnd = doc+uncomment(kid.text)+"\n", at.End
			}
		case kid.kind == "decorator":
			marks = append(marks, l.mark(kid))
			docEnd = marks[len(marks)-1].End
		case kid.kind == "attribute_item":
			marks = append(marks, l.tokens(kid.first())...)
			docEnd = l.node(kid, tree.Other, "").End
		case isRustTest(marks):
			marks = nil
		default:
			at := len(block.Kids)
			n := l.lower(kid)
			block.Kids = flatten(block.Kids, n)
			if first := block.Kid(at); first != nil && first.Decl != nil && kid.kind != "impl_item" {
				first.Decl.Marks = append(marks, first.Decl.Marks...)
				if first.Decl.Doc == "" && int32(l.file.Line(kid.start)) <= docEnd+1 {
					first.Decl.Doc = doc
				}
			}
			marks, doc, lastEnd = nil, "", n.End
		}
	}
	return block
}

// body lowers a block, or a single statement as a block.
func (l *lowerer) body(c *concrete) *tree.Node {
	if c == nil {
		return &tree.Node{Kind: tree.Block}
	}
	return l.node(c, tree.Block, "", flatten(nil, l.lower(c))...)
}

func uncomment(comment string) string {
	lines := strings.Split(strings.TrimSuffix(comment, "*/"), "\n")
	for i, line := range lines {
		lines[i] = strings.TrimSpace(strings.TrimLeft(line, " \t/*#!"))
	}
	return strings.TrimSpace(strings.Join(lines, "\n"))
}
