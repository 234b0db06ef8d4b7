package layout

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/earsmith/earsmith/internal/spec"
)

// style is how a file writes what its layout leaves open.
type style struct {
	// level is that of a requirement's heading, and separator stands between its ID and title.
	level     int
	separator string
	// bullet opens a list item, and box a criterion that is not done.
	bullet, box string
	// colonOutside chooses "**Name**: value" over "**Name:** value".
	colonOutside bool
}

func defaultStyle() style { return style{level: 3, separator: ": ", bullet: "- ", box: "[ ] "} }

// styleOf returns the style of a requirement that stands under a heading, or the default for nil.
func styleOf(doc *spec.Document, model *spec.Requirement) style {
	s, f := defaultStyle(), doc.File
	if model == nil {
		return s
	}
	heading := f.Slice(f.LineAt(model.Heading.Start))
	s.level = cmp.Or(headingLevel(heading), s.level)
	if _, rest, ok := strings.Cut(heading, model.ID.Plain); ok && !model.ID.Empty() {
		if separator := rest[:len(rest)-len(strings.TrimLeft(rest, " :.-–—"))]; strings.HasSuffix(separator, " ") {
			s.separator = separator
		}
	}
	block := f.Slice(model.Span)
	s.colonOutside = strings.Contains(block, "**: ") && !strings.Contains(block, ":** ")
	for _, r := range append([]*spec.Requirement{model}, doc.Requirements...) {
		if len(r.Criteria) == 0 {
			continue
		}
		for line := range strings.Lines(f.Text[f.LineAt(r.Criteria[0].Span.Start).Start:max(r.Span.End, r.Criteria[0].Span.End)]) {
			if _, marker := listMarker(line); marker != "" && !isOrdered(marker) {
				s.bullet = marker[:2]
				if !strings.Contains(marker, "[") {
					s.box = ""
				}
				break
			}
		}
		break
	}
	return s
}

// headingLevel returns the number of hashes that open a heading, or 0.
func headingLevel(line string) int {
	line = strings.TrimLeft(line, " ")
	rest := strings.TrimLeft(line, "#")
	if !strings.HasPrefix(rest, " ") {
		return 0
	}
	return len(line) - len(rest)
}

// listMarker returns the spaces and quote marks that open a line, and its list marker with any check box.
func listMarker(line string) (indent, marker string) {
	item := strings.TrimLeft(line, " \t>")
	indent = line[:len(line)-len(item)]
	rest, marks := strings.TrimLeft(item, "0123456789"), "-*+"
	if len(rest) < len(item) {
		marks = ".)"
	}
	if len(rest) < 2 || !strings.Contains(marks, rest[:1]) || rest[1] != ' ' && rest[1] != '\t' {
		return indent, ""
	}
	rest = strings.TrimLeft(rest[1:], " \t")
	for _, box := range []string{"[ ] ", "[x] ", "[X] "} {
		rest = strings.TrimPrefix(rest, box)
	}
	return indent, item[:len(item)-len(rest)]
}

func isOrdered(marker string) bool { return marker != "" && marker[0] >= '0' && marker[0] <= '9' }

// nextMarker returns the marker of the item that follows one, with its box unticked.
func nextMarker(marker string) string {
	marker = strings.NewReplacer("[x]", "[ ]", "[X]", "[ ]").Replace(marker)
	rest := strings.TrimLeft(marker, "0123456789")
	if n, err := strconv.Atoi(marker[:len(marker)-len(rest)]); err == nil {
		return strconv.Itoa(n+1) + rest
	}
	return marker
}
