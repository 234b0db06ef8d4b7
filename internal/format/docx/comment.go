package docx

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"sort"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/earsmith/earsmith/internal/format/zipxml"
	"github.com/earsmith/earsmith/internal/source"
)

// Comment is a remark on some words of a file that Read composed.
type Comment struct {
	Span source.Span
	// Text has a paragraph on each line.
	Text string
}

const commentAuthor = "earsmith"

// annotator is a document with its composed text, and the XML that this came from.
type annotator struct {
	reader
	text string
	xml  zipxml.Tree
}

// Annotate returns a copy of a Word file with comments added. Its text, formatting and other parts stay as they were.
func Annotate(file *source.File, comments []Comment) ([]byte, error) {
	b := &annotator{reader: reader{keepPieces: true}, text: file.Text}
	err := b.read(file.Bytes())
	if err == nil {
		b.xml.Source, err = b.archive.Read(b.part)
	}
	if err != nil {
		return nil, &source.Error{Path: file.Path, Err: err}
	}
	if len(comments) == 0 {
		return file.Bytes(), nil
	}
	if len(b.pieces) == 0 {
		return nil, source.Errorf(file.Path, 0, "there is no text to comment on")
	}
	parts, firstID, err := b.commentParts(comments)
	var data []byte
	if err == nil {
		data, err = b.archive.With(append(parts, zipxml.Part{Name: b.part, Content: b.anchor(comments, firstID)})...)
	}
	if err != nil {
		return nil, &source.Error{Path: file.Path, Err: err}
	}
	return data, nil
}

// commentParts returns the comments part, with the entries that a new one needs elsewhere, and the first free ID.
func (b *annotator) commentParts(comments []Comment) (parts []zipxml.Part, firstID int, err error) {
	name, err := b.archive.Related(b.part, "comments")
	if err != nil {
		return nil, 0, err
	}
	var tree *zipxml.Tree
	if name != "" {
		tree, err = b.archive.Parse(name)
	} else if name, parts, err = b.registerComments(); err == nil {
		tree, err = zipxml.Parse(zipxml.Header + `<w:comments xmlns:w="` + b.namespace() + `"/>`)
	}
	if err != nil {
		return nil, 0, err
	}
	for existing := range tree.Root.All("comment") {
		id, _ := strconv.Atoi(existing.Attr("id")) // an ID that is no number cannot clash with ours
		firstID = max(firstID, id+1)
	}
	var added strings.Builder
	for i, comment := range comments {
		fmt.Fprintf(&added, `<w:comment %sw:id="%d" w:author=%q w:initials="EARS">`, b.declaration(tree.Root), firstID+i, commentAuthor)
		for line := range strings.SplitSeq(comment.Text, "\n") {
			added.WriteString("<w:p>" + run(line, "") + "</w:p>")
		}
		added.WriteString("</w:comment>")
	}
	return append(parts, zipxml.Part{Name: name, Content: tree.Append(added.String())}), firstID, nil
}

// namespace returns that of the document's elements, which differs in Word's "strict" files.
func (b *annotator) namespace() string {
	return zipxml.Escape(cmp.Or(b.root.Attr(cmp.Or(b.root.Prefix, "xmlns")), wordNamespace))
}

// declaration binds the prefix "w" where a part uses another.
func (b *annotator) declaration(n *zipxml.Node) string {
	if n.Prefix == "w" {
		return ""
	}
	return `xmlns:w="` + b.namespace() + `" `
}

func (b *annotator) registerComments() (name string, parts []zipxml.Part, err error) {
	name = path.Join(path.Dir(b.part), "comments.xml")
	for n := 2; b.archive.Has(name); n++ {
		name = path.Join(path.Dir(b.part), fmt.Sprintf("comments%d.xml", n))
	}
	types, err := b.archive.Parse(contentTypesPart)
	if err != nil {
		return "", nil, err
	}
	relations, err := zipxml.Parse(relationships(""))
	if b.archive.Has(zipxml.RelationsPart(b.part)) {
		relations, err = b.archive.Parse(zipxml.RelationsPart(b.part))
	}
	if err != nil {
		return "", nil, err
	}
	link := relationship("earsmithComments", "comments", path.Base(name))
	if strings.Contains(b.namespace(), "purl.oclc.org") {
		link = strings.Replace(link, officeRelations, "http://purl.oclc.org/ooxml/officeDocument/relationships/", 1)
	}
	prefixed := func(root *zipxml.Node, element string) string { return "<" + root.Tag(element[1:]) }
	return name, []zipxml.Part{
		{Name: contentTypesPart, Content: types.Append(prefixed(types.Root, contentType(name, "comments")))},
		{Name: zipxml.RelationsPart(b.part), Content: relations.Append(prefixed(relations.Root, link))},
	}, nil
}

// mark is the start or end of a comment's range, at an offset of the composed file within one piece.
type mark struct {
	piece, offset int
	xml           string
}

