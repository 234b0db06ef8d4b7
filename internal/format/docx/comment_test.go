package docx

import (
	"maps"
	"strings"
	"testing"

	"github.com/earsmith/earsmith/internal/format/zipxml"
	"github.com/earsmith/earsmith/internal/source"
)

// commented returns the words that each comment covers, by the comment's text.
func commented(data []byte) map[string]string {
	archive := must(zipxml.Open(data, ""))
	covered, open := map[string]string{}, map[string]bool{}
	var walk func(*zipxml.Node)
	walk = func(n *zipxml.Node) {
		switch n.Name {
		case "commentRangeStart":
			open[n.Attr("id")] = true
		case "commentRangeEnd":
			delete(open, n.Attr("id"))
		case "t":
			for id := range open {
				covered[id] += n.Content()
			}
		}
		for child := range n.All("") {
			walk(child)
		}
	}
	walk(must(archive.Parse("word/document.xml")).Root)
	words := map[string]string{}
	for comment := range must(archive.ParseRelated("word/document.xml", "comments")).All("comment") {
		words[comment.Child("p", "r", "t").Content()] = covered[comment.Attr("id")]
	}
	return words
}

func TestAnnotate(t *testing.T) {
	original := document(tracked, item(2, 0, "It shall hold 5 °C <always>."))
	file := must(Read("a.docx", original)).File
	on := func(words string) Comment {
		start := strings.Index(file.Text, words)
		return Comment{source.Span{Start: start, End: start + len(words)}, "<" + words + ">"}
	}
	once := must(Annotate(file, []Comment{on("pump shall"), on("al"), on("quickly"), on("°C <al"), on("REQ-009")}))
	again := must(Read("a.docx", once)).File
	if again.Text != file.Text {
		t.Errorf("the text became %q", again.Text)
	}
	twice := must(Annotate(again, []Comment{on("& safely.")}))
	want := map[string]string{
		"<pump shall>": "pump shall", "<al>": "al", "<quickly>": "quickly", "<°C <al>": "°C <al",
		"<REQ-009>": "It shall hold 5 °C <always>.", "<& safely.>": "& safely.",
	}
	if got := commented(twice); !maps.Equal(got, want) {
		t.Errorf(" got %q\nwant %q", got, want)
	}
	before, after := must(zipxml.Open(original, "")), must(zipxml.Open(twice, ""))
	if must(before.Read("word/styles.xml")) != must(after.Read("word/styles.xml")) {
		t.Error("the styles changed")
	}
	body := must(after.Read("word/document.xml"))
	if !strings.Contains(body, "<w:delText> never</w:delText>") || !strings.Contains(body, `<w:rPr><w:b/></w:rPr><w:t xml:space="preserve">l</w:t>`) {
		t.Errorf("a tracked change or formatting was lost:\n%s", body)
	}
}
