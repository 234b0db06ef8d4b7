package zipxml

import (
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"iter"
	"strings"
)

// The limits on one XML document.
const (
	MaxDepth    = 256
	MaxElements = 4_000_000
)

var errTooDeep = errors.New("the XML is nested deeper than the limit of 256 levels")

func errUnopened(end xml.EndElement) error {
	return fmt.Errorf("the XML is damaged: </%s> closes nothing that is open here", end.Name.Local)
}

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
	// Start and End are the offsets in Source of the node with its tags.
	Start, End int
	attrs      []xml.Attr
}

// SyntaxError says where and why XML could not be read.
type SyntaxError struct {
	Line  int
	Cause string
}

func (e *SyntaxError) Error() string { return e.Cause }

// Parse reads XML that is already in UTF-8. It never loads or expands an entity that the document declares.
func Parse(source string) (*Tree, error) {
	decoder := xml.NewDecoder(strings.NewReader(source))
	decoder.Entity = map[string]string{"nbsp": "\u00a0"}
	decoder.CharsetReader = acceptDecoded
	builder := treeBuilder{open: []*Node{{}}}
	for {
		start := int(decoder.InputOffset())
		token, err := decoder.RawToken()
		if errors.Is(err, io.EOF) && len(builder.open) == 1 {
			break
		}
		if err == nil {
			err = builder.add(token, start, int(decoder.InputOffset()))
		}
		if err != nil {
			line, _ := decoder.InputPos()
			return nil, &SyntaxError{line, explain(err)}
		}
	}
	for _, node := range builder.open[0].Children {
		if node.Name != "" {
			return &Tree{source, node}, nil
		}
	}
	return nil, &SyntaxError{Cause: "there is no XML here; export or save the file again"}
}

// acceptDecoded passes over the declared encoding, by which the text was decoded already.
func acceptDecoded(_ string, input io.Reader) (io.Reader, error) { return input, nil }

func explain(err error) string {
	var syntax *xml.SyntaxError
	switch isSyntax := errors.As(err, &syntax); {
	case errors.Is(err, io.EOF), isSyntax && strings.HasPrefix(syntax.Msg, "unexpected EOF"):
		return "the XML ends early, so the file is cut off; copy or export it again"
	case isSyntax && strings.HasPrefix(syntax.Msg, "invalid character entity"):
		return fmt.Sprintf("the XML has an %s; earsmith never loads entities, so write the text itself, and \"&\" as \"&amp;\"", syntax.Msg)
	case isSyntax:
		return "the XML is damaged: " + syntax.Msg
	}
	return strings.TrimPrefix(err.Error(), "xml: ")
}

type treeBuilder struct {
	open     []*Node
	elements int
}

func (b *treeBuilder) add(token xml.Token, start, end int) error {
	parent := b.open[len(b.open)-1]
	switch token := token.(type) {
	case xml.StartElement:
		if len(b.open) > MaxDepth {
			return errTooDeep
		}
		if b.elements++; b.elements > MaxElements {
			return fmt.Errorf("the XML has more than the limit of %d million elements; split the file", MaxElements/1_000_000)
		}
		node := &Node{Name: token.Name.Local, Prefix: token.Name.Space, Start: start, attrs: token.Attr}
		parent.Children = append(parent.Children, node)
		b.open = append(b.open, node)
	case xml.EndElement:
		if token.Name.Local != parent.Name {
			return errUnopened(token)
		}
		parent.End = end
		b.open = b.open[:len(b.open)-1]
	case xml.CharData:
		parent.Children = append(parent.Children, &Node{Text: string(token), Start: start, End: end})
	}
	return nil
}

// Attr returns the value of an attribute, whatever its prefix.
func (n *Node) Attr(name string) string {
	if n == nil {
		return ""
	}
	return Attr(n.attrs, name)
}

// Attr finds an attribute in the list that a Scanner's token has.
func Attr(attrs []xml.Attr, name string) string {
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
			if child.Name != "" && (name == "" || child.Name == name) && !yield(child) {
				return
			}
		}
	}
}

// Child follows a path of names down, taking the first match at each step. "" matches any element.
func (n *Node) Child(path ...string) *Node {
	if len(path) == 0 {
		return n
	}
	for child := range n.All(path[0]) {
		return child.Child(path[1:]...)
	}
	return nil
}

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