// anchor returns the document's XML with each comment's range marked.
func (b *annotator) anchor(comments []Comment, firstID int) string {
	var marks []mark
	for i, comment := range comments {
		start, end := b.locate(comment.Span)
		id := fmt.Sprintf(`%sw:id="%d"/>`, b.declaration(b.root), firstID+i)
		start.xml = "<w:commentRangeStart " + id
		end.xml = "<w:commentRangeEnd " + id + strings.Replace("<w:r >", " ", strings.TrimRight(" "+b.declaration(b.root), " "), 1) +
			"<w:commentReference " + id + "</w:r>"
		marks = append(marks, start, end)
	}
	// A text box is read after the paragraph that it stands in, so the XML has an order of its own.
	slices.SortStableFunc(marks, func(x, y mark) int {
		return cmp.Or(b.pieces[x.piece].node.Start-b.pieces[y.piece].node.Start, x.offset-y.offset)
	})
	var out strings.Builder
	copied := 0
	for len(marks) > 0 {
		n := 1
		for n < len(marks) && marks[n].piece == marks[0].piece {
			n++
		}
		replaced, xml := b.splice(b.pieces[marks[0].piece], marks[:n])
		out.WriteString(b.xml.Source[copied:replaced.Start] + xml)
		copied, marks = replaced.End, marks[n:]
	}
	return out.String() + b.xml.Source[copied:]
}

// locate finds the pieces where a span starts and ends. A span that covers no text takes in the piece before it.
func (b *annotator) locate(span source.Span) (start, end mark) {
	first := sort.Search(len(b.pieces), func(i int) bool { return b.pieces[i].End > span.Start })
	last := sort.Search(len(b.pieces), func(i int) bool { return b.pieces[i].Start >= span.End }) - 1
	if span.Empty() || first > last {
		// An automatic number has no piece of its own, and belongs with the words after it.
		if first < len(b.pieces) && !span.Empty() && b.pieces[first].Start <= span.End+2 {
			last = first
		}
		first = max(last, 0)
		last, span = first, b.pieces[first].Span
	}
	start, end = mark{piece: first, offset: b.pieces[first].Start}, mark{piece: last, offset: b.pieces[last].End}
	if b.isDivisible(b.pieces[first]) {
		start.offset = max(start.offset, span.Start)
	}
	if b.isDivisible(b.pieces[last]) {
		end.offset = min(end.offset, span.End)
	}
	return start, end
}

// isDivisible reports a piece in which each character that is shown stands for one that is stored.
func (b *annotator) isDivisible(p piece) bool {
	return utf8.RuneCountInString(b.text[p.Start:p.End]) == utf8.RuneCountInString(p.node.Content())
}

// splice returns the XML that puts marks in a piece, and what it replaces. Marks may only stand between runs,
// so the run is closed before each and opened again after it, with the same formatting.
func (b *annotator) splice(p piece, marks []mark) (replaced source.Span, xml string) {
	closing, opening := "</"+p.run.Tag("r")+">", "<"+p.run.Tag("r")+">"+b.xml.Raw(p.run.Child("rPr"))
	var out strings.Builder
	replaced = source.Span{Start: p.node.Start, End: p.node.End}
	for ; len(marks) > 0 && marks[0].offset == p.Start && p.opensRun(); marks = marks[1:] {
		out.WriteString(marks[0].xml)
		replaced.Start = p.run.Start
	}
	out.WriteString(b.xml.Source[replaced.Start:p.node.Start])
	done := p.Start
	for ; len(marks) > 0 && (marks[0].offset < p.End || !p.closesRun()); marks = marks[1:] {
		out.WriteString(b.portion(p, done, marks[0].offset) + closing + marks[0].xml + opening)
		done = marks[0].offset
	}
	out.WriteString(b.portion(p, done, p.End))
	if len(marks) > 0 {
		out.WriteString(b.xml.Source[p.node.End:p.run.End])
		replaced.End = p.run.End
	}
	for _, mark := range marks {
		out.WriteString(mark.xml)
	}
	return replaced, out.String()
}

func (p piece) opensRun() bool {
	for node := range p.run.All("") {
		if node.Name != "rPr" {
			return node == p.node
		}
	}
	return false
}

func (p piece) closesRun() bool {
	for _, node := range slices.Backward(p.run.Children) {
		if node.Name != "" {
			return node == p.node
		}
	}
	return false
}

// portion returns the XML for the part of a piece between two offsets of the composed file.
func (b *annotator) portion(p piece, from, to int) string {
	switch {
	case from == to:
		return ""
	case from == p.Start && to == p.End:
		return b.xml.Raw(p.node)
	}
	count := func(offset int) int { return utf8.RuneCountInString(b.text[p.Start:offset]) }
	text := string([]rune(p.node.Content())[count(from):count(to)])
	return "<" + p.node.Tag("t") + ` xml:space="preserve">` + zipxml.Escape(text) + "</" + p.node.Tag("t") + ">"
}

// IsAnnotated reports a file that Annotate wrote, and that nobody has saved since.
func IsAnnotated(data []byte) bool {
	archive, main, err := openPackage(data)
	if err != nil {
		return false
	}
	comments, _ := archive.Related(main, "comments") // without them it is not ours
	return archive.PackedHere(comments) && archive.Holds(comments, `w:author="`+commentAuthor+`"`)
}
