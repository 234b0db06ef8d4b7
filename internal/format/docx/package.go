package docx

import (
	_ "embed" // for the styles
	"fmt"
	"strings"

	"github.com/earsmith/earsmith/internal/format/zipxml"
)

const (
	wordNamespace    = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
	officeRelations  = "http://schemas.openxmlformats.org/officeDocument/2006/relationships/"
	contentTypesPart = "[Content_Types].xml"
)

var (
	//go:embed styles.xml
	stylesXML string
	//go:embed numbering.xml
	numberingXML string
)

// pack makes a Word file of the content of a body, on A4 pages.
func pack(content string) ([]byte, error) {
	const page = `<w:sectPr><w:pgSz w:w="11906" w:h="16838"/>` +
		`<w:pgMar w:top="1304" w:right="1304" w:bottom="1304" w:left="1304" w:header="709" w:footer="709" w:gutter="0"/></w:sectPr>`
	// Without this setting, Word opens the file in compatibility mode.
	const settings = `<w:settings xmlns:w="` + wordNamespace + `"><w:compat>` +
		`<w:compatSetting w:name="compatibilityMode" w:uri="http://schemas.microsoft.com/office/word" w:val="15"/></w:compat></w:settings>`
	types := `<Types xmlns="http://schemas.openxmlformats.org/package/2006/content-types">` +
		`<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>` +
		`<Default Extension="xml" ContentType="application/xml"/>` + contentType("word/document.xml", "document.main")
	links := ""
	for _, kind := range []string{"styles", "numbering", "settings"} {
		types += contentType("word/"+kind+".xml", kind)
		links += relationship(kind, kind, kind+".xml")
	}
	return zipxml.Pack(
		zipxml.Part{Name: contentTypesPart, Content: zipxml.Header + types + "</Types>"},
		zipxml.Part{Name: zipxml.RelationsPart(""), Content: relationships(relationship("document", "officeDocument", "word/document.xml"))},
		zipxml.Part{Name: "word/document.xml",
			Content: zipxml.Header + `<w:document xmlns:w="` + wordNamespace + `"><w:body>` + content + page + "</w:body></w:document>"},
		zipxml.Part{Name: zipxml.RelationsPart("word/document.xml"), Content: relationships(links)},
		zipxml.Part{Name: "word/styles.xml", Content: stylesXML},
		zipxml.Part{Name: "word/numbering.xml", Content: numberingXML},
		zipxml.Part{Name: "word/settings.xml", Content: zipxml.Header + settings},
	)
}

func contentType(part, kind string) string {
	return fmt.Sprintf(`<Override PartName="/%s" ContentType="application/vnd.openxmlformats-officedocument.wordprocessingml.%s+xml"/>`,
		zipxml.Escape(part), kind)
}

func relationships(content string) string {
	return zipxml.Header + `<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships">` + content + "</Relationships>"
}

func relationship(id, kind, target string) string {
	return fmt.Sprintf(`<Relationship Id="%s" Type="%s%s" Target="%s"/>`, id, officeRelations, kind, target)
}

// run returns text in a character style, or in none for "".
func run(text, style string) string {
	if text == "" {
		return ""
	}
	if style != "" {
		style = `<w:rPr><w:rStyle w:val="` + style + `"/></w:rPr>`
	}
	lines := strings.Split(text, "\n")
	for i, line := range lines {
		open := "<w:t>"
		if line != strings.TrimSpace(line) || strings.Contains(line, "  ") || strings.Contains(line, "\t") {
			open = `<w:t xml:space="preserve">`
		}
		lines[i] = open + zipxml.Escape(line) + "</w:t>"
	}
	return "<w:r>" + style + strings.Join(lines, "<w:br/>") + "</w:r>"
}

func styled(style string, runs ...string) string {
	return `<w:p><w:pPr><w:pStyle w:val="` + style + `"/></w:pPr>` + strings.Join(runs, "") + "</w:p>"
}
