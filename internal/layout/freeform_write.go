package layout

import (
	"cmp"

	"github.com/earsmith/earsmith/internal/escape"
	"github.com/earsmith/earsmith/internal/spec"
)

func (w *writer) freeform() {
	w.title("", "")
	w.section("Introduction", w.introduction())
	for _, group := range groupBy(w.doc.Requirements, (*spec.Requirement).Feature) {
		w.heading(2, cmp.Or(group.key, "Requirements"))
		var lines []string
		for _, r := range group.requirements {
			lines = append(lines, "- "+escape.Markdown(labelled(w.ids[r], statementText(r))))
		}
		w.block(lines...)
	}
	w.stories()
	w.section("Dependencies", w.dependencies())
	w.glossary()
	w.closing()
}
