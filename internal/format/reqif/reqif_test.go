package reqif

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/earsmith/earsmith/internal/format/zipxml"
	"github.com/earsmith/earsmith/internal/layout"
	"github.com/earsmith/earsmith/internal/source"
	"github.com/earsmith/earsmith/internal/spec"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func requirements(name string, data []byte) (*spec.Document, error) {
	found, err := Read(name, data, "")
	if err != nil {
		return nil, err
	}
	return layout.Read(found, layout.Options{})
}

func define(names ...string) string {
	out := ""
	for _, name := range names {
		out += fmt.Sprintf(`<ATTRIBUTE-DEFINITION-XHTML IDENTIFIER="%s" LONG-NAME="%[1]s"/>`, name)
	}
	return out
}

func xhtmlValue(name, content string) string {
	return `<ATTRIBUTE-VALUE-XHTML>` + ref("DEFINITION", "A", name) + `<THE-VALUE><h:div>` + content + "</h:div></THE-VALUE></ATTRIBUTE-VALUE-XHTML>"
}

func specObject(number int, values ...string) string {
	return fmt.Sprintf(`<SPEC-OBJECT IDENTIFIER="o%d">%s<VALUES><ATTRIBUTE-VALUE-INTEGER THE-VALUE="%[1]d">%[3]s</ATTRIBUTE-VALUE-INTEGER>%s</VALUES></SPEC-OBJECT>`+"\n",
		number, ref("TYPE", "T", "type"), ref("DEFINITION", "A", "ReqIF.ForeignID"), strings.Join(values, ""))
}

func level(number int, children ...string) string {
	return "<SPEC-HIERARCHY>" + ref("OBJECT", "O", fmt.Sprint("o", number)) + "<CHILDREN>" + strings.Join(children, "") + "</CHILDREN></SPEC-HIERARCHY>"
}

func choice(name, identifier string) string {
	return "<ATTRIBUTE-VALUE-ENUMERATION>" + ref("DEFINITION", "A", name) + ref("VALUES", "E", identifier) + "</ATTRIBUTE-VALUE-ENUMERATION>"
}

// module is laid out as DOORS exports one: a single type, numbers with a prefix, and deleted objects left in.
func module() string {
	return `<REQ-IF><CORE-CONTENT><REQ-IF-CONTENT><DATATYPES><ENUM-VALUE IDENTIFIER="e1" LONG-NAME="Must"/><ENUM-VALUE IDENTIFIER="e2" LONG-NAME="Could"/></DATATYPES>` +
		`<SPEC-TYPES><SPEC-OBJECT-TYPE IDENTIFIER="type"><SPEC-ATTRIBUTES>` +
		define("ReqIF.ForeignID", "ReqIF.ChapterName", "ReqIF.Text", "ReqIF.Prefix", "ReqIF.ForeignDeleted", "Object Type") +
		`<ATTRIBUTE-DEFINITION-ENUMERATION IDENTIFIER="p" LONG-NAME="Priority"><DEFAULT-VALUE>` + choice("p", "e2") + `</DEFAULT-VALUE></ATTRIBUTE-DEFINITION-ENUMERATION>` +
		`</SPEC-ATTRIBUTES></SPEC-OBJECT-TYPE><SPEC-RELATION-TYPE IDENTIFIER="r" LONG-NAME="depends on"/></SPEC-TYPES><SPEC-OBJECTS>` + "\n" +
		specObject(1, xhtmlValue("ReqIF.ChapterName", "2 Pumps")) +
		specObject(2, xhtmlValue("ReqIF.Text", "The <h:b>pump</h:b> shall <h:del>not</h:del> log:<h:ul><h:li><h:p>10<h:sup>3</h:sup> events</h:p></h:li><h:li>A &amp; B</h:li></h:ul>"), choice("p", "e1")) +
		specObject(3, xhtmlValue("ReqIF.Text", "The fan<h:br/>shall start.")) +
		specObject(4, xhtmlValue("ReqIF.Text", "It shall go."), xhtmlValue("ReqIF.ForeignDeleted", "true")) +
		specObject(5, xhtmlValue("ReqIF.Text", "About pumps."), xhtmlValue("Object Type", "Information")) +
		specObject(6, xhtmlValue("ReqIF.Text", "The valve shall shut.")) +
		`</SPEC-OBJECTS><SPEC-RELATIONS><SPEC-RELATION>` + ref("TYPE", "T", "r") + ref("SOURCE", "O", "o3") + ref("TARGET", "O", "o2") + `</SPEC-RELATION></SPEC-RELATIONS>` +
		`<SPECIFICATIONS><SPECIFICATION LONG-NAME="Plant"><VALUES>` + xhtmlValue("ReqIF.Prefix", "SYS-") + `</VALUES><CHILDREN>` +
		level(1, level(5), level(3), level(2), level(3), level(4)) + `</CHILDREN></SPECIFICATION></SPECIFICATIONS></REQ-IF-CONTENT></CORE-CONTENT></REQ-IF>`
}

