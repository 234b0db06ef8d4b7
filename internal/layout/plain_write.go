package layout

import (
	"strings"

	"github.com/earsmith/earsmith/internal/escape"
	"github.com/earsmith/earsmith/internal/spec"
)

// plain writes one statement a line, with the title and the areas as comments.
func (w *writer) plain() {
	if !w.doc.Title.Empty() {
		w.block("# " + escape.Terminal(w.doc.Title.Plain))
	}
	var lines []string
	current := ""
	for _, r := range w.doc.Requirements {
		if name := r.Feature(); name != current && name != "" {
			w.block(lines...)
			lines, current = []string{"# " + escape.Terminal(name)}, name
		}
		if by := r.Attribute(spec.WrittenBy); !by.Empty() {
			lines = append(lines, "# "+spec.WrittenBy+" "+escape.Terminal(by.Plain)+":")
		}
		lines = append(lines, plainLine(w.ids[r], r))
	}
	w.block(lines...)
}

func plainLine(id string, r *spec.Requirement) string {
	line := escape.Terminal(labelled(id, statementText(r)))
	if strings.HasPrefix(line, "#") {
		// Without an ID the line would be a comment.
		return "REQ-0: " + line
	}
	return line
}
