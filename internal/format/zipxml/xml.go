package zipxml

import (
	"cmp"
	"encoding/xml"
	"iter"
	"slices"
	"strings"
)

// Tree is an XML document with the text that it was read from.
type Tree struct {
	Source string
	Root   *Node
}

// Node is an element, or a run of text when Name is empty. Its methods accept a nil Node, which holds nothing.
type Node struct {
	// Name has no prefix, because tools choose their prefixes freely.
	Name, Prefix string
	Text         string
	Children     []*Node
	// Start and End are the offsets in Source of an element with its tags.
	Start, End int
	attrs      []xml.Attr
}

// Parse reads a small document whole, as a Scanner reads it.
func Parse(source string) (*Tree, error) {
	scanner := NewScanner(strings.NewReader(source))
	tree := &Tree{Source: source}
	for range scanner.Children() {
		tree.Root = cmp.Or(tree.Root, scanner.Node())
	}
	return tree, scanner.Err()
}

// Attr returns the value of an attribute, whatever its prefix.
func (n *Node) Attr(name string) string {
	if n == nil {
		return ""
	}
	return attr(n.attrs, name)
}

func attr(attrs []xml.Attr, name string) string {
	for i := range attrs {
		if attrs[i].Name.Local == name {
			return attrs[i].Value
		}
	}
	return ""
}

// All yields the child elements of a name, or all of them for "".
func (n *Node) All(name string) iter.Seq[*Node] {
	return func(yield func(*Node) bool) {
		if n == nil {
			return
		}
		for _, child := range n.Children {
			if child.is(name) && !yield(child) {
				return
			}
		}
	}
}

// Child follows a path of names down, taking the first match at each step. "" matches any element.
func (n *Node) Child(path ...string) *Node {
	for _, name := range path {
		if n == nil {
			break
		}
		i := slices.IndexFunc(n.Children, func(child *Node) bool { return child.is(name) })
		if i < 0 {
			return nil
		}
		n = n.Children[i]
	}
	return n
}

func (n *Node) is(name string) bool { return n.Name != "" && (name == "" || n.Name == name) }

// Content returns the text that stands directly in an element.
func (n *Node) Content() string {
	if n == nil {
		return ""
	}
	if len(n.Children) == 1 {
		return n.Children[0].Text
	}
	var text strings.Builder
	for _, child := range n.Children {
		text.WriteString(child.Text)
	}
	return text.String()
}

// Tag returns another element's name with this one's prefix.
func (n *Node) Tag(name string) string {
	if n.Prefix == "" {
		return name
	}
	return n.Prefix + ":" + name
}

// Raw returns a node as it is written.
func (t *Tree) Raw(n *Node) string {
	if n == nil {
		return ""
	}
	return t.Source[n.Start:n.End]
}

// Append returns the document with more XML at the end of its root element.
func (t *Tree) Append(content string) string {
	before, after := t.Source[:t.Root.End], t.Source[t.Root.End:]
	if open, empty := strings.CutSuffix(before, "/>"); empty {
		return open + ">" + content + "</" + t.Root.Tag(t.Root.Name) + ">" + after
	}
	end := strings.LastIndex(before, "</")
	return before[:end] + content + before[end:] + after
}

// Header starts an XML document.
const Header = `<?xml version="1.0" encoding="UTF-8" standalone="yes"?>` + "\n"

// Escape makes text safe as XML content or an attribute value. A character that XML cannot hold becomes U+FFFD.
func Escape(text string) string {
	var out strings.Builder
	_ = xml.EscapeText(&out, []byte(text)) // a strings.Builder never fails
	return out.String()
}