func brief(doc *spec.Document) []string {
	lines := []string{doc.Title.Plain}
	for _, r := range doc.Requirements {
		lines = append(lines, fmt.Sprintf("%s [%s] %s %s %s", r.ID.Plain, r.Area, r.Priority.Plain, r.Statement.Text.Plain, r.Attribute(identifierField).Plain))
	}
	for _, link := range doc.Links {
		lines = append(lines, fmt.Sprint(link.From.Plain, " ", link.Depends, " ", link.To.Plain))
	}
	return lines
}

func TestRead(t *testing.T) {
	want := []string{
		"Plant", "SYS-3 [Pumps] Could The fan shall start. o3", "SYS-2 [Pumps] Must The pump shall log: 10³ events; A & B o2",
		"6 [] Could The valve shall shut. o6", "SYS-3 true SYS-2",
	}
	doc := must(requirements("a.reqif", []byte(module())))
	rewritten := Write(doc, time.Time{})
	for name, data := range map[string][]byte{
		"a.reqif":        []byte(module()),
		"prefixed.reqif": regexp.MustCompile(`<(/?)([A-Z])`).ReplaceAll([]byte(module()), []byte("<${1}r:$2")),
		"a.reqifz":       must(zipxml.Pack(zipxml.Part{Name: "picture.png"}, zipxml.Part{Name: "in/a.reqif", Content: module()})),
		"ours.reqif":     rewritten,
	} {
		if got := brief(must(requirements(name, data))); !slices.Equal(got, want) {
			t.Errorf("%s:\n got %q\nwant %q", name, got, want)
		}
	}
	if got := doc.File.Position(doc.Requirements[0].Statement.Text.Whole().Start); got.Line != 4 || got.Place != "SYS-3" {
		t.Errorf("the first statement is at %v", got)
	}
}

func TestReadErrors(t *testing.T) {
	for text, want := range map[string]string{
		strings.Split(module(), "The fan")[0]: "a.reqif:4: the XML ends early, so the file is cut off",
		"<html/>":                             "a.reqif: this XML is not ReqIF",
		"<RIF/>":                              "a.reqif: this is RIF",
		"":                                    "a.reqif: there is no XML here",
	} {
		if _, err := requirements("a.reqif", []byte(text)); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestIdentifiersOutliveChanges(t *testing.T) {
	objects := func(title string, idsAndTexts ...string) []string {
		doc := &spec.Document{Title: source.Unplaced(title)}
		for pair := range slices.Chunk(idsAndTexts, 2) {
			doc.Requirements = append(doc.Requirements, &spec.Requirement{ID: source.Unplaced(pair[0]), Statement: spec.NewStatement(source.Unplaced(pair[1]))})
		}
		data := Write(doc, time.Unix(int64(len(idsAndTexts)), 0))
		return regexp.MustCompile(`<SPEC-OBJECT IDENTIFIER="[^"]+"`).FindAllString(string(data), -1)
	}
	first := objects("Pump", "R-1", "It shall stop.")
	later := objects("Pump", "R-0", "It shall start.", "R-1", "It shall halt.", "R-1", "It shall rest.")
	if later[1] != first[0] || later[2] == first[0] || objects("Fan", "R-1", "It shall stop.")[0] == first[0] {
		t.Errorf("first %q, later %q", first, later)
	}
}

func FuzzRead(f *testing.F) {
	f.Add(module())
	f.Fuzz(func(t *testing.T, text string) {
		doc, err := requirements("a.reqif", []byte(text))
		if err != nil {
			return
		}
		data := Write(doc, time.Time{})
		if _, err := zipxml.Parse(string(data)); err != nil {
			t.Error(err)
		}
	})
}

func TestTheOriginalOfASimplifiedValueIsRead(t *testing.T) {
	simplified := strings.NewReplacer("<ATTRIBUTE-VALUE-XHTML>", `<ATTRIBUTE-VALUE-XHTML IS-SIMPLIFIED="true">`, "shall shut.</h:div></THE-VALUE>",
		"shall shut in 52 s.</h:div></THE-VALUE><THE-ORIGINAL-VALUE><h:div>It shall shut in <h:del>5</h:del>2 s.</h:div></THE-ORIGINAL-VALUE>")
	doc := must(requirements("a.reqif", []byte(simplified.Replace(module()))))
	if got := doc.Requirements[2].Statement.Text.Plain; got != "It shall shut in 2 s." {
		t.Errorf("got %q", got)
	}
}
