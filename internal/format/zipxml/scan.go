package zipxml

import (
	"bytes"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"iter"
	"strings"
)

// The limits on XML.
const (
	MaxDepth = 256
	// MaxElements is for one document, and bounds the time that it takes.
	MaxElements = 6_000_000
	// maxNodes is for one Node with all below it, and bounds the memory.
	maxNodes = 1_000_000
	// textPerNode is the length of text that counts as another node.
	textPerNode = 32
	// maxToken is for one tag or text, in bytes.
	maxToken = 16 << 20
)

// SyntaxError says where and why XML could not be read.
type SyntaxError struct {
	Line  int
	Cause string
}

func (e *SyntaxError) Error() string { return e.Cause }

// Scanner reads XML an element at a time, so that a large document is never held whole.
// It never loads or expands an entity that the document declares. After a fault it yields nothing more.
type Scanner struct {
	decoder *xml.Decoder
	input   *io.LimitedReader
	open    []string
	// element is the latest one to start, at the offset start.
	element  xml.StartElement
	start    int
	elements int
	err      error
}

// NewScanner reads XML that is already in UTF-8, and stands before its root element.
func NewScanner(r io.Reader) *Scanner {
	input := &io.LimitedReader{R: r}
	decoder := xml.NewDecoder(input)
	decoder.Entity = map[string]string{"nbsp": "\u00a0"}
	decoder.CharsetReader = acceptDecoded
	return &Scanner{decoder: decoder, input: input}
}

// next returns nil at the end of the document and at a fault.
func (s *Scanner) next() xml.Token {
	if s.err != nil {
		return nil
	}
	at := s.Offset()
	s.input.N = maxToken
	token, err := s.decoder.RawToken()
	if s.input.N == 0 {
		token, err = nil, fmt.Errorf("the XML has one text longer than the limit of %d MiB", maxToken>>20)
	}
	switch token := token.(type) {
	case xml.StartElement:
		s.open, s.element, s.start = append(s.open, token.Name.Local), token, at
		if s.elements++; len(s.open) > MaxDepth {
			err = errors.New("the XML is nested deeper than the limit of 256 levels")
		} else if s.elements > MaxElements {
			err = fmt.Errorf("the XML has more than the limit of %d million elements; split the file", MaxElements/1_000_000)
		}
	case xml.EndElement:
		if n := len(s.open); n > 0 && s.open[n-1] == token.Name.Local {
			s.open = s.open[:n-1]
		} else {
			err = fmt.Errorf("the XML is damaged: </%s> closes nothing that is open here", token.Name.Local)
		}
	}
	switch {
	case err == nil:
		return token
	case !errors.Is(err, io.EOF) || len(s.open) > 0:
		s.fail(explain(err))
	case s.elements == 0:
		s.err = &SyntaxError{Cause: "there is no XML here; export or save the file again"}
	}
	return nil
}

func (s *Scanner) fail(cause string) { s.err = &SyntaxError{s.Line(), cause} }

// Children yields the name, without its prefix, of each element in the one that has just started.
// What the loop's body does not read of a child is passed over.
func (s *Scanner) Children() iter.Seq[string] {
	return func(yield func(string) bool) {
		for depth := len(s.open); len(s.open) >= depth; {
			token := s.next()
			if token == nil {
				return
			}
			if _, starts := token.(xml.StartElement); starts && len(s.open) == depth+1 && !yield(s.element.Name.Local) {
				return
			}
		}
	}
}

// Within yields, as Children does, for the elements at the end of a path of names. "" matches any name.
func (s *Scanner) Within(path ...string) iter.Seq[string] {
	if len(path) == 0 {
		return s.Children()
	}
	return func(yield func(string) bool) {
		for name := range s.Children() {
			if path[0] != "" && name != path[0] {
				continue
			}
			for inner := range s.Within(path[1:]...) {
				if !yield(inner) {
					return
				}
			}
		}
	}
}

// Attr returns an attribute of the element that has just started, whatever its prefix.
func (s *Scanner) Attr(name string) string { return attr(s.element.Attr, name) }

// Tag returns the element that has just started, without its content.
func (s *Scanner) Tag() *Node {
	return &Node{Name: s.element.Name.Local, Prefix: s.element.Name.Space, Start: s.start, attrs: s.element.Attr}
}

// Start returns the offset of the element that has just started.
func (s *Scanner) Start() int { return s.start }

// Offset returns the offset of what is still to be read.
func (s *Scanner) Offset() int { return int(s.decoder.InputOffset()) }

// Line returns the line that has been reached.
func (s *Scanner) Line() int {
	line, _ := s.decoder.InputPos()
	return line
}

// Node reads the element that has just started, to its end.
func (s *Scanner) Node() *Node {
	root := s.Tag()
	open := append(make([]*Node, 0, 8), root)
	for count := 0; len(open) > 0; {
		parent := open[len(open)-1]
		switch token := s.next().(type) {
		case nil:
			return root
		case xml.StartElement:
			open = append(open, s.Tag())
			parent.Children, count = append(parent.Children, open[len(open)-1]), count+1
		case xml.EndElement:
			parent.End, open = s.Offset(), open[:len(open)-1]
		case xml.CharData:
			parent.Children, count = append(parent.Children, &Node{Text: string(token)}), count+1+len(token)/textPerNode
		}
		if count > maxNodes {
			s.failTooLarge(root.Name)
		}
	}
	return root
}

// Text reads the element that has just started, and returns what Content would of its Node.
func (s *Scanner) Text() string {
	name, depth := s.element.Name.Local, len(s.open)
	var text strings.Builder
	for len(s.open) >= depth {
		token := s.next()
		if token == nil {
			break
		}
		if data, ok := token.(xml.CharData); ok && len(s.open) == depth {
			text.Write(data)
		}
		if text.Len() > maxNodes*textPerNode {
			s.failTooLarge(name)
		}
	}
	return text.String()
}

func (s *Scanner) failTooLarge(name string) {
	s.fail(fmt.Sprintf("one <%s> holds more than the limit of a million elements and texts; split it", name))
}

// Err says why the document ended early, as a *SyntaxError, or is nil.
func (s *Scanner) Err() error { return s.err }

// acceptDecoded passes every encoding, for the text has been decoded already.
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

// Mentions reports whether any of some words, given in lower case, occurs in the text of the chosen parts of an archive.
// It parses nothing. kind is as for Open.
func Mentions(data []byte, kind string, chosen func(part string) bool, words ...string) (bool, error) {
	archive, err := Open(data, kind)
	if err != nil {
		return false, err
	}
	finder := wordFinder{words: words}
	for _, file := range archive.files {
		if !chosen(partName(file)) {
			continue
		}
		if err := unpack(file, &finder); err != nil || finder.found {
			return finder.found, err
		}
	}
	return false, nil
}

// wordFinder searches XML less its tags, so that a word split over runs is whole again.
type wordFinder struct {
	words        []string
	text         []byte
	inTag, found bool
}

func (f *wordFinder) Write(data []byte) (int, error) {
	const longestWord = 32
	f.text = append(f.text[:0], f.text[max(len(f.text)-longestWord, 0):]...)
	for _, c := range data {
		if c == '<' || c == '>' {
			f.inTag = c == '<'
		} else if !f.inTag {
			f.text = append(f.text, c|0x20)
		}
	}
	for _, word := range f.words {
		f.found = f.found || bytes.Contains(f.text, []byte(word))
	}
	return len(data), nil
}
